"""Which block was left unfinished: from the words, the conversation, the time and the calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.agenda.week import WEEK
from app.core import clock, dates
from app.core.db import db
from app.language import likeness
from app.language.reading import Act, Mention, Reading
from app.language.when import When
from app.tasks.models import Task

LOOK_BACK = timedelta(days=7)
LATELY = (timedelta(minutes=30), timedelta(hours=3))
"""A block that ended within the first of these hides those that ended within the second."""
MAX_LISTED = 5


@dataclass(frozen=True)
class Clues:
    text: str = ""
    words: str = ""
    when: When | None = None
    ordinal: int | None = None
    focus_id: str | None = None
    offered: Sequence[str] = ()
    """The blocks of the question that this answers."""

    @classmethod
    def of(
        cls, reading: Reading, text: str, focus_id: str | None, offered: Sequence[str]
    ) -> "Clues":
        mention = reading.target or Mention(words=reading.title or "")
        words = "" if likeness.is_generic(mention.words) else mention.words
        when, ordinal = mention.when or reading.when, reading.ordinal
        if when and when.day and when.day > dates.today():
            # The parser reads "周五那个" as the coming Friday; "明天继续" points at no block.
            points_back = (mention.when or offered) and when.last_day is None
            when = when.model_copy(update={"day": when.day - WEEK}) if points_back else None
        if offered and text.strip() in map(str, range(1, MAX_LISTED + 1)):
            ordinal = int(text)
        if len(offered) == 1 and reading.act is Act.YES:
            ordinal = 1
        return cls(text, words, when, ordinal, focus_id, offered)


@dataclass(frozen=True)
class Located:
    found: Occurrence | None = None
    """A task's block, or a plain event that was named."""
    choices: Sequence[Occurrence] = ()
    """What to ask about, when nothing was found."""
    question: str | None = None
    """A model's wording of what to ask."""


def locate(actor: Actor, clues: Clues) -> Located:
    now = clock.now()
    window = Span(now - LOOK_BACK, now + timedelta.resolution)
    begun = [each for each in reversed(occurrences.between(actor, window)) if not each.all_day]
    tasks = _tasks_of(actor, begun)
    blocks = [each for each in begun if each.task_id in tasks]
    made_up = _made_up(blocks)
    waiting = [b for b in blocks if tasks[b.task_id or ""].is_open and b.id not in made_up]
    by_id = {block.id: block for block in blocks}
    offered = [by_id[block_id] for block_id in clues.offered if block_id in by_id]

    if clues.offered and clues.ordinal:
        in_range = abs(clues.ordinal) <= len(clues.offered)
        picked = clues.offered[clues.ordinal - (clues.ordinal > 0)] if in_range else ""
        matches = [by_id[picked]] if picked in by_id else []
    elif clues.words or clues.when or _named(clues, blocks):
        matches = _described(clues, offered) or _described(clues, blocks)
        plain = [each for each in begun if each.task_id is None]
        if not matches and (named := _described(clues, _named(clues, plain))):
            return Located(named[0])
    else:
        matches = [] if clues.offered else _at_hand(blocks, clues.focus_id, now)

    matches = [block for block in matches if block in waiting] or matches
    if len({block.task_id for block in matches}) == 1:
        return Located(matches[0])
    # In the order they happened, except that a question asked again keeps its numbers.
    return Located(choices=matches[:MAX_LISTED][::-1] or offered or waiting[:MAX_LISTED][::-1])


def _named(clues: Clues, among: list[Occurrence]) -> list[Occurrence]:
    named = likeness.best(clues.words, among, lambda each: each.title)
    return named or [each for each in among if likeness.score(each.title, clues.text) >= 2]


def _described(clues: Clues, among: list[Occurrence]) -> list[Occurrence]:
    named = _named(clues, among)
    fitting = named if named or clues.words else among
    return [each for each in fitting if clues.when is None or _is_at(each, clues.when)]


def _is_at(block: Occurrence, when: When) -> bool:
    start = dates.local(block.start)
    on_the_day = when.day is None or when.day <= start.date() <= (when.last_day or when.day)
    return on_the_day and when.admits(start.time())


def _at_hand(blocks: list[Occurrence], focus_id: str | None, now: datetime) -> list[Occurrence]:
    """What "that one just now" means: the block spoken of, unless only others are recent."""
    spoken_of = [block for block in blocks if focus_id in (block.id, block.task_id)]
    for lately in LATELY:
        if recent := [block for block in blocks if block.end > now - lately]:
            return [block for block in spoken_of if block.end > now - LATELY[-1]] or recent
    return spoken_of


def _tasks_of(actor: Actor, events: list[Occurrence]) -> dict[str, Task]:
    theirs = select(Task).where(
        Task.id.in_({event.task_id for event in events if event.task_id}),
        Task.owner_id == actor.user_id,
        Task.space_id.in_(actor.spaces),
        Task.deleted_at.is_(None),
    )
    return {task.id: task for task in db.session.scalars(theirs)}


def _made_up(blocks: list[Occurrence]) -> set[str | None]:
    original = Event.makeup_for_event_id
    return set(db.session.scalars(select(original).where(original.in_([b.id for b in blocks]))))
