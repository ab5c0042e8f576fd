"""Workspaces, people, projects and tokens, and the actor that every service takes."""
