"""Reviews: reading sources in batches into the story store, and their results."""
