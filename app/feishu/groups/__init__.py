"""Feishu chats, their projects, and who is in them."""
