"""Messages from Feishu, and their mirror here."""
