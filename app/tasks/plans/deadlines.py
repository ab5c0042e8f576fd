"""Shifting or setting the deadlines of a whole plan, or of all a project's open items."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate
from typing import Annotated

from flask import url_for
from pydantic import BaseModel, Field
from sqlalchemy import select

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.agenda.profile import profile_of
from app.agenda.spans import at
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput
from app.core.i18n import _, ngettext
from app.core.shapes import Blank, Deadline, Instant, Key, Shape, parse
from app.language.scene import Scene
from app.proposals import offers
from app.proposals.commands import CommandCall, Lacking, Stale
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.proposals.rewind import RowChange, RowSnapshot, changed_since
from app.tasks import records
from app.tasks.models import Plan, Task
from app.tasks.plans import service as plans

MOST_DAYS = 730
Due = Annotated[Deadline | None, Blank]


class NewDates(Shape):
    plan: str = Field("", max_length=300)
    """Words of its title, or of its project's name."""
    days: Annotated[Annotated[int, Field(ge=-MOST_DAYS, le=MOST_DAYS)] | None, Blank] = None
    deadline_at: Due = None
    plan_id: Key | None = None
    project_id: Key | None = None
    """If set, all the project's open items are meant, whether or not they are in the plan."""
    deadlines: dict[Key, Due] = Field(default_factory=dict)
    """By task."""


class Dated(BaseModel, from_attributes=True):
    title: str
    deadline_at: Instant | None = None


class OldDates(Dated):
    items: dict[str, Dated]


class Rescheduled(BaseModel):
    plan_id: str | None
    deadline_before: Instant | None
    deadline_at: Instant | None
    steps: list[RowChange]


def current(actor: Actor, args: NewDates) -> OldDates:
    plan = plans.get(actor, args.plan_id) if args.plan_id else None
    return OldDates(
        title=plan.title if plan else projects.find(actor, args.project_id or "").name,
        deadline_at=plan.deadline_at if plan else None,
        items={task.id: Dated.model_validate(task) for task in _open_items(actor, args)},
    )


def compute_dates(actor: Actor, args: NewDates) -> NewDates:
    """`args` with each item's deadline filled in, from its `days` or its `deadline_at`."""
    tasks, end, was = _open_items(actor, args), args.deadline_at, current(actor, args).deadline_at
    if args.days and (was or any(task.deadline_at for task in tasks)):
        shift = timedelta(args.days)
        # On the local clock, so that a change to summer time keeps the hour.
        end = was and dates.local(was) + shift
        found = {t.id: dates.local(t.deadline_at) + shift for t in tasks if t.deadline_at}
    elif end:
        if end <= clock.now():
            message = _("That time has already passed.")
            raise BadInput(message, reason="in_the_past", field="deadline_at")
        found = _spread(actor, tasks, end)
    elif args.days:
        raise Lacking("deadline_at", _("It has no dates yet. When should it all be done?"))
    else:
        raise Lacking("deadline_at", _("When should it all be done?"))
    return args.model_copy(update={"deadline_at": end, "deadlines": found})


def check(args: NewDates, old: OldDates) -> None:
    """An overdue item may stay overdue, but no date may move into the past."""
    for task_id, due in args.deadlines.items():
        item = old.items.get(task_id)
        if item is None:
            raise Stale(_("This plan has changed since."), reason="task_changed")
        if due and due < min(clock.now(), item.deadline_at or clock.now()):
            message = _("That would put “%(title)s” in the past.", title=item.title)
            raise BadInput(message, reason="dates_in_the_past")


def save(actor: Actor, args: NewDates) -> Rescheduled:
    with transaction():
        old, snapshot = current(actor, args), RowSnapshot(Task, args.deadlines)
        check(args, old)
        for task_id, due in args.deadlines.items():
            with records.editing(actor, task_id) as task:
                task.deadline_at = due
        if args.plan_id:
            plans.get(actor, args.plan_id).deadline_at = args.deadline_at
        return Rescheduled(
            plan_id=args.plan_id,
            deadline_before=old.deadline_at,
            deadline_at=args.deadline_at,
            steps=snapshot.steps(),
        )


