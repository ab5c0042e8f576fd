"""The built-in tools."""

from app.query.tools import Tool


def tools(_workspace_id: str) -> list[Tool]:
    return []
