"""Finding times that suit several people and, when none is free, the one that moves least."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from flask import current_app
from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor, acting_for
from app.accounts.models import DayKind, User
from app.agenda import availability
from app.agenda.availability import Availability
from app.agenda.day import Occupancy, inside, lasting, on_quarter_hours
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of
from app.agenda.spans import Busy, Span
from app.core import clock, dates
from app.core.db import db
from app.scheduling.block_changes import BlockChange
from app.scheduling.repair import moves
from app.scheduling.repair.damage import Clash, Damage, coming_blocks
from app.scheduling.repair.moves import RepairMoves
from app.tasks.schedule import workload
from app.tasks.schedule.effort import FitCheck
from app.tasks.schedule.workload import Placer, Workload

MOST_TIMES = 3
SHORT_NOTICE = timedelta(hours=1)
MOST_TRIALS = 100
"""The most times that one search works out where somebody's blocks would go."""
DROPPED = 3
"""A habit's block that has nowhere to go counts as this many moves."""

Calendars = Mapping[str, Availability]
"""By user id."""

OutsideBusy = Callable[[Actor, Collection[str], Collection[str], Span], dict[str, list[Span]]]
"""Busy times from Feishu, by user.

It takes the ids of those who share here, and then of the rest.
"""


def find(calendars: Calendars, length: timedelta, window: Span) -> list[Span]:
    """The best first."""
    if free := _open_to_all(calendars.values(), length, window):
        return _on_different_days(free)
    best = _least_moved(calendars, length, window)
    return [best] if best else []


def without_blocks(calendar: Availability) -> Availability:
    """Without the blocks that a plan may move."""
    now = clock.now()
    return replace(calendar, events=[e for e in calendar.events if not e.is_movable_block(now)])


def make_room(actor: Actor, span: Span) -> RepairMoves:
    """Where the person's blocks would go to clear `span`. Show it to nobody else."""
    meeting = Occupancy(profile_of(actor), Busy([span]))
    # A pinned block that only touches the buffer is in nobody's way.
    hit = [
        block
        for block in coming_blocks(actor)
        if (span.overlaps(block.span) if block.pinned else meeting.is_crowded(block.span))
    ]
    if not hit:
        return RepairMoves([], [])
    clashes = [Clash(block=block, event_id="", title="", span=span) for block in hit]
    return moves.smallest(actor, Damage(target_id=actor.user_id, clashes=clashes), search=False)


def _crowds_out(actor: Actor, span: Span, changes: list[BlockChange]) -> bool:
    """Whether work that has no blocks yet would lose time that it needs before its deadline."""
    work = Workload.of(actor)
    start = Placer(work, ())
    dues = [due for t in work.tasks.values() if (due := work.due(t)) and start.unplanned(t)]
    if not (changes and dues):
        return False
    before, moved = workload.calendar(work, max(*dues, span.end)), {c.event_id: c for c in changes}
    after = [replace(e, **vars(moved[e.id].span)) if e.id in moved else e for e in before]
    block = next(event for event in before if event.id in moved)
    after.append(replace(block, id="meeting", task_id=None, habit_id=None, **vars(span)))
    return FitCheck(work, after).short.total() > FitCheck(work, before).short.total()


def _open_to_all(calendars: Iterable[Availability], length: timedelta, window: Span) -> list[Span]:
    """In everyone's working time and clear of their buffers, the most welcome first."""
    common, buffered = [window], []
    for calendar in calendars:
        common = lasting(inside(common, Busy(calendar.free(window))), length)
        if not common:
            return []
        if calendar.profile.buffer:
            buffered.append(Occupancy(calendar.profile, Busy(calendar.busy.spans)))
    spans = (span for stretch in common for span in on_quarter_hours(stretch, length))
    return sorted((s for s in spans if not any(o.is_crowded(s) for o in buffered)), key=_rank)


def _rank(span: Span) -> tuple[object, ...]:
    """Short notice comes last. Then the earlier day wins, and a start on the hour or half hour."""
    start = dates.local(span.start)
    return span.start < clock.now() + SHORT_NOTICE, start.date(), start.minute % 30 > 0, span


def _on_different_days(spans: list[Span]) -> list[Span]:
    """On different days if there are that many, so that the choice is a real one."""
    by_day = {dates.local(span.start).date(): span for span in reversed(spans)}
    chosen = sorted(by_day.values(), key=_rank)[:MOST_TIMES]
    for span in spans:
        if len(chosen) < MOST_TIMES and not any(map(span.overlaps, chosen)):
            chosen.append(span)
    return sorted(chosen, key=_rank)


def _least_moved(calendars: Calendars, length: timedelta, window: Span) -> Span | None:
    """The time that moves the fewest blocks. Those with the fewest in their way are tried first."""
    now = clock.now()
    spans = _open_to_all(map(without_blocks, calendars.values()), length, window)
    in_the_way: dict[Span, dict[str, str]] = {span: {} for span in spans}
    for user_id, calendar in calendars.items():
        for block in (event for event in calendar.events if event.is_movable_block(now)):
            for span in filter(block.span.widened(calendar.profile.buffer).overlaps, spans):
                in_the_way[span][block.id] = user_id

    stuck: set[str] = set()

    def order(span: Span) -> tuple[bool, int]:
        """A block that found no place once seldom finds one, so its other times come last."""
        return not stuck.isdisjoint(in_the_way[span]), len(in_the_way[span])

    best, least, trials = None, float("inf"), 0
    while spans and trials < MOST_TRIALS:
        spans.remove(span := min(spans, key=order))
        blocks, cost = in_the_way[span], 0
        for user_id in dict.fromkeys(blocks.values()):
            with acting_for(user_id) as person:
                changes, trials = make_room(person, span).changes, trials + 1
                changes = [] if _crowds_out(person, span, changes) else changes
            moved = {change.event_id for change in changes}
            if left := {id_ for id_, owner in blocks.items() if owner == user_id} - moved:
                stuck |= left
                break
            cost += sum(DROPPED if change.op == "remove" else 1 for change in changes)
        else:
            if cost < least:
                best, least = span, cost
                spans = [other for other in spans if len(in_the_way[other]) < cost]
    return best


def calendars_of(
    actor: Actor, user_ids: Collection[str], window: Span, *, own: bool = False
) -> dict[str, Availability]:
    """As `availability.of`. Feishu is not asked about someone who has said no to sharing.

    Someone who has not shared is given office hours, since their own are theirs to share.
    """
    found = availability.of(actor, user_ids, window, own=own)
    hidden, zones = set(user_ids) - {actor.user_id, *found}, {}
    if hidden:
        willing = select(User).where(User.id.in_(hidden), User.share_busy.is_not(False))
        if actor.user_id not in actor.spaces:
            willing = willing.where(User.id.in_(projects.teammate_ids(actor)))
        zones = {user.id: ZoneInfo(user.timezone) for user in db.session.scalars(willing)}
    outside: OutsideBusy = current_app.extensions["outside_busy"]
    for user_id, spans in outside(actor, [*found], [*zones], window).items():
        known = found.get(user_id) or Availability(
            availability.usual_hours(DayKind.OFFICE, zones[user_id]), []
        )
        found[user_id] = replace(known, events=[*known.events, *map(_busy, spans)])
    return found


def _busy(span: Span) -> Occurrence:
    """A busy occurrence of which only the times are known."""
    return Occurrence("", "", "", span.start, span.end, False, True, False, None, None, None, None)
