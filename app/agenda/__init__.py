"""A person's time: events, imported calendars and the day profile."""
