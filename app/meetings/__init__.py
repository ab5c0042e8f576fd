"""Meetings: finding a time for several people, inviting them, and asking who is free."""
