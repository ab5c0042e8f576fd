"""The tools for work: `list_tasks` and `list_plans`."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import ColumnElement, SQLColumnExpression, func, select, true

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import Project
from app.agenda.spans import Span
from app.agenda.wording import listed
from app.conversations.directory import Words
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _, ngettext
from app.core.shapes import Day, Shape
from app.core.text import clip_line
from app.query.builtin.base import (
    ENOUGH,
    AnswerLine,
    Days,
    ProjectId,
    TitleWords,
    answer,
    has_words,
    heading,
    narrowed,
    noted,
    quoted,
    sentence,
    tool,
)
from app.query.catalog import MOST_ITEMS, Caller, CallScope, ResultItem, ToolResult, Unanswerable
from app.tasks import ownership, records
from app.tasks.items import comments, overview
from app.tasks.items.overview import project_summary
from app.tasks.models import IMPORTANT, Comment, Plan, Status, Task
from app.tasks.ownership import status_names
from app.tasks.plans import service as plans
from app.tasks.wording import hours

Condition = ColumnElement[bool]
_OPEN = Task.completed_at.is_(None)
_IMPORTANT = Task.priority.in_(IMPORTANT)
LONGEST_REMARK = 200
MOST_PROJECTS = 5


class TaskQuestion(Shape):
    status: Literal["open", "done", "overdue", "blocked", "in_progress", "at_risk", "all"] = Field(
        "open",
        description="open is not finished yet; overdue is open and past its deadline; "
        "at_risk is a work item that is forecast to miss its date.",
    )
    owner: Words = Field("", description="A member's name, or me, nobody or everyone.")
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
    plan: Words = Field("", description="Only tasks of a plan or project named by these words.")
    important: bool | None = Field(
        None, description="True for important tasks only, false for the others only."
    )
    project_id: ProjectId = None

    def matches(self) -> Condition:
        wanted = has_words(Task.title, self.words)
        if self.plan:
            plans = select(Plan.id).where(has_words(Plan.title, self.plan))
            teams = select(Project.id).where(has_words(Project.name, self.plan))
            wanted &= Task.plan_id.in_(plans) | Task.space_id.in_(teams)
        if self.important is not None:
            wanted &= _IMPORTANT if self.important else ~_IMPORTANT
        return wanted

    def notes(self) -> tuple[str, ...]:
        plan = _("in %(name)s", name=quoted(self.plan)) if self.plan else ""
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


def list_tasks(scope: CallScope, asked: TaskQuestion) -> ToolResult:
    actor = scope.actor
    within = narrowed(actor, asked.project_id).spaces
    readable = Task.space_id.in_(within) & Task.deleted_at.is_(None)
    is_narrowed = bool(scope.project_id or asked.project_id or asked.plan or asked.words)
    if not is_narrowed:
        readable &= records.not_archived()
    theirs, whose = _owned(actor, asked.owner)
    named, others = readable & asked.matches() & theirs, ""
    if (
        scope.agent is Caller.ASSISTANT
        and asked.status == "open"
        and not (is_narrowed or asked.owner)
    ):
        # In private, "what is there to do?" asks what the Tasks page shows.
        own = func.coalesce(Task.owner_id, actor.user_id) == actor.user_id
        others = _colleagues(named & ~own & asked.covers(actor, Task.deadline_at))
        readable, named = readable & own, named & own
    risks = _risks(actor, within) if asked.status == "at_risk" else {}
    found = _found(actor, asked, named & Task.id.in_(risks) if asked.status == "at_risk" else named)
    some, none = {
        "open": (_("Open tasks"), _("No open tasks")),
        "done": (_("Finished tasks"), _("No finished tasks")),
        "overdue": (_("Overdue tasks"), _("No overdue tasks")),
        "blocked": (_("Blocked tasks"), _("No blocked tasks")),
        "in_progress": (_("Tasks in progress"), _("No tasks in progress")),
        "at_risk": (_("Work items at risk"), _("No work items at risk")),
        "all": (_("Tasks"), _("No tasks")),
    }[asked.status]
    conditions = (whose, *asked.notes())
    mentions_overdue = asked.includes_today and asked.status in ("open", "all")
    overdue = _overdue(named) if mentions_overdue or asked.status == "at_risk" else ""
    if found:
        more = _details(actor, found[0]) if asked.words and len(found) == 1 else []
        if (asked.words or asked.last_day) and len(found) < ENOUGH:
            more.insert(0, _effort(actor, found))
        return answer(heading(some, *conditions), _lines(found, risks), *more, overdue, others)
    has_next = asked.status in ("open", "done", "overdue", "all") and not whose
    nearest = _nearest(actor, asked, named, readable) if has_next else ""
    return answer(sentence(none, *conditions), (), nearest, overdue, others)


def _owned(actor: Actor, name: str) -> tuple[Condition, str]:
    """Whose tasks a name asks for, and what to call them."""
    if name.casefold() in ("", "everyone"):
        return true(), ""
    if name.casefold() == "nobody":
        return Task.owner_id.is_(None), _("Unassigned")
    if name.casefold() in ownership.SPEAKER:
        return Task.owner_id == actor.user_id, actor.name
    members = list({user: None for each in projects.members(actor).values() for user in each})
    meant = ownership.matching_name(actor, members, name)
    if len(meant) == 1:
        return Task.owner_id == meant[0].id, meant[0].display_name
    if meant:
        options = listed([f"{user.display_name} ({user.name})" for user in meant])
        message = _("Which do you mean: %(options)s?", options=options)
    else:
        message = _("I find no project member called %(name)s.", name=quoted(name))
    raise Unanswerable(message, reason="give_one_members_name", field="owner")


def _colleagues(theirs: Condition) -> str:
    count = db.session.scalar(select(func.count()).where(theirs, _OPEN)) or 0
    text = ngettext("Colleagues have %(num)d more.", "Colleagues have %(num)d others.", count)
    return text if count else ""


def _risks(actor: Actor, within: Collection[str]) -> dict[str, str]:
    ids = [project.id for project in projects.active(actor) if project.id in within]
    return {task_id: why for id_ in ids for task_id, why in overview.at_risk(actor, id_).items()}


def _effort(actor: Actor, tasks: Sequence[Task]) -> str:
    """How much work the open ones are, and for a single one how many days there are to do it."""
    waiting = [task for task in tasks if task.completed_at is None]
    if not waiting:
        return ""
    length = hours(actor, sum(task.left_sections for task in waiting))
    if any(task.done_sections for task in waiting):
        return _("%(length)s of work left", length=length)
    due = waiting[0].deadline_at if len(tasks) == 1 else None
    if due and (days := (dates.local(due).date() - dates.today()).days) > 1:
        return _("About %(length)s of work, due in %(days)s days.", length=length, days=days)
    return _("About %(length)s of work in all.", length=length)


def _details(actor: Actor, task: Task) -> list[str]:
    said = [(_("Description"), task.description)]
    said += [(_("Last comment"), one.text) for one in comments.listed(actor, Comment, task)[-1:]]
    return [
        _("%(heading)s: %(title)s", heading=label, title=clip_line(text, LONGEST_REMARK))
        for label, text in said
        if text
    ]


def _found(actor: Actor, asked: TaskQuestion, named: Condition) -> list[Task]:
    due = named & asked.covers(actor, Task.deadline_at)
    match asked.status:
        case "open" | "at_risk":
            return _by_deadline(due & _OPEN)
        case "blocked" | "in_progress":
            return _by_deadline(due & _OPEN & (Task.open_status == Status(asked.status)))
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
            return _("Last finished: %(task)s.", task=_lines(last)[0].text)
        if coming := _by_deadline(wanted & _OPEN & (Task.deadline_at >= since), 1):
            return _("Next due: %(task)s.", task=_lines(coming)[0].text)
        if other := _by_deadline(wanted & _OPEN, 1):
            return _("Still open: %(task)s.", task=_lines(other)[0].text)
    return _("To add a task, tell me what it is and when it is due.")


def _lines(tasks: Sequence[Task], risks: Mapping[str, str] | None = None) -> list[AnswerLine]:
    return [_line(row) for row in overview.rows(tasks, risks)]


def _line(row: overview.ItemRow) -> AnswerLine:
    task, detail = row.task, "" if row.task.status is Status.TO_DO else row.task.status.value
    item = ResultItem(
        kind="task", id=task.id, title=task.title, end=task.deadline_at, detail=detail
    )
    return AnswerLine(item, noted(task.title, *overview.notes(row)))


LIST_TASKS = tool(
    "list_tasks",
    "List tasks; owner is a name, me or nobody. Each says what blocks it. "
    "The nearest deadline comes first, or the most recently finished. "
    "Use it for what is due, overdue, in someone's hands, still to do or already done.",
    TaskQuestion,
    list_tasks,
)


class PlanQuestion(Shape):
    words: TitleWords = ""
    project_id: ProjectId = None


def list_plans(scope: CallScope, asked: PlanQuestion) -> ToolResult:
    readable = narrowed(scope.actor, asked.project_id).spaces
    project_id = scope.project_id or asked.project_id
    found = _find_plans(readable, asked.words)
    named = select(Project).where(Project.id.in_(readable), has_words(Project.name, asked.words))
    named = named if project_id else named.filter_by(archived_at=None)
    teams = db.session.scalars(named.order_by(Project.id.desc()).limit(MOST_PROJECTS)).all()
    if asked.words and len(found) == 1:
        return _one_plan(scope.actor, found[0], asked.words)
    if len(teams) == 1 and (project_id or not found):
        return answer(project_summary(teams[0]), _plan_lines(found) + _open_items(teams[0]))
    summaries = [project_summary(project) for project in teams]
    if found:
        return answer(heading(_("Plans"), quoted(asked.words)), _plan_lines(found), *summaries)
    if others := _find_plans(readable, "")[:1]:
        nearest = _("You do have %(plan)s.", plan=_plan_lines(others)[0].text)
    else:
        nearest = _("To start one, tell me a goal and its deadline.")
    return answer(sentence(_("No plans"), quoted(asked.words)), (), *summaries or [nearest])


def _one_plan(actor: Actor, plan: Plan, words: str) -> ToolResult:
    items = plans.progress(actor, plan.id).items + plans.added_since(plan)
    head = _plan_line(plan, sum(not item.is_open for item in items), len(items))
    shown = sorted(items, key=lambda item: not item.is_open) if items[MOST_ITEMS - 1 :] else items
    return answer(heading(_("Plans"), quoted(words)), [head, *_item_lines(shown[:ENOUGH])])


def _open_items(project: Project) -> list[AnswerLine]:
    """What is blocked comes first."""
    items = select(Task).filter_by(space_id=project.id, completed_at=None, deleted_at=None)
    order = (Task.open_status != Status.BLOCKED, Task.deadline_at.nulls_last(), Task.id)
    return _item_lines(db.session.scalars(items.order_by(*order).limit(ENOUGH)).all())


def _find_plans(readable: Collection[str], words: str) -> list[Plan]:
    """Those with work left by their deadline, then the newest of the rest."""
    named = select(Plan).where(has_words(Plan.title, words)).limit(ENOUGH)
    with_work = select(Task.plan_id).where(
        Task.space_id.in_(readable), Task.completed_at.is_(None), Task.deleted_at.is_(None)
    )
    # A plan's items are in its own space, so these are readable too.
    active = named.where(Plan.id.in_(with_work)).order_by(Plan.deadline_at.nulls_last(), Plan.id)
    newest = named.where(Plan.space_id.in_(readable)).order_by(Plan.id.desc())
    return list(dict.fromkeys([*db.session.scalars(active), *db.session.scalars(newest)]))[:ENOUGH]


def _plan_lines(plans: list[Plan]) -> list[AnswerLine]:
    counted = (
        select(Task.plan_id, func.count(Task.completed_at), func.count())
        .where(Task.plan_id.in_([plan.id for plan in plans]), Task.deleted_at.is_(None))
        .group_by(Task.plan_id)
    )
    counts = {plan_id: (done, total) for plan_id, done, total in db.session.execute(counted)}
    return [_plan_line(plan, *counts.get(plan.id, (0, 0))) for plan in plans]


def _item_lines(tasks: Sequence[Task]) -> list[AnswerLine]:
    return [_item_line(row) for row in overview.rows(tasks)]


def _item_line(row: overview.ItemRow) -> AnswerLine:
    task = row.task
    standing = f"{row.owner} · {status_names()[task.status]}"
    item = ResultItem(
        kind="task", id=task.id, title=task.title, end=task.deadline_at, detail=standing
    )
    return AnswerLine(item, noted(task.title, *overview.notes(row, with_to_do=True)))


def _plan_line(plan: Plan, done: int, total: int) -> AnswerLine:
    item = ResultItem(
        kind="plan", id=plan.id, title=plan.title, end=plan.deadline_at, detail=f"{done}/{total}"
    )
    progress = _("%(done)s of %(total)s done", done=done, total=total)
    due = _("due %(time)s", time=dates.when(plan.deadline_at)) if plan.deadline_at else ""
    return AnswerLine(item, noted(plan.title, progress, due))


LIST_PLANS = tool(
    "list_plans",
    "List plans and projects with their progress. A plan is a goal made of tasks, and unfinished "
    "ones come first. When one plan or project is meant, its items follow with their owners.",
    PlanQuestion,
    list_plans,
)
