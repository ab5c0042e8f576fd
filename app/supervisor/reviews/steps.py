"""A review advances in short steps, each of which saves a few batches and sends the next."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import sqlalchemy as sa

from app.accounts.actor import Actor, acting_for
from app.conversations.models import Conversation, EarlierVersion
from app.core import clock, outbox
from app.core.db import db, is_sqlite, release, transaction
from app.core.i18n import _
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.knowledge.models import Entry
from app.llm.problems import NoAnswer
from app.story import recording
from app.story.models import Batch, Reading
from app.supervisor import settings
from app.supervisor.models import Cause, Preferences, Review, Stage, Status
from app.supervisor.reviews import batches, portions, results, sources
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews.sources import Cursor
from app.supervisor.scopes import Frozen, Source

STEP_SECONDS = 3.0
GIVE_WAY_SECONDS = 0.5
_GLANCE_SECONDS = 0.02
STILL_TALKING = timedelta(seconds=5)
REST_PER_SECOND_OF_WRITING = 6


def step(review_id: str) -> None:
    until = time.monotonic() + STEP_SECONDS
    while review := _in_hand(review_id):
        # Each batch asks again who the person is, since they may have left a project.
        with acting_for(review.space_id) as actor:
            _advance(actor, review)
        if time.monotonic() >= until:
            with transaction():
                if _is_reading(reviews.locked(review_id)):
                    reviews.send_step(review)
            return


def give_up(review_id: str) -> None:
    if (review := db.session.get(Review, review_id)) and _is_reading(reviews.locked(review_id)):
        with acting_for(review.space_id):
            reviews.fail(review, _("Something went wrong in Canmou. What was saved is kept."))


def _is_reading(review: Review) -> bool:
    return review.busy_for is not None and review.marks is None


def _in_hand(review_id: str) -> Review | None:
    """The review, if it is to go on."""
    db.session.expire_all()
    review = db.session.get(Review, review_id)
    if review and (review.stopping or review.status is Status.QUEUED):
        with transaction():
            if wanted := reviews.locked(review_id).stopping:
                reviews.end(review, wanted)
            elif review.status is Status.QUEUED:
                review.status = Status.RUNNING
    return review if review and _is_reading(review) else None


def _advance(actor: Actor, review: Review) -> None:
    scope, cursor = Frozen.model_validate(review.scope), Cursor.of(review)
    shelves = sources.shelves(scope, cursor.after_batch)
    if review.stage is Stage.COUNTING:
        unread = sum(shelf.count() for shelf in shelves if shelf.space_id in actor.spaces)
        with transaction():
            if Cursor.of(reviews.locked(review.id)) == cursor:
                review.stage, review.to_read = Stage.READING, review.read + unread
        return
    wanted = db.session.get_one(Preferences, actor.user_id)
    sizes = portions.Sizes.of(wanted, settings.frozen(review))
    missed, noticed_at = set(review.missed_spaces), review.created_at
    if scope.asked and scope.asked.until is None:
        noticed_at = min(noticed_at, scope.until)
    for number, shelf in list(enumerate(shelves))[cursor.shelf :]:
        if shelf.space_id not in actor.spaces:
            missed.add(shelf.space_id)
            continue
        mark = cursor.mark if number == cursor.shelf else None
        portion = portions.following(shelf, mark, sizes, noticed_at)
        if portion.taken:
            _read(actor, review, portion, cursor.model_copy(update={"shelf": number}), missed)
            return
    _reach(review, cursor, Stage.MERGING)
    _publish(actor, review, cursor, missed | (scope.spaces.keys() - actor.spaces))


def _reach(review: Review, cursor: Cursor, stage: Stage) -> None:
    """Saved by itself, so that a failure is recorded at the stage in which it came."""
    with transaction():
        if Cursor.of(reviews.locked(review.id)) == cursor and _is_reading(review):
            review.stage = stage


def _read(
    actor: Actor, review: Review, portion: portions.Portion, moved: Cursor, missed: set[str]
) -> None:
    known = batches.known_to(portion)
    try:
        found = batches.judge(actor, review, portion, known)
    except NoAnswer as failure:
        with transaction():
            reviews.fail(reviews.locked(review.id), failure.problem.advice, str(failure))
        return
    with _giving_way(), transaction():
        recording.lock(portion.shelf.space_id)
        reviews.locked(review.id)
        if portion.lost_a_source() or batches.rests_on_the_erased(portion, known, found.findings):
            return  # What is left of it is read again.
        if Frozen.model_validate(review.scope).omits_any(t.source_id for t in portion.taken):
            return
        if portion.was_altered():
            # A task costs nothing to read again, and changes all day.
            if portion.shelf.source is not Source.TASKS:
                _fail_as_altered(review)
            return
        mark = batches.save(review, portion, found)
        review.missed_spaces = sorted(missed)
        if Cursor.of(review).rewinds == moved.rewinds:
            moved.model_copy(update={"mark": mark}).save(review)


@contextmanager
def _giving_way() -> Iterator[None]:
    """SQLite has one writer, and someone who is waiting for a reply needs it more."""
    if not is_sqlite():
        yield
        return
    replying = sa.exists().where(
        Work.queue == Queue.INTERACTIVE,
        (Work.status == WorkStatus.RUNNING)
        | ((Work.status == WorkStatus.WAITING) & (Work.run_at <= clock.real_now())),
    )
    until = time.monotonic() + GIVE_WAY_SECONDS
    while db.session.scalar(sa.select(replying)) and time.monotonic() < until:
        release()
        time.sleep(_GLANCE_SECONDS)
    began = time.monotonic()
    yield
    # A new message cannot be seen until it has had the writer, so leave that mostly free.
    rest = (time.monotonic() - began) * REST_PER_SECOND_OF_WRITING
    if _someone_is_talking():
        release()
        time.sleep(min(rest, GIVE_WAY_SECONDS))


def _someone_is_talking() -> bool:
    lately = clock.real_now() - STILL_TALKING
    # `run_at` is indexed, and on an ended row it is the end of its last lease.
    ended = (Work.status == WorkStatus.DONE) & (Work.run_at > lately) & (Work.finished_at > lately)
    return bool(
        db.session.scalar(sa.select(sa.exists().where(ended, Work.queue == Queue.INTERACTIVE)))
    )


def _publish(actor: Actor, review: Review, cursor: Cursor, missed: set[str]) -> None:
    scope = Frozen.model_validate(review.scope)
    spaces = sorted(scope.spaces.keys() - missed)
    before = results.previous(review)
    has_sources = any(not s.is_empty() for s in sources.shelves(scope) if s.space_id in spaces)
    was_altered = _saved_source_was_altered(review)
    if not was_altered:
        _reach(review, cursor, Stage.PUBLISHING)
    with transaction():
        for space_id in spaces:
            recording.lock(space_id)
        if reviews.locked(review.id).stopping or Cursor.of(review) != cursor:
            return
        review.missed_spaces = sorted(missed)
        if not spaces:
            reviews.fail(review, _("You may no longer read any project of this review."))
            return
        if was_altered:
            _fail_as_altered(review)
            return
        review.marks = dict(recording.publish(spaces).marks)
        review.marks_before = before.marks if before else None
        review.to_read = review.read
        has_news = results.has_news(actor, review)
        is_first = before is None or before.missed_spaces != review.missed_spaces
        was_asked_for = review.cause is Cause.MANUAL and (is_first or review.afresh)
        if has_news and review.heartbeat_id:
            review.stage = Stage.SUGGESTING
            outbox.send(reviews.PUBLISHED, review.workspace_id, review_id=review.id)
        elif has_news or (was_asked_for and has_sources and not _is_all_omitted(review)):
            reviews.finish(review)
        else:
            review.stage = Stage.FINISHED
            reviews.end(review, Status.NO_CHANGE)


def _is_all_omitted(review: Review) -> bool:
    return review.omitted > 0 and review.read == 0


def _saved_source_was_altered(review: Review) -> bool:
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


def _fail_as_altered(review: Review) -> None:
    """The caller has locked it."""
    Cursor.of(review).model_copy(update={"altered_at": clock.now()}).save(review)
    reviews.fail(review, _("A source was edited or archived while it was being read. Try again."))
