"""What matters today. The Today page shows it, and the morning digest says it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from operator import attrgetter

from app.accounts.actor import Actor
from app.agenda import occurrences, sketches
from app.agenda.day import DAY
from app.agenda.models import Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span, at
from app.agenda.week import DayColumn, column_of
from app.conversations import cards
from app.conversations.models import Message
from app.core import dates
from app.core.i18n import _
from app.scheduling import previews, unfinished
from app.tasks.models import Status, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.effort import FitCheck
from app.tasks.schedule.workload import Workload
from app.tasks.wording import short_by

OVERDUE_FOR = timedelta(days=7)
"""Work that is later than this is no longer news."""
ASKS_BACK = timedelta(days=3)
"""How long an ended block is asked about. On a Monday it reaches Friday's."""


@dataclass(frozen=True)
class Flag:
    """A task that needs attention, and the reason in words."""

    task: Task
    why: str


@dataclass(frozen=True)
class CardToDecide:
    card: Message
    about: str
    """The title of its task, or else of its conversation."""
    task_id: str | None

    @property
    def headline(self) -> str:
        """The card's first line: a draft's text is the whole draft."""
        return self.card.text.partition("\n")[0]


@dataclass(frozen=True)
class Brief:
    whole_day: Span
    events: list[Occurrence]
    timeline: DayColumn
    """The events again, with the blocks that are only proposed."""
    next_event: Occurrence | None
    """Under way, or else the first to come."""
    next_task: Task | None
    """What to take up, if there is time before the next event."""
    at_risk: list[Flag]
    due: list[Flag]
    overdue: list[Flag]
    """A task is in one of these three at most."""
    long_overdue: int
    unanswered: list[Occurrence]
    """Ended blocks, the latest first, of which nobody has said whether they were done."""
    waiting: list[CardToDecide]


def of(actor: Actor, day: date) -> Brief:
    work = Workload.of(actor)
    whole = Span.of_days(day, 1, actor.zone)
    lately = Span(at(day - ASKS_BACK, time.min, actor.zone), whole.end)
    recent, asking = occurrences.between(actor, lately), unfinished.unanswered_blocks(actor, lately)
    events = [each for each in recent if each.span.overlaps(whole) or each.start == whole.start]
    events = [each for each in events if each.rsvp is not Rsvp.DECLINED]
    timed = (each for each in events if each.busy and not each.all_day)
    next_event = next((each for each in timed if each.end > work.now), None)

    dated = sorted(
        ((task.deadline_at, task) for task in work.tasks.values() if task.deadline_at),
        key=lambda pair: (pair[0], pair[1].id),
    )
    late = [(due, task) for due, task in reversed(dated) if due <= work.now]
    overdue = [
        Flag(task, _("was due %(when)s", when=dates.when(due)))
        for due, task in late
        if due > work.now - OVERDUE_FOR
    ]
    forecast = FitCheck.of_soonest(work, (flag.task for flag in overdue))
    at_risk: dict[str, Flag] = {}
    for flag in (*_overlapped(work, events), *_at_risk(forecast)):
        at_risk.setdefault(flag.task.id, flag)
    return Brief(
        whole_day=whole,
        events=events,
        timeline=column_of(work.profile, day, work.now, events, sketches.pending(actor)),
        next_event=next_event,
        next_task=_next_task(forecast, next_event, whole),
        at_risk=list(at_risk.values()),
        due=[
            Flag(task, _("due at %(hour)s", hour=dates.hour(due)))
            for due, task in dated
            if work.now < due < whole.end and task.id not in at_risk
        ],
        overdue=[flag for flag in overdue if flag.task.id not in at_risk],
        long_overdue=len(late) - len(overdue),
        unanswered=[each for each in reversed(recent) if each.id in asking],
        waiting=_waiting(actor),
    )


def _overlapped(work: Workload, events: list[Occurrence]) -> Iterator[Flag]:
    for block in events:
        task = work.tasks.get(block.task_id or "")
        if task and block.end > work.now:
            others = (each for each in events if each.busy and each is not block)
            if other := next((each for each in others if each.span.overlaps(block.span)), None):
                yield Flag(task, _("overlaps “%(other)s”", other=other.title))


def _at_risk(forecast: FitCheck) -> Iterator[Flag]:
    """The tasks that are not yet due but short of time, blocked or unplanned, the soonest first."""
    work = forecast.work
    outlook = urgency.Outlook(work)
    for task in forecast.dated:
        due = work.due(task)
        if due is None or due <= work.now:
            continue
        # The next digest is a day away, and would be too late for these.
        presses = (outlook.urgent_at(task) or due - outlook.lead) <= work.now + DAY
        if short := forecast.short[task.id]:
            yield Flag(task, short_by(short * work.profile.section, due))
        elif presses and task.status is Status.BLOCKED:
            yield Flag(task, _("blocked, and due %(when)s", when=dates.when(due)))
        elif presses and (effort := forecast.effort(task)).unplanned:
            if effort.planned:
                length = dates.length(effort.unplanned * effort.section)
                values = {"when": dates.when(due), "length": length}
                yield Flag(task, _("due %(when)s, with %(length)s still unplanned", **values))
            else:
                yield Flag(task, _("due %(when)s, with no time planned", when=dates.when(due)))


def _next_task(forecast: FitCheck, next_event: Occurrence | None, whole: Span) -> Task | None:
    """The first that can be begun, by due time and then by priority."""
    work = forecast.work
    if next_event and next_event.start - work.now < work.profile.section:
        return None
    undated = (task for task in work.tasks.values() if not work.due(task))
    in_order = (*forecast.dated, *sorted(undated, key=attrgetter("priority")))
    return next((task for task in in_order if _can_begin(forecast, task, whole.end)), None)


def _can_begin(forecast: FitCheck, task: Task, tonight: datetime) -> bool:
    work = forecast.work
    is_held = task.status is Status.BLOCKED or work.earlier[task.id] or work.colleagues_work(task)
    is_for_later = task.remind_at and task.remind_at >= tonight and not task.deadline_at
    return not (is_held or is_for_later) and forecast.effort(task).unplanned > 0


def _waiting(actor: Actor) -> list[CardToDecide]:
    waiting = cards.waiting(actor)
    tasks = previews.tasks_of(actor, [card.card_ref or "" for card, _where in waiting])
    return [
        CardToDecide(card, task.title, task.id)
        if (task := tasks.get(card.card_ref or ""))
        else CardToDecide(card, where.title, None)
        for card, where in waiting
    ]
