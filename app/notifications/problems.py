"""Why a notice was not delivered, and what its reader can do about it."""

from enum import StrEnum, auto

from app.core.failures import OutsideFailure
from app.core.i18n import _


class Problem(StrEnum):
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
        return _advice()[self]


_PASSING = {
    Problem.UNREACHABLE,
    Problem.TIMED_OUT,
    Problem.THROTTLED,
    Problem.SERVER_ERROR,
    Problem.BAD_TLS,
    Problem.DIRECT_DELAYED,
}


class Undelivered(OutsideFailure[Problem]):
    """`evidence` is a status or a code. The operator sees it, so it quotes nobody."""


def _advice() -> dict[Problem, str]:
    return {
        Problem.UNREACHABLE: _(
            "The webhook could not be reached. Check its address and this server's network."
        ),
        Problem.TIMED_OUT: _("The webhook did not answer in time. The message may have arrived."),
        Problem.THROTTLED: _("Feishu is limiting messages at the moment. This passes by itself."),
        Problem.SERVER_ERROR: _("The webhook's server had an error. This usually passes."),
        Problem.BAD_TLS: _(
            "No secure connection could be made. Check the address and its certificate."
        ),
        Problem.NOT_ALLOWED: _(
            "Use a Feishu or Lark address that starts with https://, "
            "or ask the operator to list this host in CANMOU_ALLOWED_OUTBOUND."
        ),
        Problem.KEY_CHANGED: _(
            "The saved webhook cannot be read, because this installation's secret key has "
            "changed. Enter the webhook again."
        ),
        Problem.UNKNOWN_WEBHOOK: _(
            "Feishu does not know this webhook. The bot may have been removed: "
            "copy its address again."
        ),
        Problem.BOT_DISABLED: _("The bot is disabled. Enable it in the group's settings."),
        Problem.BAD_SIGNATURE: _(
            "Feishu refused the signature. Copy the bot's signing secret again, "
            "and check this server's clock."
        ),
        Problem.IP_NOT_ALLOWED: _(
            "The bot takes messages only from certain IP addresses. "
            "Add this server's in the bot's security settings."
        ),
        Problem.KEYWORD_MISSING: _(
            "The bot takes only messages with certain keywords. "
            "In its security settings, use a signature instead."
        ),
        Problem.REDIRECTED: _("The webhook redirects elsewhere. Save its final address."),
        Problem.REFUSED: _("The webhook refused the message. Check its address and settings."),
        Problem.STRANGE_REPLY: _(
            "The address did not answer as a Feishu webhook does. Check that you copied all of it."
        ),
        Problem.DIRECT_DELAYED: _("Feishu could not take the direct message. This usually passes."),
        Problem.QUOTA_SPENT: _(
            "This month’s quota of calls to Feishu is spent. It returns on the 1st."
        ),
        Problem.DIRECT_REFUSED: _(
            "Feishu refused the direct message. Check that you have not muted the bot, "
            "and ask an admin whether the app is available to you."
        ),
    }
