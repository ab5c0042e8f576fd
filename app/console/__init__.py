"""The Inbox and the operator's jobs page."""
