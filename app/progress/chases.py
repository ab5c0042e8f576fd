"""Asking owners how their work items stand, in private, and taking their answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.agenda.wording import listed
from app.conversations import cards, log, provenance
from app.conversations.models import Conversation
from app.core import audit, clock, dates
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _, ngettext
from app.core.ids import new_id
from app.core.shapes import Blank, Deadline, Shape
from app.notifications import notices
from app.notifications.notices import Notice
from app.progress import forecast
from app.progress.models import Chase, ChaseAnswer
from app.tasks import ownership, records
from app.tasks.fields import Reason, TaskChanges
from app.tasks.models import HistoryEntry, Status, Task
from app.tasks.wording import due_text

CARD = "chase"
MOST_IN_A_NOTICE = 10


class ChaseReply(Shape):
    answer: Literal["done", "blocked", "new_date"]
    reason: Reason = ""
    deadline_at: Annotated[Deadline | None, Blank] = None


def ask(tasks: Iterable[Task], asker: Actor | None) -> list[str]:
    """One message to each owner, in the caller's transaction. Returns the messages' batch ids."""
    by_owner = defaultdict(list)
    for task in tasks:
        by_owner[task.owner_id or ""].append(task)
    return [_ask_owner(owner_id, by_owner[owner_id], asker) for owner_id in sorted(by_owner)]


def answer(actor: Actor, chase_id: str, reply: ChaseReply) -> Chase:
    """The first answer counts, and a later one changes nothing."""
    with transaction():
        lock_calendar(actor.user_id)
        chase = load(actor, Chase, chase_id)
        task = db.session.get_one(Task, chase.task_id)
        if chase.answer:
            return chase
        if _is_outdated(actor, chase, task):
            close([chase])
            return chase
        ownership.change(actor, task.id, _changes(reply))
        _record_answer(actor, chase, task, ChaseAnswer(reply.answer))
    return chase


def close(chases: Sequence[Chase], given: ChaseAnswer = ChaseAnswer.OBSOLETE) -> None:
    for chase in chases:
        chase.answer = given
    for batch_id in sorted({chase.batch_id for chase in chases}):
        is_answered = not unanswered(Chase.batch_id == batch_id)
        cards.refresh(batch_id, answered=is_answered)
        if is_answered:
            notices.withdraw(batch_id)


def close_outdated(user_id: str) -> None:
    """Close the person's waiting chases whose item has since changed, in chat or on a page."""
    theirs = select(Chase, Task).join(Task).where(Chase.space_id == user_id, Chase.answer.is_(None))
    if db.session.execute(theirs.limit(1)).first():
        with acting_for(user_id) as actor, transaction():
            lock_calendar(user_id)
            for chase, task in db.session.execute(theirs).all():
                if _is_outdated(actor, chase, task):
                    _record_answer(actor, chase, task, _implied_answer(actor, chase, task))


def unanswered(*conditions: ColumnElement[bool]) -> list[Chase]:
    return list(db.session.scalars(select(Chase).where(Chase.answer.is_(None), *conditions)))


def not_yet_asked(tasks: Sequence[Task]) -> list[Task]:
    """The tasks with no waiting chase, and none answered for the same deadline and lateness."""
    by_id = {task.id: task for task in tasks}
    asked = set()
    for chase in db.session.scalars(select(Chase).where(Chase.task_id.in_(by_id))):
        task = by_id[chase.task_id]
        is_same_date = (chase.space_id, chase.deadline_at) == (task.owner_id, task.deadline_at)
        if is_same_date and (chase.answer is None or chase.was_overdue == task.is_overdue):
            asked.add(task.id)
    return [task for task in tasks if task.id not in asked]


def batch(actor: Actor, batch_id: str) -> list[tuple[Chase, Task | None]]:
    """A task that the person may no longer read is None."""
    rows = select(Chase, Task).join(Task).where(Chase.batch_id == batch_id)
    found = db.session.execute(rows.where(Chase.space_id == actor.space()).order_by(Chase.id)).all()
    if not found:
        raise Forbidden
    return [(chase, task if task.space_id in actor.spaces else None) for chase, task in found]


def heading(chases: Sequence[Chase]) -> str:
    if asked_by := chases[0].asked_by:
        return ngettext(
            "%(name)s asks how %(num)d work item stands",
            "%(name)s asks how %(num)d work items stand",
            len(chases),
            name=ownership.owner_name(asked_by),
        )
    return ngettext(
        "%(num)d work item is overdue or at risk",
        "%(num)d work items are overdue or at risk",
        len(chases),
    )


