"""iCalendar: reading files, and the form in which a series is stored."""
