"""A report on a project or on one person's work. Code chooses every fact and every link."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Annotated

from pydantic import BaseModel
from sqlalchemy import ColumnElement, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.agenda.spans import Span, monday_of
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Deadline, Moment, Shape, is_storable
from app.core.text import clip_line
from app.core.web.pages import path_to
from app.llm import port
from app.progress import forecast
from app.progress.forecast import Forecast, Prediction
from app.progress.simulation import NEVER
from app.story import history
from app.story.fold import Cut, ThingState
from app.story.history import StoryPoint
from app.story.models import EventKind, StoryEvent
from app.tasks.models import HistoryEntry, Status, Task
from app.tasks.ownership import names_by_id
from app.tasks.schedule import effort
from app.tasks.schedule.workload import Workload, tasks_of
from app.tasks.wording import due_text, short_by

WEEK = timedelta(days=7)
MOST_LINES = 15
"""Under one heading of the text."""
MOST_POINTS = 200


class Period(Shape):
    start: Annotated[Moment | None, Blank] = None
    end: Annotated[Deadline | None, Blank] = None

    def span(self, actor: Actor) -> Span:
        """This week. An end alone gives the week up to it, and a start alone at least a week."""
        week = Span.of_days(monday_of(dates.today()), 7, actor.zone)
        start = self.start or (self.end - WEEK + timedelta(minutes=1) if self.end else week.start)
        end = self.end or max(start + WEEK, week.end) - timedelta(minutes=1)
        if end < start:
            raise BadInput(_("The end must be after the start."), field="end")
        # A bare day ends at 23:59, and that whole minute belongs to it.
        is_day_end = dates.hour(end) == "23:59"
        return Span(start, end.replace(second=59, microsecond=999_999) if is_day_end else end)


@dataclass(frozen=True)
class ReportLine:
    title: str
    path: str | None
    facts: tuple[str, ...] = ()
    sentence: str = ""
    """A model's words for it, with the title among them."""

    @property
    def plain(self) -> str:
        return " · ".join([self.title, *self.facts])

    @property
    def markdown(self) -> str:
        before, title, after = (self.sentence or self.plain).partition(self.title)
        linked = forecast.link(title, self.path) if self.path else forecast.escaped(title)
        return forecast.escaped(f"{before}\0{after}").replace("\0", linked)


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[ReportLine]
    more: int


