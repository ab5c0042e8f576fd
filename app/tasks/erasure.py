"""Erasing a deleted task's text, and its copies in reminders, notices and Canmou's own cards."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from app.conversations import cards, provenance
from app.core.db import db
from app.core.i18n import _
from app.notifications import notices
from app.notifications.models import Notification
from app.proposals import offers
from app.proposals.commands import command_of
from app.proposals.models import Proposal, ProposalStatus
from app.tasks.models import Comment, HistoryEntry, Reminder, Task, TaskLink


def erase_unless_undoable(task: Task) -> None:
    """Erase a deleted task's text, unless a card can still undo the deletion."""
    standing = sa.select(Proposal.result).where(
        Proposal.space_id.in_((task.space_id, task.owner_id)),
        Proposal.status == ProposalStatus.APPLIED,
        Proposal.conversation_id.is_not(None),
        mentions(Proposal.result, task),
    )
    if not any(task.id in _deleted_in(result) for result in db.session.scalars(standing)):
        provenance.erase([task.id], keeps_quotes=True)


def deleted_by_cards_of(conversation_id: str) -> list[Task]:
    results = db.session.scalars(
        sa.select(Proposal.result).filter_by(conversation_id=conversation_id)
    )
    ids = {id_ for result in results for id_ in _deleted_in(result)}
    return _deleted(ids)


def erase_copies(erasure: provenance.Erasure) -> None:
    for task in _deleted(erasure.source_ids):
        with provenance.in_language_of(task.owner_id):
            was, task.title = task.title, _("Deleted task")
        task.description = task.blocked_reason = ""
        for model in (Comment, HistoryEntry, TaskLink):
            db.session.execute(sa.delete(model).filter_by(task_id=task.id))
        for reminder in db.session.scalars(sa.select(Reminder).filter_by(task_id=task.id)).all():
            reminder.title = task.title
            cards.reword(reminder.id, task.title)
            blank_notices(Notification.subject_id == reminder.id)
        blank_notices(Notification.subject_id.startswith(f"{task.id}:", autoescape=True))
        _retitle_cards(task, was)


def erase_notices(erasure: provenance.Erasure) -> None:
    blank_notices(Notification.id.in_(erasure.copy_ids))


def blank_notices(which: sa.ColumnElement[bool]) -> None:
    """Erase their text, and withdraw those that have not been sent."""
    for notification in db.session.scalars(sa.select(Notification).where(which)).all():
        with provenance.in_language_of(notification.user_id):
            notices.withdraw(notification.subject_id)
            notification.title, notification.summary = _("Erased notice"), ""


def _retitle_cards(task: Task, was: str) -> None:
    """Replace the title on Canmou's own cards.

    A card that a message asked for is erased with its conversation instead.
    """
    naming = sa.select(Proposal).where(
        Proposal.space_id.in_((task.space_id, task.owner_id)),
        mentions(Proposal.seen, task) | mentions(Proposal.result, task),
    )
    for proposal in db.session.scalars(naming).all():
        is_shown = isinstance(command_of(proposal), offers.ShownCommand)
        if proposal.erased_at or not (is_shown and proposal.source_message_ids):
            proposal.seen = _replaced(proposal.seen, was, task.title)
            proposal.result = _without_old_text(_replaced(proposal.result, was, task.title), task)
            if was in (proposal.stale_message or ""):
                with provenance.in_language_of(proposal.decider_id):
                    proposal.stale_message = _("A task on this card has been deleted.")


def _deleted(ids: frozenset[str] | set[str]) -> list[Task]:
    gone = sa.select(Task).where(Task.id.in_(ids), Task.deleted_at.is_not(None))
    return list(db.session.scalars(gone))


def mentions(column: Any, task: Task) -> sa.ColumnElement[bool]:
    return sa.cast(column, sa.Text).contains(task.id)


def _deleted_in(result: object) -> Iterator[str]:
    """The ids of the rows that undoing this result would undelete, at any depth of its JSON."""
    if isinstance(result, dict):
        if "id" in result and "deleted_at" in (result.get("before") or ()):
            yield result["id"]
        result = list(result.values())
    for part in result if isinstance(result, list) else ():
        yield from _deleted_in(part)


def _replaced(value: Any, was: str, title: str) -> Any:
    if isinstance(value, dict):
        return {
            key: title if key == "title" and each == was else _replaced(each, was, title)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [title if each == was else _replaced(each, was, title) for each in value]
    return value


def _without_old_text(value: Any, task: Task) -> Any:
    """Replace the task's old words, which a result keeps under `before`, with the erased ones."""
    if isinstance(value, list):
        return [_without_old_text(each, task) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: _without_old_text(each, task) for key, each in value.items()}
    if task.id in (kept.get("id"), kept.get("task_id")) and isinstance(kept.get("before"), dict):
        for name in kept["before"].keys() & {"title", "description", "blocked_reason"}:
            kept["before"][name] = getattr(task, name)
    return kept
