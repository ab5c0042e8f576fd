"""Keeping things in step with Feishu, whatever they are: links, conflicts and when to sync."""