def outcome(chase: Chase) -> str:
    """What was answered, or nothing while it waits."""
    if chase.answer is ChaseAnswer.NEW_DATE and chase.deadline_at:
        return _("New date: %(when)s", when=dates.when(chase.deadline_at))
    return {
        ChaseAnswer.DONE: _("Marked as done."),
        ChaseAnswer.BLOCKED: _("Marked as blocked."),
        ChaseAnswer.OBSOLETE: _("This no longer needs an answer."),
    }.get(chase.answer or ChaseAnswer.NEW_DATE, "")


def _ask_owner(owner_id: str, tasks: list[Task], asker: Actor | None) -> str:
    batch_id, ids = new_id("chb"), [task.id for task in tasks]
    with acting_for(owner_id) as owner:
        lock_calendar(owner_id)
        close(unanswered(Chase.task_id.in_(ids), Chase.space_id == owner_id))
        chases = [
            Chase(
                id=new_id("chs"),
                workspace_id=owner.workspace_id,
                space_id=owner_id,
                batch_id=batch_id,
                task_id=task.id,
                asked_by=asker and asker.user_id,
                deadline_at=task.deadline_at,
                was_overdue=task.is_overdue,
                was_blocked=task.status is Status.BLOCKED,
            )
            for task in tasks
        ]
        insert(*chases)
        audit.record(owner.workspace_id, asker.user_id if asker else None, "chase.sent", batch_id)
        conversation = follow_ups_of(owner)
        card = cards.show(conversation, CARD, batch_id, heading(chases), waits_for=owner_id)
        summary = listed([f"{t.title} ({due_text(t)})" for t in tasks[:MOST_IN_A_NOTICE]])
        path = f"/assistant/{conversation.id}#entry-{card.id}"
        notice = Notice("task.chased", card.text, summary, _("Respond"), path)
        provenance.track(notices.notify(owner, batch_id, notice), made_from=ids[:MOST_IN_A_NOTICE])
    return batch_id


def follow_ups_of(actor: Actor) -> Conversation:
    """The person's own conversation for cards that no message of theirs asked for."""
    return log.start(actor, _("Project follow-ups"), channel_ref="follow-ups")


def _changes(reply: ChaseReply) -> TaskChanges:
    if reply.answer == "done":
        return TaskChanges(status=Status.DONE)
    if reply.answer == "blocked":
        reason = {"blocked_reason": reply.reason} if reply.reason else {}
        return TaskChanges.model_validate({"status": Status.BLOCKED, **reason})
    if reply.deadline_at is None or reply.deadline_at <= clock.now():
        raise BadInput(_("Choose a day that is still to come."), field="deadline_at")
    return TaskChanges(deadline_at=reply.deadline_at)


def _implied_answer(owner: Actor, chase: Chase, task: Task) -> ChaseAnswer:
    """The answer that is implied by a change to the item made outside the card."""
    if task.deleted_at or task.owner_id != owner.user_id or task.space_id not in owner.spaces:
        return ChaseAnswer.OBSOLETE
    changers = select(HistoryEntry.user_id).filter_by(task_id=task.id)
    if db.session.scalar(changers.order_by(HistoryEntry.id.desc()).limit(1)) != owner.user_id:
        return ChaseAnswer.OBSOLETE  # A colleague's change is not the owner's answer.
    if task.completed_at:
        return ChaseAnswer.DONE
    if task.status is Status.BLOCKED and not chase.was_blocked:
        return ChaseAnswer.BLOCKED
    is_moved = task.deadline_at not in (None, chase.deadline_at)
    return ChaseAnswer.NEW_DATE if is_moved else ChaseAnswer.OBSOLETE


def _record_answer(owner: Actor, chase: Chase, task: Task, given: ChaseAnswer) -> None:
    if given is not ChaseAnswer.OBSOLETE:
        chase.deadline_at, chase.was_overdue = task.deadline_at, task.is_overdue
    close([chase], given)
    if chase.asked_by and given is not ChaseAnswer.OBSOLETE:
        _notify_asker(owner, chase, chase.asked_by, task)


def _notify_asker(owner: Actor, chase: Chase, asker_id: str, task: Task) -> None:
    with acting_for(asker_id) as asker:
        if task.space_id in asker.spaces:
            title = _("%(name)s answered about “%(title)s”", name=owner.name, title=task.title)
            reason = task.blocked_reason if chase.answer is ChaseAnswer.BLOCKED else ""
            summary = f"{outcome(chase)} {reason}".strip()
            notice = Notice("task.answered", title, summary, _("Details"), forecast.path_of(task))
            provenance.track(notices.notify(asker, chase.id, notice), made_from=[task.id])


def _is_outdated(owner: Actor, chase: Chase, task: Task) -> bool:
    is_theirs = task.is_open and task.owner_id == owner.user_id and task.space_id in owner.spaces
    is_newly_blocked = task.status is Status.BLOCKED and not chase.was_blocked
    has_changed = is_newly_blocked or task.deadline_at != chase.deadline_at
    return not is_theirs or has_changed or records.is_archived(task)
