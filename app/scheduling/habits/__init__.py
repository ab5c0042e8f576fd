"""Habits: so many sittings a week, at times that the planner finds."""
