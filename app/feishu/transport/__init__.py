"""How Feishu's events arrive: by WebSocket or by callback."""
