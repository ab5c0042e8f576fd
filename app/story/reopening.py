"""A statement is linked only to what was known when it was read, and ranges come in any order.

So when an earlier statement turns up, what may bear on it becomes unread again: the next
statements on its subject, the next messages that name that, and the talk that follows it.
"""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from app.conversations.models import Indexed, Message
from app.core import search
from app.core.db import db
from app.story.models import STATEMENTS, Batch, Change, Entity, Event, EventKind, Evidence, Reading
from app.story.standing import PER_SUBJECT

FOLLOWING = 20
"""How many messages on, a "改成周五" that names nothing may still be about a statement."""
MENTIONS_SEARCHED = 200


def after(batch: Batch, events: Sequence[Event]) -> list[tuple[datetime, int]]:
    """Reopen what a batch's new events may bear on. Gives each such message's time and position.

    The rest of each earlier batch is reopened with them, since a "yes" means nothing alone.
    """
    stated = [event for event in events if event.kind in STATEMENTS]
    if not stated:
        return []
    since = min(event.occurred_at for event in stated)
    batch_ids = _stating_later(batch, stated, since) | _talking_later(batch, stated)
    return [place for batch_id in sorted(batch_ids) for place in _reopen(batch_id, since, batch)]


def assented_to(message_id: str) -> None:
    """A proposal that was read while nobody had agreed to it becomes unread again."""
    decided = sa.select(Evidence.source_id).join(Event, Event.id == Evidence.event_id)
    decided = decided.where(Evidence.source_id == message_id, Event.kind == EventKind.DECISION)
    readings = sa.update(Reading).where(Reading.source_id == message_id, ~decided.exists())
    db.session.execute(readings.values(read_to=0, is_whole=False))


def _stating_later(batch: Batch, stated: list[Event], since: datetime) -> set[int]:
    later = sa.select(Event.batch_id).where(
        Event.kind.in_(STATEMENTS), Event.batch_id + 0 < batch.id
    )
    if not db.session.scalar(
        later.where(Event.space_id == batch.space_id, Event.occurred_at > since).limit(1)
    ):
        return set()
    later = later.join(Change, Change.event_id == Event.id).order_by(Change.occurred_at)
    touched = sa.select(Change).where(Change.event_id.in_(event.id for event in stated))
    batch_ids: set[int] = set()
    for own in db.session.scalars(touched).all():
        bears_on = (Change.entity_id == own.entity_id) & (Change.occurred_at > own.occurred_at)
        batch_ids.update(db.session.scalars(later.where(bears_on).limit(PER_SUBJECT)))
    return batch_ids


def _talking_later(batch: Batch, stated: list[Event]) -> set[int]:
    """Batches that may have made nothing of a change or a "done", for want of these statements."""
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
    read = sa.select(Reading.batch_id).where(
        Reading.source_id.in_(message_ids), Reading.is_whole, Reading.batch_id + 0 < batch.id
    )
    return set(db.session.scalars(read))


def _reopen(batch_id: int, since: datetime, by: Batch) -> list[tuple[datetime, int]]:
    rows = sa.select(Message.id, Message.sent_at, Message.position)
    rows = rows.join(Reading, Reading.source_id == Message.id).where(Reading.batch_id == batch_id)
    messages = [row for row in db.session.execute(rows) if row.sent_at > since]
    # The rows stay, since they also say which conversations an unpublished batch rests on.
    readings = sa.update(Reading).where(
        Reading.source_id.in_(message.id for message in messages),
        Reading.batch_id + 0 < by.id,
        Reading.is_whole | (Reading.read_to > 0),
    )
    unread = readings.values(read_to=0, is_whole=False).returning(Reading.source_id)
    reopened = set(db.session.scalars(unread))
    return [(row.sent_at, row.position) for row in messages if row.id in reopened]
