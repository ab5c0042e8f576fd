"""Throwaway installations on loopback, with a team that has Feishu, webhooks and a model."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from flask import Flask

from app.accounts import credentials, people
from app.accounts.actor import actor_of
from app.accounts.models import Role, User
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.core.queues import redis
from app.core.settings import Settings
from app.factory import create_app
from app.feishu.identity import people as feishu_people
from app.feishu.models import Person
from app.feishu.sync import service as sync
from app.supervisor import settings
from bench.faults.outside import Outside
from tests import people as test_people
from tests.serving import Server

GUEST = "ou_guest"
"""The open id and user name of a colleague who never opens Canmou."""


@dataclass(frozen=True)
class Member:
    name: str
    user_id: str
    token: str
    open_id: str | None
    """Every other member has connected Feishu, and has a group there. The rest get webhooks."""


@dataclass(frozen=True)
class Stage:
    app: Flask
    servers: list[Server]
    outside: Outside
    bot_id: str
    members: list[Member]


@contextmanager
def staged(
    members: int,
    *,
    modes: Sequence[str] = ("all",),
    env: Mapping[str, str] | None = None,
    prelude: str = "",
) -> Iterator[Stage]:
    """One installation for each of `modes`, each in a temporary home."""
    with ExitStack() as stack:
        outside = Outside(stack)
        shared = {
            "CANMOU_ALLOWED_OUTBOUND": outside.webhooks.host,
            "CANMOU_SECRET_KEY": secrets.token_hex(),
            **(env or {}),
        }
        servers = [Server(mode=mode, env=shared, prelude=prelude) for mode in modes]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        app = create_app(Settings.from_env(servers[0].env))
        stack.callback(_disconnect, app)
        with app.app_context():
            bot_id, team = _team(app, outside, members)
        yield Stage(app, servers, outside, bot_id, team)


def _team(app: Flask, outside: Outside, size: int) -> tuple[str, list[Member]]:
    operator = test_people.Person.add(app, "operator", "Lab")
    bot = outside.lark.connect(operator)
    outside.model.connect(operator)
    guest_id = feishu_people.identify(bot, GUEST, bot.tenant_key).user_id
    with transaction():
        db.session.get_one(User, guest_id).name = GUEST
    team = []
    for number in range(size):
        name, open_id = f"member{number}", None if number % 2 else f"ou_{number}"
        with transaction():
            user = people.create(bot.workspace_id, name, None, Role.MEMBER)
            user.locale = "en"
            if open_id:
                where = {"workspace_id": bot.workspace_id, "bot_id": bot.id}
                insert(
                    Person(id=new_id("fpe"), open_id=open_id, user_id=user.id, name=name, **where)
                )
                outside.lark.members[f"oc_{open_id}"][open_id] = name
        settings.switch(actor_of(user), on=True)
        if open_id:
            outside.lark.oauth.people[open_id] = {"name": name}
            outside.lark.oauth.connect(test_people.Person(app, user), open_id)
            sync.send_own_tasks(actor_of(user), wanted=True)
        team.append(
            Member(name, user.id, credentials.issue_token(actor_of(user), "faults"), open_id)
        )
    return bot.id, team


def _disconnect(app: Flask) -> None:
    with app.app_context():
        db.engine.dispose()
        redis().connection_pool.disconnect()
