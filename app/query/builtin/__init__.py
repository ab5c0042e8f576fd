"""The built-in tools. Each reads only the spaces of the actor that it is called for."""

from app.query.builtin import events, free_time, knowledge, messages, plans, tasks
from app.query.tools import Tool


def tools(_workspace_id: str) -> list[Tool]:
    return [tasks.TOOL, events.TOOL, free_time.TOOL, plans.TOOL, messages.TOOL, knowledge.TOOL]