@dataclass(frozen=True)
class Report:
    """`done`, `put_off` and `decided` cover the period. The rest is the state of now."""

    name: str
    period: Span
    done: list[Task]
    open: list[Task]
    put_off: Mapping[str, datetime]
    """By task, the deadline that it had before."""
    risks: Mapping[str, str]
    decided: list[StoryPoint]
    open_items: list[StoryPoint]
    owners: Mapping[str | None, str] = field(default_factory=dict)
    """Names, unless all the work is one person's."""
    outlook: tuple[Forecast, Prediction] | None = None

    def with_status(self, status: Status) -> list[Task]:
        return [task for task in self.open if task.status is status]

    @property
    def overdue(self) -> list[Task]:
        return [task for task in self.open if task.is_overdue]

    @property
    def at_risk(self) -> list[Task]:
        return [task for task in self.open if task.id in self.risks]

    @property
    def slipped(self) -> list[Task]:
        return list(dict.fromkeys([*self.overdue, *(t for t in self.open if t.id in self.put_off)]))

    @property
    def next(self) -> list[Task]:
        """What is under way or due within a week of the period. Failing that, what is to do."""
        until = max(self.period.end, clock.now()) + WEEK
        able = [t for t in self.open if t.status is not Status.BLOCKED and not t.is_overdue]
        near = (
            t for t in able if t.status is Status.IN_PROGRESS or (t.deadline_at or NEVER) <= until
        )
        return list(near) or able

    @property
    def title(self) -> str:
        days = dict.fromkeys(map(dates.day, (self.period.start, self.period.end)))
        return _("Report: %(name)s, %(days)s", name=self.name, days="–".join(days))

    @property
    def source_ids(self) -> list[str]:
        """The messages whose words the text may repeat."""
        points = [*self.decided[-MOST_LINES:], *self.open_items[-MOST_LINES:]]
        quoted = [point.evidence[0].source_id for point in points if point.evidence]
        return quoted + (forecast.source_ids(self.outlook[1]) if self.outlook else [])

    def sections(self) -> list[Section]:
        groups: list[tuple[str, Sequence[Task | StoryPoint]]] = [
            (_("Finished"), self.done),
            (_("Slipped"), self.slipped),
            (_("Blocked"), self.with_status(Status.BLOCKED)),
            (_("At risk"), self.at_risk),
            (_("Decided"), self.decided[::-1]),
            (_("Still open"), self.open_items[::-1]),
            (_("What comes next"), self.next),
        ]
        return [
            Section(heading, [*map(self._line, all_[:MOST_LINES])], len(all_[MOST_LINES:]))
            for heading, all_ in groups
            if all_
        ]

    def text(self, sections: Sequence[Section] | None = None) -> str:
        """Markdown. Pass `sections` if they were reworded."""
        parts = []
        for section in self.sections() if sections is None else sections:
            lines = [line.markdown for line in section.lines]
            lines += [_("and %(more)d more", more=section.more)] if section.more else []
            parts.append(forecast.bullets(section.heading, lines))
        if self.outlook and self.open:
            path = path_to("progress.forecast", project_id=self.outlook[0].project.id)
            said = f"{forecast.headline(*self.outlook)} {forecast.link(_('Details'), path)}"
            parts.append(forecast.bullets(_("Forecast"), [said]))
        nothing = _("Nothing was finished or decided, and no work is open.")
        return "\n\n".join([f"**{forecast.escaped(self.title)}**", *(parts or [nothing])])

    def digest(self) -> str:
        """A hash of the open work, which changes with the work and not with the mere date."""
        state = [(t.id, t.status, t.owner_id, t.deadline_at, t.blocked_reason) for t in self.open]
        late = [[task.id for task in each] for each in (self.overdue, self.at_risk)]
        return sha256(
            ascii([state, late, [p.thing.id for p in self.open_items]]).encode()
        ).hexdigest()

    def _line(self, about: Task | StoryPoint) -> ReportLine:
        if isinstance(about, Task):
            title = clip_line(about.title, forecast.LONGEST_TITLE)
            return ReportLine(title, forecast.path_of(about), tuple(self._facts(about)))
        quote = about.evidence[0] if about.evidence else None
        facts = [quote.speaker if quote else "", dates.day(about.event.occurred_at)]
        facts += [_("since replaced")] if about.thing.state is ThingState.REPLACED else []
        path = forecast.source_of(quote) if quote else None
        title = clip_line(about.thing.text, forecast.LONGEST_TITLE) or _("Source recalled")
        return ReportLine(title, path, tuple(filter(None, facts)))

    def _facts(self, task: Task) -> Iterator[str]:
        due = task.deadline_at
        if self.owners:
            yield self.owners[task.owner_id]
        if task.completed_at:
            yield dates.day(task.completed_at)
            if due and due < task.completed_at:
                yield _("was due %(when)s", when=dates.when(due))
            return
        if task.status is Status.BLOCKED:
            yield task.blocked_reason or _("no reason given")
        elif task.status is Status.IN_PROGRESS:
            yield _("In progress")
        if task.id in self.put_off:
            yield _("put off from %(when)s", when=dates.when(self.put_off[task.id]))
        if task.id in self.risks:
            yield self.risks[task.id]
        elif due:
            yield due_text(task)


def of_project(actor: Actor, project_id: str, period: Span) -> Report:
    forecast, here = Forecast(actor, project_id), Task.space_id == project_id
    done = _done(here, period)
    owners = {id_: forecast.name(id_) for id_ in (None, *forecast.people)}
    return Report(
        forecast.project.name,
        period,
        done,
        list(forecast.tasks.values()),
        _put_off(here, period),
        forecast.at_risk,
        *_story([project_id], period),
        owners=owners | names_by_id(task.owner_id for task in done),
        outlook=(forecast, forecast.verdict(forecast.goal())),
    )


