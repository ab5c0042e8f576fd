"""A statement is linked only to what was known when it was read, and ranges come in any order.

So when an earlier statement turns up, the next ones on its subject become unread again.
"""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from app.conversations.models import Message
from app.core.db import db
from app.story.models import STATEMENTS, Batch, Change, Event, Reading
from app.story.standing import PER_SUBJECT


def after(batch: Batch, events: Sequence[Event]) -> list[tuple[datetime, int]]:
    """Reopen what a batch's new events may bear on. Gives each such message's time and position.

    The rest of each earlier batch is reopened with them, since a "yes" means nothing alone.
    """
    stated = [event for event in events if event.kind in STATEMENTS]
    if not stated:
        return []
    since = min(event.occurred_at for event in stated)
    later = sa.select(Event.batch_id).where(
        Event.kind.in_(STATEMENTS), Event.batch_id + 0 < batch.id
    )
    if not db.session.scalar(
        later.where(Event.space_id == batch.space_id, Event.occurred_at > since).limit(1)
    ):
        return []
    later = later.join(Change, Change.event_id == Event.id).order_by(Change.occurred_at)
    touched = sa.select(Change).where(Change.event_id.in_(event.id for event in stated))
    batch_ids: set[int] = set()
    for own in db.session.scalars(touched).all():
        bears_on = (Change.entity_id == own.entity_id) & (Change.occurred_at > own.occurred_at)
        batch_ids.update(db.session.scalars(later.where(bears_on).limit(PER_SUBJECT)))
    return [place for batch_id in sorted(batch_ids) for place in _reopen(batch_id, since, batch)]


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
