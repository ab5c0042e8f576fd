"""The time parser: days, hours, lengths and repeats in Chinese and English."""

from app.language.times.scanner import Length, Scan, Unread, scan, values

__all__ = ["Length", "Scan", "Unread", "scan", "values"]
