"""What a way of reaching people has to do, and why a notice can fail to arrive."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from flask import current_app

from app.core.errors import OutsideFailure
from app.core.i18n import _


@dataclass(frozen=True)
class OutgoingNotice:
    notification_id: str
    trace_id: str
    event: str
    title: str
    summary: str
    action_text: str
    action_url: str


class Channel(Protocol):
    def send(self, user_id: str, message: OutgoingNotice) -> bool:
        """Try once. False if this person does not use the channel; `Undelivered` if it fails."""


def send(user_id: str, message: OutgoingNotice) -> bool:
    """Send by the first channel that reaches the person, so that they are told once."""
    channels: list[Channel] = current_app.extensions["channels"]
    refused = None
    for channel in channels:
        try:
            if channel.send(user_id, message):
                return True
        except Undelivered as failure:
            if failure.problem.passes:
                raise  # It may have arrived, or will on the next try.
            refused = failure
    if refused:
        raise refused
    return False


class DeliveryProblem(StrEnum):
    UNREACHABLE = auto()
    TIMED_OUT = auto()
    THROTTLED = auto()
    SERVER_ERROR = auto()
    BAD_TLS = auto()
    NOT_ALLOWED = auto()
    KEY_CHANGED = auto()
    UNKNOWN_WEBHOOK = auto()
    BOT_DISABLED = auto()
    BAD_SIGNATURE = auto()
    IP_NOT_ALLOWED = auto()
    KEYWORD_MISSING = auto()
    REDIRECTED = auto()
    REFUSED = auto()
    STRANGE_REPLY = auto()
    DIRECT_DELAYED = auto()
    DIRECT_REFUSED = auto()
    QUOTA_SPENT = auto()

    @property
    def passes(self) -> bool:
        """Whether time may cure it."""
        return self in _PASSING

    @property
    def advice(self) -> str:
        return {
            DeliveryProblem.UNREACHABLE: _(
                "The webhook could not be reached. Check its address and this server's network."
            ),
            DeliveryProblem.TIMED_OUT: _(
                "The webhook did not answer in time. The message may have arrived."
            ),
            DeliveryProblem.THROTTLED: _(
                "Feishu is limiting messages at the moment. This passes by itself."
            ),
            DeliveryProblem.SERVER_ERROR: _(
                "The webhook's server had an error. This usually passes."
            ),
            DeliveryProblem.BAD_TLS: _(
                "No secure connection could be made. Check the address and its certificate."
            ),
            DeliveryProblem.NOT_ALLOWED: _(
                "Use a Feishu or Lark address that starts with https://, "
                "or ask the operator to list this host in CANMOU_ALLOWED_OUTBOUND."
            ),
            DeliveryProblem.KEY_CHANGED: _(
                "The saved webhook cannot be read, because this installation's secret key has "
                "changed. Enter the webhook again."
            ),
            DeliveryProblem.UNKNOWN_WEBHOOK: _(
                "Feishu does not know this webhook. The bot may have been removed: "
                "copy its address again."
            ),
            DeliveryProblem.BOT_DISABLED: _(
                "The bot is disabled. Enable it in the group's settings."
            ),
            DeliveryProblem.BAD_SIGNATURE: _(
                "Feishu refused the signature. Copy the bot's signing secret again, "
                "and check this server's clock."
            ),
            DeliveryProblem.IP_NOT_ALLOWED: _(
                "The bot takes messages only from certain IP addresses. "
                "Add this server's in the bot's security settings."
            ),
            DeliveryProblem.KEYWORD_MISSING: _(
                "The bot takes only messages with certain keywords. "
                "In its security settings, use a signature instead."
            ),
            DeliveryProblem.REDIRECTED: _(
                "The webhook redirects elsewhere. Save its final address."
            ),
            DeliveryProblem.REFUSED: _(
                "The webhook refused the message. Check its address and settings."
            ),
            DeliveryProblem.STRANGE_REPLY: _(
                "The address did not answer as a Feishu webhook does. "
                "Check that you copied all of it."
            ),
            DeliveryProblem.DIRECT_DELAYED: _(
                "Feishu could not take the direct message. This usually passes."
            ),
            DeliveryProblem.QUOTA_SPENT: _(
                "This month’s quota of calls to Feishu is spent. It returns on the 1st."
            ),
            DeliveryProblem.DIRECT_REFUSED: _(
                "Feishu refused the direct message. Check that you have not muted the bot, "
                "and ask an admin whether the app is available to you."
            ),
        }[self]


_PASSING = {
    DeliveryProblem.UNREACHABLE,
    DeliveryProblem.TIMED_OUT,
    DeliveryProblem.THROTTLED,
    DeliveryProblem.SERVER_ERROR,
    DeliveryProblem.BAD_TLS,
    DeliveryProblem.DIRECT_DELAYED,
}


class Undelivered(OutsideFailure[DeliveryProblem]):
    """`evidence` is a status or a code. The operator sees it, so it quotes nobody."""
