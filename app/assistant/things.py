"""Finding the task, event or preference that a person pointed at."""

from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum

from pydantic import AwareDatetime, BaseModel

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.spans import Span
from app.core import clock, dates
from app.language import likeness
from app.language.reading import Mention
from app.language.when import When
from app.memory import preferences
from app.tasks import records

COMING = timedelta(days=30)
MOST_TASKS = 2000


class Kind(StrEnum):
    TASK = "task"
    EVENT = "event"
    PREFERENCE = "preference"
    PERSON = "person"


class Thing(BaseModel, frozen=True):
    kind: Kind
    id: str
    title: str
    start: AwareDatetime | None = None

    @property
    def label(self) -> str:
        return f"{self.title} ({dates.when(self.start)})" if self.start else self.title


def find(actor: Actor, kind: Kind, mention: Mention) -> list[Thing]:
    """The best matches. Of a series that was not dated, only the next occurrence."""
    things = list(_all(actor, kind, mention.when))
    named = likeness.best(mention.words, things, key=lambda thing: thing.title)
    # "明天下午的会" may name nothing in a title, and still point at a single event.
    dated = kind is Kind.EVENT and mention.when is not None
    if not mention.words or (
        (dated or kind is Kind.PREFERENCE) and likeness.is_generic(mention.words)
    ):
        return named or things
    return named


def _all(actor: Actor, kind: Kind, when: When | None) -> Iterator[Thing]:
    if kind is Kind.TASK:
        for task in records.unfinished(actor, MOST_TASKS):
            yield Thing(kind=kind, id=task.id, title=task.title)
    elif actor.user_id not in actor.spaces:
        return
    elif kind is Kind.PREFERENCE:
        for preference in preferences.listed(actor):
            yield Thing(kind=kind, id=preference.id, title=preference.text)
    else:
        yield from _events(actor, when)


def _events(actor: Actor, when: When | None) -> Iterator[Thing]:
    now = clock.now()
    window = Span(now, now + COMING)
    if when and when.day:
        days = ((when.last_day or when.day) - when.day).days + 1
        window = Span.of_days(when.day, min(days, occurrences.MAX_WINDOW.days - 1), actor.zone)
    elif when:
        window = Span.of_days(dates.today(), 1, actor.zone)
    seen = set()
    for found in occurrences.between(actor, window):
        series = found.id.partition(".")[0]
        if series not in seen and (when is None or when.admits(dates.local(found.start).time())):
            seen.add(series)
            yield Thing(kind=Kind.EVENT, id=found.id, title=found.title, start=found.start)
