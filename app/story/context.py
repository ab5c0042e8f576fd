"""The earlier statements that a batch is read against, and reading again when one turns up late.

A statement is linked only to what was known when it was read, and ranges are reviewed in any
order. So when an earlier statement turns up, what may bear on it becomes unread again: the next
statements on its subject, the next messages that name that, and the talk that follows it.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations import extras
from app.conversations.models import Indexed, Message, MessageKind
from app.core.db import db
from app.core.storage import search
from app.language.decisions.shapes import (
    LINES_AFTER,
    LINES_BEFORE,
    PAUSE,
    FindingKind,
    KnownStatement,
)
from app.story import fold, sources, store
from app.story.fold import Cut, ThingState
from app.story.models import (
    STATEMENTS,
    Batch,
    Checkpoint,
    CorrectionAction,
    Entity,
    EntityChange,
    EventKind,
    Evidence,
    SourceKind,
    StoryEvent,
)
from app.story.sources import SourceLine

RECENT = 30
SUBJECTS, LINES_A_SUBJECT = 20, 2.5
"""How many named subjects are looked up: this many, or one for every few lines if more."""
PER_SUBJECT = 4
LONGEST_QUOTE = 300
FOLLOWING = 20
"""How many messages on, a "改成周五" that names nothing may still be about a statement."""
MENTIONS_SEARCHED = 200

_LATEST_ABOUT = (
    sa.select(StoryEvent.entity_id)
    .join(EntityChange, EntityChange.event_id == StoryEvent.id)
    .where(EntityChange.entity_id == sa.bindparam("subject_id"))
    .where(EntityChange.occurred_at <= sa.bindparam("as_of"))
    .order_by(EntityChange.occurred_at.desc())
    .limit(PER_SUBJECT)
)


def known_statements(space_id: str, pieces: Sequence[SourceLine]) -> list[KnownStatement]:
    """What stood when the pieces were said, oldest first: the latest, and what they name."""
    as_of = _as_of(pieces)
    cut = Cut.unpublished(space_id, as_of)
    ids = _recent(space_id, as_of)
    for briefing in extras.briefings(piece.conversation_id for piece in pieces):
        ids += extras.of(briefing).entity_ids
    for subject_id in _named_subjects(space_id, pieces):
        ids += db.session.scalars(_LATEST_ABOUT, {"subject_id": subject_id, "as_of": as_of})
    folded = fold.things(cut, ids, brief=True).values()
    things = [t for t in folded if t.state is ThingState.STANDING and t.events]
    quotes = fold.evidence(thing.events[0].id for thing in things)
    named = sa.select(Entity.id, Entity.text).where(Entity.id.in_({t.subject_id for t in things}))
    subjects = {
        i: cut.corrected(CorrectionAction.REWORD, i, text) for i, text in db.session.execute(named)
    }
    around = _said_around([own[0].source_id for own in quotes.values()])
    being_read = defaultdict(list)
    for piece in pieces:
        being_read[piece.source_id].append(piece)
    ordered = sorted(things, key=lambda thing: (thing.first_at, thing.id))
    return [
        KnownStatement(
            thing.id,
            FindingKind(thing.kind.value),
            subjects.get(thing.subject_id or "", ""),
            thing.text,
            thing.first_at,
            tuple(quote.quote[:LONGEST_QUOTE] for quote in own if _was_said(quote)),
            tuple(around[own[0].source_id]) if own else (),
            thing.due_at,
        )
        for thing, own in ((thing, quotes[thing.events[0].id]) for thing in ordered)
        if not any(_is_read_again(q, piece) for q in own for piece in being_read[q.source_id])
    ]


def has_changed(
    space_id: str, pieces: Sequence[SourceLine], shown: Sequence[KnownStatement]
) -> bool:
    """One of those that `known_statements` gave has since been dropped, or has lost its words."""
    cut = Cut.unpublished(space_id, _as_of(pieces))
    now = fold.things(cut, (one.key for one in shown), brief=True)
    return any(one.key not in now or now[one.key].text != one.text for one in shown)


@cache
def _around_query() -> sa.Select[str, datetime, datetime, str]:
    said, near = aliased(Message), aliased(Message)
    # Replies and cards take positions too, so this may give fewer lines than it asks for.
    is_near = near.position.between(said.position - LINES_BEFORE, said.position + LINES_AFTER)
    return (
        sa.select(said.id, said.sent_at, near.sent_at, sa.func.substr(near.text, 1, LONGEST_QUOTE))
        .join(near, (near.conversation_id == said.conversation_id) & is_near)
        .where(said.id.in_(sa.bindparam("ids")), near.id != said.id)
        .where(near.kind == MessageKind.USER_TEXT)
    )


def _said_around(message_ids: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for id_, at, near_at, text in db.session.execute(_around_query(), {"ids": message_ids}):
        if abs(near_at - at) < PAUSE:
            found[id_].append(text)
    return found


def _was_said(quote: Evidence) -> bool:
    return bool(quote.quote) and quote.source_kind is not SourceKind.OUTSIDE


def _as_of(pieces: Sequence[SourceLine]) -> datetime:
    """The time of the latest piece. An edited one counts from its edit."""
    edits = (sources.edited_at(p.source_id, p.version) for p in pieces if p.version > 1)
    return max([*(piece.line.at for piece in pieces), *filter(None, edits)])


def _recent(space_id: str, as_of: datetime) -> list[str]:
    latest = sa.select(StoryEvent.occurred_at, StoryEvent.id, StoryEvent.entity_id).where(
        StoryEvent.space_id == space_id, StoryEvent.occurred_at <= as_of
    )
    latest = latest.order_by(StoryEvent.occurred_at.desc()).limit(RECENT)
    rows = [
        r for kind in STATEMENTS for r in db.session.execute(latest.where(StoryEvent.kind == kind))
    ]
    return [row.entity_id for row in sorted(rows, key=tuple, reverse=True)[:RECENT]]


def _named_subjects(space_id: str, pieces: Sequence[SourceLine]) -> list[str]:
    """The ids of the subjects that the pieces name. Longer names are more specific, so first."""
    found = store.entity_ids(space_id, {k for p in pieces for k in store.name_keys_in(p.line.text)})
    longest = sorted(found, key=lambda key: (-len(key), found[key]))
    return [found[key] for key in longest[: max(SUBJECTS, int(len(pieces) / LINES_A_SUBJECT))]]


def _is_read_again(quote: Evidence, piece: SourceLine) -> bool:
    """Whether the batch rereads this quote. Its statement would then seem to repeat itself."""
    return quote.version != piece.version or quote.end > piece.start


def reopen_after(batch: Batch, events: Sequence[StoryEvent]) -> list[tuple[datetime, int]]:
    """Reopen what a batch's new events may bear on. Gives each such message's time and position.

    The rest of each earlier batch is reopened with them, since a "yes" means nothing alone.
    """
    stated = [event for event in events if event.kind in STATEMENTS]
    if not stated:
        return []
    since = min(event.occurred_at for event in stated)
    batch_ids = _batches_with_later_statements(batch, stated, since) | _batches_with_later_talk(
        batch, stated
    )
    return [place for batch_id in sorted(batch_ids) for place in _reopen(batch_id, since, batch)]


def reopen_agreed(message_id: str) -> None:
    """A proposal that was read while nobody had agreed to it becomes unread again."""
    decided = sa.select(Evidence.source_id).join(StoryEvent, StoryEvent.id == Evidence.event_id)
    decided = decided.where(Evidence.source_id == message_id, StoryEvent.kind == EventKind.DECISION)
    readings = sa.update(Checkpoint).where(Checkpoint.source_id == message_id, ~decided.exists())
    db.session.execute(readings.values(read_to=0, is_whole=False))


def _batches_with_later_statements(
    batch: Batch, stated: list[StoryEvent], since: datetime
) -> set[int]:
    later = sa.select(StoryEvent.batch_id).where(
        StoryEvent.kind.in_(STATEMENTS), StoryEvent.batch_id + 0 < batch.id
    )
    if not db.session.scalar(
        later.where(StoryEvent.space_id == batch.space_id, StoryEvent.occurred_at > since).limit(1)
    ):
        return set()
    later = later.join(EntityChange, EntityChange.event_id == StoryEvent.id).order_by(
        EntityChange.occurred_at
    )
    touched = sa.select(EntityChange).where(EntityChange.event_id.in_(event.id for event in stated))
    batch_ids: set[int] = set()
    for own in db.session.scalars(touched).all():
        bears_on = (EntityChange.entity_id == own.entity_id) & (
            EntityChange.occurred_at > own.occurred_at
        )
        batch_ids.update(db.session.scalars(later.where(bears_on).limit(PER_SUBJECT)))
    return batch_ids


def _batches_with_later_talk(batch: Batch, stated: list[StoryEvent]) -> set[int]:
    """Batches that read later talk before these statements were known, and may have missed some."""
    # One review reads in order of time, so only another can have read ahead.
    others = sa.select(Batch.id).where(
        Batch.space_id == batch.space_id, Batch.review_id != batch.review_id
    )
    if not db.session.scalar(others.limit(1)):
        return set()
    in_time = sa.select(Message.id).order_by(Message.sent_at, Message.position)
    in_time = in_time.where(Message.space_id == batch.space_id)
    message_ids: set[str] = set()
    said = sa.select(Evidence.conversation_id, sa.func.max(Evidence.said_at)).where(
        Evidence.event_id.in_(event.id for event in stated), Evidence.rank == 0
    )
    for conversation_id, at in db.session.execute(said.group_by(Evidence.conversation_id)).all():
        following = in_time.where(Message.conversation_id == conversation_id, Message.sent_at > at)
        message_ids.update(db.session.scalars(following.limit(FOLLOWING)))
    for subject_id, at in {e.subject_id: e.occurred_at for e in stated if e.subject_id}.items():
        name = db.session.get_one(Entity, subject_id).text
        naming = search.find(Indexed.MESSAGE, [batch.space_id], name, MENTIONS_SEARCHED)
        # By id, so that neither database walks the space's messages in order of time.
        times = sa.select(Message.sent_at, Message.id).where(Message.id.in_(naming))
        later = sorted((sent, id_) for sent, id_ in db.session.execute(times) if sent > at)
        message_ids.update(id_ for _at, id_ in later[:PER_SUBJECT])
    read = sa.select(Checkpoint.batch_id).where(
        Checkpoint.source_id.in_(message_ids),
        Checkpoint.is_whole,
        Checkpoint.batch_id + 0 < batch.id,
    )
    return set(db.session.scalars(read))


def _reopen(batch_id: int, since: datetime, by: Batch) -> list[tuple[datetime, int]]:
    rows = sa.select(Message.id, Message.sent_at, Message.position)
    rows = rows.join(Checkpoint, Checkpoint.source_id == Message.id).where(
        Checkpoint.batch_id == batch_id
    )
    messages = [row for row in db.session.execute(rows) if row.sent_at > since]
    # The rows stay, since they also say which conversations an unpublished batch rests on.
    readings = sa.update(Checkpoint).where(
        Checkpoint.source_id.in_(message.id for message in messages),
        Checkpoint.batch_id + 0 < by.id,
        Checkpoint.is_whole | (Checkpoint.read_to > 0),
    )
    unread = readings.values(read_to=0, is_whole=False).returning(Checkpoint.source_id)
    reopened = set(db.session.scalars(unread))
    return [(row.sent_at, row.position) for row in messages if row.id in reopened]
