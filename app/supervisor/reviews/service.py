"""Starting and stopping reviews. `steps` does their work."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from app.accounts import projects
from app.accounts.actor import Actor, acting_for, actor_of, load, lock_calendar
from app.accounts.models import User
from app.core import clock, outbox
from app.core.db import db, insert, transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.core.queues import Queue
from app.llm.connections import Connection
from app.story.models import Batch
from app.supervisor import scopes, settings
from app.supervisor.models import Cause, Heartbeat, Preferences, Review, ReviewStage, ReviewStatus
from app.supervisor.reviews.batches import Cursor
from app.supervisor.scopes import ChosenScope, FrozenScope, ReviewSource

STEP = outbox.JobTopic("review.step", Queue.REVIEW)
PUBLISHED = outbox.JobTopic("review.published", Queue.REVIEW)
"""A heartbeat's review has news. It stays running until the handler calls `finish`."""
ASKED = outbox.JobTopic("review.asked", Queue.REVIEW)
ASK_AGAIN = timedelta(seconds=5)


def start(
    actor: Actor,
    watched: ChosenScope,
    *,
    cause: Cause = Cause.MANUAL,
    heartbeat_id: str | None = None,
    afresh: bool = False,
    even_if_off: bool = False,
) -> Review:
    """If the chosen model is gone, the review is recorded as failed."""
    if cause is Cause.MANUAL:
        for project_id in watched.project_ids:
            actor.space(project_id)
    with transaction():
        _require_free(actor, even_if_off=even_if_off)
        scope = scopes.freeze(actor, watched)
        if scope.spaces.keys() <= scope.archived.keys():
            message = _("These projects are archived, so they are not read.")
            raise Conflict(message, reason="project_unavailable")
        review = Review(cause=cause, heartbeat_id=heartbeat_id, afresh=afresh)
        last_batch = db.session.scalar(sa.select(sa.func.max(Batch.id))) if afresh else None
        return _add(actor, review, scope, Cursor(after_batch=last_batch or 0))


def retry(actor: Actor, review_id: str) -> Review:
    """A new record over the same frozen scope, which reuses the batches that were saved."""
    with transaction():
        _require_free(actor)
        old = load(actor, Review, review_id)
        if old.status not in (
            ReviewStatus.FAILED,
            ReviewStatus.CANCELLED,
            ReviewStatus.PARTIAL,
            ReviewStatus.SKIPPED,
        ):
            raise Conflict(_("This review cannot be run again."), reason="not_retryable")
        cause = Cause.MANUAL if old.cause is Cause.MANUAL else Cause.RUN_NOW
        review = Review(cause=cause, heartbeat_id=old.heartbeat_id, afresh=old.afresh)
        cursor = Cursor(after_batch=Cursor.of(old).after_batch)
        return _add(actor, review, FrozenScope.model_validate(old.scope), cursor)


def pause(actor: Actor, review_id: str) -> Review:
    return _stop(actor, review_id, ReviewStatus.PAUSED)


def cancel(actor: Actor, review_id: str) -> Review:
    return _stop(actor, review_id, ReviewStatus.CANCELLED)


def resume(actor: Actor, review_id: str) -> Review:
    """Go on with a paused or failed review, using the model that is chosen now."""
    with transaction():
        load(actor, Review, review_id)
        _require_free(actor)
        review = locked(review_id)
        if review.status not in (ReviewStatus.PAUSED, ReviewStatus.FAILED):
            message = _("Only a paused or failed review can be continued.")
            raise Conflict(message, reason="not_resumable")
        review.attempts += 1
        review.error = review.error_detail = review.finished_at = None
        review.stage, review.missed_spaces = ReviewStage.COUNTING, []
        Cursor.of(review).rewound().save(review)
        _queue(actor, review)
        return review


def busy(actor: Actor) -> Review | None:
    mine = sa.select(Review).filter_by(busy_for=actor.user_id)
    return db.session.scalar(mine.execution_options(populate_existing=True))


def finish(review: Review) -> None:
    """End a review that has published a result."""
    with transaction():
        if locked(review.id).status is ReviewStatus.RUNNING:
            review.stage = ReviewStage.FINISHED
            end(review, ReviewStatus.PARTIAL if review.missed_spaces else ReviewStatus.COMPLETED)


def connection_of(review: Review) -> Connection | None:
    """The model that is frozen for it, or once it has ended, the one that is chosen now."""
    if review.busy_for:
        return settings.frozen_model(review)
    with acting_for(review.space_id) as actor:
        return settings.chosen_model(actor)


def locked(review_id: str) -> Review:
    """The review, locked and read afresh. Lock any spaces first, or two steps may deadlock."""
    db.session.flush()
    return db.session.get_one(Review, review_id, with_for_update=True, populate_existing=True)


