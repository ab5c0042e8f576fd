"""Changing a person's time: one writer at once, and the scheduler hears of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flask import current_app

from app.accounts.actor import take_turn
from app.core import outbox
from app.core.db import before_commit, transaction

AGENDA_CHANGED = outbox.Topic("agenda.changed")


@dataclass(frozen=True)
class _FollowMeetings:
    """Meetings live in a package above this one. Equal steps run once in a transaction."""

    user_id: str

    def __call__(self) -> None:
        current_app.extensions["follow_meetings"](self.user_id)


@contextmanager
def changing(workspace_id: str, user_id: str) -> Iterator[None]:
    """The transaction for any write to a person's events, tasks or day profile."""
    with transaction():
        take_turn(user_id)
        yield
        before_commit(_FollowMeetings(user_id))
        announce(workspace_id, user_id)


def announce(workspace_id: str, user_id: str) -> None:
    """A burst of changes makes one row, and one person's rows never run side by side."""
    name = f"agenda:{user_id}"
    outbox.send(AGENDA_CHANGED, workspace_id, timer=name, ordering_key=name, user_id=user_id)
