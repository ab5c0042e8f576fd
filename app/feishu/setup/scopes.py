"""What the app must be allowed to do, and a test of what it is."""

from dataclasses import dataclass, field

from app.core.i18n import _
from app.feishu import bots
from app.feishu.client import Client, FeishuError
from app.feishu.models import Bot

GRANTED = 1
EVENTS = (
    "im.message.receive_v1",
    "im.message.recalled_v1",
    "im.chat.member.bot.added_v1",
    "im.chat.member.bot.deleted_v1",
    "im.chat.member.user.added_v1",
    "im.chat.member.user.deleted_v1",
    "im.chat.member.user.withdrawn_v1",
    "im.chat.updated_v1",
    "im.chat.disbanded_v1",
)


@dataclass(frozen=True)
class Scope:
    name: str
    purpose: str
    alternatives: tuple[str, ...] = ()
    """Wider or older scopes that allow the same."""


@dataclass(frozen=True)
class Verdict:
    failure: str | None = None
    missing: list[Scope] = field(default_factory=list)


def needed() -> list[Scope]:
    of_chats = ("im:chat", "im:chat:readonly")
    return [
        Scope("im:message.group_msg", _("Mirror every message in its groups")),
        Scope(
            "im:message.group_at_msg:readonly",
            _("Hear when it is mentioned"),
            ("im:message.group_at_msg", "im:message.group_msg"),
        ),
        Scope("im:message.p2p_msg:readonly", _("Receive direct messages"), ("im:message.p2p_msg",)),
        Scope("im:message:send_as_bot", _("Send replies and cards"), ("im:message",)),
        Scope(
            "im:message:readonly", _("Read history, merged forwards and pictures"), ("im:message",)
        ),
        Scope("im:chat:read", _("Read the names of groups"), of_chats),
        Scope("im:chat.members:read", _("Know who is in a group"), of_chats),
        Scope("tenant:tenant:readonly", _("Tell colleagues from outside guests")),
    ]


def optional() -> list[Scope]:
    return [
        Scope("contact:contact.base:readonly", _("Look people up in the contact directory")),
        Scope("contact:user.base:readonly", _("Read their names")),
    ]


def check(bot: Bot) -> Verdict:
    if failure := bots.identify(bot):
        return Verdict(failure=str(failure))
    try:
        listed = Client(bot).call("GET", "/application/v6/scopes").get("scopes") or []
    except FeishuError as error:
        message = _("The credentials work, but the scopes could not be listed. %(why)s", why=error)
        return Verdict(failure=message)
    # A scope granted for a user's token does nothing for the bot's.
    granted = {
        one.get("scope_name")
        for one in listed
        if one.get("grant_status") == GRANTED and one.get("scope_type") != "user"
    }
    missing = [one for one in needed() if granted.isdisjoint({one.name, *one.alternatives})]
    return Verdict(missing=missing)
