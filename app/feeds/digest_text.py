"""What the morning digest says: the day, what is at risk, and what waits for a decision."""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.conversations import cards
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.core.shortening import clip_line
from app.tasks import records, urgency
from app.tasks.models import Status, Task

# With these, the whole stays within what a notice can carry.
MOST_EVENTS, MOST_OTHERS, LONGEST_LINE, LONGEST_TITLE = 10, 5, 90, 36
OVERDUE_FOR = timedelta(days=7)
"""Work that is later than this is no longer news."""


def write(actor: Actor, day: date) -> str:
    """Empty if there is nothing to say."""
    whole = Span.of_days(day, 1, actor.zone)
    events = occurrences.between(actor, whole)
    risks = [*_covered(events), *_late(actor)]
    waiting = [f"{_cut(where.title)} · {card.text}" for card, where in cards.waiting(actor)]
    sections = [
        _section(_("Today"), [_event(each, whole) for each in events], MOST_EVENTS),
        _section(_("At risk"), risks, MOST_OTHERS),
        _section(_("Waiting for your decision"), waiting, MOST_OTHERS),
    ]
    return "\n\n".join(filter(None, sections))


def sources(actor: Actor, text: str) -> list[str]:
    """The ids of the cards, conversations and tasks whose titles a digest has."""
    ids: list[str] = []
    for card, where in cards.waiting(actor)[:MOST_OTHERS]:
        ids += filter(None, (card.card_ref, where.id, where.channel_ref))
    own = select(Task.id, Task.title).filter_by(owner_id=actor.user_id, completed_at=None)
    own = own.filter_by(deleted_at=None)
    return ids + [id_ for id_, title in db.session.execute(own) if _cut(title) in text]


def _section(heading: str, lines: list[str], most: int) -> str:
    shown = [f"· {clip_line(line, LONGEST_LINE)}" for line in lines[:most]]
    if len(lines) > most:
        shown.append(_("… and %(count)d more", count=len(lines) - most))
    return "\n".join([heading, *shown]) if shown else ""


def _cut(title: str) -> str:
    return clip_line(title, LONGEST_TITLE)


def _event(event: Occurrence, day: Span) -> str:
    if event.span.contains(day):
        when = _("All day")
    elif event.start < day.start:
        when = _("Until %(hour)s", hour=dates.hour(event.end))
    else:
        when = f"{dates.hour(event.start)}–{dates.hour(min(event.end, day.end))}"
    return f"{when} {' · '.join(filter(None, (event.title, event.location)))}"


def _covered(events: list[Occurrence]) -> Iterator[str]:
    for block in events:
        if block.task_id and block.end > clock.now():
            others = (each for each in events if each.busy and each is not block)
            if other := next((each for each in others if each.span.overlaps(block.span)), None):
                title, cover = _cut(block.title), _cut(other.title)
                yield _("%(title)s: overlaps “%(other)s”", title=title, other=cover)


def _late(actor: Actor) -> Iterator[str]:
    """What can still be saved comes before what is overdue."""
    outlook = urgency.outlook(actor)
    unplaced = {task.id for task in records.unplaced(actor)}
    dated = select(Task).where(
        Task.owner_id == actor.user_id,
        Task.space_id.in_(actor.spaces),
        Task.completed_at.is_(None),
        Task.deleted_at.is_(None),
        Task.deadline_at > outlook.now - OVERDUE_FOR,
        records.not_archived(),
    )
    in_order = dated.order_by(Task.deadline_at <= outlook.now, Task.deadline_at, Task.id)
    for task in db.session.scalars(in_order):
        assert task.deadline_at
        facts = {"title": _cut(task.title), "when": dates.when(task.deadline_at)}
        # The next digest is a day away, and would be too late for these.
        presses_at = outlook.urgent_at(task) or task.deadline_at - outlook.lead
        pressing = presses_at <= outlook.now + timedelta(days=1)
        if task.deadline_at <= outlook.now:
            yield _("%(title)s: was due %(when)s", **facts)
        elif pressing and task.status is Status.BLOCKED:
            yield _("%(title)s: blocked, and due %(when)s", **facts)
        elif pressing and task.id in unplaced:
            yield _("%(title)s: due %(when)s, with no time planned", **facts)
