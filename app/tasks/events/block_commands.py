"""The commands that put a task on its owner's calendar, and take it off."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import time, timedelta
from typing import Annotated

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import occurrences
from app.agenda.day import Hours
from app.agenda.fields import EventFields, Times
from app.agenda.models import BlockOutcome, Event
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.agenda.wording import listed, week_link
from app.core import clock, dates
from app.core.db import Json, db
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _, reader
from app.core.shapes import Blank, Deadline, Key, Moment, Shape, parse
from app.language.languages import sentences
from app.language.scene import Scene
from app.proposals.commands import CommandCall, Lacking, Stale, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, Summary, require_private, require_same, vacated
from app.tasks import blocks, commands, records, wording
from app.tasks.commands import ChangedTask, ChangesTask, OneTask
from app.tasks.events.base import (
    CalendarResult,
    CalendarSnapshot,
    WritesCalendar,
    clash_warning,
    coming_start,
    in_words,
    movable_ids,
    times_in,
)
from app.tasks.fields import Sections, TaskState
from app.tasks.models import MAX_SECTIONS, Task
from app.tasks.schedule.workload import Placer

SEARCHED = timedelta(days=14)
WAKING_HOURS = Hours(time(9), time.min)


class Placement(Times, OneTask):
    pass


class Sitting(OneTask):
    event_id: Key


class SlotWish(Shape):
    """Where to look for a time, and how long it is to be."""

    after: Annotated[Moment | None, Blank] = None
    before: Annotated[Deadline | None, Blank] = None
    estimated_sections: Sections


class WithBlocks(TaskState):
    blocks: list[Span]


class WithBlockIds(TaskState):
    block_ids: tuple[str, ...] = ()
    covered_ids: tuple[str, ...] = ()
    """The movable blocks that it overlapped when it was offered. They do not stop it."""


class PlaceTask(WritesCalendar[Placement]):
    name = "place_task"
    description = "Set time aside for a task. Without start, it is found between after and before."
    args_type = Placement
    form = "agenda/_times_fields.html"
    editable = ("start", "end")
    pickable = ("start",)

    @property
    def label(self) -> str:
        return _("Schedule task")

    @property
    def parameters(self) -> list[str]:
        return [*super().parameters, "after", "before", "estimated_sections"]

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        task = records.get(actor, required(given, "task_id", _("Which one do you mean?")))
        sections = parse(SlotWish, {"estimated_sections": task.next_sitting} | given)
        start, end = times_in(given)
        if start and not bare_day(given["start"]):
            end = end or start + sections.estimated_sections * profile_of(actor).section
            return {"task_id": task.id, "start": coming_start(start), "end": end}
        days = {"after": given["start"], "before": given["start"]} if start else {}
        wish = parse(SlotWish, dict(sections) | days)
        return {"task_id": task.id, **vars(_free_slot(actor, task, wish, earlier))}

    def observe(self, actor: Actor, args: Placement) -> WithBlockIds:
        state = commands.state_of(load(actor, Task, args.task_id))
        covered = tuple(sorted(movable_ids(_others_at(actor, args))))
        return WithBlockIds(**dict(state), block_ids=_block_ids(args.task_id), covered_ids=covered)

    def places(self, args: Placement) -> set[str]:
        return {args.task_id}

    def check(self, actor: Actor, args: Placement, proposal: Proposal) -> None:
        task, seen = _own_task(actor, args, proposal), WithBlockIds.model_validate(proposal.seen)
        if not set(_block_ids(task.id)) <= set(seen.block_ids):
            raise Stale(_("Its blocks have changed since."), reason="blocks_changed")
        blocks.check_span(actor, task, args.span, {*proposal.leaving, *seen.covered_ids})

    def apply(self, actor: Actor, args: Placement, proposal: Proposal) -> CalendarResult:
        task, recording = records.get(actor, args.task_id), CalendarSnapshot(actor.user_id)
        fields = EventFields(title=task.title, start=args.start, end=args.end)
        event = records.place(actor, task.id, fields)
        change = recording.finish(event)
        return CalendarResult(event_id=event.id, task_id=task.id, titles=[task.title], undo=change)

    def sketch(self, actor: Actor, args: Placement, proposal: Proposal) -> list[Sketch]:
        title = commands.seen_state(proposal).title
        return [Sketch(title, args.span, proposal.id, proposal.conversation_id, args.task_id)]

    def describe(self, actor: Actor, args: Placement, proposal: Proposal) -> Summary:
        state, note = commands.seen_state(proposal), None
        if proposal.waits_on(actor) and (coming := blocks.coming(args.task_id)):
            note = _("Its block on %(when)s stays.", when=dates.when(coming[0].start))
        warning = None
        if proposal.waits_on(actor) and (task := db.session.get(Task, args.task_id)):
            placer = Placer.of(actor, [task], args.end)
            warning = self.caution(actor, args, proposal) or placer.caution(task, args.span)
            if not warning:
                said = [note or "", *placer.why_not_sooner(task, args.start)]
                note = sentences(said, reader()) or None
        facts = [Fact(_("When"), in_words(args.span)), *commands.deadline_facts(state)]
        return Summary(self.label, state.title, facts, note, warning)

    def caution(self, actor: Actor, args: Placement, proposal: Proposal) -> str | None:
        return clash_warning(_others_at(actor, args), proposal)

    def ask(self, actor: Actor, args: Placement) -> str:
        title = self.observe(actor, args).title
        return _("Schedule “%(title)s” for %(when)s?", title=title, when=in_words(args.span))

    def told(self, actor: Actor, args: Placement, result: CalendarResult) -> str:
        title = result.titles[0]
        return _("Scheduled “%(title)s” for %(when)s.", title=title, when=in_words(args.span))

    def link(self, actor: Actor, args: Placement, result: CalendarResult) -> CardLink:
        return week_link(args.start)


class UnplaceTask(ChangesTask[OneTask]):
    name = "unplace_task"
    description = "Take its blocks off the calendar, and keep the task."
    args_type = OneTask
    personal = True

    @property
    def label(self) -> str:
        return _("Unschedule task")

    def suits(self, scene: Scene) -> bool:
        return any(event.is_block for event in scene.events)

    def observe(self, actor: Actor, args: OneTask) -> WithBlocks:
        return WithBlocks(**dict(super().observe(actor, args)), blocks=_spans(args.task_id))

    def check(self, actor: Actor, args: OneTask, proposal: Proposal) -> None:
        require_private(proposal)
        spans = _spans(_own_task(actor, args, proposal).id)
        if not spans:
            raise Stale(_("This task has no coming block."), reason="not_placed")
        if not set(spans) <= set(WithBlocks.model_validate(proposal.seen).blocks):
            raise Stale(_("Its blocks have changed since."), reason="blocks_changed")

    def write(self, actor: Actor, task: Task, args: OneTask) -> None:
        records.unplace(actor, task.id)

    def describe(self, actor: Actor, args: OneTask, proposal: Proposal) -> Summary:
        shown = WithBlocks.model_validate(proposal.seen)
        facts = [Fact(_("When"), in_words(span)) for span in shown.blocks]
        note = _("The task stays. Canmou will not suggest a time again unless it changes.")
        return Summary(self.label, shown.title, facts, note)

    def ask(self, actor: Actor, args: OneTask) -> str:
        shown = self.observe(actor, args)
        when = listed([in_words(span) for span in shown.blocks])
        return _("Take “%(title)s” (%(when)s) off your calendar?", title=shown.title, when=when)

    def told(self, actor: Actor, args: OneTask, result: ChangedTask) -> str:
        return _("Took “%(title)s” off your calendar. The task stays.", title=result.before.title)


class FinishBlock(ChangesTask[Sitting]):
    name = "finish_block"
    description = "One sitting of a longer task is done."
    args_type = Sitting
    unasked = ("task_id",)
    personal = True

    @property
    def label(self) -> str:
        return _("Finish a sitting")

    def suits(self, scene: Scene) -> bool:
        long = {task.title for task in scene.tasks if task.sections > MAX_SECTIONS}
        return any(e.is_block and e.start <= scene.now and e.title in long for e in scene.events)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        block = occurrences.find(actor, required(given, "event_id", _("Which one do you mean?")))
        if block.task_id is None:
            raise BadInput(_("This event is not a task's block."), reason="not_a_block")
        return {"task_id": block.task_id, "event_id": block.id}

    def observe(self, actor: Actor, args: Sitting) -> WithBlocks:
        block = occurrences.find(actor, args.event_id)
        return WithBlocks(**dict(super().observe(actor, args)), blocks=[block.span])

    def check(self, actor: Actor, args: Sitting, proposal: Proposal) -> None:
        require_private(proposal)
        require_same(args, proposal, "event_id")
        task, block = _own_task(actor, args, proposal), db.session.get(Event, args.event_id)
        if block is None or block.task_id != task.id or block.outcome is BlockOutcome.DONE:
            raise Stale(_("Its blocks have changed since."), reason="blocks_changed")
        if block.start > clock.now():
            raise BadInput(_("That block has not begun yet."), reason="not_begun")

    def touched_blocks(self, args: Sitting) -> list[Event]:
        return [db.session.get_one(Event, args.event_id), *blocks.coming(args.task_id)]

    def write(self, actor: Actor, task: Task, args: Sitting) -> None:
        records.finish_block(actor, db.session.get_one(Event, args.event_id))

    def describe(self, actor: Actor, args: Sitting, proposal: Proposal) -> Summary:
        shown = WithBlocks.model_validate(proposal.seen)
        note = _("Its time counts as done. The task is finished once nothing is left.")
        return Summary(self.label, shown.title, [Fact(_("When"), in_words(shown.blocks[0]))], note)

    def ask(self, actor: Actor, args: Sitting) -> str:
        shown = self.observe(actor, args)
        when = in_words(shown.blocks[0])
        return _("Count %(when)s as done for “%(title)s”?", title=shown.title, when=when)

    def told(self, actor: Actor, args: Sitting, result: ChangedTask) -> str:
        task = db.session.get_one(Task, args.task_id)
        if not task.is_open:
            return _("Marked “%(title)s” as done.", title=task.title)
        left = wording.hours(actor, task.left_sections)
        return _("Counted. “%(title)s” has %(length)s to go.", title=task.title, length=left)


PLACE_TASK, UNPLACE_TASK, FINISH_BLOCK = PlaceTask(), UnplaceTask(), FinishBlock()


def _own_task(actor: Actor, args: OneTask, proposal: Proposal) -> Task:
    task = commands.open_task(actor, args, proposal)
    if task.owner_id != actor.user_id:
        raise Forbidden(_("Only a task's owner can put it on a calendar."))
    return task


def _free_slot(actor: Actor, task: Task, wish: SlotWish, earlier: Sequence[CommandCall]) -> Span:
    """The first free working time. Failing that, any free time in the window that was asked for."""
    start = max(clock.now(), wish.after or clock.now())
    placer = Placer.of(actor, [task], start + 2 * SEARCHED, vacated(earlier))
    for line in earlier:
        first, last = times_in(line.args)
        if first and last:
            placer.take(Span(first, last), line.args.get("task_id"))
    room = placer.room(task) or Span(start, start)
    start = max(start, room.start)
    window = Span(start, min(filter(None, (wish.before, room.end, start + SEARCHED))))
    free = [slot.span for slot in placer.slots(task, wish.estimated_sections, window)]
    if not free and wish.after and wish.before:
        length = wish.estimated_sections * placer.profile.section
        spans = replace(placer.profile, kept_free=()).stretches(WAKING_HOURS, length, window)
        free = [span for span in spans if not placer.taken.is_crowded(span)]
    if free:
        return free[0]
    why = placer.why_not_sooner(task)
    question = _("I found no free working time there. When should it be?")
    raise Lacking("start", sentences([*why, question], reader()))


def _others_at(actor: Actor, args: Placement) -> list[Occurrence]:
    return [o for o in occurrences.clashes(actor, args.span) if o.task_id != args.task_id]


def _block_ids(task_id: str) -> tuple[str, ...]:
    """The task's blocks that have not ended."""
    unfinished = select(Event.id).where(Event.task_id == task_id, Event.end > clock.now())
    return tuple(db.session.scalars(unfinished))


def _spans(task_id: str) -> list[Span]:
    return [block.span for block in blocks.coming(task_id)]
