"""Reminders of tasks and events, and their answers."""
