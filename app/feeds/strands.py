"""A series that was amended or follows working days, as plain series that any calendar reads.

Few readers know RANGE=THISANDFUTURE, and no rule can say "working day". So occurrences that look
alike become a series of their own, whose rule is corrected date by date to the end of next year.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from app.agenda import occurrences, recurrence, recurrence_series
from app.agenda.ics.zones import wall
from app.agenda.models import Event
from app.agenda.recurrence import WEEKDAYS
from app.agenda.recurrence_rule import Rule
from app.agenda.recurrence_series import Instance, Series
from app.agenda.spans import Span
from app.core import clock


def of(event: Event, left_out: Collection[str], zone: ZoneInfo) -> Iterator[tuple[str, Series]]:
    """Each with its UID. The first has the event's own."""
    source, changes = recurrence.stored(event.series or ""), event.amended
    year = max([clock.now(), event.start, *(each.since for each in changes)]).year
    settled, end = (datetime(year + n, 1, 1, tzinfo=UTC) for n in (1, 2))
    goes_on = event.latest > end and not any(each.ends for each in changes)
    window = Span(recurrence_series.DAWN + 1000 * recurrence_series.DAY, end)
    alike: dict[object, list[Instance]] = defaultdict(list)
    for each in sorted(occurrences.instances(event, window, zone), key=lambda each: each.start):
        if each.key not in left_out:
            alike[_look(each, source)].append(each)
    for number, held in enumerate(alike.values()):
        is_open = goes_on and held[-1].start >= settled and not _is_exception(held[-1], source)
        strand = _strand(held, source, end if is_open else None)
        yield f"{event.id}.{held[0].key}" if number else event.id, strand


def _is_exception(instance: Instance, source: Series) -> bool:
    return datetime.fromisoformat(instance.key) in source.overrides


def _days_moved(instance: Instance, source: Series) -> int:
    slot = datetime.fromisoformat(instance.key).astimezone(source.zone)
    return (instance.day(source.zone) - slot.date()).days


def _look(instance: Instance, source: Series) -> object:
    keeps_hour = not (source.rule and source.rule.is_within_day)
    hour = keeps_hour and instance.start.astimezone(source.zone).time()
    labels = instance.title, instance.location, instance.busy, instance.all_day
    return labels, hour, instance.end - instance.start, _days_moved(instance, source)


def _strand(held: list[Instance], source: Series, open_after: datetime | None) -> Series:
    first, zone = held[0], UTC if held[0].all_day else source.zone
    times = first.start.astimezone(zone), first.end.astimezone(zone)
    master = recurrence_series.Event(first.title, first.location, *times, first.all_day, first.busy)
    rule = _likely_rule(held, source) if open_after or len(held) > 1 else None
    if rule:
        until = rule.until if open_after else wall(held[-1].start.astimezone(zone))
        rule = replace(rule, start=wall(master.start), until=until)
    strand, starts = Series(master, rule), {each.start for each in held}
    ruled = set(strand.slots(first.start, open_after or held[-1].start)) - {open_after}
    return replace(strand, added=frozenset(starts - ruled), removed=frozenset(ruled - starts))


def _likely_rule(held: list[Instance], source: Series) -> Rule | None:
    rule, moved = source.rule, _days_moved(held[0], source)
    if rule is None or rule.is_within_day:
        return rule
    if rule.frequency == "WEEKLY" or (rule.is_weekly and rule.interval == 1):
        counts = Counter(each.day(source.zone).weekday() for each in held)
        days = [WEEKDAYS[n] for n in sorted(counts) if 2 * counts[n] > max(counts.values())]
        begins = WEEKDAYS.index(recurrence.parts_of(rule.pattern).get("WKST", "MO")) + moved
        pattern = f"FREQ=WEEKLY;BYDAY={','.join(days)}"
        if rule.interval > 1:
            pattern += f";INTERVAL={rule.interval};WKST={WEEKDAYS[begins % 7]}"
        return replace(rule, pattern=pattern, frequency="WEEKLY")
    pattern = re.sub(r";BY(HOUR|MINUTE|SECOND)=\d+", "", rule.pattern)
    if moved:
        pattern = re.sub(r";BYMONTHDAY=\d+(?=;|$)", "", pattern)
    # No rule says "the day after the last Friday", so those are listed.
    return None if moved and ";BY" in pattern else replace(rule, pattern=pattern)