def send_step(review: Review, at: datetime | None = None) -> None:
    # A workspace's reviews take turns, so that two people never pay for the same source.
    outbox.send(
        STEP,
        review.workspace_id,
        at=at,
        ordering_key=f"review:{review.workspace_id}",
        timer=f"review:{review.id}",
        review_id=review.id,
    )


def end(review: Review, status: ReviewStatus) -> None:
    review.status = status
    review.stopping = review.busy_for = review.encrypted_connection = None
    review.finished_at = None if status is ReviewStatus.PAUSED else clock.now()


def fail(review: Review, why: str, detail: str | None = None) -> None:
    """Someone who has asked to stop is not told of a failure in the batch that they gave up."""
    if review.stopping is None:
        review.error, review.error_detail = why, detail
    end(review, review.stopping or ReviewStatus.FAILED)


def _require_free(actor: Actor, *, even_if_off: bool = False) -> None:
    lock_calendar(actor.user_id)
    if not even_if_off:
        settings.require_on(actor)
    if busy(actor):
        raise Conflict(_("A review is already running."), reason="review_running")


def _add(actor: Actor, review: Review, scope: FrozenScope, cursor: Cursor) -> Review:
    review.id, review.scope = new_id("rev"), scope.model_dump(mode="json")
    review.workspace_id, review.space_id = actor.workspace_id, actor.user_id
    cursor.save(review)
    insert(review)
    try:
        _queue(actor, review)
    except Conflict as refusal:
        fail(review, refusal.message)
    return review


def _queue(actor: Actor, review: Review) -> None:
    settings.freeze_model(review, settings.chosen_model(actor))
    review.status, review.busy_for = ReviewStatus.QUEUED, actor.user_id
    send_step(review)


def _stop(actor: Actor, review_id: str, wanted: ReviewStatus) -> Review:
    with transaction():
        review = locked(load(actor, Review, review_id).id)
        if wanted in (review.status, review.stopping):
            return review
        if review.status in (ReviewStatus.QUEUED, ReviewStatus.PAUSED):
            end(review, wanted)
        elif review.status is ReviewStatus.RUNNING and review.marks is None:
            review.stopping = ReviewStatus.CANCELLED if review.stopping else wanted
        else:
            raise Conflict(_("This review has already ended."), reason="review_ended")
        return review


def ask(actor: Actor, project_id: str, *, after: timedelta = timedelta()) -> None:
    """Have a project's talk reviewed soon, even if the person's supervisor is off or busy."""
    with transaction():
        outbox.send(
            ASKED,
            actor.workspace_id,
            at=clock.now() + after,
            timer=f"asked:{actor.user_id}:{actor.space(project_id)}",
            user_id=actor.user_id,
            project_id=project_id,
        )


def start_asked(user_id: str, project_id: str) -> None:
    """It waits for a review that is running, whose scope may end before the message."""
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor, transaction():
        lock_calendar(user_id)
        if project_id not in {user_id, *(project.id for project in projects.active(actor))}:
            return
        if busy(actor):
            ask(actor, project_id, after=ASK_AGAIN)
            return
        watched = ChosenScope(project_ids=(project_id,), sources=(ReviewSource.CONVERSATIONS,))
        settings.settings_of(actor)
        start(actor, watched, even_if_off=True)


def is_scheduled(workspace_id: str, project_id: str) -> bool:
    """Whether anyone's heartbeat plan will review this project."""
    running = (
        sa.select(Heartbeat, User)
        .join(User, User.id == Heartbeat.space_id)
        .join(Preferences, Preferences.user_id == User.id)
        .where(Heartbeat.workspace_id == workspace_id, Heartbeat.next_run_at.is_not(None))
    )
    return any(
        project_id in (plan.project_ids or [project_id]) and project_id in actor_of(user).spaces
        for plan, user in db.session.execute(running.where(Preferences.enabled))
    )


def state_of(review: Review) -> str:
    if review.stopping:
        return "pausing" if review.stopping is ReviewStatus.PAUSED else "cancelling"
    if review.is_suggesting_again:
        return "running"
    if review.status is ReviewStatus.COMPLETED and review.suggestion_error:
        return "unsuggested"
    if review.status is ReviewStatus.NO_CHANGE and review.missed_spaces:
        return "no_permission_in_part"
    spaces = set(review.scope.get("spaces", ()))
    if review.status is ReviewStatus.FAILED and spaces:
        if spaces.issubset(review.missed_spaces):
            return "no_permission"
        if spaces.issubset(review.scope.get("archived", ())):
            return "unavailable"
    return review.status.value
