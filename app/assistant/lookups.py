"""From a question, as the rules read it, to a tool and its arguments."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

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
    Matter.DECISIONS: "story_graph_get_context",
    Matter.KNOWLEDGE: "search_knowledge",
}
AROUND_AN_HOUR = timedelta(hours=1)
OPEN_END = timedelta(days=365)
OPEN_END_OF_FREE_TIME = timedelta(days=13)
WHOLE_DAY = (time.min, time(23, 59))
_TIMELESS = [TOOL_FOR[matter] for matter in (Matter.PLANS, Matter.DECISIONS, Matter.KNOWLEDGE)]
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
        if name in _TIMELESS:
            # These have no days, so the question is what is on then.
            name, kept = TOOL_FOR[Matter.EVENTS], {}
        if said.when.day:
            kept.pop("upcoming", None)
    else:
        return None
    if name not in catalog.tools:
        return Lookup(name, {})
    takes = catalog.tools[name].input_schema.get("properties", {})
    wanted = kept | _conditions(said, name, now)
    if said.when and said.when.day and "first_day" not in takes:
        # An outside tool has its own name for the day.
        day = next((key for key, schema in takes.items() if checks.takes_a_date(schema)), "")
        wanted[day] = said.when.day.isoformat()
    given = {key: value for key, value in wanted.items() if key in takes and value is not None}
    return Lookup(name, given)


def _conditions(said: Reading, tool: str, now: datetime) -> Json:
    """An hour that is None lifts the one that was asked about before."""
    named = {
        "words": said.title if said.asks else None,
        "query": said.title if said.asks is Matter.KNOWLEDGE else None,
        "status": said.status,
        "plan": said.plan,
        "important": said.important,
        "upcoming": said.upcoming or None,
    }
    found: Json = {key: value for key, value in named.items() if value is not None}
    if said.duration:
        found["minutes"] = round(said.duration / timedelta(minutes=1))
    if said.when:
        found |= _days(said.when, tool, now) | _hours(said.when, said.duration, now)
    return found


def _days(when: When, tool: str, now: datetime) -> Json:
    if when.day is None:
        return {}
    first = min(now.date(), when.day) if when.is_deadline else when.day
    last = when.last_day or when.day
    reach = OPEN_END_OF_FREE_TIME if tool == TOOL_FOR[Matter.FREE_TIME] else OPEN_END
    if when.is_onwards and not (when.clock or when.part):
        first, last = last + timedelta(days=1), last + timedelta(days=1) + reach
    elif when.is_onwards and tool == TOOL_FOR[Matter.TASKS]:
        last += reach
    return dict(zip(_DAYS, (first.isoformat(), last.isoformat()), strict=True))


def _hours(when: When, length: timedelta | None, now: datetime) -> Json:
    length = when.length or length or AROUND_AN_HOUR
    # Of the two ten o'clocks, one that is under way is the one meant.
    since = now if when.is_deadline else now - length
    hours: tuple[time | None, time | None]
    if (when.clock, when.end_clock) == WHOLE_DAY:
        hours = None, None
    elif start := when.model_copy(update={"day": when.day or now.date()}).moment(since):
        end = start + length
        hours = (None, start.time()) if when.is_deadline else (start.time(), end.time())
    elif when.part:
        hours = when.part
    else:
        return {}
    if when.is_onwards:
        hours = hours[0], None
    first, last = (hour and f"{hour:%H:%M}" for hour in hours)
    # Hours that run past midnight are asked about up to it.
    return dict(
        zip(_HOURS, (first, "23:59" if first and last and last <= first else last), strict=True)
    )
