"""A task in words, for cards and replies."""

from datetime import datetime, timedelta

from app.accounts.actor import Actor
from app.agenda.profile import section_of
from app.agenda.wording import listed
from app.core import dates
from app.core.db import Json, db
from app.core.i18n import _, reader
from app.language.languages import sentences
from app.proposals.offers import Fact
from app.tasks import ownership, records
from app.tasks.fields import TaskState, sitting_for
from app.tasks.models import Priority, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.effort import FitCheck
from app.tasks.schedule.workload import Workload

MOST_SHORT = 5


def facts(
    actor: Actor,
    state: TaskState,
    before: TaskState | None = None,
    *,
    is_urgent: bool | None = None,
) -> list[Fact]:
    """The lines of a task's card.

    `is_urgent` is None if it is not known whether it has turned urgent.
    """
    section = section_of(actor)
    new = _fact_values(actor, state, section)
    old = _fact_values(actor, before, section) if before else {**new}
    if state.priority == Priority.IMPORTANT and state.deadline_at and is_urgent is not False:
        new[_("Quadrant")] = _("Important and urgent") if is_urgent else _("Important")
        if before is None or before.priority == state.priority:
            old[_("Quadrant")] = new[_("Quadrant")]
    renamed = [Fact(_("Title"), state.title, before.title)] if before else []
    return [fact for fact in renamed if fact.value != fact.before] + [
        Fact(label, new[label] or _("Not set"), old[label] or _("Not set"))
        for label in new
        if new[label] or old[label]
    ]


def gist(actor: Actor, state: TaskState) -> str:
    """Its deadline, length and reminder in a phrase. A bare reminder's length is left out."""
    parts = []
    if state.deadline_at:
        parts.append(_("Due %(when)s", when=dates.when(state.deadline_at)))
    if state.deadline_at or not state.remind_at:
        parts.append(hours(actor, state.whole))
    if state.remind_at:
        when = dates.when(state.remind_at)
        parts.append(
            _("a reminder on %(when)s", when=when)
            if parts
            else _("I will remind you on %(when)s", when=when)
        )
    return listed(parts)


def changes(actor: Actor, state: TaskState, before: TaskState) -> str:
    return listed(
        [
            f"{fact.label} → {fact.value}"
            for fact in facts(actor, state, before, is_urgent=False)
            if fact.value != fact.before
        ]
        or [gist(actor, state)]
    )


def hours(actor: Actor, sections: int) -> str:
    return dates.length(sections * section_of(actor))


def due_text(task: Task) -> str:
    if task.deadline_at is None:
        return _("No deadline")
    text = _("overdue since %(when)s") if task.is_overdue else _("due %(when)s")
    return text % {"when": dates.when(task.deadline_at)}


def short_by(short: timedelta, due: datetime) -> str:
    length, when = dates.length(short), dates.when(due)
    return _("%(length)s short of fitting by %(when)s", length=length, when=when)


def shortfall(forecast: FitCheck, task: Task) -> str:
    """By how much it will not fit and what would make room, or nothing if it fits."""
    short, due = forecast.short[task.id], forecast.work.due(task)
    if not short or due is None:
        return ""
    lacking = dates.length(short * forecast.work.profile.section)
    values = {"title": task.title, "length": lacking, "when": dates.when(due)}
    said = [_("“%(title)s” is %(length)s short of fitting by %(when)s.", **values)]
    if first := forecast.held_up_by(task):
        names = records.quoted_titles(first)
        said.append(_("It waits for %(names)s, for which there is too little time.", names=names))
        return sentences(said, reader())
    found, ways = forecast.remedies(task), []
    if found.later_deadline:
        ways.append(_("move its deadline to %(when)s", when=dates.when(found.later_deadline)))
    if short < task.left_sections:
        ways.append(_("cut it by %(length)s", length=lacking))
    if found.split:
        ways.append(_("let it be split"))
    if found.lift_daily_limit:
        ways.append(_("raise your daily limit"))
    if found.put_off:
        ways.append(_("put off %(names)s", names=records.quoted_titles(found.put_off)))
    if ways:
        said.append(_("To make room: %(ways)s.", ways=either(ways)))
    return sentences(said, reader())


