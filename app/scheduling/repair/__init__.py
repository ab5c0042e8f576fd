"""Repairing plans that an event has landed on, or whose decision has changed."""
