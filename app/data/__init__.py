"""Backups, a person’s export, and removing an account."""