def will_it_fit(actor: Actor, task: Task | None) -> str:
    """For one task, or for all the person's work that has a due time."""
    forecast = FitCheck(Workload.around(actor, [task]) if task else Workload.of(actor))
    if task is None:
        short = [each for each in forecast.dated if forecast.short[each.id]]
        if not short:
            return _("Yes. Everything with a deadline fits in your working time.")
        said = [shortfall(forecast, each) for each in short[:MOST_SHORT]]
        more = len(short) - MOST_SHORT
        return "\n\n".join([*said, _("and %(more)d more", more=more)] if more > 0 else said)
    if task.id not in forecast.work.tasks:
        return _("I can tell that only for your own open tasks.")
    effort, due = forecast.effort(task), forecast.work.due(task)
    verdict = shortfall(forecast, task)
    if due is None:
        verdict = _("“%(title)s” has no deadline.", title=task.title)
    elif forecast.work.not_before(task) is None and not verdict:
        names = records.quoted_titles(forecast.work.colleagues_work(task))
        verdict = _("I cannot tell: it waits for %(names)s, with no date ahead.", names=names)
    elif not verdict:
        verdict = _fits(forecast, task, due)
    counts = {"done": effort.done, "planned": effort.planned, "unplanned": effort.unplanned}
    standing = _("Done: %(done)s. Planned: %(planned)s. Unplanned: %(unplanned)s.")
    lengths = {name: dates.length(count * effort.section) for name, count in counts.items()}
    return f"{verdict}\n\n{standing % lengths}"


def _fits(forecast: FitCheck, task: Task, due: datetime) -> str:
    """Say that it fits, and name any tasks that it would have to go ahead of."""
    work = forecast.work
    said = [_("Yes. “%(title)s” fits before %(when)s.", title=task.title, when=dates.when(due))]
    coming = (other for other in forecast.dated if (work.due(other) or work.now) > work.now)
    short = [other for other in coming if forecast.short[other.id]]
    if short and forecast.start.unplanned(task):
        text = _("That is if it goes ahead of %(names)s, for which there is too little time.")
        said.append(text % {"names": records.quoted_titles(short[:MOST_SHORT])})
    return sentences(said, reader())


def either(ways: list[str]) -> str:
    text = ways[0]
    for way in ways[1:]:
        text = _("%(first)s, or %(second)s", first=text, second=way)
    return text


def shortfall_if_saved(actor: Actor, state: TaskState, task_id: str = "") -> str | None:
    if state.deadline_at is None or actor.user_id not in actor.spaces:
        return None
    draft = _draft(actor, state, task_id)
    return shortfall(FitCheck(Workload.around(actor, [draft], draft)), draft) or None


def _draft(actor: Actor, state: TaskState, task_id: str) -> Task:
    """The task as it would be. It is never stored."""
    known = db.session.get(Task, task_id) if task_id else None
    kept: Json = {
        "id": "",
        "space_id": actor.user_id,
        "owner_id": actor.user_id,
        "done_sections": 0,
        "position": 0,
        "source_message_ids": [],
    }
    if known:
        kept = {column.key: getattr(known, column.key) for column in Task.__table__.c}
    draft = Task(**kept)
    for name in ("title", "priority", "deadline_at", "depends_on"):
        setattr(draft, name, getattr(state, name))
    draft.total_sections = state.whole
    draft.estimated_sections = sitting_for(state.whole, state.estimated_sections)
    if left := getattr(state, "left_sections", None):
        records.set_left(draft, left)
    return draft


def scheduling_note(actor: Actor, state: TaskState, task_id: str = "") -> tuple[str, bool]:
    """A sentence on when Canmou will suggest a time for the task, and whether that is now."""
    draft = _draft(actor, state, task_id)
    if draft.is_long:
        return _("“Plan my week” spreads its sittings over the coming days."), False
    if not draft.is_important:
        return _("Canmou will not look for time for it, as it is not marked important."), False
    outlook = urgency.outlook(actor, draft)
    if outlook.is_urgent(draft):
        return _("Canmou will look for time for it right away."), True
    if moment := outlook.urgent_at(draft):
        return _("Canmou will look for time for it on %(when)s.", when=dates.when(moment)), False
    return _("Canmou will not look for time for it until it has a deadline."), False


def _fact_values(actor: Actor, state: TaskState, section: timedelta) -> dict[str, str | None]:
    quadrants = {
        Priority.IMPORTANT_URGENT: _("Important and urgent"),
        Priority.IMPORTANT: _("Important, not urgent"),
        Priority.URGENT: _("Urgent, not important"),
        Priority.NEITHER: _("Neither urgent nor important"),
    }
    is_long, left = state.whole > state.estimated_sections, getattr(state, "left_sections", None)
    awaited = records.titles_of(state.depends_on, actor.spaces)
    return {
        _("Deadline"): dates.when(state.deadline_at) if state.deadline_at else None,
        _("Reminder"): dates.when(state.remind_at) if state.remind_at else None,
        _("Quadrant"): quadrants[state.priority],
        _("Time needed"): dates.length(state.whole * section),
        _("One sitting"): dates.length(state.estimated_sections * section) if is_long else None,
        _("Time left"): dates.length(left * section) if left else None,
        _("Waits for"): listed(awaited) if awaited else None,
        _("Description"): state.description,
        _("Owner"): state.owner,
        _("Status"): state.status and ownership.status_names()[state.status],
        _("Blocked by"): state.blocked_reason,
    }
