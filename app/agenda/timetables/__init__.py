"""Timetables as schools and apps export them: course lists and grids."""
