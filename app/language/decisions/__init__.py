"""Finding decisions, changes and open items in what people said."""
