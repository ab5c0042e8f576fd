"""Governed questions: the read-only tool catalog, task state and result snapshots."""
