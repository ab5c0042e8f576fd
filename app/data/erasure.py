"""Erasing for good: a removed account, and what older versions left of deleted things."""

from collections.abc import Iterator

from sqlalchemy import Column, ColumnElement, delete, select, update

from app.accounts import people
from app.accounts.actor import Actor, acting_for, actor_of, lock_calendar
from app.accounts.models import Role, Space, User
from app.assistant.models import Run, RunStatus
from app.conversations import log, provenance
from app.conversations.models import Message, MessageKind
from app.core import audit, clock, outbox
from app.core.db import db, insert, transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.feishu.groups import admin
from app.feishu.models import Chat
from app.knowledge.models import EarlierEntry, Entry
from app.meetings import service as meetings
from app.proposals import offers
from app.proposals.models import Proposal
from app.tasks import erasure as tasks
from app.tasks import ownership
from app.tasks.models import Plan, Task

ERASE_LEFTOVERS = outbox.JobTopic("data.erase_leftovers", Queue.REVIEW)


def removable(actor: Actor, user_id: str) -> User:
    actor.require_admin()
    user = people.colleague(actor, user_id)
    if user.id == actor.user_id:
        raise Forbidden(_("You cannot remove your own account. Ask another admin."))
    if user.role is Role.OPERATOR:
        raise Forbidden(_("The operator’s account cannot be removed."))
    return user


def remove_account(actor: Actor, user_id: str) -> None:
    with transaction():
        lock_calendar(removable(actor, user_id).id)
        people.lock_accounts()
        # Two admins who remove each other at once must not leave the workspace with none.
        db.session.expunge_all()
        user = removable(actor_of(people.colleague(actor, actor.user_id)), user_id)
        _drop_jobs(user)
        _drop_personal_cards(user)
        _release_work(user)
        meetings.cancel_all(user.id)
        _keep_name_in_projects(user)
        db.session.execute(delete(Space).filter_by(id=user.id))
        db.session.expunge_all()
        audit.record(actor.workspace_id, actor.user_id, "user.removed", user_id)


def _drop_jobs(user: User) -> None:
    """Delete their unfinished jobs. A running one loses its lease, and commits nothing more."""
    unfinished = select(Work.id, Work.payload).where(
        Work.workspace_id == user.workspace_id, Work.status != WorkStatus.DONE
    )
    theirs = [id_ for id_, payload in db.session.execute(unfinished) if user.id in payload.values()]
    db.session.execute(delete(Work).where(Work.id.in_(theirs)))
    db.session.execute(delete(Run).filter_by(user_id=user.id, status=RunStatus.QUEUED))


def _drop_personal_cards(user: User) -> None:
    """A card that only they could decide is about their own space, wherever it was shown."""
    personal = (Proposal.decider_id == user.id) & ~Proposal.admins_decide
    cards = (Message.space_id != user.id) & Message.card_ref.in_(
        select(Proposal.id).where(personal)
    )
    shown_in = select(Message.conversation_id).where(cards).distinct()
    for conversation_id in sorted(db.session.scalars(shown_in)):
        log.advance(conversation_id)
    db.session.execute(delete(Message).where(cards))
    db.session.execute(delete(Proposal).where(personal))


def _release_work(user: User) -> None:
    asked_in = select(Proposal.space_id).filter_by(decider_id=user.id).distinct()
    with acting_for(user.id):
        for project_id in sorted(db.session.scalars(asked_in)):
            ownership.close_cards(user.id, project_id)
    # With a new version, undoing an old card cannot give the task back to them.
    owned = update(Task).where(Task.owner_id == user.id, Task.space_id != user.id)
    db.session.execute(owned.values(owner_id=None, version=Task.version + 1))
    led = update(Plan).where(Plan.owner_id == user.id, Plan.space_id != user.id)
    db.session.execute(led.values(owner_id=None))
    db.session.execute(update(Message).filter_by(waits_for=user.id).values(waits_for=None))


def _keep_name_in_projects(user: User) -> None:
    """Point their project content at a new row with only their name, or it would cascade."""
    stand_in_id = new_id("usr")
    stand_in = User(
        id=stand_in_id,
        workspace_id=user.workspace_id,
        name=stand_in_id,
        display_name=user.display_name,
        role=Role.MEMBER,
        locale=user.locale,
        timezone=user.timezone,
        removed_at=clock.real_now(),
    )
    named = [(column, rows & (column == user.id)) for column, rows in _project_content(user)]
    if any(db.session.scalar(select(column).where(rows).limit(1)) for column, rows in named):
        insert(Space(id=stand_in_id, workspace_id=user.workspace_id), stand_in)
        for column, rows in named:
            db.session.execute(update(column.table).where(rows).values({column: stand_in_id}))


def _project_content(user: User) -> Iterator[tuple[Column[str], ColumnElement[bool]]]:
    """Each column of content that names a person, with the rows outside this one's own space."""
    for table in db.metadata.sorted_tables:
        if "space_id" in table.c:
            shared = table.c.space_id != user.id
        elif table is EarlierEntry.__table__:
            shared = table.c.entry_id.in_(select(Entry.id).where(Entry.space_id != user.id))
        else:
            continue
        for key in table.foreign_keys:
            if key.column.table is User.__table__:
                yield key.parent, shared


def erase_leftovers(workspace_id: str) -> None:
    """Erase the copies of recalled, purged or deleted things. A migration queues this once."""
    recalled = select(Message.id).filter_by(workspace_id=workspace_id, kind=MessageKind.USER_TEXT)
    provenance.erase(db.session.scalars(recalled.where(Message.recalled_at.is_not(None))).all())
    with transaction():
        offers.erase((Proposal.workspace_id == workspace_id) & Proposal.conversation_id.is_(None))
    purged = select(Chat).filter_by(workspace_id=workspace_id).where(Chat.purged_at.is_not(None))
    for chat in db.session.scalars(purged).all():
        admin.erase_quotes(chat)
    deleted = select(Task).filter_by(workspace_id=workspace_id).where(Task.deleted_at.is_not(None))
    for task in db.session.scalars(deleted).all():
        tasks.erase_unless_undoable(task)
