"""The job that sends a notice. It tries once; when to try again is the outbox's business."""

from sqlalchemy import update

from app.accounts.actor import acting_for
from app.core import audit, clock, installation
from app.core.db import changed, db, transaction
from app.core.i18n import _
from app.core.outbox import GiveUp, TryAgain
from app.notifications import channels
from app.notifications.channels import Message
from app.notifications.models import UNSETTLED, Notification, Status
from app.notifications.problems import Undelivered

# A dead notice comes back here only when the operator retries it.
_SENDABLE = (*UNSETTLED, Status.DEAD)


def deliver(notification_id: str) -> None:
    notification = db.session.get(Notification, notification_id)
    if notification is None or notification.status not in _SENDABLE:
        return
    if notification.expires_at and notification.expires_at <= clock.now():
        with acting_for(notification.user_id):
            why = _("It was out of date before it could be sent.")
        _move(notification, _SENDABLE, Status.SKIPPED, why)
        return
    try:
        sent = channels.send(notification.user_id, _message(notification))
    except Undelivered as failure:
        _fail(notification, failure)
        return
    if sent:
        # Even if it was withdrawn in flight, it did go out.
        went_out = (*_SENDABLE, Status.SKIPPED)
        _move(notification, went_out, Status.SENT, None, tried=True)
    else:
        with acting_for(notification.user_id):
            why = _("No webhook was saved and switched on.")
        _move(notification, _SENDABLE, Status.SKIPPED, why)


def give_up(notification_id: str) -> None:
    notification = db.session.get(Notification, notification_id)
    if notification:
        with acting_for(notification.user_id):
            why = notification.last_error or _("Canmou could not send this. Tell the operator.")
        _move(notification, UNSETTLED, Status.DEAD, why)


def _message(notification: Notification) -> Message:
    return Message(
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
    status = Status.FAILED if failure.problem.passes else Status.DEAD
    if not _move(notification, _SENDABLE, status, why, tried=True):
        return  # Withdrawn meanwhile.
    if status is Status.DEAD:
        raise GiveUp(why)
    raise TryAgain(why, after_seconds=failure.after_seconds)


def _move(
    notification: Notification,
    sources: tuple[Status, ...],
    status: Status,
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
            sent_at=clock.now() if status is Status.SENT else None,
        )
    )
    with transaction():
        moved = bool(changed(move))
        if moved:
            audit.record(workspace_id, None, f"notification.{status}", notification_id)
    return moved
