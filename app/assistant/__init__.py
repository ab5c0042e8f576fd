"""The assistant: a chat turn from the message to the reply, and the conversation page."""
