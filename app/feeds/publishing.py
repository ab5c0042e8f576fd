"""The secret address of a person's calendar. Only its key's hash is kept."""

import secrets
from urllib.parse import parse_qs

from sqlalchemy import delete, select

from app.accounts.actor import Actor, take_turn
from app.core import audit, installation
from app.core.db import changed, db, insert, transaction
from app.core.secrets import digest
from app.feeds.models import Feed

PATH = "/calendar/feed.ics"


def current(actor: Actor) -> Feed | None:
    return db.session.get(Feed, actor.user_id)


def publish(actor: Actor) -> str:
    """A new address, which ends any earlier one."""
    key = secrets.token_urlsafe(32)
    with transaction():
        take_turn(actor.user_id)
        revoke(actor)
        insert(Feed(user_id=actor.user_id, workspace_id=actor.workspace_id, key_hash=digest(key)))
        audit.record(actor.workspace_id, actor.user_id, "feed.published", actor.user_id)
    # In the query, because Flask and waitress log the path of a request that fails.
    return f"{installation.public_url()}{PATH}?key={key}"


def revoke(actor: Actor) -> None:
    with transaction():
        if changed(delete(Feed).where(Feed.user_id == actor.user_id)):
            audit.record(actor.workspace_id, actor.user_id, "feed.revoked", actor.user_id)


def owner_id(key: str) -> str | None:
    return db.session.scalar(select(Feed.user_id).where(Feed.key_hash == digest(key)))


def is_own(actor: Actor, url: str) -> bool:
    keys = parse_qs(url.partition("?")[2]).get("key", [])
    return any(owner_id(key) == actor.user_id for key in keys)
