"""Telling a person something outside Canmou: a notice is stored, and a job sends it."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import select, update

from app.accounts.actor import Actor, acting_for
from app.core import audit, clock, installation, outbox
from app.core.db import changed, db, insert, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id, tracing
from app.core.outbox import GiveUp, TryAgain
from app.core.queues import Queue
from app.notifications import channels
from app.notifications.channels import OutgoingNotice, Undelivered
from app.notifications.models import UNSETTLED, NoticeStatus, Notification

REQUESTED = outbox.JobTopic("notification.requested", Queue.DELIVERY)

# A dead notice comes back here only when the operator retries it.
_SENDABLE = (*UNSETTLED, NoticeStatus.DEAD)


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


def withdraw(*subject_ids: str) -> None:
    """What these notices are about is over: any that has not gone out yet never will."""
    unsent = Notification.subject_id.in_(subject_ids), Notification.status.in_(UNSETTLED)
    for notification in db.session.scalars(select(Notification).where(*unsent)).all():
        with tracing(notification.trace_id):
            _move(notification, UNSETTLED, NoticeStatus.SKIPPED, _("It was no longer needed."))


def recent(actor: Actor, limit: int = 10) -> list[Notification]:
    mine = select(Notification).where(Notification.user_id == actor.user_id)
    return list(db.session.scalars(mine.order_by(Notification.id.desc()).limit(limit)))


def deliver(notification_id: str) -> None:
    notification = db.session.get(Notification, notification_id)
    if notification is None or notification.status not in _SENDABLE:
        return
    if notification.expires_at and notification.expires_at <= clock.now():
        with acting_for(notification.user_id):
            why = _("It was out of date before it could be sent.")
        _move(notification, _SENDABLE, NoticeStatus.SKIPPED, why)
        return
    try:
        sent = channels.send(notification.user_id, _message(notification))
    except Undelivered as failure:
        _fail(notification, failure)
        return
    if sent:
        # Even if it was withdrawn in flight, it did go out.
        went_out = (*_SENDABLE, NoticeStatus.SKIPPED)
        _move(notification, went_out, NoticeStatus.SENT, None, tried=True)
    else:
        with acting_for(notification.user_id):
            why = _("No webhook was saved and switched on.")
        _move(notification, _SENDABLE, NoticeStatus.SKIPPED, why)


def give_up(notification_id: str) -> None:
    notification = db.session.get(Notification, notification_id)
    if notification:
        with acting_for(notification.user_id):
            why = notification.last_error or _("Canmou could not send this. Tell the operator.")
        _move(notification, UNSETTLED, NoticeStatus.DEAD, why)


def _message(notification: Notification) -> OutgoingNotice:
    return OutgoingNotice(
        notification_id=notification.id,
        trace_id=notification.trace_id,
        event=notification.event,
        title=notification.title,
        summary=notification.summary,
        action_text=notification.action_text,
        action_url=installation.public_url() + notification.action_path,
    )


def _fail(notification: Notification, failure: Undelivered) -> None:
    with acting_for(notification.user_id):
        why = failure.explain()
    status = NoticeStatus.FAILED if failure.problem.passes else NoticeStatus.DEAD
    if not _move(notification, _SENDABLE, status, why, tried=True):
        return  # Withdrawn meanwhile.
    if status is NoticeStatus.DEAD:
        raise GiveUp(why)
    raise TryAgain(why, after_seconds=failure.after_seconds)


def _move(
    notification: Notification,
    sources: tuple[NoticeStatus, ...],
    status: NoticeStatus,
    why: str | None,
    *,
    tried: bool = False,
) -> bool:
    workspace_id, notification_id = notification.workspace_id, notification.id
    move = (
        update(Notification)
        .where(Notification.id == notification_id, Notification.status.in_(sources))
        .values(
            status=status,
            last_error=why,
            attempt_count=Notification.attempt_count + int(tried),
            sent_at=clock.now() if status is NoticeStatus.SENT else None,
        )
    )
    with transaction():
        moved = bool(changed(move))
        if moved:
            audit.record(workspace_id, None, f"notification.{status}", notification_id)
    return moved
