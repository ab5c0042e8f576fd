"""The supervisor: reviews that fill the story store, heartbeat plans and suggestions."""
