"""A project's work items: how they stand, their pages, comments and links."""
