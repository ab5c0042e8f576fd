"""How a person's reviews run: which model reads, in how large batches, and who is told."""

from typing import Annotated

from pydantic import Field

from app.accounts.actor import Actor
from app.core.db import transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Key, Shape
from app.supervisor import choosing, switch
from app.supervisor.models import RULES, Feedback


class Tuning(Shape, from_attributes=True):
    connection_id: Annotated[Key | None, Blank] = None
    batch_lines: Annotated[int, Field(ge=20, le=200)]
    batch_characters: Annotated[int, Field(ge=1000, le=50_000)]
    feedback: Feedback


def saved(actor: Actor) -> Tuning:
    return Tuning.model_validate(switch.require_on(actor))


def models(actor: Actor) -> dict[str, str]:
    return {connection.id: connection.name for connection in choosing.usable(actor)}


def save(actor: Actor, tuning: Tuning) -> None:
    if tuning.connection_id not in (None, RULES, *models(actor)):
        raise BadInput(_("This connection is unavailable. Choose another."), field="connection_id")
    with transaction():
        preferences = switch.require_on(actor)
        for name, value in tuning:
            setattr(preferences, name, value)
