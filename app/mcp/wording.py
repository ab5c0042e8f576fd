"""Tools in words for people. A tool's own description and argument names are for models."""

from dataclasses import dataclass

from app.core.i18n import _
from app.query.tools import Tool


@dataclass(frozen=True)
class Words:
    title: str
    text: str = ""


def is_built_in(described: Tool) -> bool:
    return described.name in _built_in()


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
        "owner": Words(_("Owner"), _("A member's name, or me, nobody or everyone.")),
        "important": Words(_("Marked important")),
        "upcoming": Words(_("Only what is still to come")),
        "project_id": Words(_("Project")),
        "query": Words(_("Key words")),
        "scope": Words(_("Where to look")),
        "mode": Words(_("What to read")),
        "kind": Words(_("Only this kind")),
        "entity_id": Words(_("Entity id"), _("From an earlier answer.")),
        "evidence_id": Words(_("Evidence id"), _("From an earlier answer.")),
        "from": Words(_("From this day")),
        "as_of": Words(_("What had happened by"), _("A time such as 2026-03-02T14:30.")),
        "known_at": Words(_("What had been recorded by"), _("A time such as 2026-03-02T14:30.")),
        "limit": Words(_("Lines on a page")),
        "cursor": Words(_("Next page's cursor"), _("From an earlier answer.")),
    }
    return known[name] if is_built_in(of) and name in known else Words(name, description)


def choice(of: Tool, word: str) -> str:
    known = {
        "open": _("Still to do"),
        "done": _("Already done"),
        "overdue": _("Past the deadline"),
        "blocked": _("Blocked"),
        "in_progress": _("In progress"),
        "at_risk": _("At risk"),
        "all": _("All of them"),
        "current": _("As it is now"),
        "timeline": _("Each event in turn"),
        "as_of": _("As it was at a past time"),
        "snapshot": _("The saved quote"),
        "version": _("The version that was read"),
        "decision": _("Decision"),
        "option": _("Option"),
        "open_item": _("Open item"),
    }
    return known.get(word, word) if is_built_in(of) else word


def _built_in() -> dict[str, Words]:
    return {
        "list_tasks": Words(_("Tasks"), _("What is due, overdue, still to do or already done.")),
        "list_events": Words(_("Calendar"), _("Classes, meetings and time blocked for tasks.")),
        "find_free_time": Words(_("When you are free"), _("The gaps in your calendar.")),
        "find_busy_time": Words(_("When others are free"), _("For those who share it with you.")),
        "list_meetings": Words(_("Meetings"), _("Who is coming, and who has not answered.")),
        "list_plans": Words(_("Plans"), _("How far each plan has come, and when it is due.")),
        "search_messages": Words(_("Messages"), _("What people said in earlier conversations.")),
        "search_knowledge": Words(_("Knowledge"), _("Entries that have some words.")),
        "story_graph_search": Words(
            _("Search the story graph"), _("Subjects, decisions, options and open items.")
        ),
        "story_graph_get_context": Words(
            _("How decisions changed"), _("What stands, what it replaced, and who said so.")
        ),
        "story_graph_read_source": Words(_("Read a source"), _("The words behind a quote.")),
    }
