"""Browser sign-ins and API tokens. Only digests are stored, and each works while its row exists."""

import secrets

from sqlalchemy import bindparam, delete, select

from app.accounts.actor import Actor
from app.accounts.models import ApiToken, SignIn, User
from app.core import audit
from app.core.db import changed, db, insert, transaction
from app.core.errors import Forbidden
from app.core.ids import new_id
from app.core.secrets import digest
from app.core.shapes import is_storable

MOST_BROWSERS = 100
"""Few browsers ever sign out, so a person's oldest sign-ins make way."""
_BY_TOKEN = select(User).join(ApiToken).where(ApiToken.digest == bindparam("digest"))
_BY_SIGN_IN = select(User).join(SignIn).where(SignIn.digest == bindparam("digest"))


def begin_sign_in(user: User) -> str:
    """The key for the browser's cookie."""
    key = f"{user.id}:{secrets.token_urlsafe(24)}"
    theirs = select(SignIn.digest).filter_by(user_id=user.id).order_by(SignIn.created_at.desc())
    with transaction():
        db.session.execute(delete(SignIn).where(SignIn.digest.in_(theirs.offset(MOST_BROWSERS))))
        insert(SignIn(digest=digest(key), user_id=user.id, workspace_id=user.workspace_id))
    return key


def sign_in_owner(key: str) -> User | None:
    # Merging two accounts moves the row, and must not let the browser into the other one.
    user = db.session.scalar(_BY_SIGN_IN, {"digest": digest(key)})
    return user if user and user.id == key.partition(":")[0] else None


def end_sign_in(key: str) -> None:
    with transaction():
        db.session.execute(delete(SignIn).filter_by(digest=digest(key)))


def end_sign_ins(user: User) -> None:
    with transaction():
        db.session.execute(delete(SignIn).filter_by(user_id=user.id))


def issue_token(actor: Actor, name: str) -> str:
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


def token_owner(secret: str) -> User | None:
    return db.session.scalar(_BY_TOKEN, {"digest": digest(secret)})


def list_tokens(actor: Actor) -> list[ApiToken]:
    mine = select(ApiToken).where(ApiToken.user_id == actor.user_id)
    return list(db.session.scalars(mine.order_by(ApiToken.id)))


def revoke_token(actor: Actor, token_id: str) -> None:
    mine = delete(ApiToken).where(ApiToken.id == token_id, ApiToken.user_id == actor.user_id)
    with transaction():
        if not (is_storable(token_id) and changed(mine)):
            raise Forbidden
        audit.record(actor.workspace_id, actor.user_id, "token.revoked", token_id)
