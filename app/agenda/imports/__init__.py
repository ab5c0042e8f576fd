"""Importing a calendar or a timetable, and merging a newer one into it."""
