"""Opening batches, which are saved unpublished, and publishing them."""

from collections.abc import Iterable

import sqlalchemy as sa

from app.accounts.models import Space
from app.core.db import db, insert, transaction
from app.story import changes
from app.story.cuts import Cut
from app.story.models import (
    Batch,
    Publication,
)


def lock(space_id: str) -> Space:
    """Its story has one writer at a time, which also keeps batch numbers in order."""
    return db.session.get_one(Space, space_id, with_for_update={"key_share": True})


def open_batch(space_id: str, review_id: str, made_by: str) -> Batch:
    """Inside the transaction that fills it."""
    space = lock(space_id)
    batch = Batch(
        workspace_id=space.workspace_id, space_id=space_id, review_id=review_id, made_by=made_by
    )
    insert(batch)
    return batch


def publish(space_ids: Iterable[str]) -> Cut:
    """Let everything that is saved in these spaces be seen."""
    space_ids = sorted(space_ids)
    with transaction():
        for space_id in space_ids:
            space = lock(space_id)
            last = db.session.scalar(sa.select(sa.func.max(Batch.id)).filter_by(space_id=space_id))
            if last and not db.session.get(Publication, (space_id, last)):
                where = {"workspace_id": space.workspace_id, "space_id": space_id}
                insert(Publication(last_batch=last, **where))
                changes.announce(space.workspace_id, space_id)
        return Cut.of(space_ids)