def form_values(args: NewDates, old: OldDates) -> Json:
    shown = {id_: item.deadline_at for id_, item in old.items.items()} | args.deadlines
    rows = {f"deadlines.{id_}": dates.field_value(due) for id_, due in shown.items()}
    return rows | {"deadline_at": dates.field_value(args.deadline_at)}


def read_form(posted: Mapping[str, str], old: OldDates) -> Json:
    """Only the dates that were edited. The form drops seconds, so they are compared as text."""
    typed = {id_: posted.get(f"deadlines.{id_}") for id_ in old.items}
    changed = {
        id_: text
        for id_, text in typed.items()
        if text not in (None, dates.field_value(old.items[id_].deadline_at))
    }
    return {"deadlines": changed, "deadline_at": posted.get("deadline_at")}


def _open_items(actor: Actor, args: NewDates) -> list[Task]:
    whose = (
        Task.space_id == actor.space(args.project_id)
        if args.project_id
        else Task.plan_id == plans.get(actor, args.plan_id or "").id
    )
    found = select(Task).where(whose, Task.is_open)
    order = (Task.plan_id.nulls_last(), Task.position, Task.id)
    return list(db.session.scalars(found.order_by(*order)))


def _spread(actor: Actor, tasks: Sequence[Task], end: datetime) -> dict[str, datetime]:
    """Deadlines for the tasks, on working days up to `end`.

    If all have a coming deadline, those are scaled. Otherwise each task gets time in proportion to
    its effort.
    """
    now, profile, last = clock.now(), profile_of(actor), dates.local(end)
    tasks = _in_order(tasks)
    reach = [((task.deadline_at or now) - now).total_seconds() for task in tasks]
    if not all(seconds > 0 for seconds in reach):
        reach = list(accumulate(float(task.left_sections) for task in tasks))
    count = min((last.date() - dates.today()).days, MOST_DAYS)
    between = (dates.today() + timedelta(number) for number in range(1, count))
    days: list[date] = [*filter(profile.periods_on, between), last.date()]
    most = max(reach, default=1)
    return {
        task.id: at(days[math.ceil(share / most * len(days)) - 1], last.time(), actor.zone)
        for task, share in zip(tasks, reach, strict=True)
    }


def _in_order(tasks: Sequence[Task]) -> list[Task]:
    """As they are listed, but each after what it waits for."""
    place = {task.id: number for number, task in enumerate(tasks)}
    graph = TopologicalSorter({t.id: place.keys() & t.depends_on for t in tasks})
    ordered: list[Task] = []
    with suppress(CycleError):  # Saving refuses a cycle, but an undo can still close one.
        graph.prepare()
    ready = list(graph.get_ready())
    while ready:
        ready.remove(first := min(ready, key=place.__getitem__))
        ordered.append(tasks[place[first]])
        graph.done(first)
        ready += graph.get_ready()
    return list(dict.fromkeys([*ordered, *tasks]))


