"""What a batch costs, in SQLite's instructions, does not grow with the chat or the story."""

from collections import Counter
from datetime import timedelta
from time import monotonic
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from app.assistant.turns import TURN
from app.core import clock, outbox
from app.core.db import db, is_sqlite, transaction
from app.core.models import Work, WorkStatus
from app.story.models import EventKind, StoryEvent
from app.supervisor.reviews import steps
from tests.supervisor.reviewing import chat, review, start
from tests.working import drain

pytestmark = pytest.mark.sqlite_only

BATCHES = 12
SMALL_TALK = "小王: 日志我发群里了"
REPEATED = "小李: 决定了，REQ-001 由小张负责"


def cost_of_each_batch(person, monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    run, costs, done = start(person), Counter(), 0

    def watch(_connection, cursor, *_rest):
        cursor.connection.set_progress_handler(lambda: costs.update([done]), 10)

    steps.step(run.id)  # It counts the sources, once.
    sa.event.listen(db.engine, "before_cursor_execute", watch)
    while done < BATCHES:
        steps.step(run.id)
        done += 1
    sa.event.remove(db.engine, "before_cursor_execute", watch)
    assert run.batches == BATCHES
    return costs.copy()


def events(kind):
    return db.session.scalar(sa.select(sa.func.count(StoryEvent.id)).filter_by(kind=kind))


@pytest.mark.slow
def test_a_batch_costs_no_more_as_a_decision_is_repeated(owner, monkeypatch):
    chat(owner, *[REPEATED, *[SMALL_TALK] * 9] * 5 * BATCHES)
    costs = cost_of_each_batch(owner, monkeypatch)
    assert (events(EventKind.DECISION), events(EventKind.RESTATED)) == (1, 5 * BATCHES - 1)
    assert costs[BATCHES - 1] <= costs[2] * 1.1


@pytest.mark.slow
def test_a_decision_costs_no_more_in_a_longer_chat(owner, teammate, monkeypatch):
    decided = [f"小李: 决定了，REQ-{number:03} 由小张负责" for number in range(5 * BATCHES)]
    lines = [line for decision in decided for line in [decision, *[SMALL_TALK] * 9]]
    chat(owner, *lines)
    short = cost_of_each_batch(owner, monkeypatch).total()
    chat(teammate, *lines, *[SMALL_TALK] * len(lines))
    long = cost_of_each_batch(teammate, monkeypatch).total()
    assert events(EventKind.DECISION) == 2 * len(decided)
    assert long <= short * 1.1


def test_a_review_rests_between_batches_only_while_someone_is_talking(owner, teammate, monkeypatch):
    rests = []
    chat(owner, REPEATED)
    chat(teammate, REPEATED)
    drain()
    monkeypatch.setattr(steps, "time", SimpleNamespace(monotonic=monotonic, sleep=rests.append))

    with monkeypatch.context() as silence:
        silence.setattr(steps, "STILL_TALKING", timedelta(days=-1))
        review(owner)
    assert rests == []

    monkeypatch.setattr(steps, "STILL_TALKING", timedelta(hours=1))
    with transaction():
        outbox.send(TURN, teammate.actor.workspace_id, run_id="run_gone").status = WorkStatus.DONE
        db.session.execute(sa.update(Work).values(finished_at=clock.real_now()))
    review(teammate)
    assert len(rests) == (1 if is_sqlite() else 0)
    assert all(rest <= steps.GIVE_WAY_SECONDS for rest in rests)
