"""What a batch costs, in SQLite's instructions, does not grow with the chat or the story."""

from collections import Counter
from datetime import timedelta

import pytest
import sqlalchemy as sa
import time_machine

from app.assistant.turns import TURN
from app.core import clock, outbox
from app.core.db import db, transaction
from app.core.models import Work, WorkStatus
from app.story.models import EventKind, StoryEvent
from app.supervisor.reviews import batches, steps
from tests.supervisor.reviewing import chat, start

pytestmark = pytest.mark.sqlite_only

BATCHES = 12
SMALL_TALK = "小王: 日志我发群里了"
REPEATED = "小李: 决定了，REQ-001 由小张负责"


def cost_of_each_batch(person, monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(batches, "BUILT_IN_LINES", 50)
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


def test_a_batch_takes_no_more_queries_for_more_decisions(owner, teammate):
    def queries(person, decisions):
        decided = [f"小李: 决定了，REQ-{number:03} 由小张负责" for number in range(decisions)]
        chat(person, *(line for decision in decided for line in (decision, SMALL_TALK)))
        run, seen = start(person), []

        def count(*_arguments):
            seen.append(1)

        sa.event.listen(db.engine, "before_cursor_execute", count)
        steps.step(run.id)
        sa.event.remove(db.engine, "before_cursor_execute", count)
        assert run.found == decisions
        return len(seen)

    few = queries(owner, 2)
    assert queries(teammate, 20) <= few + 2


@pytest.mark.parametrize(("talked_ago", "read"), [(timedelta(), 2), (timedelta(minutes=1), 6)])
def test_a_long_review_takes_one_batch_a_step_while_someone_chats(
    owner, monkeypatch, talked_ago, read
):
    monkeypatch.setattr(batches, "BUILT_IN_LINES", 2)
    monkeypatch.setattr(steps, "LONG_BACKLOG", 3)
    monkeypatch.setattr(steps, "STEP_SECONDS", 600)
    chat(owner, *[SMALL_TALK] * 6)
    with time_machine.travel(clock.real_now(), tick=False):
        with transaction():
            turn = outbox.send(TURN, owner.actor.workspace_id, run_id="run_gone")
            turn.status, turn.finished_at = WorkStatus.DONE, clock.real_now() - talked_ago
        run = start(owner)
        steps.step(run.id)  # It counts the sources first.
        steps.step(run.id)
        assert run.read == read
        next_step = db.session.scalar(sa.select(Work.run_at).filter_by(timer=f"review:{run.id}"))
        assert (next_step == clock.real_now() + steps.YIELD_FOR) is (read < 6)
