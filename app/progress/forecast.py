"""A project's forecast: which items are at risk, whether a date will hold, and that in words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import TypeVar

from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import DayKind, User
from app.agenda.spans import at
from app.agenda.wording import listed
from app.conversations.models import Conversation
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _, ngettext, reader
from app.core.shapes import END_OF_DAY
from app.core.text import clip_line
from app.core.web.pages import path_to
from app.language.languages import sentences
from app.meetings import guests
from app.progress import simulation
from app.progress.simulation import NEVER, Adjustment, SimulatedItem, Simulation
from app.proposals.commands import CommandCall
from app.story import fold, ties
from app.story.fold import Cut, Thing, ThingState
from app.story.models import Entity, EntityKind, Evidence, SourceKind
from app.tasks.commands import UPDATE_TASK
from app.tasks.items.commands import ASSIGN_TASK
from app.tasks.models import HistoryEntry, Status, Task
from app.tasks.schedule import capacity
from app.tasks.schedule.capacity import CALENDARS_READ, Capacity
from app.tasks.wording import short_by

HOUR = timedelta(hours=1)

T = TypeVar("T")

MOST_STEPS = 6
MOST_NAMED = 3
LONGEST_TITLE = 100
_LINK = re.compile(r"\[((?:\\.|[^\\\]])*)\]\([^)\s]*\)")


@dataclass(frozen=True)
class Goal:
    """Some of a project's items, with all that they wait for, and when they are wanted."""

    ids: frozenset[str]
    due: datetime | None = None
    decision: Thing | None = None
    task: Task | None = None


@dataclass(frozen=True)
class Prediction:
    goal: Goal
    run: Simulation
    finish: datetime | None
    """None if the owners' free time runs out first."""
    chain: list[Task]
    remedy: list[Adjustment]

    @property
    def holds(self) -> bool | None:
        due = self.goal.due
        return None if due is None else self.finish is not None and self.finish <= due


