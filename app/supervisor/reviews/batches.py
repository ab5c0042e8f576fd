"""One batch: judge a portion, then save its findings and its checkpoint together."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from app.accounts.actor import Actor
from app.core import clock
from app.core.db import db, transaction
from app.core.ids import new_id
from app.core.logs import trace_id
from app.language.decisions import finder
from app.language.decisions.shapes import Finding, Found, Known
from app.llm.connections import Connection
from app.llm.models import ModelCall
from app.memory import preferences
from app.story import promises, recording, reopening, standing
from app.story.models import Reading
from app.story.recorder import Recorder
from app.supervisor import settings
from app.supervisor.models import Review
from app.supervisor.reviews import extraction
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews.portions import Portion
from app.supervisor.reviews.sources import Mark
from app.supervisor.scopes import Source

MOST_MEMORIES = 20


def known_to(portion: Portion) -> list[Known]:
    return standing.known(portion.shelf.space_id, portion.to_judge) if portion.passages else []


def judge(actor: Actor, review: Review, portion: Portion, known: list[Known]) -> Found:
    """Raises `NoAnswer`. The built-in reader never stands in for a model: the reading is final."""
    if not portion.passages:
        return Found([], [])
    connection = settings.frozen(review)
    if connection is None:
        return finder.find(portion.passages, known)
    memories = preferences.applying(actor, [portion.shelf.space_id])
    background = [memory.text for memory in memories[-MOST_MEMORIES:]]
    with _counting_calls(review.id, connection):
        findings = extraction.find(actor, connection, portion.passages, known, background)
    return Found(findings, finder.find(portion.passages, []).promises)


def rests_on_the_erased(portion: Portion, known: list[Known], findings: list[Finding]) -> bool:
    """A statement that they refer to has been dropped or recalled since they were made."""
    named = {
        key
        for f in findings
        for key in (f.replaces, f.may_replace, f.contradicts, f.resolves, f.about)
    }
    used = [one for one in known if one.key in named]
    return bool(used) and standing.has_changed(portion.shelf.space_id, portion.to_judge, used)


def save(review: Review, portion: Portion, found: Found) -> Mark | None:
    """In a transaction that has locked the space, and then the review. Gives where to go on."""
    batch = recording.open_batch(portion.shelf.space_id, review.id, review.made_by)
    recorder = Recorder(batch, portion.pieces)
    for finding in found.findings:
        recorder.record(finding)
    promises.record(batch, portion.pieces, found.promises)
    for taken in portion.taken:
        if portion.shelf.source is Source.TASKS:
            recorder.record_task(taken.pieces[0], is_done=taken.is_done)
        elif taken.version > 1 and taken.is_whole:
            in_full = taken.conversation_id is not None and not any(p.start for p in taken.pieces)
            recorder.reconsider(taken.source_id, taken.version, taken.text, in_full=in_full)
    readings = [
        {
            "workspace_id": batch.workspace_id,
            "batch_id": batch.id,
            "source_id": taken.source_id,
            "version": taken.version,
            "conversation_id": taken.conversation_id,
            "read_to": taken.read_to,
            "is_whole": taken.is_whole,
        }
        for taken in portion.taken
    ]
    db.session.execute(sa.insert(Reading), readings)
    is_talk = portion.shelf.source is Source.CONVERSATIONS
    reopened = reopening.after(batch, recorder.events) if is_talk else []
    reopened = [mark for mark in reopened if mark[0] <= portion.shelf.scope.until]
    review.batches += 1
    review.read += sum(taken.is_whole for taken in portion.taken)
    review.to_read = max(review.to_read, review.read) + len(reopened)
    review.found += len(recorder.events)
    review.dropped_quotes += recorder.dropped_quotes
    return min([portion.mark, *reopened]) if portion.mark else None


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
                settings.freeze(review, connection)
