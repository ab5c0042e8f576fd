"""The story store: what was decided, how that changed, and the words that show it."""
