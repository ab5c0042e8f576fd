"""Grants: an outside engine's short-lived leave to call tools for one person, in one turn."""

from dataclasses import dataclass
from datetime import timedelta

from itsdangerous import BadData, URLSafeTimedSerializer
from pydantic import AwareDatetime, BaseModel

from app.accounts.actor import actor_of, load
from app.accounts.models import User
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import db
from app.core.errors import Forbidden
from app.core.logs import trace_id
from app.core.secrets import derive
from app.query.tools import Caller, Scene, Scope

LASTS = timedelta(minutes=2)


class _Terms(BaseModel):
    connection_id: str
    user_id: str
    scene: Scene
    terminal: str
    conversation_id: str | None
    trace_id: str
    mock_now: AwareDatetime | None


@dataclass(frozen=True)
class Granted:
    """Make the call inside `tracing(trace_id)` and `clock.pretend(mock_now)`."""

    scope: Scope
    trace_id: str
    mock_now: AwareDatetime | None


def issue(scope: Scope, connection_id: str) -> str:
    terms = _Terms(
        connection_id=connection_id,
        user_id=scope.actor.user_id,
        scene=scope.scene,
        terminal=scope.terminal,
        conversation_id=scope.conversation_id,
        trace_id=trace_id(),
        mock_now=clock.mocked(),
    )
    return _signer().dumps(terms.model_dump(mode="json"))


def redeem(grant: str, connection_id: str) -> Granted:
    """Access is judged anew, and only the connection that the grant was given to can use it."""
    try:
        terms = _Terms.model_validate(_signer().loads(grant, max_age=int(LASTS.total_seconds())))
    except BadData:
        raise Forbidden from None
    user = db.session.get(User, terms.user_id)
    if user is None or terms.connection_id != connection_id:
        raise Forbidden
    actor = actor_of(user)
    if terms.conversation_id:
        space_id = load(actor, Conversation, terms.conversation_id).space_id
        actor = actor.within(space_id) if terms.scene is Scene.PROJECT else actor
    scope = Scope(actor, Caller.FASTGPT, terms.scene, terms.terminal, terms.conversation_id)
    return Granted(scope, terms.trace_id, terms.mock_now)


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(derive("tool grants"))
