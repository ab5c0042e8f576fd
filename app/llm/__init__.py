"""The model port: connections, the client, and typed questions with a fallback to the rules."""
