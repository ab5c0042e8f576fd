"""The gate: whatever the assistant wants to write waits here for a person's yes."""
