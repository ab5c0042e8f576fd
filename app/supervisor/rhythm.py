"""When a heartbeat plan runs next. It reads no clock and no database."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def next_run(after: datetime, at: time, weekday: int | None, zone: ZoneInfo) -> datetime:
    """The first run later than `after`, on every day or on one weekday of the zone.

    As in iCalendar, a time that the clocks skip comes later by the length of the gap, and a time
    that they repeat counts the first time only.
    """
    # A gap at midnight can push yesterday's run into today.
    day = after.astimezone(zone).date() - timedelta(days=1)
    while True:
        # Times in one zone compare by the wall clock, so compare in UTC.
        run = datetime.combine(day, at.replace(fold=0), zone).astimezone(UTC)
        if run > after and weekday in (None, day.weekday()):
            return run
        day += timedelta(days=1)
