"""From a question, as the rules read it, to a tool and its arguments."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from app.core.db import Json
from app.language.reading import Matter, Reading
from app.language.when import When
from app.query import checks
from app.query.catalog import Catalog
from app.query.models import QueryTask

TOOL_FOR = {
    Matter.TASKS: "list_tasks",
    Matter.EVENTS: "list_events",
    Matter.FREE_TIME: "find_free_time",
    Matter.PLANS: "list_plans",
    Matter.MESSAGES: "search_messages",
}
AROUND_AN_HOUR = timedelta(hours=1)
_DAYS = ("first_day", "last_day")
_HOURS = ("from_time", "to_time")


@dataclass(frozen=True)
class Lookup:
    tool: str
    arguments: Json


def for_question(
    said: Reading, task: QueryTask | None, catalog: Catalog, now: datetime, *, leans: bool
) -> Lookup | None:
    """A follow-up keeps the conditions of the active task, apart from what it names anew.

    With `leans`, as in "那任务呢", another matter keeps the days.
    """
    if said.asks:
        name, kept = TOOL_FOR[said.asks], {}
        if task and leans and said.when is None:
            kept = {key: task.conditions[key] for key in _DAYS if key in task.conditions}
    elif task and said.when:
        name, kept = task.tool, dict(task.conditions)
    else:
        return None
    if name not in catalog.tools:
        return Lookup(name, {})
    takes = catalog.tools[name].input_schema.get("properties", {})
    wanted = kept | _conditions(said, now)
    if said.when and said.when.day and "first_day" not in takes:
        # An outside tool has its own name for the day.
        day = next((key for key, schema in takes.items() if checks.takes_a_date(schema)), "")
        wanted[day] = said.when.day.isoformat()
    return Lookup(name, {key: value for key, value in wanted.items() if key in takes})


def _conditions(said: Reading, now: datetime) -> Json:
    found: Json = {"words": said.title if said.asks else None, "status": said.status}
    if said.duration:
        found["minutes"] = round(said.duration / timedelta(minutes=1))
    if said.when:
        found |= _days(said.when, now) | _hours(said.when, said.duration, now)
    return {key: value for key, value in found.items() if value is not None}


def _days(when: When, now: datetime) -> Json:
    if when.day is None:
        return {}
    first = min(now.date(), when.day) if when.is_deadline else when.day
    return dict(
        zip(_DAYS, (first.isoformat(), (when.last_day or when.day).isoformat()), strict=True)
    )


def _hours(when: When, length: timedelta | None, now: datetime) -> Json:
    if start := when.moment(now):
        end = start + (when.length or length or AROUND_AN_HOUR)
        hours = (None, start.time()) if when.is_deadline else (start.time(), end.time())
    elif when.part:
        hours = when.part
    else:
        return {}
    first, last = (hour and f"{hour:%H:%M}" for hour in hours)
    # Hours that run past midnight are asked about up to it.
    return dict(
        zip(_HOURS, (first, "23:59" if first and last and last <= first else last), strict=True)
    )
