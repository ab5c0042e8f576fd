"""What reviews do when a message is recalled or a conversation deleted."""

import sqlalchemy as sa

from app.conversations.models import Conversation, Message
from app.conversations.provenance import Erasure
from app.core.db import chunks, db
from app.story import erasure as story_erasure
from app.story import store
from app.story.models import Batch, Checkpoint, Evidence, StoryEvent
from app.supervisor.models import Review, ReviewStage, ReviewStatus, Suggestion
from app.supervisor.reviews.batches import Cursor, backlogs_of
from app.supervisor.scopes import FrozenScope, ReviewSource
from app.tasks.models import Task

_MAY_GO_ON = (ReviewStatus.QUEUED, ReviewStatus.RUNNING, ReviewStatus.PAUSED, ReviewStatus.FAILED)


def erase_copies(erasure: Erasure) -> None:
    """A batch in flight sees the recall when it saves, or saves first and is erased here."""
    if erasure.keeps_quotes:
        return
    quotes = Evidence.source_id.in_(erasure.source_ids)
    spaces = sa.union(
        sa.select(Message.space_id).where(Message.id.in_(erasure.source_ids)),
        sa.select(Evidence.space_id).where(quotes),
    )
    for space_id in sorted(db.session.scalars(spaces)):
        store.announce(store.lock(space_id).workspace_id, space_id)
    # A suggestion may repeat any of its quotes.
    quoting = sa.select(Evidence.event_id).where(quotes)
    db.session.execute(sa.delete(Suggestion).where(Suggestion.event_id.in_(quoting)))
    story_erasure.recall(erasure.source_ids)


def conversation_deleted(conversation: Conversation) -> None:
    """In the transaction that deletes it, while its messages are still there."""
    tasks = _tasks_from(conversation)
    spaces = sorted({conversation.space_id, *tasks.values()})
    for space_id in spaces:
        store.lock(space_id)
    unfinished = sa.select(Review).where(
        Review.workspace_id == conversation.workspace_id,
        Review.status.in_(_MAY_GO_ON),
        Review.marks.is_(None),
    )
    rows = db.session.scalars(unfinished.order_by(Review.id).with_for_update()).all()
    affected = [review for review in rows if review.scope["spaces"].keys() & spaces]
    of_it = (Checkpoint.conversation_id == conversation.id) | Checkpoint.source_id.in_(tasks)
    for space_id in spaces:
        for batch_ids in chunks(story_erasure.dependent_batches(space_id, of_it)):
            for review in affected:
                _take_back(review, batch_ids)
            story_erasure.drop(batch_ids)
    for review in affected:
        _omit(review, conversation, tuple(tasks))


def _tasks_from(conversation: Conversation) -> dict[str, str]:
    """The tasks that cite its messages, each with its space, which may be another."""
    every = sa.select(Task.id, Task.space_id, Task.source_message_ids)
    tasks = db.session.execute(every.filter_by(workspace_id=conversation.workspace_id)).all()
    own: set[str] = set()
    for ids in chunks({id_ for task in tasks for id_ in task.source_message_ids}):
        cited = sa.select(Message.id, Message.conversation_id).where(Message.id.in_(ids))
        own |= {id_ for id_, said_in in db.session.execute(cited) if said_in == conversation.id}
    return {task.id: task.space_id for task in tasks if own.intersection(task.source_message_ids)}


def _omit(review: Review, conversation: Conversation, task_ids: tuple[str, ...]) -> None:
    scope, cursor = FrozenScope.model_validate(review.scope), Cursor.of(review)
    from_it = {
        ReviewSource.CONVERSATIONS: Message.conversation_id == conversation.id,
        ReviewSource.TASKS: Task.id.in_(task_ids),
    }
    for backlog in backlogs_of(scope, cursor.after_batch):
        if backlog.source in from_it:
            review.omitted += backlog.count(from_it[backlog.source])
    # The tasks outlive their conversation, so the review has to remember to pass them over.
    scope = scope.model_copy(update={"omitted_tasks": (*scope.omitted_tasks, *task_ids)})
    review.scope = scope.model_dump(mode="json")
    cursor.rewound().save(review)
    if review.status is not ReviewStatus.FAILED:
        review.stage = ReviewStage.COUNTING


def _take_back(review: Review, batch_ids: list[int]) -> None:
    own = sa.select(Batch.id).where(Batch.id.in_(batch_ids), Batch.review_id == review.id)
    review.batches -= _count(Batch.id.in_(own))
    review.read -= _count(Checkpoint.batch_id.in_(own) & Checkpoint.is_whole)
    review.found -= _count(StoryEvent.batch_id.in_(own))


def _count(where: sa.ColumnElement[bool]) -> int:
    return db.session.scalar(sa.select(sa.func.count()).where(where)) or 0
