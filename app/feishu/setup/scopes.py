"""What each feature needs the app to be allowed, and a test of what it is."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from app.core.i18n import _
from app.feishu import bots
from app.feishu.calendar import remote as calendar
from app.feishu.client import Client, FeishuError
from app.feishu.groups import roster
from app.feishu.identity import oauth
from app.feishu.messages import reactions
from app.feishu.models import Bot
from app.feishu.tasks import remote as tasks

GRANTED = 1


@dataclass(frozen=True)
class Scope:
    name: str
    purpose: str = ""
    alternatives: tuple[str, ...] = ()
    """Wider or older scopes that allow the same."""
    token: Literal["tenant", "user"] = "tenant"
    """A scope that is granted for one kind of token does nothing for the other."""


@dataclass(frozen=True)
class Feature:
    title: str
    scopes: list[Scope]
    events: tuple[str, ...] = ()
    is_required: bool = False


@dataclass(frozen=True)
class Verdict:
    failure: str | None = None
    lacking: list[Feature] = field(default_factory=list)
    """Each with only the scopes that it lacks."""


def features() -> list[Feature]:
    messages = ("im.message.receive_v1", "im.message.recalled_v1")
    return [
        Feature(_("The bot"), _of_the_bot(), (*messages, *roster.EVENTS), is_required=True),
        Feature(
            _("Reactions, so that 👌 counts as agreeing"),
            [
                Scope(
                    "im:message.reactions:read", alternatives=("im:message:readonly", "im:message")
                )
            ],
            reactions.EVENTS,
        ),
        Feature(
            _("Connect Feishu, for each person’s calendar, tasks and Minutes"),
            [Scope(name, token="user") for name in oauth.USER_SCOPES],
            (calendar.CHANGED, tasks.CHANGED),
        ),
        Feature(
            _("Importing one’s own Minutes without Connect Feishu"),
            [Scope(name) for name in oauth.MINUTES_SCOPES],
        ),
        Feature(
            _("Names from the contact directory"),
            [Scope("contact:contact.base:readonly"), Scope("contact:user.base:readonly")],
        ),
    ]


def to_import(wanted: Iterable[Feature]) -> str:
    """As the developer console's batch import takes them."""
    names: dict[str, list[str]] = {"tenant": [], "user": []}
    for feature in wanted:
        for scope in feature.scopes:
            names[scope.token].append(scope.name)
    return json.dumps({"scopes": names})


def check(bot: Bot) -> Verdict:
    if failure := bots.identify(bot):
        return Verdict(failure=str(failure))
    try:
        listed = Client(bot).call("GET", "/application/v6/scopes").get("scopes") or []
    except FeishuError as error:
        message = _("The credentials work, but the scopes could not be listed. %(why)s", why=error)
        return Verdict(failure=message)
    granted = {
        (one.get("scope_type") or "tenant", one.get("scope_name"))
        for one in listed
        if one.get("grant_status") == GRANTED
    }

    def is_missing(scope: Scope) -> bool:
        return granted.isdisjoint((scope.token, one) for one in (scope.name, *scope.alternatives))

    left = (replace(one, scopes=list(filter(is_missing, one.scopes))) for one in features())
    return Verdict(lacking=[feature for feature in left if feature.scopes])


def _of_the_bot() -> list[Scope]:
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
        Scope("im:chat.members:bot_access", _("Hear when it is added or removed"), of_chats),
        Scope("tenant:tenant:readonly", _("Tell colleagues from outside guests")),
    ]
