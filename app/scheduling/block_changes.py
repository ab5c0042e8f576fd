"""Adding, moving and removing several blocks as one: checked together, and written together."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import events, occurrences
from app.agenda.day import Obstacle, Occupancy
from app.agenda.models import Event, Habit
from app.agenda.profile import profile_of
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput, Conflict, Refusal
from app.core.i18n import _
from app.core.shapes import Key, Moment, Shape
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import Fact
from app.scheduling.models import TargetType
from app.scheduling.triggers import title_of
from app.tasks.blocks import check_times
from app.tasks.events.base import CalendarChange, CalendarSnapshot, in_words
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of, over_limit


class BlockChange(Shape):
    op: Literal["add", "move", "remove"] = "add"
    task_id: Key | None = None
    start: Moment
    end: Moment
    event_id: Key | None = Field(default=None, exclude_if=lambda id: id is None)
    """The block that is moved or removed. A removal's times are where it is now."""
    habit_id: Key | None = Field(default=None, exclude_if=lambda id: id is None)
    """In place of `task_id`, for a habit's block."""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.task_id is None) == (self.habit_id is None):
            raise ValueError(_("A change names either a task_id or a habit_id."))
        return self

    @property
    def subject_id(self) -> str:
        return self.task_id or self.habit_id or ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class BlockChanges(Shape):
    changes: Annotated[list[BlockChange], Field(min_length=1, max_length=1000)]


class SeenTask(BaseModel):
    title: str
    sections: int
    blocks: dict[str, Span]
    """By event id."""
    habit_version: int | None = None
    """Set if this is a habit and not a task."""


class SeenBlocks(BaseModel):
    """The tasks that a proposal may rearrange, as they were when it was made."""

    tasks: dict[str, SeenTask]

    def origin(self, change: BlockChange) -> Span | None:
        return self.tasks[change.subject_id].blocks.get(change.event_id or "")


class ChangedBlocks(BaseModel):
    event_ids: list[str]
    """The blocks that were added or moved."""
    undo: CalendarChange


def observe(actor: Actor, subject_ids: Iterable[str]) -> SeenBlocks:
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
    return SeenBlocks(tasks=tasks)


def check(
    actor: Actor,
    changes: Sequence[BlockChange],
    proposal: Proposal,
    deadlines: Mapping[str, datetime] = {},
) -> None:
    """Judge the calendar as it would be afterwards, so that blocks may take each other's places."""
    seen = SeenBlocks.model_validate(proposal.seen)
    _check_shape(changes, seen)
    today = observe(actor, {change.subject_id for change in changes})
    leaving = {change.event_id for change in changes if change.event_id}
    is_fixed = Event.pinned | (Event.start <= clock.now())
    fixed = set(db.session.scalars(select(Event.id).where(Event.id.in_(leaving), is_fixed)))
    for change in changes:
        then = seen.tasks[change.subject_id]
        _check_unchanged(then, today.tasks.get(change.subject_id))
        if change.event_id in fixed:
            message = _("The block of “%(title)s” is pinned or has begun.", title=then.title)
            raise Stale(message, reason="block_fixed")
    arriving = sorted(placed(changes), key=lambda change: change.span)
    if not arriving:
        return
    theirs = select(Task.id, Task.deadline_at).where(Task.id.in_(today.tasks))
    due = {**dict(db.session.execute(theirs).all()), **deadlines}
    whole = Span(arriving[0].start, max(change.end for change in arriving))
    others = cache(lambda: occurrences.clashes(actor, whole, leaving))
    for change in arriving:
        try:
            check_times(change.span, due.get(change.subject_id))
            if other := next((each for each in others() if each.span.overlaps(change.span)), None):
                raise occurrences.taken_by(other)
        except Refusal as refusal:
            title = today.tasks[change.subject_id].title
            message = _("“%(title)s”: %(why)s", title=title, why=refusal.plain)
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
    check_limits(actor, arriving, proposal, leaving)


def check_limits(
    actor: Actor, arriving: Iterable[BlockChange], proposal: Proposal, leaving: Collection[str] = ()
) -> None:
    """Refuse a time that the proposal offered, if it has come to break a limit."""
    offers = [proposal.args, *(proposal.alternatives or {}).values()]
    offered = [BlockChange.model_validate(each) for offer in offers for each in offer["changes"]]
    if broken := _first_broken(actor, [each for each in arriving if each in offered], leaving):
        change, limit = broken
        if limit == "buffer":
            message = _("“%(title)s” at %(when)s no longer leaves your buffer.")
        else:
            message = _("“%(title)s” at %(when)s would now go over your daily limit.")
        title = title_of(change.subject_id)
        raise Conflict(message % {"title": title, "when": dates.when(change.start)}, reason=limit)


def limit_warning(
    actor: Actor, arriving: Iterable[BlockChange], leaving: Collection[str] = ()
) -> str | None:
    """What to tell someone whose own times break a limit."""
    broken = _first_broken(actor, arriving, leaving)
    return over_limit(broken[1], broken[0].span) if broken else None


def _first_broken(
    actor: Actor, arriving: Iterable[BlockChange], leaving: Collection[str]
) -> tuple[BlockChange, Obstacle] | None:
    profile, changes = profile_of(actor), sorted(arriving, key=lambda change: change.span)
    if not changes or not (profile.buffer or profile.daily_limit):
        return None
    window = Span(changes[0].span.start, changes[-1].span.end)
    taken = Occupancy(profile, occurrences.busy_around(actor, window, ignoring=leaving))
    for change in changes:
        sections = profile.sections_in(change.span) if change.task_id else 0
        if obstacle := taken.obstacle(change.span, sections):
            return change, obstacle
        taken.add(change.span, sections)
    return None


def apply(actor: Actor, changes: Sequence[BlockChange], proposal: Proposal) -> ChangedBlocks:
    """Call `check` first. The result's `undo.undo(actor)` restores everything, or refuses."""
    recording = CalendarSnapshot(
        actor.user_id, [each.event_id for each in changes if each.event_id]
    )
    written, subjects = [], observe(actor, {change.subject_id for change in changes}).tasks
    for change in changes:
        if change.event_id is None:
            block = events.add(
                actor,
                subjects[change.subject_id].title,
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
    return ChangedBlocks(event_ids=[block.id for block in written], undo=recording.finish(*written))


def placed(changes: Iterable[BlockChange]) -> list[BlockChange]:
    return [change for change in changes if change.op != "remove"]


def facts(changes: Iterable[BlockChange], seen: SeenBlocks) -> list[Fact]:
    """A card's line for each change, with where the block was."""
    return [
        Fact(
            seen.tasks[change.subject_id].title,
            _("Off the calendar") if change.op == "remove" else in_words(change.span),
            in_words(origin) if (origin := seen.origin(change)) else None,
        )
        for change in changes
    ]


def clears(changes: Iterable[BlockChange], span: Span) -> bool:
    """Whether they only move blocks to outside `span`, or drop a habit's."""
    kept = (each for each in changes if not (each.op == "remove" and each.habit_id))
    return all(each.op == "move" and not each.span.overlaps(span) for each in kept)


def sketch(changes: Iterable[BlockChange], seen: SeenBlocks, proposal: Proposal) -> list[Sketch]:
    where = proposal.id, proposal.conversation_id
    return [
        Sketch(task.title, change.span, *where, change.task_id, change.habit_id)
        for change in placed(changes)
        if (task := seen.tasks.get(change.subject_id))
    ]


def _check_shape(changes: Sequence[BlockChange], seen: SeenBlocks) -> None:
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


def _check_unchanged(then: SeenTask, today: SeenTask | None) -> None:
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