class ReschedulePlan(ShownCommand[NewDates, Rescheduled]):
    name = "reschedule_plan"
    description = "Shift all of a plan's dates by days, or spread them up to deadline_at."
    args_type = NewDates
    result_type = Rescheduled
    unasked = ("plan_id", "project_id", "deadlines")
    form = "tasks/_plan_dates_fields.html"

    @property
    def label(self) -> str:
        return _("Set a plan's dates")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.plans or scene.project)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        return compute_dates(actor, _resolve_plan(actor, parse(NewDates, given))).model_dump(
            mode="json"
        )

    def observe(self, actor: Actor, args: NewDates) -> OldDates:
        return current(actor, args)

    def check(self, actor: Actor, args: NewDates, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "plan_id", "project_id")
        if args.plan_id and db.session.get(Plan, args.plan_id) is None:
            raise Stale(_("This plan has changed since."), reason="task_changed")
        now, seen = current(actor, args), OldDates.model_validate(proposal.seen)
        check(args, now)
        then, today = (each.model_dump(mode="json")["items"] for each in (seen, now))
        if any(today[id_] != then.get(id_) for id_ in args.deadlines):
            raise Stale(_("This plan has changed since."), reason="task_changed")

    def apply(self, actor: Actor, args: NewDates, proposal: Proposal) -> Rescheduled:
        return save(actor, args)

    def undo(self, actor: Actor, result: Rescheduled) -> None:
        for step in result.steps:
            records.restore(actor, step.id, [step])
        if result.plan_id and db.session.get(Plan, result.plan_id):
            plan = load(actor, Plan, result.plan_id)
            if dates.field_value(plan.deadline_at) != dates.field_value(result.deadline_at):
                raise changed_since()
            plan.deadline_at = result.deadline_before

    def describe(self, actor: Actor, args: NewDates, proposal: Proposal) -> Summary:
        old = OldDates.model_validate(proposal.seen)
        rows = [(old.items[id_], due) for id_, due in args.deadlines.items() if id_ in old.items]
        facts = [Fact(item.title, _when(due), _when(item.deadline_at)) for item, due in rows]
        if args.plan_id and (args.deadline_at or old.deadline_at):
            facts.insert(0, Fact(_("Deadline"), _when(args.deadline_at), _when(old.deadline_at)))
        note = None
        if rest := len(old.items) - len(rows):
            note = ngettext("%(num)d item stays as it is.", "%(num)d items stay as they are.", rest)
        return Summary(self.label, old.title, facts, note)

    def ask(self, actor: Actor, args: NewDates) -> str:
        return _("Change the dates of “%(title)s”? %(gist)s.", title=args.plan, gist=_gist(args))

    def told(self, actor: Actor, args: NewDates, result: Rescheduled) -> str:
        return _("Changed “%(title)s”: %(gist)s.", title=args.plan, gist=_gist(args))

    def link(self, actor: Actor, args: NewDates, result: Rescheduled) -> CardLink:
        if args.project_id:
            url = url_for("work.show_project", project_id=args.project_id, view="timeline")
            return CardLink(_("See the project"), url)
        return CardLink(_("Open the plan"), url_for("plans.show", plan_id=args.plan_id))

    def form_values(self, args: NewDates, proposal: Proposal) -> Json:
        return form_values(args, OldDates.model_validate(proposal.seen))

    def read_form(self, posted: Mapping[str, str], args: NewDates) -> Json:
        return dict(args) | read_form(posted, current(current_actor(), args))


RESCHEDULE_PLAN = ReschedulePlan()


def _resolve_plan(actor: Actor, args: NewDates) -> NewDates:
    """Find the plan or project that is named. In a project, no name means all its work."""
    words = args.plan.casefold().split()
    with_work = select(Task.plan_id).where(Task.space_id.in_(actor.spaces), records.not_archived())
    active = select(Plan).where(Plan.id.in_(with_work.where(Task.is_open)))
    known = db.session.scalars(active.order_by(Plan.id)).all()
    named = [plan for plan in known if plan.title == args.plan]
    named = named or [plan for plan in known if all(w in plan.title.casefold() for w in words)]
    homes = [p for p in projects.active(actor) if all(w in p.name.casefold() for w in words)]
    is_whole = not named or (not words and actor.user_id not in actor.spaces)
    if is_whole and len(homes) == 1:
        own = [plan for plan in known if plan.space_id == homes[0].id]
        plan_id = own[0].id if len(own) == 1 else None
        found = {"plan": homes[0].name, "plan_id": plan_id, "project_id": homes[0].id}
    elif len({plan.title for plan in named}) == 1:
        found = {"plan": named[-1].title, "plan_id": named[-1].id}
    elif known:
        titles = {plan.title: plan.title for plan in named or known}
        raise Lacking("plan", _("Which one do you mean?"), titles)
    else:
        raise BadInput(_("There is no plan with open items here."), reason="no_plan")
    return args.model_copy(update=found)


def _gist(args: NewDates) -> str:
    last = max(filter(None, args.deadlines.values()), default=args.deadline_at)
    return ngettext(
        "%(num)d item, due %(when)s",
        "%(num)d items, the last due %(when)s",
        len(args.deadlines),
        when=_when(last),
    )


def _when(moment: datetime | None) -> str:
    return dates.when(moment) if moment else _("Not set")
