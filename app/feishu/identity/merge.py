"""Merging the user that was made for someone in Feishu into the account they already had."""

import sqlalchemy as sa

from app.accounts.actor import acting_for, lock_calendar
from app.accounts.models import Role, Space, User
from app.accounts.people import lock_accounts
from app.agenda import changes
from app.conversations import log
from app.conversations.models import Conversation
from app.core import audit
from app.core.db import db, transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.storage import references, search
from app.feishu.models import Chat, Person, Ticket


def link(chat_id: str, person_id: str, user_id: str) -> None:
    """The job behind a right code. It answers in the direct chat that the code came from."""
    with transaction():
        person = db.session.get(Person, person_id)
        if person is None or person.user_id is None:
            return
        account = db.session.get(User, user_id)
        if account is None:
            return
        with acting_for(user_id):
            try:
                link_to(person, user_id)
                answer = _(
                    "Linked. Here you are now %(name)s, with everything you had.", name=account.name
                )
            except Conflict as refusal:
                answer = refusal.message
        chat = db.session.get(Chat, chat_id)
        if chat and chat.conversation_id:
            log.say(db.session.get_one(Conversation, chat.conversation_id), answer)


def link_to(person: Person, user_id: str) -> None:
    """Make the account this person's. It is refused before anything is written."""
    for each in sorted({person.user_id or user_id, user_id}):
        lock_calendar(each)
    lock_accounts()
    db.session.refresh(person)
    member = db.session.get_one(User, person.user_id)
    if member.id == user_id:
        return
    if member.password_hash:
        raise Conflict(_("You are already linked to the account %(name)s.", name=member.name))
    if db.session.scalar(sa.select(Person.id).filter_by(user_id=user_id, former_app_id=None)):
        raise Conflict(_("That account is already linked to someone else in Feishu."))
    merge(member, db.session.get_one(User, user_id))


def merge(member: User, account: User) -> None:
    """Move all that the member has, and delete them. The account keeps its own settings."""
    old, new, workspace_id = member.id, account.id, account.workspace_id
    if account.role is Role.MEMBER:
        account.role = member.role
    db.session.execute(sa.delete(Ticket).filter_by(user_id=old))
    references.redirect(workspace_id, {old: new})
    search.move(old, new)
    db.session.execute(sa.delete(Space).filter_by(id=old))
    db.session.expunge(member)
    db.session.expire_all()
    audit.record(workspace_id, new, "feishu.linked", new, merged=old)
    changes.announce(workspace_id, new)
