"""Opening the story graph for a caller, and reading it a page at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

import sqlalchemy as sa
from pydantic import Field

from app.conversations.models import Conversation
from app.core import dates
from app.core.db import chunks, db
from app.core.i18n import _
from app.core.shapes import Deadline
from app.core.storage import search
from app.query.builtin.paging import Coverage, Limit, PagedQuestion, Pager, Position, Reach, digest
from app.query.catalog import MOST_ITEMS, CallScope
from app.story import fold
from app.story.fold import Cut, Thing, recorded_at
from app.story.models import (
    INDEXED,
    CorrectionAction,
    Entity,
    EntityChange,
    EventKind,
    Evidence,
    StoryEvent,
)
from app.supervisor import settings

MOST_WALKED = 200
"""A page that has passed this many rows ends, however short, and the next goes on from there."""
_AT_ONCE = 25

Found = TypeVar("Found")
Step = tuple[Position, str]
Period = tuple[datetime | None, datetime | None]


class ScopedQuestion(PagedQuestion):
    as_of: Deadline | None = Field(None, description="Only what had happened by this time.")
    known_at: Deadline | None = Field(None, description="Only what had been recorded by this time.")
    limit: Limit = MOST_ITEMS

    def clocks(self) -> list[str]:
        return [
            _("as of %(time)s", time=dates.when(self.as_of)) if self.as_of else "",
            _("as recorded by %(time)s", time=dates.when(self.known_at)) if self.known_at else "",
        ]


def is_switched_on(scope: CallScope) -> bool:
    """In a project's conversation, anyone's review of the project serves all who ask."""
    chosen = sa.select(Conversation.uses_story_graph).filter_by(id=scope.conversation_id)
    project = scope.project_id if scope.conversation_id else None
    is_on = settings.is_on(scope.actor) or (project and Cut.of([project]).marks[project])
    return bool(is_on and (not scope.conversation_id or db.session.scalar(chosen)))


def open_story(scope: CallScope, asked: ScopedQuestion) -> tuple[Pager, Cut]:
    reach = Reach.of(scope, asked)
    cut = Cut.of(reach.spaces, asked.as_of, asked.known_at)
    recalls = sa.select(sa.func.count()).where(
        Evidence.space_id.in_(cut.marks), Evidence.recalled_at.is_not(None)
    )
    corrections = sorted(correction.id for correction in cut.corrections.values())
    revision = digest(dict(cut.marks), corrections, db.session.scalar(recalls))
    return Pager(scope, asked, reach, revision), cut


def coverage(cut: Cut) -> Coverage:
    """Reviews choose their own sources and dates, so the store cannot tell what they left out."""
    times = [at for space, mark in cut.marks.items() if mark and (at := recorded_at(space, mark))]
    if not times:
        return Coverage("unknown", _("Coverage unknown: no review has recorded anything here."))
    note = _(
        "Coverage unknown: this is only what reviews had recorded by %(time)s.",
        time=dates.when(max(times)),
    )
    return Coverage("unknown", note)


@dataclass(frozen=True)
class StoryPage(Generic[Found]):
    found: list[Found]
    end: Position | None
    """None if nothing is left."""


def entities_page(cut: Cut, words: str, start: Position | None, limit: int) -> StoryPage[Thing]:
    """The entities that have all of `words`: those that people corrected, then the newest."""
    passed, before = start or (0, None)
    corrected = _corrected_texts(cut)
    roots = [
        root for root, texts in corrected.items() if any(search.has_all(t, words) for t in texts)
    ]
    steps: list[Step] = [([n, None], root) for n, root in enumerate(sorted(roots), 1)][passed:]
    indexed = search.page(INDEXED, cut.marks, words, MOST_WALKED + 1, before)
    plain = {id_ for _place, id_ in indexed if cut.root(id_) not in corrected}
    steps += [([len(roots), place], id_ if id_ in plain else "") for place, id_ in indexed]

    def read(ids: Sequence[str]) -> dict[str, Thing]:
        things = fold.things(cut, set(filter(None, ids)) - cut.dismissed)
        if cut.corrected_until is None:
            return things
        # The index also has wordings that people gave later.
        return {id_: t for id_, t in things.items() if id_ in corrected or _said(t, words)}

    return _walk(steps, read, limit)


def events_page(
    cut: Cut,
    touching: Collection[str] | None,
    kinds: Collection[EventKind],
    period: Period,
    start: Position | None,
    limit: int,
    keeps: Callable[[StoryEvent, Thing], bool],
) -> StoryPage[tuple[StoryEvent, Thing]]:
    """Events, newest first: those that changed one of `touching`, or else all."""

    def read(ids: Sequence[str]) -> dict[str, tuple[StoryEvent, Thing]]:
        events = db.session.scalars(sa.select(StoryEvent).where(StoryEvent.id.in_(ids))).all()
        things = fold.things(cut, (event.entity_id for event in events))
        pairs = ((event, things.get(cut.root(event.entity_id))) for event in events)
        return {
            e.id: (e, t)
            for e, t in pairs
            if t and not t.is_dismissed and e.kind in kinds and keeps(e, t)
        }

    keys = sorted(set(_event_keys(cut, touching, kinds, period, start)), reverse=True)
    return _walk([([at.isoformat(), id_], id_) for at, id_ in keys], read, limit)


def _event_keys(
    cut: Cut,
    touching: Collection[str] | None,
    kinds: Collection[EventKind],
    period: Period,
    start: Position | None,
) -> Iterator[tuple[datetime, str]]:
    """One query for each run of an index, since a query over several would sort them whole."""
    row: type[StoryEvent | EntityChange]
    if touching is None:
        row, key = StoryEvent, StoryEvent.id
        each = (
            [sa.true()] if set(kinds) == set(EventKind) else [StoryEvent.kind == k for k in kinds]
        )
        runs = [sa.and_(StoryEvent.space_id == space, kind) for space in cut.marks for kind in each]
    else:
        row, key = EntityChange, EntityChange.event_id
        runs = [EntityChange.entity_id == entity_id for entity_id in touching]
    rows = sa.select(row.occurred_at, key).where(cut.shows(row))
    since, before = period
    if since:
        rows = rows.where(row.occurred_at >= since)
    if before:
        rows = rows.where(row.occurred_at < before)
    if start:
        at = datetime.fromisoformat(start[0])
        rows = rows.where(row.occurred_at <= at, (row.occurred_at < at) | (key < start[1]))
    rows = rows.order_by(row.occurred_at.desc(), key.desc()).limit(MOST_WALKED + 1)
    for run in runs:
        yield from ((at, id_) for at, id_ in db.session.execute(rows.where(run)))


def _walk(
    steps: list[Step], read: Callable[[Sequence[str]], dict[str, Found]], limit: int
) -> StoryPage[Found]:
    found: list[Found] = []
    walked, last = steps[:MOST_WALKED], None
    for at in range(0, len(walked), _AT_ONCE):
        some = walked[at : at + _AT_ONCE]
        shown = read([id_ for _position, id_ in some])
        for position, id_ in some:
            if id_ in shown:
                if len(found) == limit:
                    return StoryPage(found, last)
                found.append(shown[id_])
            last = position
    return StoryPage(found, last if len(steps) > MOST_WALKED else None)


def _said(thing: Thing, words: str) -> bool:
    return any(
        search.has_all(text, words) for text in (thing.text, *(e.text for e in thing.events))
    )


def _corrected_texts(cut: Cut) -> dict[str, list[str]]:
    """Every wording of each reworded or merged entity. The index knows no corrections."""
    targets = (
        id_
        for action, id_ in cut.corrections
        if action in (CorrectionAction.REWORD, CorrectionAction.MERGE)
    )
    texts: dict[str, list[str]] = defaultdict(list)
    for ids in chunks(cut.members(targets)):
        for id_, text in db.session.execute(
            sa.select(Entity.id, Entity.text).where(Entity.id.in_(ids))
        ):
            texts[cut.root(id_)] += [text, cut.corrected(CorrectionAction.REWORD, id_, text)]
    return texts
