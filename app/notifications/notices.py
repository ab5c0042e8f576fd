"""Telling a person something, outside Canmou."""

from dataclasses import asdict, dataclass

from sqlalchemy import select

from app.accounts.actor import Actor
from app.core import outbox
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.queues import Queue
from app.notifications.models import Notification, Status

REQUESTED = outbox.Topic("notification.requested", Queue.DELIVERY)


@dataclass(frozen=True)
class Notice:
    event: str
    title: str
    summary: str
    action_text: str
    action_path: str


def notify(actor: Actor, subject_id: str, notice: Notice) -> Notification:
    notification = Notification(
        id=new_id("ntf"),
        workspace_id=actor.workspace_id,
        user_id=actor.user_id,
        subject_id=subject_id,
        trace_id=trace_id(),
        **asdict(notice),
    )
    with transaction():
        insert(notification)
        outbox.send(REQUESTED, actor.workspace_id, notification_id=notification.id)
    return notification


def about(subject_id: str) -> Notification | None:
    return db.session.scalar(select(Notification).where(Notification.subject_id == subject_id))


def withdraw(subject_id: str) -> None:
    """What a notice is about is over: if it has not gone out yet, it never will."""
    notification = about(subject_id)
    if notification and notification.status in (Status.PENDING, Status.FAILED):
        notification.status = Status.SKIPPED
        notification.last_error = "obsolete"
