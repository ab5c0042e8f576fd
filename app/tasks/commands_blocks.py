"""The commands that put a task on its owner's calendar, and take it off."""

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda.fields import EventFields, Times
from app.agenda.models import Event
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.agenda.wording import listed, week_link
from app.core import clock, dates
from app.core.db import db
from app.core.errors import Forbidden
from app.core.i18n import _
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import Fact, Link, Summary, require_private
from app.tasks import blocks, commands, records
from app.tasks.calendar_commands import WritesCalendar, Written
from app.tasks.commands import Changed, ChangesTask, OneTask
from app.tasks.fields import TaskState
from app.tasks.models import Task
from app.tasks.undoing import Recording


class Placement(Times, OneTask):
    pass


class WithBlocks(TaskState):
    blocks: list[Span]


class WithBlockIds(TaskState):
    block_ids: tuple[str, ...] = ()


class PlaceTask(WritesCalendar[Placement]):
    name = "place_task"
    args_type = Placement
    form = "agenda/_times_fields.html"
    editable = ("start", "end")

    def observe(self, actor: Actor, args: Placement) -> WithBlockIds:
        state = commands.state_of(load(actor, Task, args.task_id))
        return WithBlockIds(**dict(state), block_ids=_block_ids(args.task_id))

    def places(self, args: Placement) -> set[str]:
        return {args.task_id}

    def check(self, actor: Actor, args: Placement, proposal: Proposal) -> None:
        task, seen = _own_task(actor, args, proposal), WithBlockIds.model_validate(proposal.seen)
        if not set(_block_ids(task.id)) <= set(seen.block_ids):
            raise Stale(_("Its blocks have changed since."), reason="blocks_changed")
        blocks.check_span(actor, task, args.span)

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
        return Summary(_("Schedule task"), state.title, facts, note)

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
    args_type = OneTask
    personal = True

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
        return Summary(_("Unschedule task"), shown.title, facts, note)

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


def _block_ids(task_id: str) -> tuple[str, ...]:
    """Of those that are to come or under way."""
    unfinished = select(Event.id).where(Event.task_id == task_id, Event.end > clock.now())
    return tuple(db.session.scalars(unfinished))


def _spans(task_id: str) -> list[Span]:
    return [Span(block.start, block.end) for block in blocks.coming(task_id)]


def _when(span: Span) -> str:
    return dates.span(span.start, span.end)
