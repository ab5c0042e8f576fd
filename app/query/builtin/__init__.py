"""The built-in tools. Each reads only the spaces of the actor that it is called for."""

from app.query.builtin import calendar, search, tasks
from app.query.catalog import Tool


def tools(_workspace_id: str) -> list[Tool]:
    return [
        tasks.LIST_TASKS,
        calendar.LIST_EVENTS,
        calendar.FIND_FREE_TIME,
        tasks.LIST_PLANS,
        search.SEARCH_MESSAGES,
        search.SEARCH_KNOWLEDGE,
    ]
