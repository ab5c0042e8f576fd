"""Heartbeat plans: reviews that run by themselves."""
