"""Which model a person's supervisor uses, and keeping it the same for one attempt."""

from dataclasses import replace

from pydantic import TypeAdapter

from app.accounts.actor import Actor
from app.accounts.models import Role
from app.core.db import db
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.secrets import decrypt, encrypt
from app.llm import connections
from app.llm.connections import Connection
from app.llm.models import Kind
from app.supervisor.models import RULES, Preferences, Review

_STORED = TypeAdapter(Connection)


def usable(actor: Actor) -> list[Connection]:
    """Admins keep the connections, and members may use those open to reviews. Show only names."""
    ours = connections.listed(replace(actor, role=Role.ADMIN))
    return [one for one in ours if one.kind is Kind.OPENAI and one.reviews]


def default(actor: Actor) -> Connection | None:
    """The workspace's model, if an admin has agreed that it may be sent whole chats."""
    return next((connection for connection in usable(actor) if connection.is_default), None)


def chosen(actor: Actor) -> Connection | None:
    """None means the built-in rules. Nothing stands in for a connection that has gone."""
    saved = db.session.get(Preferences, actor.user_id)
    wanted = saved.connection_id if saved else None
    if wanted is None:
        return default(actor)
    found = next((connection for connection in usable(actor) if connection.id == wanted), None)
    if found is None and wanted != RULES:
        message = _("The chosen model is gone. Choose another in the supervisor's settings.")
        raise Conflict(message, reason="model_unavailable")
    return found


def freeze(review: Review, connection: Connection | None) -> None:
    review.made_by = connection.model if connection else RULES
    stored = encrypt(_STORED.dump_json(connection).decode()) if connection else None
    review.encrypted_connection = stored


def frozen(review: Review) -> Connection | None:
    stored = review.encrypted_connection
    return _STORED.validate_json(decrypt(stored)) if stored else None
