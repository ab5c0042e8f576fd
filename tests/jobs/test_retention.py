from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select, update

from app.assistant import turns
from app.assistant.models import Run
from app.console import inbox, sources
from app.conversations.models import Message
from app.core import audit, clock, ids
from app.core.db import db, transaction
from app.core.errors import BadInput
from app.core.logs import begin_trace
from app.core.models import AuditEntry, Work, WorkStatus
from app.core.settings import Settings
from app.query.models import ResultSnapshot, ToolCall
from app.story.models import StoryEvent
from app.supervisor.heartbeats import service as heartbeats
from jobs import retention
from tests.chatting import Chat
from tests.desk import count
from tests.feishu.talking import Talk
from tests.people import forget
from tests.supervisor import beating
from tests.working import at_once, drain


@pytest.fixture(autouse=True)
def _ids_follow_this_tests_clock(monkeypatch):
    monkeypatch.setattr(ids, "_last_stamp", 0)


@pytest.fixture
def later():
    """Move the clock to so many days after the test began."""
    began = clock.real_now()
    with time_machine.travel(began) as traveller:

        def move(days):
            traveller.move_to(began + timedelta(days=days))
            forget()

        yield move


def test_each_kind_goes_at_its_own_age(each_database, owner, later):
    Chat(owner).say("明天有什么安排")
    with transaction():
        audit.record(owner.actor.workspace_id, owner.id, "looked", owner.id)
        waiting = update(Work).where(Work.status == WorkStatus.WAITING)
        db.session.execute(waiting.values(status=WorkStatus.DEAD))
    audited = count(AuditEntry)
    assert [count(model) for model in (Run, ToolCall, ResultSnapshot, Work)] == [1, 1, 1, 2]
    for days, gone in [
        (0.9, {}),
        (13, {"result_snapshots": 1}),
        (89, {"outbox": 1}),
        (179, {"outbox": 1, "tool_calls": 1}),
        (364, {"runs": 1}),
        (366, {"audit_entries": audited}),
    ]:
        later(days)
        assert retention.sweep() == gone
    assert count(Message) == 2


def test_a_message_sent_again_after_its_run_has_gone_gets_the_first_reply(owner, later):
    envelope = turns.typed(owner.actor, "你好", message_id="once")
    begin_trace()
    first = turns.submit(owner.actor, envelope)
    run_id, conversation_id = first.id, first.conversation_id
    drain()
    reply = turns.outcome(owner.actor, run_id).reply
    later(200)
    assert retention.sweep()["runs"] == 1

    again = turns.submit(owner.actor, envelope, conversation_id=conversation_id)
    drain()
    assert Chat(owner).result(again.id)["reply"] == reply != ""
    assert count(Message) == 2
    assert owner.pages.get(f"/assistant/runs/{again.id}", htmx=True).status_code == 200


def test_unanswered_turns_cards_and_needs_keep_their_runs(owner, later):
    Chat(owner).say("创建任务：写周报")
    Chat(owner).say("我们想做一个活动报名小程序")
    Chat(owner).send("你好")
    later(4000)
    shown = inbox.items(owner.actor)
    assert "runs" not in retention.sweep()
    assert inbox.items(owner.actor) == shown != []
    assert count(Run) == 3
    assert set(db.session.scalars(select(Work.status))) == {WorkStatus.WAITING}


def test_a_question_that_was_never_answered_does_not_keep_its_run(owner, later):
    assert Chat(owner).say("提醒我买纸")["mode"] == "clarify"
    later(400)
    assert retention.sweep()["runs"] == 1


def test_the_cutover_status_stays(each_database, lark, owner, teammate, admin, later, monkeypatch):
    monkeypatch.setattr(sources, "EXAMINED", 2)
    talk = Talk(lark, owner, teammate, admin)
    for _ in range(3):
        talk.say("你好")
    before = sources.cutover_status(admin.actor).scenarios
    later(200)
    assert retention.sweep()["runs"] == 1
    assert sources.cutover_status(admin.actor).scenarios == before


@pytest.mark.parametrize(("stop", "days"), [(heartbeats.pause, 30), (heartbeats.remove, 180)])
def test_a_stopped_plan_loses_old_runs_but_no_facts(each_database, owner, later, stop, days):
    plan_id = beating.plan(owner, retention_days=30)
    beating.say(owner, "我们决定用 PostgreSQL")
    result = beating.run(owner, plan_id)
    beating.run(owner, plan_id)
    stop(owner.actor, plan_id)
    later(days - 1)
    assert "reviews" not in retention.sweep()
    later(days + 1)
    assert retention.sweep()["reviews"] == 1
    assert [review.id for review in beating.runs(owner)] == [result]
    assert count(StoryEvent) == 1


def test_sweeps_at_once_remove_each_row_once(each_database, owner, later, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 7)
    with transaction():
        for _ in range(30):
            audit.record(owner.actor.workspace_id, None, "looked", owner.id)
    audited = count(AuditEntry)
    later(400)
    assert sum(at_once(3, lambda _: retention.sweep()["audit_entries"])) == audited
    assert count(AuditEntry) == 0


def test_one_ticker_sweeps_in_an_hour_and_zero_keeps_for_ever(app, env, owner, later):
    ages = {"CANMOU_KEEP_RUNS_DAYS": "0", "CANMOU_KEEP_JOBS_DAYS": "1"}
    app.config["CANMOU"] = Settings.from_env(env | ages)
    for days, jobs_left in ((2, 0), (4000, 1)):
        Chat(owner).say("你好")
        later(days)
        retention.sweep_if_due()
        assert count(Work) == jobs_left
    assert "runs" not in retention.sweep()


@pytest.mark.parametrize("days", ["-1", "1.5", "soon", "99999"])
def test_a_bad_age_is_refused_by_name(days):
    with pytest.raises(BadInput, match="CANMOU_KEEP_AUDIT_DAYS"):
        Settings.from_env({"CANMOU_KEEP_AUDIT_DAYS": days})
