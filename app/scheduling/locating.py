"""Which block was left unfinished: from what was named, the conversation and the time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db
from app.tasks.models import Task

LOOK_BACK = timedelta(days=7)
LATELY = (timedelta(minutes=30), timedelta(hours=3))
"""A block that ended within the first of these hides those that ended within the second."""
MAX_LISTED = 5


@dataclass(frozen=True)
class Clues:
    named_id: str | None = None
    """The event or the task that the message named."""
    focus_id: str | None = None
    offered: Sequence[str] = ()
    """The blocks of the question that this answers."""


@dataclass(frozen=True)
class Located:
    found: Occurrence | None = None
    """A task's block, or a plain event that was named."""
    choices: Sequence[Occurrence] = ()
    """What to ask about, when nothing was found."""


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

    if clues.named_id:
        matches = [block for block in blocks if clues.named_id in (block.id, block.task_id)]
        plain = [each for each in begun if each.id == clues.named_id and each.task_id is None]
        if plain:
            return Located(plain[0])
    else:
        matches = [] if clues.offered else _at_hand(blocks, clues.focus_id, now)

    matches = [block for block in matches if block in waiting] or matches
    if len({block.task_id for block in matches}) == 1:
        return Located(matches[0])
    # In the order they happened, except that a question asked again keeps its numbers.
    return Located(choices=matches[:MAX_LISTED][::-1] or offered or waiting[:MAX_LISTED][::-1])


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
