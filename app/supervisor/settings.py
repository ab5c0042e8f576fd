"""How a person's reviews run: which model reads, in how large batches, and who is told."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from app.accounts.actor import Actor
from app.accounts.models import Role
from app.core.db import db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.secrets import decrypt, encrypt
from app.core.shapes import Blank, Key, Shape
from app.llm import connections
from app.llm.connections import Connection
from app.llm.models import Kind
from app.supervisor import switch
from app.supervisor.models import RULES, Feedback, Preferences, Review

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


class Tuning(Shape, from_attributes=True):
    connection_id: Annotated[Key | None, Blank] = None
    batch_lines: Annotated[int, Field(ge=20, le=200)]
    batch_characters: Annotated[int, Field(ge=1000, le=50_000)]
    feedback: Feedback


def saved(actor: Actor) -> Tuning:
    return Tuning.model_validate(switch.require_on(actor))


def models(actor: Actor) -> dict[str, str]:
    return {connection.id: connection.name for connection in usable(actor)}


def save(actor: Actor, tuning: Tuning) -> None:
    if tuning.connection_id not in (None, RULES, *models(actor)):
        raise BadInput(_("This connection is unavailable. Choose another."), field="connection_id")
    with transaction():
        preferences = switch.require_on(actor)
        for name, value in tuning:
            setattr(preferences, name, value)
