"""The message log: every message from every source, and the cards among them."""
