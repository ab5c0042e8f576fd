"""Questions about what was decided, or about the knowledge base, as lookups in a stated scope."""

from dataclasses import replace

from app.assistant.moves import Turn
from app.core.db import Json
from app.language import replies
from app.language.reading import Act, Matter, Reading
from app.query import calls, snapshots
from app.query.builtin import knowledge
from app.query.catalog import Catalog
from app.query.models import Outcome
from app.query.story import context, search
from app.query.tools import MOST_ITEMS
from app.supervisor import watching

SHORT = 5
OPEN_ITEMS = {"kind": "open_item"}
LISTING = (context.TOOL.name, search.TOOL.name)


def scoped(turn: Turn, catalog: Catalog, name: str, arguments: Json) -> Json:
    """A tool never widens by itself, so in private the assistant says where it is to look."""
    if turn.is_shared or name not in catalog.tools or arguments.get("scope"):
        return arguments
    if name == knowledge.TOOL.name:
        return arguments | {"scope": "global"}
    if name not in LISTING:
        return arguments
    saved = watching.saved(turn.actor)
    chosen = list(saved.project_ids) if saved else []
    readable = [project_id for project_id in chosen if project_id in turn.actor.spaces]
    return arguments | {"scope": {"project_ids": readable or chosen} if chosen else "global"}


def finding(turn: Turn, catalog: Catalog, words: str | None) -> Json | None:
    """Arguments with which the story graph has an answer: decisions, or else what is open."""
    asked: Json = {"limit": SHORT, "query": words} if words else {"limit": MOST_ITEMS}
    tries = [asked | {"kind": "decision"}, asked]
    for arguments in [asked | OPEN_ITEMS] if turn.reading.undecided else tries:
        given = scoped(turn, catalog, context.TOOL.name, arguments)
        if calls.attempt(turn.scope, catalog, context.TOOL.name, given).outcome is Outcome.OK:
            return arguments
    return None


def about_the_last(turn: Turn) -> Turn | None:
    """After an answer from the story graph, "做完了吗" asks about those decisions."""
    asks = replies.asks_if_done(turn.message.text)
    task = snapshots.active_task(turn.conversation.id) if asks else None
    if task is None or task.tool not in LISTING:
        return None
    said = Reading(act=Act.QUESTION, asks=Matter.DECISIONS, title=task.conditions.get("query"))
    return replace(turn, reading=said)
