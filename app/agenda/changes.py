"""Writing to a person's calendar: under a lock, and with a job queued to follow the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from flask import current_app
from sqlalchemy import func, select

from app.accounts.actor import lock_calendar
from app.core import clock, outbox
from app.core.db import before_commit, db, transaction
from app.core.models import Work, WorkStatus

AGENDA_CHANGED = outbox.JobTopic("agenda.changed")


@dataclass(frozen=True)
class _FollowMeetings:
    """A commit step that syncs the person's meetings. Equal steps run once in a transaction."""

    user_id: str

    def __call__(self) -> None:
        current_app.extensions["follow_meetings"](self.user_id)


@dataclass(frozen=True)
class _Announce:
    workspace_id: str
    user_id: str

    def __call__(self) -> None:
        name = _key(self.user_id)
        outbox.send(
            AGENDA_CHANGED, self.workspace_id, timer=name, ordering_key=name, user_id=self.user_id
        )


@contextmanager
def changing(workspace_id: str, user_id: str) -> Iterator[None]:
    """The transaction for any write to a person's events, tasks or day profile."""
    with transaction():
        lock_calendar(user_id)
        yield
        before_commit(_FollowMeetings(user_id))
        announce(workspace_id, user_id)


def announce(workspace_id: str, user_id: str) -> None:
    """Queue the job that follows a change, once per transaction. A person's jobs run one by one."""
    before_commit(_Announce(workspace_id, user_id))


def last_announced(user_id: str) -> datetime:
    """The time of the latest change whose job has not finished, or else now."""
    waiting = select(func.max(Work.created_at)).where(
        Work.ordering_key == _key(user_id),
        Work.status.in_((WorkStatus.WAITING, WorkStatus.RUNNING)),
    )
    return db.session.scalar(waiting) or clock.real_now()


def revision(user_id: str) -> str:
    """Text that differs after every change, at a cost that does not grow with the calendar.

    The events' versions cannot tell, since an undo brings old ones back. The announcements can,
    but retention removes them after a day or more, so today's date is part of it.
    """
    announced = select(func.count(), func.max(Work.id)).where(Work.ordering_key == _key(user_id))
    count, last = db.session.execute(announced).one()
    return f"{clock.real_now().date()} {count} {last}"


def _key(user_id: str) -> str:
    return f"agenda:{user_id}"
