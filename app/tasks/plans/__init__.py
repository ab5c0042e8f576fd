"""Plans: a goal with tasks as its items."""
