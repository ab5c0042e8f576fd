"""Tools in words for people. A tool's own description and argument names are for models."""

from dataclasses import dataclass

from app.core.i18n import _
from app.query.tools import Tool


@dataclass(frozen=True)
class Words:
    title: str
    text: str = ""


def tool(described: Tool) -> Words:
    return _built_in().get(described.name) or Words(described.name, described.description)


def argument(of: Tool, name: str, description: str) -> Words:
    known = {
        "status": Words(_("Which tasks")),
        "first_day": Words(_("From this day")),
        "last_day": Words(_("Up to this day")),
        "from_time": Words(_("Each day from"), _("A time such as 14:00.")),
        "to_time": Words(_("Each day until"), _("A time such as 14:00.")),
        "minutes": Words(_("At least this many minutes")),
        "words": Words(_("Key words")),
        "plan": Words(_("Words in the plan's title")),
        "important": Words(_("Marked important")),
        "upcoming": Words(_("Only what is still to come")),
        "project_id": Words(_("Project")),
    }
    return known[name] if of.name in _built_in() and name in known else Words(name, description)


def choice(of: Tool, word: str) -> str:
    known = {
        "open": _("Still to do"),
        "done": _("Already done"),
        "overdue": _("Past the deadline"),
        "all": _("All of them"),
    }
    return known.get(word, word) if of.name in _built_in() else word


def _built_in() -> dict[str, Words]:
    return {
        "list_tasks": Words(_("Tasks"), _("What is due, overdue, still to do or already done.")),
        "list_events": Words(_("Calendar"), _("Classes, meetings and time blocked for tasks.")),
        "find_free_time": Words(_("When you are free"), _("The gaps in your calendar.")),
        "list_plans": Words(_("Plans"), _("How far each plan has come, and when it is due.")),
        "search_messages": Words(_("Messages"), _("What people said in earlier conversations.")),
    }
