"""Tasks, when they turn urgent, and their blocks on the calendar."""
