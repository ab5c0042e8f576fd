"""A review advances in short steps, each of which judges and saves a few batches."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import sqlalchemy as sa

from app.accounts.actor import Actor, acting_for
from app.conversations.models import Conversation, EarlierVersion
from app.core import clock, outbox
from app.core.db import db, is_sqlite, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.knowledge.models import Entry
from app.language.decisions import finder
from app.language.decisions.shapes import Finding, KnownStatement, ReviewFindings
from app.llm.connections import Connection
from app.llm.models import ModelCall
from app.llm.problems import NoAnswer
from app.memory import preferences
from app.story import context, promises, store
from app.story.models import Batch, Checkpoint
from app.story.recorder import Recorder
from app.supervisor import settings
from app.supervisor.models import Cause, Preferences, Review, ReviewStage, ReviewStatus
from app.supervisor.reviews import batches, extraction, results
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews.batches import BatchInput, Cursor, Mark
from app.supervisor.scopes import FrozenScope, ReviewSource

STEP_SECONDS = 3.0
LONG_BACKLOG = 500
STILL_TALKING = timedelta(seconds=5)
YIELD_FOR = timedelta(seconds=0.5)
MOST_MEMORIES = 20


def step(review_id: str) -> None:
    until = time.monotonic() + STEP_SECONDS
    while review := _runnable(review_id):
        # Each batch asks again who the person is, since they may have left a project.
        with acting_for(review.space_id) as actor:
            _advance(actor, review)
        gives_way = _yields_to_chat(review)
        if gives_way or time.monotonic() >= until:
            with transaction():
                if _is_reading(reviews.locked(review_id)):
                    reviews.send_step(review, at=clock.now() + YIELD_FOR if gives_way else None)
            return


def give_up(review_id: str) -> None:
    if (review := db.session.get(Review, review_id)) and _is_reading(reviews.locked(review_id)):
        with acting_for(review.space_id):
            reviews.fail(review, _("Something went wrong in Canmou. What was saved is kept."))


def _is_reading(review: Review) -> bool:
    return review.busy_for is not None and review.marks is None


def _runnable(review_id: str) -> Review | None:
    """Apply a pending pause, cancellation or start. Returns the review if it should read on."""
    db.session.expire_all()
    review = db.session.get(Review, review_id)
    if review and (review.stopping or review.status is ReviewStatus.QUEUED):
        with transaction():
            if wanted := reviews.locked(review_id).stopping:
                reviews.end(review, wanted)
            elif review.status is ReviewStatus.QUEUED:
                review.status = ReviewStatus.RUNNING
    return review if review and _is_reading(review) else None


def _yields_to_chat(review: Review) -> bool:
    """SQLite has one writer, so while people chat a long review takes one batch a step."""
    if not is_sqlite() or review.to_read - review.read < LONG_BACKLOG:
        return False
    lately = clock.real_now() - STILL_TALKING
    # `run_at` is indexed, and on an ended job it is the end of its last lease.
    ended = (Work.status == WorkStatus.DONE) & (Work.run_at > lately) & (Work.finished_at > lately)
    replying = (Work.queue == Queue.INTERACTIVE) & (ended | (Work.status == WorkStatus.RUNNING))
    return bool(db.session.scalar(sa.select(sa.exists().where(replying))))


def _advance(actor: Actor, review: Review) -> None:
    scope, cursor = FrozenScope.model_validate(review.scope), Cursor.of(review)
    backlogs = batches.backlogs_of(scope, cursor.after_batch)
    if review.stage is ReviewStage.COUNTING:
        unread = sum(backlog.count() for backlog in backlogs if backlog.space_id in actor.spaces)
        with transaction():
            if Cursor.of(reviews.locked(review.id)) == cursor:
                review.stage, review.to_read = ReviewStage.READING, review.read + unread
        return
    wanted = db.session.get_one(Preferences, actor.user_id)
    sizes = batches.BatchSizes.of(wanted, settings.frozen_model(review))
    missed, noticed_at = set(review.missed_spaces), review.created_at
    if scope.asked and scope.asked.until is None:
        noticed_at = min(noticed_at, scope.until)
    for number, backlog in list(enumerate(backlogs))[cursor.shelf :]:
        if backlog.space_id not in actor.spaces:
            missed.add(backlog.space_id)
            continue
        mark = cursor.mark if number == cursor.shelf else None
        batch = batches.next_input(backlog, mark, sizes, noticed_at)
        if batch.taken:
            _read(actor, review, batch, cursor.model_copy(update={"shelf": number}), missed)
            return
    _set_stage(review, cursor, ReviewStage.MERGING)
    _publish(actor, review, cursor, missed | (scope.spaces.keys() - actor.spaces))


def _read(actor: Actor, review: Review, batch: BatchInput, moved: Cursor, missed: set[str]) -> None:
    space_id = batch.backlog.space_id
    known = context.known_statements(space_id, batch.to_judge) if batch.passages else []
    try:
        found = _judge(actor, review, batch, known)
    except NoAnswer as failure:
        with transaction():
            reviews.fail(reviews.locked(review.id), failure.problem.advice, str(failure))
        return
    with transaction():
        store.lock(space_id)
        reviews.locked(review.id)
        then, now = batch.versions(), batch.versions_now()
        if then.keys() != now.keys() or _uses_erased_statement(batch, known, found.findings):
            return  # What is left of it is read again.
        if FrozenScope.model_validate(review.scope).omits_any(t.source_id for t in batch.taken):
            return
        if then != now or batch.archived_now() - batch.archived:
            # A task costs nothing to read again, and changes all day.
            if batch.backlog.source is not ReviewSource.TASKS:
                _fail_as_altered(review)
            return
        mark = _save(review, batch, found)
        review.missed_spaces = sorted(missed)
        if Cursor.of(review).rewinds == moved.rewinds:
            moved.model_copy(update={"mark": mark}).save(review)


def _judge(
    actor: Actor, review: Review, batch: BatchInput, known: list[KnownStatement]
) -> ReviewFindings:
    """Raises `NoAnswer`. There is no fallback to the built-in reader: a batch is read only once."""
    if not batch.passages:
        return ReviewFindings([], [])
    connection = settings.frozen_model(review)
    if connection is None:
        return finder.find(batch.passages, known)
    memories = preferences.for_review(actor, [batch.backlog.space_id])
    background = [memory.text for memory in memories[-MOST_MEMORIES:]]
    with _counting_calls(review.id, connection):
        findings = extraction.find(actor, connection, batch.passages, known, background)
    return ReviewFindings(findings, finder.find(batch.passages, []).promises)


@contextmanager
def _counting_calls(review_id: str, connection: Connection) -> Iterator[None]:
    """Repairs and failures are paid for too, so the count comes from the record of calls."""
    calls = sa.select(ModelCall.trace_id).where(
        ModelCall.at >= clock.real_now(),
        ModelCall.id > new_id("mcl"),
        ModelCall.purpose == extraction.PURPOSE,
    )
    adjustments = connection.adjustments
    try:
        yield
    finally:
        with transaction():
            review = reviews.locked(review_id)
            review.model_calls += db.session.scalars(calls).all().count(trace_id())
            if adjustments != connection.adjustments:
                settings.freeze_model(review, connection)


def _uses_erased_statement(
    batch: BatchInput, known: list[KnownStatement], findings: list[Finding]
) -> bool:
    """A statement that they refer to has been dropped or recalled since they were made."""
    named = {key for finding in findings for key in finding.references}
    used = [one for one in known if one.key in named]
    return bool(used) and context.has_changed(batch.backlog.space_id, batch.to_judge, used)


def _save(review: Review, batch: BatchInput, found: ReviewFindings) -> Mark | None:
    """In a transaction that has locked the space, and then the review. Gives where to go on."""
    stored = store.open_batch(batch.backlog.space_id, review.id, review.made_by)
    recorder = Recorder(stored, batch.pieces)
    recorder.record(found.findings)
    promises.record(stored, batch.pieces, found.promises)
    if batch.backlog.source is ReviewSource.TASKS:
        recorder.record_tasks([(taken.pieces[0], taken.is_done) for taken in batch.taken])
    for taken in batch.taken if batch.backlog.source is not ReviewSource.TASKS else ():
        if taken.version > 1 and taken.is_whole:
            in_full = taken.conversation_id is not None and not any(p.start for p in taken.pieces)
            recorder.reconsider(taken.source_id, taken.version, taken.text, in_full=in_full)
    checkpoints = [
        {
            "workspace_id": stored.workspace_id,
            "batch_id": stored.id,
            "source_id": taken.source_id,
            "version": taken.version,
            "conversation_id": taken.conversation_id,
            "read_to": taken.read_to,
            "is_whole": taken.is_whole,
        }
        for taken in batch.taken
    ]
    db.session.connection().execute(sa.insert(Checkpoint), checkpoints)
    is_talk = batch.backlog.source is ReviewSource.CONVERSATIONS
    reopened = context.reopen_after(stored, recorder.events) if is_talk else []
    reopened = [mark for mark in reopened if mark[0] <= batch.backlog.scope.until]
    review.batches += 1
    review.read += sum(taken.is_whole for taken in batch.taken)
    review.to_read = max(review.to_read, review.read) + len(reopened)
    review.found += len(recorder.events)
    review.dropped_quotes += recorder.dropped_quotes
    return min([batch.mark, *reopened]) if batch.mark else None


def _set_stage(review: Review, cursor: Cursor, stage: ReviewStage) -> None:
    """In a transaction of its own, so that a failure is recorded at the stage in which it came."""
    with transaction():
        if Cursor.of(reviews.locked(review.id)) == cursor and _is_reading(review):
            review.stage = stage


def _publish(actor: Actor, review: Review, cursor: Cursor, missed: set[str]) -> None:
    scope = FrozenScope.model_validate(review.scope)
    spaces = sorted(scope.spaces.keys() - missed)
    before = results.previous(review)
    has_sources = any(not s.is_empty() for s in batches.backlogs_of(scope) if s.space_id in spaces)
    was_altered = _saved_source_was_altered(review)
    if not was_altered:
        _set_stage(review, cursor, ReviewStage.PUBLISHING)
    with transaction():
        for space_id in spaces:
            store.lock(space_id)
        if reviews.locked(review.id).stopping or Cursor.of(review) != cursor:
            return
        review.missed_spaces = sorted(missed)
        if not spaces:
            reviews.fail(review, _("You may no longer read any project of this review."))
            return
        if was_altered:
            _fail_as_altered(review)
            return
        review.marks = dict(store.publish(spaces).marks)
        review.marks_before = before.marks if before else None
        review.to_read = review.read
        has_news = results.has_news(actor, review)
        is_first = before is None or before.missed_spaces != review.missed_spaces
        was_asked_for = review.cause is Cause.MANUAL and (is_first or review.afresh)
        if has_news and review.heartbeat_id:
            review.stage = ReviewStage.SUGGESTING
            outbox.send(reviews.PUBLISHED, review.workspace_id, review_id=review.id)
        elif has_news or (was_asked_for and has_sources and (review.read or not review.omitted)):
            reviews.finish(review)
        else:
            review.stage = ReviewStage.FINISHED
            reviews.end(review, ReviewStatus.NO_CHANGE)


def _saved_source_was_altered(review: Review) -> bool:
    edited = (EarlierVersion.message_id == Checkpoint.source_id) & (
        EarlierVersion.version == Checkpoint.version
    )
    rewritten = (Entry.id == Checkpoint.source_id) & (Entry.version > Checkpoint.version)
    archived = (Conversation.id == Checkpoint.conversation_id) & (
        Conversation.archived_at > Batch.saved_at
    )
    since = Cursor.of(review).altered_at or review.created_at
    read = sa.select(Checkpoint.source_id).join(Batch).where(Batch.review_id == review.id)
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
