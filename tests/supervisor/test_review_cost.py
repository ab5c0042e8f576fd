"""What a batch costs, in SQLite's instructions, does not grow with the chat or the story."""

from collections import Counter

import sqlalchemy as sa

from app.core.db import db
from app.story.models import Event, EventKind
from app.supervisor import steps
from tests.supervisor.reviewing import chat, start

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
    return db.session.scalar(sa.select(sa.func.count(Event.id)).filter_by(kind=kind))


def test_a_batch_costs_no_more_as_a_decision_is_repeated(owner, monkeypatch):
    chat(owner, *[REPEATED, *[SMALL_TALK] * 9] * 5 * BATCHES)
    costs = cost_of_each_batch(owner, monkeypatch)
    assert (events(EventKind.DECISION), events(EventKind.RESTATED)) == (1, 5 * BATCHES - 1)
    assert costs[BATCHES - 1] <= costs[2] * 1.1


def test_a_decision_costs_no_more_in_a_longer_chat(owner, teammate, monkeypatch):
    decided = [f"小李: 决定了，REQ-{number:03} 由小张负责" for number in range(5 * BATCHES)]
    lines = [line for decision in decided for line in [decision, *[SMALL_TALK] * 9]]
    chat(owner, *lines)
    short = cost_of_each_batch(owner, monkeypatch).total()
    chat(teammate, *lines, *[SMALL_TALK] * len(lines))
    long = cost_of_each_batch(teammate, monkeypatch).total()
    assert events(EventKind.DECISION) == 2 * len(decided)
    assert long <= short * 1.1
