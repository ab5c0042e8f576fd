"""A person's Feishu calendar, both ways."""
