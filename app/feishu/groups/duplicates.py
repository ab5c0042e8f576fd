"""Merging the projects and people that Feishu's groups and members have here twice.

The first release forgot its links to them when an app was disconnected, and made new ones when it
was saved again. The mirrored messages still say which group and which sender they came from.
"""

from collections import Counter

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.accounts import projects
from app.accounts.actor import lock_calendar
from app.accounts.models import Membership, Project, Space, User
from app.accounts.people import lock_accounts
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core import audit
from app.core.db import db, transaction
from app.core.models import AuditEntry
from app.core.storage import references, search
from app.feishu.identity import linking, people
from app.feishu.models import SOURCE, Chat, Person, Recall
from app.story.models import Entity

_UNLINKED = ~sa.exists().where(Person.user_id == User.id)
_UNSYNCED = {"synchronize_session": False}


def merge_people(workspace_id: str) -> None:
    """Join each person to the user that their earlier messages were stored under."""
    unlinked = sa.select(User.id).where(User.workspace_id == workspace_id, _UNLINKED)
    senders = (
        sa.select(Message.sender_id, Person.id)
        .join(Person, Person.open_id == Message.sender_ref)
        .where(Message.sender_id.in_(unlinked), Message.source_system == SOURCE)
        .where(Person.workspace_id == workspace_id)
    )
    for user_id, person_id in sorted(db.session.execute(senders.distinct())):
        if user_id:
            _merge_person(user_id, person_id)


def merge_group(chat: Chat) -> None:
    """Join a group's projects into the oldest, whose links have been handed out for longest."""
    if not _earlier_conversations(chat):
        return
    merge_people(chat.workspace_id)
    for earlier in _earlier_conversations(chat):
        _merge_silent_members(chat, earlier.space_id)
    with transaction():
        lock_accounts()
        for earlier in _earlier_conversations(chat):
            _merge_project(chat, earlier)


def _earlier_conversations(chat: Chat) -> list[Conversation]:
    """Newest first."""
    same_group = (
        sa.select(Conversation)
        .join(Project, Project.id == Conversation.space_id)
        .where(Project.workspace_id == chat.workspace_id, Project.id != chat.project_id)
        .where(Conversation.source_system == SOURCE, Conversation.channel_ref == chat.chat_id)
    )
    return list(db.session.scalars(same_group.order_by(Project.id.desc())))


def _merge_person(earlier_id: str, person_id: str) -> None:
    with transaction():
        later_id = db.session.get_one(Person, person_id).user_id
        if later_id is None:
            return
        for each in sorted({earlier_id, later_id}):
            lock_calendar(each)
        lock_accounts()
        db.session.expire_all()
        earlier = db.session.scalar(sa.select(User).where(User.id == earlier_id, _UNLINKED))
        later = db.session.get(User, later_id)
        # Two accounts with passwords are two on purpose: the person linked another one.
        if earlier is None or later is None or (earlier.password_hash and later.password_hash):
            return
        _merge_direct_messages(earlier_id, later_id)
        if later.password_hash:
            linking.merge(earlier, later)
        else:
            linking.merge(later, earlier)


def _merge_direct_messages(earlier_id: str, later_id: str) -> None:
    later = aliased(Conversation)
    pairs = sa.select(Conversation, later).join(
        later, later.channel_ref == Conversation.channel_ref
    )
    pairs = pairs.where(Conversation.space_id == earlier_id, Conversation.source_system == SOURCE)
    pairs = pairs.where(later.space_id == later_id, later.source_system == SOURCE)
    for kept, gone in db.session.execute(pairs).all():
        _merge_conversation(kept, gone)


def _merge_silent_members(chat: Chat, project_id: str) -> None:
    """Someone who never wrote left only a name, but may have been given work.

    A name is weak proof. It counts only where it is unique in the group, then and now, and the
    earlier user never did anything here that a namesake could come to read.
    """
    members = sa.select(User).join(Membership, Membership.user_id == User.id)
    members = members.where(Membership.project_id == project_id)
    then = Counter(user.display_name for user in db.session.scalars(members))
    seated = [(person.name, person.id) for person in people.seated(chat)]
    silent = members.where(
        _UNLINKED,
        User.name.startswith(people.USER_PREFIX),
        User.password_hash.is_(None),
        ~sa.exists().where(Message.sender_id == User.id),
        ~sa.exists().where(AuditEntry.user_id == User.id, AuditEntry.action != "user.created"),
    )
    for user_id, name in [(user.id, user.display_name) for user in db.session.scalars(silent)]:
        now = [person_id for called, person_id in seated if called == name]
        if len(now) == then[name] == 1:
            _merge_person(user_id, now[0])


