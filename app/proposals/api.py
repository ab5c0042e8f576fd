from typing import Any, Literal

from pydantic import BaseModel

from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.core.web.api import Api
from app.proposals import gate
from app.proposals.models import Status

api = Api("proposals")


class Decision(Shape):
    type: Literal["approve", "edit", "reject"]
    args: dict[str, Any] | None = None
    idempotency_key: Key | None = None


class Outcome(BaseModel, from_attributes=True):
    status: Status
    apply_id: str | None
    result: dict[str, Any] | None


@api.operation("POST", "/proposals/<proposal_id>/decide")
def decide(proposal_id: str, body: Decision) -> Outcome:
    """Approve, edit or reject a proposal. An edit's `args` replace all arguments."""
    actor, key = current_actor(), body.idempotency_key
    if body.type == "reject":
        return Outcome.model_validate(gate.reject(actor, proposal_id, key=key))
    if body.type == "edit" and body.args is None:
        raise BadInput(_("An edit needs args."), field="args")
    edit = body.args if body.type == "edit" else None
    return Outcome.model_validate(gate.approve(actor, proposal_id, key=key, edit=edit))


@api.operation("POST", "/proposals/<proposal_id>/undo")
def undo(proposal_id: str) -> Outcome:
    """Take back what a proposal wrote, unless it has been changed since."""
    return Outcome.model_validate(gate.undo(current_actor(), proposal_id))
