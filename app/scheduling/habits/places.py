"""Where a habit's blocks may go, and how many a week is owed."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from app.agenda.day import DAY, DayProfile, Hours
from app.agenda.models import Habit
from app.agenda.spans import Span, monday_of

DAWN, NIGHT = time(7), time(22)
"""The other end of a habit's hours, when only one is given."""


def week_of(moment: datetime, profile: DayProfile) -> Span:
    return Span.of_days(monday_of(moment.astimezone(profile.zone).date()), 7, profile.zone)


def within(habit: Habit, profile: DayProfile, window: Span) -> list[Span]:
    """In its own hours if it has any, else in working time. The calendar is not consulted."""
    has_hours = bool(habit.earliest or habit.latest)
    if has_hours or habit.days or habit.times_per_week > len(profile.workdays):
        profile = replace(profile, workdays=frozenset(range(7)), holidays="")
    if has_hours:
        spans = profile.stretches(_hours(habit), habit.sections * profile.section, window)
    else:
        spans = [slot.span for slot in profile.slots(habit.sections, window)]
    days = ((span, profile.day_of(span)) for span in spans)
    return [span for span, day in days if day.weekday() in (habit.days or range(7))]


def owed(habit: Habit, profile: DayProfile, week: Span, window: Span, used: set[date]) -> int:
    """How many blocks the week should have, with those on the days in `used`.

    A week that the habit or the plan covers only in part has its share. One that has fallen behind
    makes up what its remaining days can hold.
    """
    places = within(habit, profile, week)
    days = {profile.day_of(span) for span in places}
    if not days:
        return habit.times_per_week if week.start <= window.start else 0
    since = min(habit.created_at, window.start)
    beyond = {profile.day_of(span) for span in places if span.end > window.end}
    covered = {profile.day_of(span) for span in places if span.start >= since} - beyond
    ahead = {profile.day_of(span) for span in places if window.contains(span)}
    share = int(habit.times_per_week * len(covered) / len(days) + 0.5)
    return min(share, len(used | ahead))


def length_of_hours(earliest: str | None, latest: str | None) -> timedelta:
    hours = _hours(Habit(earliest=earliest, latest=latest))
    start, end = (datetime.combine(date.min, each) for each in (hours.start, hours.end))
    return end - start + (DAY if hours.end == time.min else timedelta(0))


def _hours(habit: Habit) -> Hours:
    start, end = (each and time.fromisoformat(each) for each in (habit.earliest, habit.latest))
    return Hours(
        start or (DAWN if not end or end > time(9) else time(5)),
        end or (NIGHT if not start or start < time(20) else time.min),
    )
