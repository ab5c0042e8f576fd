"""The day at a glance, for the Today page and the morning digest."""
