"""Telling a person something, outside Canmou."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import select, update

from app.accounts.actor import Actor
from app.core import audit, outbox
from app.core.db import changed, db, insert, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id, tracing
from app.core.queues import Queue
from app.notifications.models import UNSETTLED, Notification, Status

REQUESTED = outbox.Topic("notification.requested", Queue.DELIVERY)


@dataclass(frozen=True)
class Notice:
    event: str
    title: str
    summary: str
    action_text: str
    action_path: str
    expires_at: datetime | None = None
    """If it has not gone out by then, it is obsolete and never will."""


def notify(actor: Actor, subject_id: str, notice: Notice) -> Notification:
    notification = Notification(
        id=new_id("ntf"),
        workspace_id=actor.workspace_id,
        user_id=actor.user_id,
        subject_id=subject_id,
        trace_id=trace_id(),
        **asdict(notice),
    )
    with transaction(), tracing(notification.trace_id):
        insert(notification)
        outbox.send(
            REQUESTED, actor.workspace_id, owner=actor.user_id, notification_id=notification.id
        )
    return notification


def about(subject_id: str) -> Notification | None:
    return db.session.scalar(select(Notification).where(Notification.subject_id == subject_id))


def withdraw(subject_id: str) -> None:
    """What a notice is about is over: if it has not gone out yet, it never will."""
    notification = about(subject_id)
    if notification is None or notification.status not in UNSETTLED:
        return
    skip = (
        update(Notification)
        .where(Notification.id == notification.id, Notification.status.in_(UNSETTLED))
        .values(status=Status.SKIPPED, last_error=_("It was no longer needed."))
    )
    with transaction(), tracing(notification.trace_id):
        if changed(skip):
            audit.record(notification.workspace_id, None, "notification.skipped", notification.id)


def recent(actor: Actor, limit: int = 10) -> list[Notification]:
    mine = select(Notification).where(Notification.user_id == actor.user_id)
    return list(db.session.scalars(mine.order_by(Notification.id.desc()).limit(limit)))
