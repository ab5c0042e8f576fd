"""The commands that put a task on its owner's calendar, and take it off."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import occurrences
from app.agenda.fields import EventFields, Times
from app.agenda.models import Event
from app.agenda.profile import profile_of
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.agenda.wording import listed, week_link
from app.core import clock, dates
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.shapes import Blank, Deadline, Moment, Shape, parse
from app.language.scene import Scene
from app.proposals.commands import Stale
from app.proposals.intents import Lacking, Line, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import Fact, Link, Summary, require_private, vacated
from app.tasks import blocks, commands, records
from app.tasks.calendar_commands import WritesCalendar, Written, coming_start, times_in
from app.tasks.commands import Changed, ChangesTask, OneTask
from app.tasks.fields import Sections, TaskState
from app.tasks.models import Task
from app.tasks.undoing import Recording

SEARCHED = timedelta(days=14)
STEP = timedelta(minutes=30)
EARLIEST_HOUR = 9


class Placement(Times, OneTask):
    pass


class Wish(Shape):
    """Where to look for a time, and how long it is to be."""

    after: Annotated[Moment | None, Blank] = None
    before: Annotated[Deadline | None, Blank] = None
    estimated_sections: Sections


class WithBlocks(TaskState):
    blocks: list[Span]


class WithBlockIds(TaskState):
    block_ids: tuple[str, ...] = ()


class PlaceTask(WritesCalendar[Placement]):
    name = "place_task"
    description = (
        "Set time aside for a task that is in the scene. "
        "Without start, a free time is found between after and before."
    )
    args_type = Placement
    form = "agenda/_times_fields.html"
    editable = ("start", "end")

    @property
    def label(self) -> str:
        return _("Schedule task")

    @property
    def parameters(self) -> list[str]:
        return [*super().parameters, "after", "before", "estimated_sections"]

    def fill(self, actor: Actor, given: Json, earlier: Sequence[Line]) -> Json:
        task = records.get(actor, required(given, "task_id", _("Which one do you mean?")))
        sections = parse(Wish, {"estimated_sections": task.estimated_sections} | given)
        start, end = times_in(given)
        if start and not bare_day(given["start"]):
            end = end or start + sections.estimated_sections * profile_of(actor).section
            return {"task_id": task.id, "start": coming_start(start), "end": end}
        days = {"after": given["start"], "before": given["start"]} if start else {}
        wish = parse(Wish, dict(sections) | days)
        return {"task_id": task.id, **vars(_free_slot(actor, task, wish, earlier))}

    def observe(self, actor: Actor, args: Placement) -> WithBlockIds:
        state = commands.state_of(load(actor, Task, args.task_id))
        return WithBlockIds(**dict(state), block_ids=_block_ids(args.task_id))

    def places(self, args: Placement) -> set[str]:
        return {args.task_id}

    def check(self, actor: Actor, args: Placement, proposal: Proposal) -> None:
        task, seen = _own_task(actor, args, proposal), WithBlockIds.model_validate(proposal.seen)
        if not set(_block_ids(task.id)) <= set(seen.block_ids):
            raise Stale(_("Its blocks have changed since."), reason="blocks_changed")
        blocks.check_span(actor, task, args.span, proposal.leaving)

    def apply(self, actor: Actor, args: Placement, proposal: Proposal) -> Written:
        task, recording = records.get(actor, args.task_id), Recording(actor.user_id)
        fields = EventFields(title=task.title, start=args.start, end=args.end)
        event = records.place(actor, task.id, fields)
        change = recording.finish(event)
        return Written(event_id=event.id, task_id=task.id, titles=[task.title], undo=change)

    def sketch(self, actor: Actor, args: Placement, proposal: Proposal) -> list[Sketch]:
        title = commands.seen(proposal).title
        return [Sketch(title, args.span, proposal.id, proposal.conversation_id, args.task_id)]

    def describe(self, actor: Actor, args: Placement, proposal: Proposal) -> Summary:
        state, note = commands.seen(proposal), None
        if proposal.waits_on(actor) and (coming := blocks.coming(args.task_id)):
            note = _("Its block on %(when)s stays.", when=dates.when(coming[0].start))
        facts = [Fact(_("When"), _when(args.span)), *commands.deadline_facts(state)]
        return Summary(self.label, state.title, facts, note)

    def ask(self, actor: Actor, args: Placement) -> str:
        title = self.observe(actor, args).title
        return _("Schedule “%(title)s” for %(when)s?", title=title, when=_when(args.span))

    def told(self, actor: Actor, args: Placement, result: Written) -> str:
        title = result.titles[0]
        return _("Scheduled “%(title)s” for %(when)s.", title=title, when=_when(args.span))

    def link(self, actor: Actor, args: Placement, result: Written) -> Link:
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
        facts = [Fact(_("When"), _when(span)) for span in shown.blocks]
        note = _("The task stays. Canmou will not suggest a time again unless it changes.")
        return Summary(self.label, shown.title, facts, note)

    def ask(self, actor: Actor, args: OneTask) -> str:
        shown = self.observe(actor, args)
        when = listed([_when(span) for span in shown.blocks])
        return _("Take “%(title)s” (%(when)s) off your calendar?", title=shown.title, when=when)

    def told(self, actor: Actor, args: OneTask, result: Changed) -> str:
        return _("Took “%(title)s” off your calendar. The task stays.", title=result.before.title)


PLACE_TASK, UNPLACE_TASK = PlaceTask(), UnplaceTask()


def _own_task(actor: Actor, args: OneTask, proposal: Proposal) -> Task:
    task = commands.open_task(actor, args, proposal)
    if task.owner_id != actor.user_id:
        raise Forbidden(_("Only a task's owner can put it on a calendar."))
    return task


def _free_slot(actor: Actor, task: Task, wish: Wish, earlier: Sequence[Line]) -> Span:
    """The first working time or, in hours that the person named, the first free time at all."""
    start = max(clock.now(), wish.after or clock.now())
    window = Span(start, min(filter(None, (wish.before, task.deadline_at, start + SEARCHED))))
    if window.start < window.end:
        profile, busy = profile_of(actor), occurrences.around(actor, window, vacated(earlier))
        for first, last in (times_in(line.args) for line in earlier):
            busy = busy.plus(Span(first, last)) if first and last else busy
        free = [slot.span for slot in profile.slots(wish.estimated_sections, window, busy)]
        if not free and wish.after and wish.before:
            length = wish.estimated_sections * profile.section
            woken = (at for at in _half_hours(window) if dates.local(at).hour >= EARLIEST_HOUR)
            spans = (Span(at, at + length) for at in woken)
            free = [span for span in spans if window.contains(span) and not busy.overlaps(span)]
        if free:
            return free[0]
    raise Lacking("start", _("I found no free working time there. When should it be?"))


def _half_hours(window: Span) -> Iterator[datetime]:
    first = window.start + (datetime.min.replace(tzinfo=UTC) - window.start) % STEP
    return (first + number * STEP for number in range(window.length // STEP + 1))


def _block_ids(task_id: str) -> tuple[str, ...]:
    """Of those that are to come or under way."""
    unfinished = select(Event.id).where(Event.task_id == task_id, Event.end > clock.now())
    return tuple(db.session.scalars(unfinished))


def _spans(task_id: str) -> list[Span]:
    return [Span(block.start, block.end) for block in blocks.coming(task_id)]


def _when(span: Span) -> str:
    return dates.span(span.start, span.end)
