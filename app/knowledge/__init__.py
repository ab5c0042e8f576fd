"""Knowledge entries, with their versions."""
