"""A sample workspace, filled through the real pipeline."""