class Forecast:
    """When a project's work will be done. Pass `actor.within(project)` if others will read it."""

    def __init__(self, actor: Actor, project_id: str) -> None:
        self.actor, self.now = actor, clock.now()
        self.project = projects.find(actor, project_id)
        work = select(Task).where(Task.space_id == project_id, Task.is_open)
        found = db.session.scalars(work.order_by(Task.deadline_at.nulls_last(), Task.id))
        self.tasks = {task.id: task for task in found}
        self.members = [user.id for user in projects.members_of(actor, project_id)]
        # An admin can own an item without being a member.
        ids = {*self.members, *(task.owner_id for task in self.tasks.values())}
        users = db.session.scalars(select(User).where(User.id.in_(ids - {None})))
        self.people = {user.id: user for user in users}

    @cached_property
    def capacities(self) -> dict[str | None, Capacity]:
        """Unassigned items are all done by one more person, under None."""
        known = capacity.of(self.actor, self.people.values(), self.tasks)
        return {None: capacity.assumed(DayKind.OFFICE, self.actor.zone), **dict(known.items())}

    @cached_property
    def goals(self) -> list[Goal]:
        """A goal for each coming decided date, earliest first.

        A goal holds the items tied to its decision and those due by its day. A decision with no
        tied item is a goal only if it is the last, and then holds the undated items too.
        """
        decisions = decided_dates(self.project.id)
        tied = ties.decided_dates(self.tasks.values()) if decisions else {}
        found = []
        for decision in decisions:
            due = decision.due_at or NEVER
            has_ties, last_moment = due in tied.values(), end_of_day(due)
            if has_ties or decision is decisions[-1]:
                undated = NEVER if has_ties else due
                ids = [
                    task.id
                    for task in self.tasks.values()
                    if (task.deadline_at or undated) <= last_moment
                    or tied.get(task.id, NEVER) <= due
                ]
                found.append(Goal(simulation.with_needs(self._items, ids), due, decision))
        return found

    @cached_property
    def expected(self) -> Simulation:
        items = self._items
        for goal in self.goals:
            items = simulation.with_needed_by(items, goal.ids, goal.due or NEVER)
        return Simulation(items, self.capacities, self.now)

    @property
    def overdue(self) -> list[Task]:
        return [task for task in self.tasks.values() if task.is_overdue]

    @cached_property
    def at_risk(self) -> dict[str, str]:
        """By id and in words, why an item that is not yet overdue would miss its date."""
        if self.project.archived_at:
            return {}
        run, found = self.expected, {}
        for task in self.tasks.values():
            item = run.items[task.id]
            if item.due <= self.now or not run.is_late(task.id):
                continue
            short = run.short(task.id, item.due) * self.capacities[task.owner_id].section
            found[task.id] = short_by(short, item.due)
            if after := run.awaited(task.id):
                found[task.id] += " · " + _("waits for “%(title)s”", title=self.tasks[after].title)
        return found

    def goal(self, by: datetime | None = None, task: Task | None = None) -> Goal:
        """The goal for a date or a task.

        With neither, the first goal in danger, or else the last.
        """
        if by and by <= self.now:
            raise BadInput(_("That time has already passed."), reason="in_the_past", field="by")
        if task:
            ids = simulation.with_needs(self._items, [task.id])
            own = self.expected.items[task.id].due
            return Goal(ids, by or (own if self.now < own < NEVER else None), task=task)
        if by is None and self.goals:
            return next((one for one in self.goals if is_late(self.expected, one)), self.goals[-1])
        for goal in self.goals:
            if by and end_of_day(by) == end_of_day(goal.due or NEVER):
                return goal
        if by and self.goals and by < (self.goals[-1].due or NEVER):
            return Goal(self.goals[-1].ids, by)
        return Goal(frozenset(self.tasks), by)

    def verdict(self, goal: Goal) -> Prediction:
        run = self.expected
        if goal.due and not goal.decision:
            items = simulation.with_needed_by(run.items, goal.ids, goal.due)
            run = Simulation(items, self.capacities, self.now)
        elif goal.task:
            # An overdue item would otherwise give way to all the rest.
            items = simulation.with_needed_by(run.items, goal.ids, self.now)
            run = Simulation(items, self.capacities, self.now)
        finish, chain = run.finish(goal.ids), [self.tasks[id_] for id_ in run.chain(goal.ids)]
        remedy = run.remedy(goal.ids, goal.due, self.members) if goal.due else []
        return Prediction(goal, run, finish if finish < NEVER else None, chain, remedy)

    def slipped_past(self, goal: Goal) -> list[Task]:
        """The items that were once due by the goal's day and have been postponed past it."""
        if goal.due is None:
            return []
        were_due = select(HistoryEntry.task_id).where(
            HistoryEntry.space_id == self.project.id,
            HistoryEntry.deadline_before <= end_of_day(goal.due),
        )
        ids = set(db.session.scalars(were_due)) - goal.ids
        return [task for task in self.tasks.values() if task.id in ids and task.deadline_at]

    def name(self, user_id: str | None) -> str:
        return self.people[user_id].display_name if user_id else _("Unassigned")

    def next_change(self, goals: Iterable[Goal], *, of_items: bool) -> datetime | None:
        """When one of `goals`, or any item, would first be late if nothing got done meanwhile."""
        items, late, goals = self.expected.items, self.expected.late(), list(goals)
        dues = [goal.due or NEVER for goal in goals]
        dues += [item.due for item in items.values() if of_items and item.id not in late]
        last = max((due for due in dues if due < NEVER), default=None)
        if last is None:
            return None
        calm, changed = 0, min(last - self.now, CALENDARS_READ) // HOUR + 1
        while changed - calm > 1:
            middle = (calm + changed) // 2
            run = Simulation(items, self.capacities, self.now + middle * HOUR)
            if any(is_late(run, goal) for goal in goals) or (of_items and run.late() - late):
                changed = middle
            else:
                calm = middle
        return self.now + changed * HOUR

    @cached_property
    def _items(self) -> dict[str, SimulatedItem]:
        return simulation.in_order(
            [
                SimulatedItem(
                    id=task.id,
                    owner_id=task.owner_id,
                    sections=max(
                        task.left_sections - self.capacities[task.owner_id].begun[task.id], 0
                    ),
                    deadline=task.deadline_at or NEVER,
                    needs=tuple(task.depends_on),
                    priority=task.priority,
                    is_started=task.open_status is Status.IN_PROGRESS,
                )
                for task in self.tasks.values()
            ]
        )


def at_risk(actor: Actor, project_id: str) -> dict[str, str]:
    return Forecast(actor, project_id).at_risk


def is_late(run: Simulation, goal: Goal) -> bool:
    return bool(goal.ids) and run.finish(goal.ids) > (goal.due or NEVER)


def decided_dates(project_id: str) -> list[Thing]:
    """The standing decisions whose date is still to come, earliest first."""
    dated = select(Entity.id).filter_by(space_id=project_id, kind=EntityKind.DECISION)
    ids = db.session.scalars(dated.where(Entity.due_at > clock.now())).all()
    found = fold.things(Cut.of([project_id]), ids, brief=True).values() if ids else ()
    standing = (one for one in found if one.state is ThingState.STANDING)
    coming = (one for one in standing if one.due_at and one.due_at > clock.now())
    live = (one for one in coming if not (one.is_done or one.is_recalled))
    return sorted(live, key=lambda one: (one.due_at, one.id))


