"""A person's supervisor: its switch, which model reads, in how large batches, and who is told."""

from dataclasses import replace
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from app.accounts.actor import Actor, lock_calendar
from app.accounts.models import Role
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.secrets import decrypt, encrypt
from app.core.shapes import Blank, Key, Shape
from app.llm import connections
from app.llm.connections import Connection
from app.llm.models import ConnectionKind
from app.supervisor.models import RULES, Feedback, Preferences, Review


def is_on(actor: Actor) -> bool:
    saved = db.session.get(Preferences, actor.user_id, populate_existing=True)
    return saved is not None and saved.enabled


def require_on(actor: Actor) -> Preferences:
    if not is_on(actor):
        raise Conflict(_("The supervisor is switched off."), reason="supervisor_off")
    return db.session.get_one(Preferences, actor.user_id)


def switch(actor: Actor, *, on: bool) -> Preferences:
    """Switching off keeps all data, and lets a review that has begun finish."""
    with transaction():
        lock_calendar(actor.user_id)
        saved = settings_of(actor)
        saved.enabled = on
        return saved


def settings_of(actor: Actor) -> Preferences:
    """Call it under `lock_calendar`. Someone who has none gets the defaults, switched off."""
    saved = db.session.get(Preferences, actor.user_id)
    if saved is None:
        insert(saved := Preferences(user_id=actor.user_id, workspace_id=actor.workspace_id))
    return saved


def usable(actor: Actor) -> list[Connection]:
    """The connections open to reviews, secrets included. Show a member only their names."""
    ours = connections.listed(replace(actor, role=Role.ADMIN))
    return [one for one in ours if one.kind is ConnectionKind.OPENAI and one.reviews]


def default(actor: Actor) -> Connection | None:
    """The workspace's model, if an admin has agreed that it may be sent whole chats."""
    return next((connection for connection in usable(actor) if connection.is_default), None)


def chosen_model(actor: Actor) -> Connection | None:
    """None means the built-in reader. Nothing stands in for a connection that has gone."""
    saved = db.session.get(Preferences, actor.user_id)
    wanted = saved.connection_id if saved else None
    if wanted is None:
        return default(actor)
    found = next((connection for connection in usable(actor) if connection.id == wanted), None)
    if found is None and wanted != RULES:
        message = _("The chosen model is gone. Choose another in the supervisor's settings.")
        raise Conflict(message, reason="model_unavailable")
    return found


@cache
def _as_json() -> TypeAdapter[Connection]:
    return TypeAdapter(Connection)


def freeze_model(review: Review, connection: Connection | None) -> None:
    review.made_by = connection.model if connection else RULES
    stored = encrypt(_as_json().dump_json(connection).decode()) if connection else None
    review.encrypted_connection = stored


def frozen_model(review: Review) -> Connection | None:
    stored = review.encrypted_connection
    return _as_json().validate_json(decrypt(stored)) if stored else None


class ReviewSettings(Shape, from_attributes=True):
    connection_id: Annotated[Key | None, Blank] = None
    batch_lines: Annotated[int, Field(ge=20, le=200)]
    batch_characters: Annotated[int, Field(ge=1000, le=50_000)]
    feedback: Feedback


def saved(actor: Actor) -> ReviewSettings:
    return ReviewSettings.model_validate(require_on(actor))


def models(actor: Actor) -> dict[str, str]:
    return {connection.id: connection.name for connection in usable(actor)}


def save(actor: Actor, tuning: ReviewSettings) -> None:
    if tuning.connection_id not in (None, RULES, *models(actor)):
        raise BadInput(_("This connection is unavailable. Choose another."), field="connection_id")
    with transaction():
        preferences = require_on(actor)
        for name, value in tuning:
            setattr(preferences, name, value)
