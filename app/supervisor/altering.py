"""A source that is edited or archived before its review publishes fails that review, once."""

import sqlalchemy as sa

from app.conversations.models import Conversation, EarlierVersion
from app.core import clock
from app.core.db import db
from app.core.i18n import _
from app.knowledge.models import Entry
from app.story.models import Batch, Reading
from app.supervisor import reviews
from app.supervisor.cursors import Cursor
from app.supervisor.models import Review


def touched_saved_batches(review: Review) -> bool:
    edited = (EarlierVersion.message_id == Reading.source_id) & (
        EarlierVersion.version == Reading.version
    )
    rewritten = (Entry.id == Reading.source_id) & (Entry.version > Reading.version)
    archived = (Conversation.id == Reading.conversation_id) & (
        Conversation.archived_at > Batch.saved_at
    )
    since = Cursor.of(review).altered_at or review.created_at
    read = sa.select(Reading.source_id).join(Batch).where(Batch.review_id == review.id)
    return any(
        db.session.scalar(read.where(change, at > since).limit(1))
        for change, at in (
            (edited, EarlierVersion.replaced_at),
            (rewritten, Entry.edited_at),
            (archived, Conversation.archived_at),
        )
    )


def fail(review: Review) -> None:
    """The caller has locked it."""
    Cursor.of(review).model_copy(update={"altered_at": clock.now()}).save(review)
    reviews.fail(review, _("A source was edited or archived while it was being read. Try again."))