def remedy_lines(verdict: Prediction) -> list[CommandCall]:
    """The remedy as commands. If none saves a single item's deadline, they move that deadline."""
    lines = [
        CommandCall(ASSIGN_TASK.name, {"task_id": change.item_id, "owner_id": change.owner_id})
        if change.owner_id
        else _new_deadline(change.item_id, change.finish)
        for change in verdict.remedy
    ]
    task, finish = verdict.goal.task, verdict.finish
    if not lines and task and finish and verdict.goal.due == task.deadline_at and not verdict.holds:
        return [_new_deadline(task.id, finish)] if task.deadline_at else []
    return lines


def end_of_day(moment: datetime) -> datetime:
    """Forecasts name only days, since a time of day would reveal its owner's calendar."""
    local = dates.local(moment)
    return max(moment, at(local.date(), END_OF_DAY, reader().zone))


def _new_deadline(task_id: str, finish: datetime) -> CommandCall:
    deadline = end_of_day(finish).isoformat()
    return CommandCall(UPDATE_TASK.name, {"task_id": task_id, "deadline_at": deadline})


def escaped(text: str) -> str:
    """Text on one line, with brackets escaped so that it cannot form a Markdown link."""
    return re.sub(r"([\\\[\]])", r"\\\1", " ".join(text.split()))


def link(title: str, path: str) -> str:
    return f"[{escaped(title)}]({path})"


def plain(text: str) -> str:
    """The text without its links, bold marks and escapes."""
    return re.sub(r"\\([\\\[\]])|\*\*", lambda found: found[1] or "", _LINK.sub(r"\1", text))


def path_of(task: Task) -> str:
    return path_to("item.show", task_id=task.id)


def source_of(quote: Evidence) -> str:
    """The path to a quote. Its conversation is preferred, as that page needs no supervisor."""
    said, home = quote.source_id, quote.conversation_id
    if quote.source_kind is SourceKind.MESSAGE and home and db.session.get(Conversation, home):
        return f"{path_to('assistant.conversation', conversation_id=home, at=said)}#entry-{said}"
    return path_to("supervisor_sources.show", evidence_id=quote.id)


def task_link(task: Task) -> str:
    return link(clip_line(task.title, LONGEST_TITLE), path_of(task))


def explanation(forecast: Forecast, verdict: Prediction) -> str:
    if not verdict.goal.ids:
        return headline(forecast, verdict)
    parts = [
        headline(forecast, verdict, spacious=True),
        bullets(_("What decides the date"), list(_chain(forecast, verdict))),
        bullets(_("What would save it"), remedies(forecast, verdict)),
        bullets(_("What I assumed"), assumptions(forecast, verdict)),
    ]
    return "\n\n".join(filter(None, parts))


def headline(forecast: Forecast, verdict: Prediction, *, spacious: bool = False) -> str:
    """If `spacious`, the decision that the date comes from has a paragraph of its own."""
    goal, finish = verdict.goal, verdict.finish
    if not goal.ids:
        if forecast.tasks and goal.due:
            none = _("No open work item is due by %(day)s.", day=dates.day(goal.due))
            return sentences([none, *_doubts(forecast, verdict)], reader())
        return _("“%(name)s” has no open work items.", name=escaped(forecast.project.name))
    what = task_link(goal.task) if goal.task else _("the work")
    if finish is None:
        said = [_("The owners have no free time in which to finish %(what)s.", what=what)]
    else:
        said = [_("I expect %(what)s to be done on %(day)s.", what=what, day=dates.day(finish))]
    if goal.due:
        # On the day itself, only the hour shows why it is too late.
        is_close = finish and not verdict.holds and dates.day(finish) == dates.day(goal.due)
        day = dates.when(goal.due) if is_close else dates.day(goal.due)
        text = _("%(day)s holds.") if verdict.holds else _("%(day)s does not hold as things stand.")
        doubts = _doubts(forecast, verdict) if verdict.holds else []
        text = _("%(day)s is in doubt.") if doubts else text
        said = [text % {"day": day}, *doubts, *said]
    if goal.decision is None:
        return sentences(said, reader())
    text, quote = clip_line(goal.decision.text, LONGEST_TITLE), ties.statement(goal.decision)
    cited = link(text, source_of(quote)) if quote else escaped(text)
    parts = [sentences(said, reader()), _("Decided: %(text)s", text=cited)]
    return "\n\n".join(parts) if spacious else sentences(parts, reader())


def _doubts(forecast: Forecast, verdict: Prediction) -> list[str]:
    """Reasons to distrust a date that the simulation meets: work put off past it, or blocked."""
    goal, said = verdict.goal, []
    tasks = forecast.tasks.values()
    if slipped := [] if goal.task else forecast.slipped_past(goal):
        text = _("Moved to after that day, and so not counted: %(items)s.")
        said.append(text % {"items": first_few(slipped, task_link)})
    if blocked := [t for t in tasks if t.id in goal.ids and t.status is Status.BLOCKED]:
        said.append(_("Still blocked: %(items)s.", items=first_few(blocked, task_link)))
    return said