def _merge_project(chat: Chat, earlier: Conversation) -> None:
    kept = db.session.get_one(Project, earlier.space_id)
    gone = db.session.get_one(Project, chat.project_id)
    workspace_id, kept_id, gone_id = chat.workspace_id, kept.id, gone.id
    if kept.archived_at or not _done_by_hand("project.renamed", kept_id):
        kept.name = gone.name
    kept.archived_at = gone.archived_at
    _merge_members(kept_id, gone_id, has_ended=chat.ended_at is not None)
    _merge_subjects(workspace_id, kept_id, gone_id)
    if chat.conversation_id:
        _merge_conversation(earlier, db.session.get_one(Conversation, chat.conversation_id))
    references.redirect(workspace_id, {gone_id: kept_id})
    search.move(gone_id, kept_id)
    db.session.execute(sa.delete(Space).filter_by(id=gone_id))
    chat.conversation_id = earlier.id
    _apply_recalls(chat)
    audit.record(workspace_id, None, "project.merged", kept_id, merged=gone_id)
    db.session.flush()


def _merge_members(kept_id: str, gone_id: str, *, has_ended: bool) -> None:
    """Merge the members. Those who have left the group are removed, unless added by hand."""
    invited = {entry.detail.get("member") for entry in _done_by_hand("member.added", kept_id)}
    for before in db.session.scalars(sa.select(Membership).filter_by(project_id=kept_id)).all():
        if now := db.session.get(Membership, {"project_id": gone_id, "user_id": before.user_id}):
            before.skills = list(dict.fromkeys([*before.skills, *now.skills]))
        elif before.user_id not in invited:
            db.session.delete(before)
            audit.record(
                before.workspace_id, None, "member.removed", kept_id, member=before.user_id
            )
            if not has_ended:
                projects.announce_leaving(before.workspace_id, kept_id, before.user_id)


def _done_by_hand(action: str, project_id: str) -> list[AuditEntry]:
    entries = sa.select(AuditEntry).filter_by(action=action, subject_id=project_id)
    return list(db.session.scalars(entries.where(AuditEntry.user_id.is_not(None))))


def _merge_subjects(workspace_id: str, kept_id: str, gone_id: str) -> None:
    """What both halves talked about becomes one story."""
    twin = aliased(Entity)
    pairs = sa.select(Entity.id, twin.id).join(twin, twin.key == Entity.key)
    pairs = pairs.where(Entity.space_id == gone_id, twin.space_id == kept_id)
    _merge_rows(workspace_id, Entity, dict(db.session.execute(pairs).all()))


def _merge_conversation(kept: Conversation, gone: Conversation) -> None:
    workspace_id, kept_id, gone_id = kept.workspace_id, kept.id, gone.id
    twin = aliased(Message)
    pairs = sa.select(Message, twin).join(twin, twin.source_message_id == Message.source_message_id)
    pairs = pairs.where(Message.conversation_id == gone_id, twin.conversation_id == kept_id)
    fetched_twice = {}
    for again, first in db.session.execute(pairs).all():
        fetched_twice[again.id] = first.id
        if first.recalled_at and not again.recalled_at:
            log.erase(again)
        elif not again.recalled_at and again.text != first.text:
            log.rewrite(first, again.text)
    _merge_rows(workspace_id, Message, fetched_twice)

    later = log.advance(gone_id)
    shift = log.advance(kept_id, active_at=gone.active_at, by=later) - later
    kept.state_version += 1
    db.session.execute(
        sa.update(Message)
        .filter_by(conversation_id=gone_id)
        .values(
            conversation_id=kept_id,
            position=Message.position + shift,
            revision=Message.revision + shift,
        )
    )
    _merge_rows(workspace_id, Conversation, {gone_id: kept_id})


def _merge_rows(
    workspace_id: str, model: type[Entity | Message | Conversation], moves: dict[str, str]
) -> None:
    references.redirect(workspace_id, moves)
    for row_id in moves:
        db.session.execute(sa.delete(model).filter_by(id=row_id), execution_options=_UNSYNCED)


def _apply_recalls(chat: Chat) -> None:
    """Erase the earlier conversation's messages that were recalled while it was unlinked."""
    recalled = sa.select(Recall.message_id).filter_by(bot_id=chat.bot_id)
    standing = sa.select(Message).filter_by(conversation_id=chat.conversation_id, recalled_at=None)
    for message in db.session.scalars(
        standing.where(Message.source_message_id.in_(recalled))
    ).all():
        log.erase(message)
