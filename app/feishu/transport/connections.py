"""Who holds a bot's long connection, and how it is doing.

Feishu gives each event to one of an app's connections, so only one process may have one.
"""

from datetime import timedelta

from sqlalchemy import select, update

from app.accounts.actor import Actor, actor_of
from app.accounts.models import Role, User
from app.core import clock
from app.core.db import changed, db, transaction
from app.core.errors import Conflict
from app.core.i18n import Reader, _
from app.feishu.models import CONNECTED, Bot, Health, Mode

LEASE = timedelta(seconds=20)
RENEW_WITH = timedelta(seconds=14)
"""A lease is renewed once this much of it is left."""


def restart(actor: Actor) -> None:
    """Have whichever process holds the workspace's connection dial again."""
    actor.require_admin()
    again = (
        update(Bot)
        .where(Bot.workspace_id == actor.workspace_id, Bot.mode == Mode.WEBSOCKET, CONNECTED)
        .values(revision=Bot.revision + 1, health=Health.CONNECTING, last_error=None)
    )
    with transaction():
        if not changed(again):
            raise Conflict(_("This workspace has no long connection to Feishu."))


def hold(holder: str) -> list[Bot]:
    """Take the connections that are free, renew the holder's own, and return all that it has."""
    now = clock.real_now()
    wanted = CONNECTED & (Bot.mode == Mode.WEBSOCKET)
    own = Bot.holder == holder
    free = Bot.held_until.is_(None) | (Bot.held_until < now)
    due = wanted & (free | (own & (Bot.held_until < now + RENEW_WITH)))
    if db.session.scalar(select(Bot.id).where(due).limit(1)):
        with transaction():
            changed(update(Bot).where(due).values(holder=holder, held_until=now + LEASE))
    return list(db.session.scalars(select(Bot).where(wanted, own)))


def let_go(holder: str) -> None:
    own = update(Bot).where(Bot.holder == holder)
    with transaction():
        changed(own.where(Bot.mode == Mode.WEBSOCKET).values(health=Health.CONNECTING))
        changed(own.values(holder=None, held_until=None))


def report(bot: Bot, holder: str, health: Health, error: str | None = None) -> None:
    """Ignored if the connection has since been restarted, or has passed to another process."""
    state: dict[str, object] = {"health": health, "last_error": error}
    if health is Health.CONNECTED:
        state["heard_at"] = clock.real_now()
    current = update(Bot).where(Bot.id == bot.id, Bot.revision == bot.revision)
    with transaction():
        changed(current.where(Bot.holder == holder).values(state))


def admins_reader(bot: Bot) -> Reader:
    """Errors are stored as text, in the language of an admin who will read them."""
    admins = select(User).where(User.workspace_id == bot.workspace_id, User.role != Role.MEMBER)
    admin = db.session.scalar(admins.order_by(User.id).limit(1))
    return actor_of(admin).reader if admin else Reader()
