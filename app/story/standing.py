"""The bounded part of a space's story that a batch is read against."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations import carried
from app.conversations import models as conversations
from app.conversations.models import Message
from app.core.db import db
from app.language.decisions.shapes import LINES_AFTER, LINES_BEFORE, PAUSE, Kind, Known
from app.story import fold, naming, sources
from app.story.chunking import chunks
from app.story.cuts import Cut
from app.story.models import STATEMENTS, Action, Change, Entity, Event, Evidence, SourceKind
from app.story.quoting import Piece
from app.story.things import State

RECENT = 30
SUBJECTS = 20
PER_SUBJECT = 4
LONGEST_QUOTE = 300


def known(space_id: str, pieces: Sequence[Piece]) -> list[Known]:
    """What stood when the pieces were said, oldest first: the latest, and what they name."""
    as_of = _as_of(pieces)
    cut = Cut.unpublished(space_id, as_of)
    ids = _recent(space_id, as_of)
    for briefing in carried.briefings(piece.conversation_id for piece in pieces):
        ids += carried.by(briefing).entity_ids
    for subject_id in _named(space_id, pieces):
        ids += _about(subject_id, as_of)
    folded = fold.things(cut, ids, brief=True).values()
    things = [t for t in folded if t.state is State.STANDING and t.events]
    quotes = fold.evidence(thing.events[0].id for thing in things)
    named = sa.select(Entity.id, Entity.text).where(Entity.id.in_({t.subject_id for t in things}))
    subjects = {i: cut.corrected(Action.REWORD, i, text) for i, text in db.session.execute(named)}
    around = _episodes({event_id: own[0] for event_id, own in quotes.items()})
    return [
        Known(
            thing.id,
            Kind(thing.kind.value),
            subjects.get(thing.subject_id or "", ""),
            thing.text,
            thing.first_at,
            tuple(q.quote[:LONGEST_QUOTE] for q in quotes[thing.events[0].id] if _was_said(q)),
            tuple(around[thing.events[0].id]),
            thing.due_at,
        )
        for thing in sorted(things, key=lambda thing: (thing.first_at, thing.id))
        if not _is_read_again(quotes[thing.events[0].id], pieces)
    ]


def has_changed(space_id: str, pieces: Sequence[Piece], shown: Sequence[Known]) -> bool:
    """One of those that `known` gave has since been dropped, or has lost its words."""
    cut = Cut.unpublished(space_id, _as_of(pieces))
    now = fold.things(cut, (one.key for one in shown), brief=True)
    return any(one.key not in now or now[one.key].text != one.text for one in shown)


def _episodes(statements: dict[str, Evidence]) -> dict[str, list[str]]:
    """What people said around each event's statement."""
    said, near = aliased(Message), aliased(Message)
    # Replies and cards take positions too, so this may give fewer lines than it asks for.
    is_near = near.position.between(said.position - LINES_BEFORE, said.position + LINES_AFTER)
    rows = (
        sa.select(said.id, said.sent_at, near.sent_at, sa.func.substr(near.text, 1, LONGEST_QUOTE))
        .join(near, (near.conversation_id == said.conversation_id) & is_near)
        .where(said.id.in_({quote.source_id for quote in statements.values()}), near.id != said.id)
        .where(near.kind == conversations.Kind.USER_TEXT)
    )
    found: dict[str, list[str]] = defaultdict(list)
    for message_id, at, near_at, text in db.session.execute(rows):
        if abs(near_at - at) < PAUSE:
            found[message_id].append(text)
    return defaultdict(list, {id_: found[quote.source_id] for id_, quote in statements.items()})


def _was_said(quote: Evidence) -> bool:
    return bool(quote.quote) and quote.source_kind is not SourceKind.OUTSIDE


def _as_of(pieces: Sequence[Piece]) -> datetime:
    """Edited words were written knowing what stood at the edit."""
    edits = (sources.edited_at(p.source_id, p.version) for p in pieces if p.version > 1)
    return max([*(piece.line.at for piece in pieces), *filter(None, edits)])


def _recent(space_id: str, as_of: datetime) -> list[str]:
    latest = sa.select(Event.occurred_at, Event.id, Event.entity_id).where(
        Event.space_id == space_id, Event.occurred_at <= as_of
    )
    latest = latest.order_by(Event.occurred_at.desc()).limit(RECENT)
    rows = [r for kind in STATEMENTS for r in db.session.execute(latest.where(Event.kind == kind))]
    return [row.entity_id for row in sorted(rows, key=tuple, reverse=True)[:RECENT]]


def _named(space_id: str, pieces: Sequence[Piece]) -> list[str]:
    """The longest names first, since they say most."""
    found: list[tuple[str | None, str]] = []
    for keys in chunks({key for p in pieces for key in naming.keys_in(p.line.text)}):
        named = sa.select(Entity.key, Entity.id).filter_by(space_id=space_id)
        found += db.session.execute(named.where(Entity.key.in_(keys))).all()
    found.sort(key=lambda pair: (-len(pair[0] or ""), pair[1]))
    return [entity_id for _key, entity_id in found[:SUBJECTS]]


def _about(subject_id: str, as_of: datetime) -> list[str]:
    stated = sa.select(Event.entity_id).join(Change, Change.event_id == Event.id)
    stated = stated.where(Change.entity_id == subject_id, Change.occurred_at <= as_of)
    return list(db.session.scalars(stated.order_by(Change.occurred_at.desc()).limit(PER_SUBJECT)))


def _is_read_again(quotes: list[Evidence], pieces: Sequence[Piece]) -> bool:
    """Shown as known, a statement would be taken for a repetition of itself."""
    return any(
        quote.source_id == piece.source_id
        and (quote.version != piece.version or quote.end > piece.start)
        for quote in quotes
        for piece in pieces
    )
