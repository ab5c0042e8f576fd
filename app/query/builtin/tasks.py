"""`list_tasks`"""

from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import ColumnElement, SQLColumnExpression, func, select, true

from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.spans import Span
from app.conversations.finding import Words
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _, ngettext
from app.core.shapes import Day, Shape
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, quoted, sentence
from app.query.builtin.arguments import Days, ProjectId, TitleWords, has_words, spaces, tool
from app.query.tools import Item, Result, Scope
from app.tasks.models import Plan, Priority, Task

Condition = ColumnElement[bool]
_OPEN = Task.completed_at.is_(None)
_IMPORTANT = Task.priority.in_((Priority.IMPORTANT_URGENT, Priority.IMPORTANT))


class TaskQuestion(Shape):
    status: Literal["open", "done", "overdue", "all"] = Field(
        "open", description="open is not finished yet; overdue is open and past its deadline."
    )
    first_day: Day | None = Field(
        None,
        description="The first day that the deadline may fall on, in the person's time zone. "
        "With status done, the day on which the task was finished. Alone, it means that one day.",
    )
    last_day: Day | None = Field(
        None,
        description="The last such day, included; 400 days at most. "
        "Alone, it means any time up to the end of that day.",
    )
    words: TitleWords = ""
    plan: Words = Field("", description="Only tasks of a plan whose title has all these words.")
    important: bool | None = Field(
        None, description="True for important tasks only, false for the others only."
    )
    project_id: ProjectId = None

    def names(self) -> Condition:
        wanted = has_words(Task.title, self.words)
        if self.plan:
            wanted &= Task.plan_id.in_(select(Plan.id).where(has_words(Plan.title, self.plan)))
        if self.important is not None:
            wanted &= _IMPORTANT if self.important else ~_IMPORTANT
        return wanted

    def notes(self) -> tuple[str, ...]:
        plan = _("in the plan %(name)s", name=quoted(self.plan)) if self.plan else ""
        rank = {True: _("important ones"), False: _("unimportant ones"), None: ""}[self.important]
        return self.in_words(), quoted(self.words), plan, rank

    def days(self) -> Days | None:
        return Days(self.first_day, self.last_day or self.first_day) if self.first_day else None

    def covers(self, actor: Actor, moment: SQLColumnExpression[datetime | None]) -> Condition:
        if days := self.days():
            span = days.span(actor.zone)
            return (moment >= span.start) & (moment < span.end)
        return moment < Span.of_days(self.last_day, 1, actor.zone).end if self.last_day else true()

    @property
    def includes_today(self) -> bool:
        last, today = self.last_day or self.first_day, dates.today()
        return last is not None and (self.first_day or today) <= today <= last

    def in_words(self) -> str:
        if days := self.days():
            return str(days)
        return _("by %(day)s", day=dates.day(self.last_day)) if self.last_day else ""


def list_tasks(scope: Scope, asked: TaskQuestion) -> Result:
    readable = Task.space_id.in_(spaces(scope.actor, asked.project_id)) & Task.deleted_at.is_(None)
    named = readable & asked.names()
    found = _found(scope.actor, asked, named)
    some, none = {
        "open": (_("Open tasks"), _("No open tasks")),
        "done": (_("Finished tasks"), _("No finished tasks")),
        "overdue": (_("Overdue tasks"), _("No overdue tasks")),
        "all": (_("Tasks"), _("No tasks")),
    }[asked.status]
    conditions = asked.notes()
    overdue = _overdue(named) if asked.includes_today and asked.status in ("open", "all") else ""
    if found:
        return answer(heading(some, *conditions), [_line(task) for task in found], overdue)
    nearest = _nearest(scope.actor, asked, named, readable)
    return answer(sentence(none, *conditions), (), nearest, overdue)


def _found(actor: Actor, asked: TaskQuestion, named: Condition) -> list[Task]:
    due = named & asked.covers(actor, Task.deadline_at)
    match asked.status:
        case "open":
            return _by_deadline(due & _OPEN)
        case "overdue":
            return _by_deadline(due & _OPEN & (Task.deadline_at < clock.now()))
        case "done":
            return _last_finished(named & asked.covers(actor, Task.completed_at))
        case "all" if asked.first_day:
            return _by_deadline(due)
        case "all":
            # By deadline, the oldest finished tasks would crowd out every open one.
            return _by_deadline(due & _OPEN) + _last_finished(due)


def _by_deadline(wanted: Condition, limit: int = ENOUGH) -> list[Task]:
    tasks = select(Task).where(wanted).order_by(Task.deadline_at.nulls_last(), Task.id)
    return list(db.session.scalars(tasks.limit(limit)))


def _last_finished(wanted: Condition, limit: int = ENOUGH) -> list[Task]:
    tasks = select(Task).where(wanted, Task.completed_at.is_not(None))
    latest = tasks.order_by(Task.completed_at.desc(), Task.id)
    return list(db.session.scalars(latest.limit(limit)))


def _overdue(named: Condition) -> str:
    late = select(func.count()).where(named, _OPEN, Task.deadline_at < clock.now())
    count = db.session.scalar(late)
    if not count:
        return ""
    return ngettext("%(num)d task is overdue in all.", "%(num)d tasks are overdue in all.", count)


def _nearest(actor: Actor, asked: TaskQuestion, named: Condition, readable: Condition) -> str:
    now, days = clock.now(), asked.days()
    since = max(now, days.span(actor.zone).start) if days else now
    for wanted in (named, readable):
        if asked.status == "done" and (last := _last_finished(wanted, 1)):
            return _("Last finished: %(task)s.", task=_line(last[0]).text)
        if coming := _by_deadline(wanted & _OPEN & (Task.deadline_at >= since), 1):
            return _("Next due: %(task)s.", task=_line(coming[0]).text)
        if other := _by_deadline(wanted & _OPEN, 1):
            return _("Still open: %(task)s.", task=_line(other[0]).text)
    return _("To add a task, tell me what it is and when it is due.")


def _line(task: Task) -> Line:
    if task.completed_at:
        state = _("finished %(time)s", time=dates.when(task.completed_at))
    elif task.deadline_at is None:
        state = ""
    elif task.deadline_at < clock.now():
        state = _("overdue since %(time)s", time=dates.when(task.deadline_at))
    else:
        state = _("due %(time)s", time=dates.when(task.deadline_at))
    detail = "done" if task.completed_at else ""
    item = Item(kind="task", id=task.id, title=task.title, end=task.deadline_at, detail=detail)
    return Line(item, noted(task.title, _owner(task), state))


def _owner(task: Task) -> str:
    """Named only for a work item: one's own tasks are nobody else's."""
    if task.project_id is None:
        return ""
    return (
        db.session.get_one(User, task.owner_id).display_name if task.owner_id else _("Unassigned")
    )


TOOL = tool(
    "list_tasks",
    "List tasks, nearest deadline first; finished ones come most recently finished first. "
    "Use it for what is due, overdue, still to do or already done.",
    TaskQuestion,
    list_tasks,
)
