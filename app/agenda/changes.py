"""Changing a person's time: one writer at once, and the scheduler hears of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.accounts.actor import take_turn
from app.core import outbox
from app.core.db import transaction

AGENDA_CHANGED = outbox.Topic("agenda.changed")


@contextmanager
def changing(workspace_id: str, user_id: str) -> Iterator[None]:
    """The transaction for any write to a person's events, tasks or day profile."""
    with transaction():
        take_turn(user_id)
        yield
        outbox.send(AGENDA_CHANGED, workspace_id, timer=f"changed:{user_id}", user_id=user_id)