def of_person(actor: Actor, period: Span) -> Report:
    """Their work in all of the actor's spaces, and what was decided there."""
    spaces = actor.spaces & {actor.user_id, *(one.id for one in projects.active(actor))}
    theirs = tasks_of(actor) & Task.space_id.in_(spaces)
    work = select(Task).where(theirs, Task.is_open)
    tasks = list(db.session.scalars(work.order_by(Task.deadline_at.nulls_last(), Task.id)))
    done, risks = _done(theirs, period), dict[str, str]()
    for project_id in sorted({task.space_id for task in tasks} - {actor.user_id}):
        risks |= Forecast(actor, project_id).at_risk
    own = [t for t in tasks if not t.project_id and clock.now() < (t.deadline_at or NEVER) < NEVER]
    efforts = effort.of(Workload.around(actor, own), own)
    for task in own:
        if short := efforts[task.id].short * efforts[task.id].section:
            risks[task.id] = short_by(short, task.deadline_at or NEVER)
    # An admin can read every project, and reports only on those that they work in.
    worked_in = {task.space_id for task in (*tasks, *done)} | (spaces & {actor.user_id})
    story = _story(sorted(worked_in), period)
    return Report(actor.name, period, done, tasks, _put_off(theirs, period), risks, *story)


class _Sentences(BaseModel):
    lines: list[str]


def reworded(actor: Actor, report: Report, style: str) -> list[Section] | None:
    """None with no model or no answer. A line whose title or figures changed stays as it was."""
    sections, connection = report.sections(), port.connected(actor)
    given = [
        {"under": one.heading, "title": line.title, "facts": line.facts}
        for one in sections
        for line in one.lines
    ]
    if connection is None or not given:
        return None

    def check(answer: _Sentences) -> None:
        if len(answer.lines) != len(given):
            raise ValueError(f"give exactly {len(given)} lines")

    with suppress(port.NoAnswer):
        answer = port.ask(
            actor, connection, "report", "report", _Sentences, check=check, lines=given, style=style
        )
        said = iter(answer.lines)
        return [
            replace(one, lines=[_in_words(line, next(said), report) for line in one.lines])
            for one in sections
        ]
    return None


def _in_words(line: ReportLine, sentence: str, report: Report) -> ReportLine:
    def marks(text: str) -> list[object]:
        names = [name for name in report.owners.values() if name in text]
        return [sorted(re.findall(r"\d+|://|www\.|<", text)), names]

    is_faithful = line.title in sentence and marks(sentence) == marks(line.plain)
    fits = len(sentence) <= 2 * len(line.plain) + 40 and is_storable(sentence)
    return replace(line, sentence=sentence) if is_faithful and fits else line


def _done(which: ColumnElement[bool], period: Span) -> list[Task]:
    done = select(Task).where(which, Task.completed_at.between(period.start, period.end))
    return list(db.session.scalars(done.filter_by(deleted_at=None).order_by(Task.completed_at)))


def _put_off(which: ColumnElement[bool], period: Span) -> dict[str, datetime]:
    """By task, the earlier deadline of those postponed in the period.

    Removing a deadline counts, and moving it back again does not.
    """
    entry = HistoryEntry
    moves = (
        select(entry.task_id, entry.deadline_before, entry.deadline_at)
        .join(Task, (Task.id == entry.task_id) & (Task.space_id == entry.space_id))
        .where(which, entry.created_at.between(period.start, period.end))
        .where(entry.deadline_before.is_not(None) | entry.deadline_at.is_not(None))
        .order_by(entry.id)
    )
    first: dict[str, datetime] = {}
    last: dict[str, datetime] = {}
    for task_id, before, after in db.session.execute(moves):
        first.setdefault(task_id, before or after or NEVER)
        last[task_id] = after or NEVER
    return {id_: due for id_, due in first.items() if last[id_] > due}


def _story(space_ids: Sequence[str], period: Span) -> tuple[list[StoryPoint], list[StoryPoint]]:
    """The period's decisions, and the questions raised by its end that are still open."""
    cut = Cut.of(space_ids)
    if not any(cut.marks.values()):
        return [], []
    by_then = StoryEvent.occurred_at <= period.end
    decided, raised = (
        by_then & (StoryEvent.kind == k) for k in (EventKind.DECISION, EventKind.OPEN_ITEM)
    )
    return (
        history.summarize(cut, period.start, where=decided, limit=MOST_POINTS).decisions,
        history.summarize(cut, where=raised, limit=MOST_POINTS).open_items,
    )
