"""Personal API tokens. Only their digests are stored."""

import secrets

from sqlalchemy import delete, select

from app.accounts.actor import Actor
from app.accounts.models import ApiToken, User
from app.core import audit
from app.core.db import changed, db, insert, transaction
from app.core.errors import Forbidden
from app.core.ids import new_id
from app.core.secrets import digest
from app.core.shapes import is_storable


def issue(actor: Actor, name: str) -> str:
    secret = f"cm_{secrets.token_urlsafe(32)}"
    token = ApiToken(
        id=new_id("tok"),
        workspace_id=actor.workspace_id,
        user_id=actor.user_id,
        name=name,
        digest=digest(secret),
        hint=secret[-4:],
    )
    with transaction():
        insert(token)
        audit.record(actor.workspace_id, actor.user_id, "token.issued", token.id)
    return secret


def owner(secret: str) -> User | None:
    return db.session.scalar(select(User).join(ApiToken).where(ApiToken.digest == digest(secret)))


def listed(actor: Actor) -> list[ApiToken]:
    mine = select(ApiToken).where(ApiToken.user_id == actor.user_id)
    return list(db.session.scalars(mine.order_by(ApiToken.id)))


def revoke(actor: Actor, token_id: str) -> None:
    mine = delete(ApiToken).where(ApiToken.id == token_id, ApiToken.user_id == actor.user_id)
    with transaction():
        if not (is_storable(token_id) and changed(mine)):
            raise Forbidden
        audit.record(actor.workspace_id, actor.user_id, "token.revoked", token_id)
