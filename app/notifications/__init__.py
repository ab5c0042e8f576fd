"""Notices, and the channels that carry them to a person."""
