"""Merging the user that was made for someone in Feishu into the account they already had."""

from collections.abc import Iterator

import sqlalchemy as sa

from app.accounts.actor import acting_for, take_turn
from app.accounts.models import Role, Space, User
from app.accounts.people import lock_accounts
from app.agenda import changes
from app.conversations import log
from app.conversations.models import Conversation
from app.core import audit, search
from app.core.db import Model, db, transaction
from app.core.i18n import _
from app.core.models import AuditEntry, Work, WorkStatus
from app.feishu.models import Chat, Person, Ticket


def link(chat_id: str, person_id: str, user_id: str) -> None:
    """The job behind a right code. It answers in the direct chat that the code came from."""
    with transaction():
        person = db.session.get(Person, person_id)
        if person is None or person.user_id is None:
            return
        for each in sorted({person.user_id, user_id}):
            take_turn(each)
        lock_accounts()
        db.session.refresh(person)
        account = db.session.get(User, user_id)
        if account is None:
            return
        with acting_for(account.id):
            answer = _link(person, account)
        conversation_id = db.session.get_one(Chat, chat_id).conversation_id
        if conversation_id:
            log.say(db.session.get_one(Conversation, conversation_id), answer)


def _link(person: Person, account: User) -> str:
    member = db.session.get_one(User, person.user_id)
    if member.id != account.id:
        if member.password_hash:
            return _("You are already linked to the account %(name)s.", name=member.name)
        if db.session.scalar(sa.select(Person.id).filter_by(user_id=account.id)):
            return _("That account is already linked to someone else in Feishu.")
        merge(member, account)
    return _("Linked. Here you are now %(name)s, with everything you had.", name=account.name)


def merge(member: User, account: User) -> None:
    """Move all that the member has, and delete them. The account keeps its own settings."""
    old, new, workspace_id = member.id, account.id, account.workspace_id
    if account.role is Role.MEMBER:
        account.role = member.role
    db.session.execute(sa.delete(Ticket).filter_by(user_id=old))
    _redirect_work(workspace_id, old, new)
    db.session.flush()
    for column in _references():
        for key in _unique_keys(column):
            _make_way(column, key, old, new)
        db.session.execute(sa.update(column.table).where(column == old).values({column: new}))
    db.session.execute(sa.update(AuditEntry).filter_by(user_id=old).values(user_id=new))
    search.move(old, new)
    db.session.execute(sa.delete(Space).filter_by(id=old))
    db.session.expunge(member)
    db.session.expire_all()
    audit.record(workspace_id, new, "feishu.linked", new, merged=old)
    changes.announce(workspace_id, new)


def _references() -> Iterator[sa.Column[str]]:
    """Every column that can name a person or their own space, which has the same id."""
    for table in Model.metadata.sorted_tables:
        for key in table.foreign_keys:
            names_them = key.column.table.name in (User.__tablename__, Space.__tablename__)
            if names_them and key.parent is not User.__table__.c.id:
                yield key.parent


def _unique_keys(column: sa.Column[str]) -> Iterator[list[sa.Column[str]]]:
    """For each unique key that has this column, its other columns."""
    kinds = (sa.PrimaryKeyConstraint, sa.UniqueConstraint)
    keys = [each.columns for each in column.table.constraints if isinstance(each, kinds)]
    keys += [index.columns for index in column.table.indexes if index.unique]
    for key in keys:
        if key.contains_column(column):
            yield [other for other in key if other is not column]


def _make_way(column: sa.Column[str], others: list[sa.Column[str]], old: str, new: str) -> None:
    """A row that would clash gives up an optional part of its key, and failing that goes."""
    table, kept = column.table, column.table.alias()
    same = (kept.c[other.name] == other for other in others)
    clashes = (column == old) & sa.exists().where(kept.c[column.name] == new, *same)
    if optional := next((other.name for other in others if other.nullable), None):
        db.session.execute(sa.update(table).where(clashes).values({optional: None}))
    else:
        db.session.execute(sa.delete(table).where(clashes))


def _redirect_work(workspace_id: str, old: str, new: str) -> None:
    waiting = sa.select(Work).filter_by(workspace_id=workspace_id, status=WorkStatus.WAITING)
    for work in db.session.scalars(waiting).all():
        if old in work.payload.values():
            work.payload = {name: new if id_ == old else id_ for name, id_ in work.payload.items()}
