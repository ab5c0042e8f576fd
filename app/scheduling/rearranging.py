"""Adding, moving and removing several blocks as one: all of it is written, or none."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import events
from app.agenda.models import Event, Habit
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput, Conflict, Refusal
from app.core.i18n import _
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import Fact
from app.scheduling import limits
from app.scheduling.models import TargetType
from app.scheduling.shapes import Change
from app.scheduling.targets import title_of
from app.tasks.events.blocks import check_span
from app.tasks.events.cards import in_words
from app.tasks.events.undo import CalendarChange, Recording
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of


class SeenTask(BaseModel):
    title: str
    sections: int
    blocks: dict[str, Span]
    """By event id."""
    habit_version: int | None = None
    """Set for a habit, which is seen as a task is."""


class Seen(BaseModel):
    """The tasks that a proposal may rearrange, as they were when it was made."""

    tasks: dict[str, SeenTask]

    def origin(self, change: Change) -> Span | None:
        return self.tasks[change.subject_id].blocks.get(change.event_id or "")


class Rearranged(BaseModel):
    event_ids: list[str]
    """The blocks that were added or moved."""
    undo: CalendarChange


def observe(actor: Actor, subject_ids: Iterable[str]) -> Seen:
    """Those of the tasks and habits that are open and the person's own."""
    ids = list(subject_ids)
    tasks = {
        task.id: SeenTask(title=task.title, sections=task.left_sections, blocks={})
        for task in db.session.scalars(select(Task).where(Task.id.in_(ids), open_tasks_of(actor)))
    }
    for habit in db.session.scalars(select(Habit).where(Habit.id.in_(ids))):
        if habit.space_id == actor.user_id:
            tasks[habit.id] = SeenTask(
                title=habit.title, sections=habit.sections, blocks={}, habit_version=habit.version
            )
    theirs = Event.task_id.in_(tasks) | Event.habit_id.in_(tasks)
    for block in db.session.scalars(select(Event).where(theirs, Event.space_id == actor.user_id)):
        tasks[block.task_id or block.habit_id or ""].blocks[block.id] = Span(block.start, block.end)
    return Seen(tasks=tasks)


def check(
    actor: Actor,
    changes: Sequence[Change],
    proposal: Proposal,
    deadlines: Mapping[str, datetime] = {},
) -> None:
    """Judge the calendar as it would be afterwards, so that blocks may take each other's places."""
    seen = Seen.model_validate(proposal.seen)
    _check_shape(changes, seen)
    today = observe(actor, {change.subject_id for change in changes})
    for change in changes:
        _check_unchanged(change, seen.tasks[change.subject_id], today.tasks.get(change.subject_id))
    leaving = {change.event_id for change in changes if change.event_id}
    arriving = sorted(placed(changes), key=lambda change: change.span)
    for change in arriving:
        task = db.session.get_one(Task, change.task_id) if change.task_id else None
        try:
            check_span(actor, task, change.span, leaving, deadline=deadlines.get(change.subject_id))
        except Refusal as refusal:
            why = " ".join(refusal.fields.values()) or refusal.message
            message = _("“%(title)s”: %(why)s", title=title_of(change.subject_id), why=why)
            raise type(refusal)(message, reason=refusal.reason) from None
    for first, second in pairwise(arriving):
        if first.span.overlaps(second.span):
            message = _(
                "“%(first)s” and “%(second)s” would overlap, %(when)s.",
                first=seen.tasks[first.subject_id].title,
                second=seen.tasks[second.subject_id].title,
                when=dates.when(second.start),
            )
            raise Conflict(message, reason="slot_taken")
    limits.check(actor, arriving, proposal, leaving)


def apply(actor: Actor, changes: Sequence[Change], proposal: Proposal) -> Rearranged:
    """Call `check` first. The result's `undo.undo(actor)` restores everything, or refuses."""
    recording = Recording(actor.user_id, [each.event_id for each in changes if each.event_id])
    written = []
    for change in changes:
        if change.event_id is None:
            block = events.add(
                actor,
                title_of(change.subject_id),
                change.span,
                task_id=change.task_id,
                habit_id=change.habit_id,
                task_source_type=TargetType.TASK_POOL if change.task_id else None,
                active_preview_id=proposal.id,
            )
            written.append(block)
        elif change.op == "move":
            written.append(events.move(actor, change.event_id, change.span))
        else:
            events.remove(actor, change.event_id)
    return Rearranged(event_ids=[block.id for block in written], undo=recording.finish(*written))


def placed(changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if change.op != "remove"]


def facts(changes: Iterable[Change], seen: Seen) -> list[Fact]:
    """A card's line for each block that moves or goes."""
    return [
        Fact(
            seen.tasks[change.subject_id].title,
            _("Off the calendar") if change.op == "remove" else in_words(change.span),
            in_words(origin) if (origin := seen.origin(change)) else None,
        )
        for change in changes
    ]


def clears(changes: Iterable[Change], span: Span) -> bool:
    """Whether they only move blocks to outside `span`, or drop a habit's."""
    kept = (each for each in changes if not (each.op == "remove" and each.habit_id))
    return all(each.op == "move" and not each.span.overlaps(span) for each in kept)


def sketch(changes: Iterable[Change], seen: Seen, proposal: Proposal) -> list[Sketch]:
    where = proposal.id, proposal.conversation_id
    return [
        Sketch(task.title, change.span, *where, change.task_id, change.habit_id)
        for change in placed(changes)
        if (task := seen.tasks.get(change.subject_id))
    ]


def _check_shape(changes: Sequence[Change], seen: Seen) -> None:
    named: set[str | None] = set()
    for change in changes:
        subject = seen.tasks.get(change.subject_id)
        if subject is None or bool(subject.habit_version) != bool(change.habit_id):
            raise BadInput(_("This card can only place its own tasks."), reason="other_task")
        is_sound = change.event_id is None
        if change.op != "add":
            is_sound = seen.origin(change) is not None and change.event_id not in named
        if not is_sound:
            message = _(
                "A move or a removal names one of its task's blocks, once. An add names none."
            )
            raise BadInput(message, reason="unsupported_change")
        named.add(change.event_id)


def _check_unchanged(change: Change, then: SeenTask, today: SeenTask | None) -> None:
    if today is None:
        message = _("“%(title)s” has been finished or removed since.", title=then.title)
        raise Stale(message, reason="task_finished")
    if today.habit_version != then.habit_version:
        raise Stale(_("This habit has been changed since."), reason="habit_changed")
    if today.sections != then.sections:
        message = _("The length of “%(title)s” has changed since.", title=then.title)
        raise Stale(message, reason="task_changed")
    if today.blocks != then.blocks:
        message = _("The blocks of “%(title)s” have changed since.", title=then.title)
        raise Stale(message, reason="blocks_changed")
    block = db.session.get(Event, change.event_id) if change.event_id else None
    if block and (block.pinned or block.start <= clock.now()):
        message = _("The block of “%(title)s” is pinned or has begun.", title=then.title)
        raise Stale(message, reason="block_fixed")
