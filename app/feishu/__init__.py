"""The Feishu bot: its connection, the mirror of its chats, and its replies and cards."""
