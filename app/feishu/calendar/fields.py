"""What of an event is kept in step. Both sides are put in this one form, so equal means equal."""

from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.agenda import recurrence
from app.agenda.ics.events import tidy
from app.agenda.ics.series import Instance, Series, stamp
from app.agenda.ics.series import VEvent as Master
from app.agenda.models import Event
from app.feishu.sync.reconcile import State

ID_LENGTH = 30


class When(NamedTuple):
    """In UTC. An all-day event has midnights, and its end is exclusive."""

    start: datetime
    end: datetime
    all_day: bool
    zone: str = ""
    """The wall clock that a series keeps to."""


def event_id_of(key: str) -> str:
    return key[:ID_LENGTH]


def of_single(event: Event | Instance | Master) -> State:
    start, end = (each.astimezone(UTC).replace(microsecond=0) for each in (event.start, event.end))
    return {
        "title": tidy(event.title),
        "location": tidy(event.location),
        "busy": event.busy,
        "when": When(start, end, event.all_day),
        "rule": "",
    }


def of_series(series: Series) -> State:
    """Its master and its rule. Exceptions are things of their own."""
    state, rule = of_single(series.master), series.rule
    if rule is None:
        return state
    parts = sorted(rule.pattern.split(";"), key=lambda part: (part[:4] != "FREQ", part))
    if rule.until:
        parts.append(f"UNTIL={stamp(rule.until.replace(tzinfo=series.zone))}")
    when = state["when"]._replace(zone=getattr(series.zone, "key", "UTC"))
    return {**state, "when": when, "rule": ";".join(parts)}


def entry_of(state: State) -> recurrence.CalendarEntry:
    """A series as the agenda stores it. A rule that cannot be read is `BadInput`."""
    when: When = state["when"]
    return recurrence.repeat(
        state["title"],
        state["location"],
        when.start,
        when.end,
        ZoneInfo(when.zone or "UTC"),
        state["rule"],
        all_day=when.all_day,
        busy=state["busy"],
    )
