"""Who someone in Feishu is here: their user, linking accounts, and signing in."""
