"""Where a work item's deadline goes when its decision's date changes."""

from datetime import datetime, timedelta

from app.agenda.day import DAY, DayProfile
from app.agenda.spans import at
from app.story.ties import Tied

_LONGEST_BREAK = 10


def following(tied: Tied, profile: DayProfile, now: datetime) -> datetime | None:
    """The new deadline, or None if it stays."""
    old, new, deadline = tied.planned_for.due_at, tied.decision.due_at, tied.task.deadline_at
    if new is None or new <= now or new == old or tied.decision.is_recalled:
        return None
    if deadline is None or deadline == old:
        return new
    day, new_day = (moment.astimezone(profile.zone).date() for moment in (deadline, new))
    old_day = old.astimezone(profile.zone).date() if old else None
    knew_of_it = tied.task.created_at > tied.decision.first_at
    if old_day is None or (day == new_day and (knew_of_it or day >= old_day)):
        return new if deadline > new else None
    if day > old_day and knew_of_it:
        return None
    moved = _days_later(deadline, new_day - old_day, profile, new if day <= old_day else None)
    if day <= old_day:
        moved = min(moved, new)
    moved = moved if moved > now else new
    return moved if moved != deadline else None


def _days_later(
    deadline: datetime, days: timedelta, profile: DayProfile, limit: datetime | None
) -> datetime:
    """At the same hour. Work ahead of the date steps back from a day off, and other work on."""
    local = deadline.astimezone(profile.zone)
    day = local.date() + days
    is_the_day_itself = limit is not None and day == limit.astimezone(profile.zone).date()
    if profile.periods_on(local.date()) and not is_the_day_itself:
        step = -DAY if limit else DAY
        nearby = (day + step * count for count in range(_LONGEST_BREAK))
        day = next(filter(profile.periods_on, nearby), day)
    return at(day, local.time(), profile.zone)