def source_ids(verdict: Prediction) -> list[str]:
    """The ids of the messages that the forecast's text quotes."""
    quote = ties.statement(verdict.goal.decision) if verdict.goal.decision else None
    return [quote.source_id] if quote else []


def remedies(forecast: Forecast, verdict: Prediction) -> list[str]:
    if verdict.holds is not False:
        return []
    said = []
    for change in verdict.remedy:
        item = task_link(forecast.tasks[change.item_id])
        if change.owner_id:
            name = escaped(forecast.name(change.owner_id))
            said.append(_("Give %(item)s to %(name)s.", item=item, name=name))
        else:
            said.append(_("Move %(item)s to %(day)s.", item=item, day=dates.day(change.finish)))
    if said:
        return [sentences(said, reader())]
    said = [_("I found no small change of owners or order that is enough.")]
    if verdict.finish:
        said.append(_("Move the date to %(day)s, or cut work.", day=dates.day(verdict.finish)))
    return [sentences(said, reader())]


def assumptions(forecast: Forecast, verdict: Prediction) -> list[str]:
    tasks = [task for task in forecast.tasks.values() if task.id in verdict.goal.ids]
    others = [task for task in forecast.tasks.values() if task.id not in verdict.goal.ids]
    owners = [*(task.owner_id for task in tasks), *(one.owner_id for one in verdict.remedy)]
    people = [id_ for id_ in dict.fromkeys(owners) if id_]
    said = []
    unseen = [id_ for id_ in people if not forecast.capacities[id_].is_seen]
    for kind, text in {
        DayKind.OFFICE: _(
            "I cannot see the calendar of %(names)s, so I took usual working hours as free."
        ),
        DayKind.CAMPUS: _(
            "I cannot see the calendar of %(names)s, so I took the whole campus day as free, "
            "evenings and weekends too. They can choose office hours in their profile."
        ),
    }.items():
        names = [escaped(forecast.name(id_)) for id_ in unseen if forecast.people[id_].day is kind]
        said += [text % {"names": guests.in_words(names)}] if names else []
    for found, text in (
        (
            [t for t in tasks if t.status is Status.BLOCKED],
            _("Blocked work goes on at the next working hour: %(items)s."),
        ),
        (
            [t for t in tasks if not t.owner_id],
            _("One more person does what nobody owns: %(items)s."),
        ),
        (
            [t for t in tasks if t.total_sections == 1],
            _("These have no estimate, so I counted one sitting each: %(items)s."),
        ),
        ([] if verdict.goal.task else others, _("These are not needed for this date: %(items)s.")),
    ):
        said += [text % {"items": first_few(found, task_link)}] if found else []
    if tasks:
        said.append(_("Estimates hold, and all free working time goes to this project."))
    return said


def _chain(forecast: Forecast, verdict: Prediction) -> Iterator[str]:
    run, due, chain = verdict.run, verdict.goal.due, verdict.chain
    if (earlier := len(chain) - MOST_STEPS) > 0:
        yield ngettext("%(num)d earlier item", "%(num)d earlier items", earlier)
    for task in chain[-MOST_STEPS:]:
        step, section = run.steps[task.id], forecast.capacities[task.owner_id].section
        facts = [task_link(task), escaped(forecast.name(task.owner_id))]
        facts.append(
            _("%(length)s of work left", length=dates.length(task.left_sections * section))
        )
        if first := run.awaited(task.id):
            title = escaped(clip_line(forecast.tasks[first].title, LONGEST_TITLE))
            facts.append(_("waits for “%(title)s”", title=title))
        if step.finish < NEVER:
            facts.append(_("expected on %(day)s", day=dates.day(step.finish)))
        yield " · ".join(facts)
    for owner_id in dict.fromkeys(task.owner_id for task in chain):
        free = forecast.capacities[owner_id]
        if due and free.is_seen and not verdict.holds:
            length = dates.length(free.count_by(due) * free.section)
            name, day = escaped(forecast.name(owner_id)), dates.day(due)
            yield _("%(name)s has %(length)s free by %(day)s.", name=name, length=length, day=day)


def first_few(things: Sequence[T], name: Callable[[T], str] = str) -> str:
    more = len(things) - MOST_NAMED
    rest = [_("and %(more)d more", more=more)] if more > 0 else []
    return listed([*map(name, things[:MOST_NAMED]), *rest])


def bullets(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"**{heading}**", *(f"- {line}" for line in lines)]) if lines else ""
