"""What reviews do when a message is recalled or a conversation deleted."""

import sqlalchemy as sa

from app.conversations.models import Conversation, Message
from app.core.db import db, transaction
from app.story import changes, erasing, recording
from app.story.chunking import chunks
from app.story.models import Batch, Event, Evidence, Reading
from app.supervisor.cursors import Cursor
from app.supervisor.models import Review, Stage, Status
from app.supervisor.scopes import Frozen, Source
from app.supervisor.sources import Shelf

_MAY_GO_ON = (Status.QUEUED, Status.RUNNING, Status.PAUSED, Status.FAILED)


def message_recalled(message_id: str) -> None:
    """A batch in flight sees the recall when it saves, or saves first and is erased here."""
    space_id = db.session.scalar(sa.select(Message.space_id).filter_by(id=message_id))
    quoted = sa.select(Evidence.space_id).filter_by(source_id=message_id).limit(1)
    if space_id := space_id or db.session.scalar(quoted):
        with transaction():
            space = recording.lock(space_id)
            erasing.recall(message_id)
            changes.announce(space.workspace_id, space_id)


def conversation_deleted(conversation: Conversation) -> None:
    """In the transaction that deletes it, while its messages are still there."""
    space_id = conversation.space_id
    recording.lock(space_id)
    unfinished = sa.select(Review).where(
        Review.workspace_id == conversation.workspace_id,
        Review.status.in_(_MAY_GO_ON),
        Review.marks.is_(None),
    )
    rows = db.session.scalars(unfinished.order_by(Review.id).with_for_update())
    affected = [review for review in rows if space_id in review.scope["spaces"]]
    for batch_ids in chunks(erasing.resting_on(space_id, conversation.id)):
        for review in affected:
            _take_back(review, batch_ids)
        erasing.drop(batch_ids)
    for review in affected:
        scope, cursor = Frozen.model_validate(review.scope), Cursor.of(review)
        if Source.CONVERSATIONS in scope.sources:
            shelf = Shelf(scope, space_id, Source.CONVERSATIONS, cursor.after_batch)
            review.omitted += shelf.count(Message.conversation_id == conversation.id)
            cursor.rewound().save(review)
            if review.status is not Status.FAILED:
                review.stage = Stage.COUNTING


def _take_back(review: Review, batch_ids: list[int]) -> None:
    own = sa.select(Batch.id).where(Batch.id.in_(batch_ids), Batch.review_id == review.id)
    review.batches -= _count(Batch.id.in_(own))
    review.read -= _count(Reading.batch_id.in_(own) & Reading.is_whole)
    review.found -= _count(Event.batch_id.in_(own))


def _count(where: sa.ColumnElement[bool]) -> int:
    return db.session.scalar(sa.select(sa.func.count()).where(where)) or 0
