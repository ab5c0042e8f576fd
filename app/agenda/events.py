"""Adding, changing and deleting events."""

from app.accounts.actor import Actor
from app.agenda.changes import changing
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core.db import insert
from app.core.ids import new_id


def add(actor: Actor, title: str, span: Span, **columns: object) -> Event:
    """A single event."""
    event = Event(
        id=new_id("evt"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(),
        title=title,
        start=span.start,
        end=span.end,
        earliest=span.start,
        latest=span.end,
        **columns,
    )
    with changing(actor.workspace_id, actor.user_id):
        insert(event)
    return event
