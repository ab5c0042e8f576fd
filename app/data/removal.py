"""Removing an account. The database's cascades erase its space; this settles what they cannot."""

from sqlalchemy import delete, select, update

from app.accounts import people
from app.accounts.actor import Actor, actor_of, take_turn
from app.accounts.models import Role, Space, User
from app.assistant.models import Draft
from app.conversations import log
from app.conversations.models import Message
from app.core import audit
from app.core.db import db, transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.models import Work, WorkStatus
from app.proposals.models import Proposal
from app.tasks.models import Task


def removable(actor: Actor, user_id: str) -> User:
    actor.require_admin()
    user = people.colleague(actor, user_id)
    if user.id == actor.user_id:
        raise Forbidden(_("You cannot remove your own account. Ask another admin."))
    if user.role is Role.OPERATOR:
        raise Forbidden(_("The operator’s account cannot be removed."))
    return user


def remove(actor: Actor, user_id: str) -> None:
    with transaction():
        take_turn(removable(actor, user_id).id)
        people.lock_accounts()
        # Two admins who remove each other at once must not leave the workspace with none.
        db.session.expunge_all()
        user = removable(actor_of(people.colleague(actor, actor.user_id)), user_id)
        _drop_jobs(user)
        _drop_cards(user)
        # The new version keeps an old card from undoing its way back to them.
        owned = update(Task).where(Task.owner_id == user.id, Task.space_id != user.id)
        db.session.execute(owned.values(owner_id=None, version=Task.version + 1))
        db.session.execute(delete(Space).filter_by(id=user.id))
        db.session.expunge_all()
        audit.record(actor.workspace_id, actor.user_id, "user.removed", user_id)


def _drop_jobs(user: User) -> None:
    """One that is running loses its lease with its row, and so commits nothing more."""
    unfinished = select(Work.id, Work.payload).where(
        Work.workspace_id == user.workspace_id, Work.status != WorkStatus.DONE
    )
    theirs = [id_ for id_, payload in db.session.execute(unfinished) if user.id in payload.values()]
    db.session.execute(delete(Work).where(Work.id.in_(theirs)))


def _drop_cards(user: User) -> None:
    """Their proposals and drafts go with them, which leaves those cards nothing to show."""
    cards = (Message.space_id != user.id) & (
        Message.card_ref.in_(select(Proposal.id).filter_by(decider_id=user.id))
        | Message.card_ref.in_(select(Draft.id).filter_by(user_id=user.id))
    )
    shown_in = select(Message.conversation_id).where(cards).distinct()
    for conversation_id in sorted(db.session.scalars(shown_in)):
        log.advance(conversation_id)
    db.session.execute(delete(Message).where(cards))
