"""One row for each browser that is signed in. A cookie works only while its row exists."""

import secrets

from sqlalchemy import delete, select

from app.accounts.models import SignIn, User
from app.core.db import db, insert, transaction
from app.core.secrets import digest

MOST_BROWSERS = 100
"""Few browsers ever sign out, so a person's oldest sign-ins make way."""


def begin(user: User) -> str:
    """The key for the browser's cookie."""
    key = f"{user.id}:{secrets.token_urlsafe(24)}"
    theirs = select(SignIn.digest).filter_by(user_id=user.id).order_by(SignIn.created_at.desc())
    with transaction():
        db.session.execute(delete(SignIn).where(SignIn.digest.in_(theirs.offset(MOST_BROWSERS))))
        insert(SignIn(digest=digest(key), user_id=user.id, workspace_id=user.workspace_id))
    return key


def owner(key: str) -> User | None:
    # Merging two accounts moves the row, and must not let the browser into the other one.
    same = (SignIn.digest == digest(key)) & (User.id == key.partition(":")[0])
    return db.session.scalar(select(User).join(SignIn).where(same))


def end(key: str) -> None:
    with transaction():
        db.session.execute(delete(SignIn).filter_by(digest=digest(key)))


def end_all(user: User) -> None:
    with transaction():
        db.session.execute(delete(SignIn).filter_by(user_id=user.id))
