"""What every built-in tool is made of: typed arguments, and an answer in numbered lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Annotated, TypeVar
from zoneinfo import ZoneInfo

from pydantic import Field
from sqlalchemy import ColumnElement, SQLColumnExpression, and_, true

from app.accounts.actor import Actor
from app.agenda.day import DAY, Hours
from app.agenda.occurrences import MAX_WINDOW
from app.agenda.spans import Span
from app.conversations.directory import Words
from app.core import dates
from app.core.db import Json, is_sqlite
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Day, Key, Shape, parse
from app.query.catalog import MOST_ITEMS, CallScope, Classification, ResultItem, Tool, ToolResult

Asked = TypeVar("Asked", bound=Shape)

TitleWords = Annotated[
    Words, Field(description="Words that the title must all contain, separated by spaces.")
]
ProjectId = Annotated[
    Key | None, Field(description="Only this project. Leave it out unless you were given its id.")
]

ENOUGH = MOST_ITEMS + 1
"""How many to read in order to know whether there are more than are shown."""


@dataclass(frozen=True)
class Days:
    first: date
    last: date

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise BadInput(_("The last day cannot be before the first."), field="last_day")
        if self.count > MAX_WINDOW.days:
            raise BadInput(_("A calendar window can be at most 400 days."), field="last_day")

    def __str__(self) -> str:
        return " – ".join(map(dates.day, sorted({self.first, self.last})))

    @property
    def count(self) -> int:
        return (self.last - self.first).days + 1

    def span(self, zone: ZoneInfo) -> Span:
        return Span.of_days(self.first, self.count, zone)

    def at(self, hours: Hours, zone: ZoneInfo) -> list[Span]:
        return [hours.on(self.first + number * DAY, zone) for number in range(self.count)]


class CalendarQuestion(Shape):
    first_day: Day | None = Field(
        None, description="The first day, in the person's time zone. The default is today."
    )
    last_day: Day | None = Field(
        None, description="The last day, included; 400 days at most. The default is first_day."
    )
    from_time: str | None = Field(
        None,
        pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$",
        description="On each day, only from this time, as HH:MM. An afternoon is 12:00 to 18:00.",
    )
    to_time: str | None = Field(
        None,
        pattern="^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$",
        description="On each day, only until this time, as HH:MM. 24:00 is the end of the day.",
    )

    @property
    def names_hours(self) -> bool:
        return bool(self.from_time or self.to_time)

    def days(self) -> Days:
        first = self.first_day or dates.today()
        return Days(first, self.last_day or first)

    def hours(self) -> Hours:
        start, end = _wall(self.from_time), _wall(self.to_time)
        if time.min < end <= start:
            raise BadInput(_("The end must be after the start."), field="to_time")
        return Hours(start, end)

    def in_words(self) -> str:
        hours = f" {self.from_time or '00:00'}–{self.to_time or '24:00'}"
        return f"{self.days()}{hours if self.names_hours else ''}"


def tool(
    name: str,
    description: str,
    shape: type[Asked],
    answer: Callable[[CallScope, Asked], ToolResult],
    classification: Classification = Classification.INTERNAL,
    *,
    is_switched_on: Callable[[CallScope], bool] | None = None,
) -> Tool:
    def run(scope: CallScope, arguments: Json) -> ToolResult:
        return answer(scope, parse(shape, arguments))

    return Tool(name, description, shape, run, classification, is_switched_on=is_switched_on)


def narrowed(actor: Actor, project_id: str | None) -> Actor:
    return actor.within(project_id) if project_id else actor


def has_words(title: SQLColumnExpression[str], words: str) -> ColumnElement[bool]:
    # SQLite's LIKE ignores case already, and lower() on every title would triple its time.
    contains = title.contains if is_sqlite() else title.icontains
    return and_(true(), *(contains(word, autoescape=True) for word in words.split()))


def _wall(text: str | None) -> time:
    return time.min if text in (None, "24:00") else time.fromisoformat(str(text))


@dataclass(frozen=True)
class AnswerLine:
    item: ResultItem
    text: str


def answer(opening: str, lines: Sequence[AnswerLine] = (), *remarks: str) -> ToolResult:
    shown, has_more = lines[:MOST_ITEMS], len(lines) > MOST_ITEMS
    numbered = (f"{number}. {line.text}" for number, line in enumerate(shown, start=1))
    more = _("These are the first %(count)s. Narrow it down to see the rest.", count=MOST_ITEMS)
    text = "\n".join(filter(None, (opening, *numbered, more if has_more else "", *remarks)))
    return ToolResult(text=text, items=tuple(line.item for line in shown), has_more=has_more)


def noted(text: str, *notes: str) -> str:
    """The text, with any notes after it in brackets: Tasks (Mon 2 Mar · “report”)."""
    if not any(notes):
        return text
    return _("%(text)s (%(notes)s)", text=text, notes=" · ".join(filter(None, notes)))


def heading(text: str, *notes: str) -> str:
    return _("%(heading)s:", heading=noted(text, *notes))


def sentence(text: str, *notes: str) -> str:
    return _("%(sentence)s.", sentence=noted(text, *notes))


def quoted(words: str) -> str:
    return f"“{' '.join(words.split())}”" if words else ""


def linked(text: str, url: str) -> str:
    return f"[{text}]({url})"
