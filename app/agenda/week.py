"""Weeks and months as they are drawn. Heights are minutes after midnight on the wall clock."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.accounts.actor import Actor
from app.accounts.models import DayKind
from app.agenda import occurrences, sketches
from app.agenda.day import DAY, DayProfile, Hours, is_holiday
from app.agenda.hours import DAY_MINUTES
from app.agenda.models import Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of
from app.agenda.sketches import Sketch
from app.agenda.spans import Span, monday_of
from app.core import clock

WEEK = timedelta(days=7)
# Enough for one line of text.
SHORTEST_PIECE = 22
USUAL_START = 8 * 60


@dataclass(frozen=True, order=True)
class MinuteRange:
    top: int
    bottom: int


@dataclass(frozen=True)
class DayPiece:
    """The part of an event or a pending block that lies in one day."""

    item: Occurrence | Sketch
    top: int
    bottom: int
    is_first: bool
    is_last: bool
    lane: int = 0
    lanes: int = 1
    """How many stand side by side here."""

    @property
    def kind(self) -> str:
        if isinstance(self.item, Sketch):
            return "pending"
        if self.item.rsvp is not None:
            kinds = {Rsvp.PENDING: "invited", Rsvp.DECLINED: "declined"}
            return kinds.get(self.item.rsvp, "meeting")
        if not self.item.busy:
            return "free"
        if self.item.task_id:
            return "task"
        if self.item.habit_id:
            return "habit"
        return "class" if self.item.is_class else "busy"


@dataclass(frozen=True)
class DayColumn:
    day: date
    periods: list[MinuteRange]
    all_day: list[Occurrence]
    pieces: list[DayPiece]
    now: int | None
    """The present minute on today's column, and None on the others."""
    is_marked: bool
    follows: date | None
    is_holiday: bool
    """A public holiday, on which nothing is planned."""


@dataclass(frozen=True)
class Week:
    days: list[DayColumn]
    term_week: int | None
    bells: list[list[MinuteRange]]
    """The sections of each part of the day. The office profile has none."""
    opens_at: int

    @property
    def monday(self) -> date:
        return self.days[0].day

    @property
    def sunday(self) -> date:
        return self.days[-1].day

    @property
    def previous(self) -> date:
        return self.monday - WEEK

    @property
    def next(self) -> date:
        return self.monday + WEEK

    @property
    def has_classes(self) -> bool:
        return bool(self.bells) or any(p.kind == "class" for day in self.days for p in day.pieces)

    @property
    def is_empty(self) -> bool:
        return not any(column.pieces or column.all_day or column.is_marked for column in self.days)


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[Week]

    @property
    def previous(self) -> date:
        return (self.first - DAY).replace(day=1)

    @property
    def next(self) -> date:
        return (self.first + 31 * DAY).replace(day=1)


def month_of(actor: Actor, day: date) -> Month:
    """The whole weeks that touch the month of `day`."""
    first = day.replace(day=1)
    monday, last = monday_of(first), Month(first, []).next - DAY
    count = (last - monday) // WEEK + 1
    events = occurrences.between(actor, Span.of_days(monday, 7 * count, actor.zone))
    profile, now, pending = profile_of(actor), clock.now(), sketches.pending(actor)
    return Month(
        first, [lay_out(profile, monday + n * WEEK, now, events, pending) for n in range(count)]
    )


def week_of(
    actor: Actor,
    day: date,
    *,
    without_proposal: str | None = None,
    without_events: Collection[str] = (),
) -> Week:
    """The week that holds `day`. Leave out a proposal's blocks to draw them as a draft."""
    events = occurrences.between(actor, Span.of_days(monday_of(day), 7, actor.zone))
    events = [each for each in events if each.id not in without_events]
    pending = [each for each in sketches.pending(actor) if each.proposal_id != without_proposal]
    return lay_out(profile_of(actor), day, clock.now(), events, pending)


def lay_out(
    profile: DayProfile,
    day: date,
    now: datetime,
    events: Sequence[Occurrence],
    pending: Sequence[Sketch] = (),
) -> Week:
    monday = monday_of(day)
    bells = profile.bells if profile.kind is DayKind.CAMPUS else ()
    working = bells[0] if bells else profile.hours
    return Week(
        days=[column_of(profile, monday + n * DAY, now, events, pending) for n in range(7)],
        term_week=profile.term_week(monday),
        bells=[[_bell(hours) for hours in part] for part in bells],
        opens_at=min((_minutes(hours.start) for hours in working), default=USUAL_START),
    )


def column_of(
    profile: DayProfile,
    day: date,
    now: datetime,
    events: Sequence[Occurrence],
    pending: Sequence[Sketch],
) -> DayColumn:
    zone = profile.zone
    whole = Span.of_days(day, 1, zone)
    periods = [*profile.periods_on(day - DAY), *profile.periods_on(day)]
    timed: list[Occurrence | Sketch] = [each for each in events if not each.all_day]
    return DayColumn(
        day=day,
        periods=[_clip(period, whole, zone) for period in periods if period.overlaps(whole)],
        all_day=[each for each in events if each.all_day and each.span.overlaps(whole)],
        pieces=_side_by_side(
            _piece(item, whole, zone)
            for item in [*timed, *pending]
            if item.span.overlaps(whole) or item.span.start == whole.start
        ),
        now=_minutes(now.astimezone(zone)) if whole.start <= now < whole.end else None,
        is_marked=day in profile.marks,
        follows=profile.marks.get(day),
        is_holiday=is_holiday(day, profile.holidays) and not profile.periods_on(day),
    )


def _piece(item: Occurrence | Sketch, whole: Span, zone: ZoneInfo) -> DayPiece:
    stretch = _clip(item.span, whole, zone)
    top = min(stretch.top, DAY_MINUTES - SHORTEST_PIECE)
    return DayPiece(
        item,
        top,
        max(stretch.bottom, top + SHORTEST_PIECE),
        is_first=item.span.start >= whole.start,
        is_last=item.span.end <= whole.end,
    )


def _side_by_side(pieces: Iterable[DayPiece]) -> list[DayPiece]:
    """Each takes the first free lane, and a run of overlapping pieces shares the width."""
    runs: list[tuple[list[DayPiece], list[int]]] = []
    for piece in sorted(pieces, key=lambda each: (each.top, -each.bottom)):
        if not runs or piece.top >= max(runs[-1][1]):
            runs.append(([], []))
        run, lane_ends = runs[-1]
        lane = next((n for n, end in enumerate(lane_ends) if end <= piece.top), len(lane_ends))
        lane_ends[lane : lane + 1] = [piece.bottom]
        run.append(replace(piece, lane=lane))
    return [replace(piece, lanes=len(lane_ends)) for run, lane_ends in runs for piece in run]


def _clip(span: Span, whole: Span, zone: ZoneInfo) -> MinuteRange:
    return MinuteRange(
        _minutes(span.start.astimezone(zone)) if span.start >= whole.start else 0,
        _minutes(span.end.astimezone(zone)) if span.end < whole.end else DAY_MINUTES,
    )


def _bell(hours: Hours) -> MinuteRange:
    overnight = DAY_MINUTES if hours.end <= hours.start else 0
    return MinuteRange(_minutes(hours.start), _minutes(hours.end) + overnight)


def _minutes(wall: time | datetime) -> int:
    return wall.hour * 60 + wall.minute
