"""Notices as direct messages from the bot, for people whom it knows."""

from sqlalchemy import select

from app.conversations import models as timeline
from app.core.db import db
from app.feishu.client import NO_CODE, QUOTA_SPENT, FeishuError
from app.feishu.replies import relay
from app.feishu.replies.cards import Tone, card, link
from app.notifications.channels import DeliveryProblem, OutgoingNotice, Undelivered
from app.notifications.models import Notification
from app.scheduling.models import Trigger


class DirectChannel:
    def send(self, user_id: str, message: OutgoingNotice) -> bool:
        recipient = relay.direct_to(user_id)
        if recipient is None:
            return False
        try:
            if entry := _card_of(message.notification_id):
                relay.send_copy(recipient, entry)
            else:
                _post(recipient, message)
        except FeishuError as error:
            problem = (
                DeliveryProblem.DIRECT_DELAYED if error.retry else DeliveryProblem.DIRECT_REFUSED
            )
            problem = DeliveryProblem.QUOTA_SPENT if error.code == QUOTA_SPENT else problem
            evidence = "" if error.code == NO_CODE else f"code {error.code}"
            raise Undelivered(problem, evidence, after_seconds=error.after_seconds) from error
        return True


def _post(recipient: relay.Recipient, message: OutgoingNotice) -> None:
    """A notice whose words Feishu refuses goes as its link alone."""
    action, uuid = link(message.action_text, message.action_url), message.notification_id
    try:
        notice = card(message.title, [message.summary], [action], Tone.WAITING)
        relay.post(recipient, "interactive", notice, uuid)
    except FeishuError as error:
        if error.code not in relay.CONTENT_REFUSED:
            raise
        relay.post(recipient, "interactive", card("", [], [action], Tone.WAITING), uuid)


def _card_of(notification_id: str) -> timeline.Message | None:
    """The timeline card that a notice is about, which is sent in its place."""
    notification = db.session.get_one(Notification, notification_id)
    trigger = db.session.get(Trigger, notification.subject_id)
    ref = (trigger and trigger.preview_id) or notification.subject_id
    shown = select(timeline.Message).filter_by(card_ref=ref, space_id=notification.user_id)
    return db.session.scalar(shown)
