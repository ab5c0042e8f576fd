"""One-time, short-lived secrets: sign-in links and linking codes."""

import hmac
from datetime import timedelta

from sqlalchemy import delete, select

from app.accounts.models import User
from app.core import audit, clock
from app.core.db import changed, db, insert, transaction
from app.core.errors import Expired
from app.core.i18n import _
from app.core.ids import new_id
from app.core.secrets import derive
from app.feishu.models import Purpose, Ticket

MINUTES = 10
CODE_DIGITS = 10


def issue(workspace_id: str, user_id: str, purpose: Purpose) -> Ticket:
    """A new ticket, in place of the person's last one."""
    ticket = Ticket(
        id=new_id("tkt"),
        workspace_id=workspace_id,
        user_id=user_id,
        purpose=purpose,
        expires_at=clock.real_now() + timedelta(minutes=MINUTES),
    )
    ticket.digest = _keyed("digest", secret_of(ticket))
    with transaction():
        db.session.execute(delete(Ticket).filter_by(user_id=user_id, purpose=purpose))
        insert(ticket)
    return ticket


def secret_of(ticket: Ticket) -> str:
    """Derived from the secret key, so a retried job sends the same link without storing it."""
    secret = _keyed("secret", ticket.id)
    if ticket.purpose is Purpose.LINK:
        return str(int(secret, 16))[-CODE_DIGITS:]
    return secret[:40]


def find(secret: str, purpose: Purpose, **matching: str) -> Ticket | None:
    named = select(Ticket).filter_by(digest=_keyed("digest", secret), purpose=purpose, **matching)
    return db.session.scalar(named.where(Ticket.expires_at > clock.real_now()))


def spend(ticket: Ticket) -> bool:
    """False if someone else was quicker."""
    return bool(changed(delete(Ticket).filter_by(id=ticket.id)))


def holder(secret: str) -> User:
    """Whom a sign-in link is for. Looking does not use it up, since chat apps preview links."""
    return db.session.get_one(User, _sign_in_ticket(secret).user_id)


def admit(secret: str) -> User:
    with transaction():
        ticket = _sign_in_ticket(secret)
        if not spend(ticket):
            raise _gone()
        audit.record(ticket.workspace_id, ticket.user_id, "feishu.signed_in", ticket.user_id)
        return db.session.get_one(User, ticket.user_id)


def _sign_in_ticket(secret: str) -> Ticket:
    if ticket := find(secret, Purpose.SIGN_IN):
        return ticket
    raise _gone()


def _gone() -> Expired:
    return Expired(_("This link is used or has expired. Send “sign in” to the bot for a new one."))


def _keyed(use: str, text: str) -> str:
    return hmac.new(derive(f"feishu ticket {use}"), text.encode(), "sha256").hexdigest()
