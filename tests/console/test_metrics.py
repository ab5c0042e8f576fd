from datetime import timedelta

from prometheus_client.parser import text_string_to_metric_families
from redis import RedisError
from sqlalchemy import update

from app.core import clock, ids, queues
from app.core.db import db, insert, transaction
from app.core.models import Work, WorkStatus
from app.llm.models import ModelCall
from tests.chatting import Chat
from tests.people import Client


def scrape(person):
    return Client(person.app).get("/metrics", headers={"Authorization": f"Bearer {person.token}"})


def figures(operator):
    return {
        " ".join((sample.name.removeprefix("canmou_"), *sample.labels.values())): sample.value
        for family in text_string_to_metric_families(scrape(operator).text)
        for sample in family.samples
    }


def test_only_the_operators_token_reads_them(app, operator, admin):
    assert Client(app).get("/metrics").status_code == 401
    assert operator.pages.get("/metrics").status_code == 401
    assert scrape(admin).status_code == 403
    assert scrape(operator).mimetype == "text/plain"


def test_they_count_the_whole_installation(each_database, operator, owner, outsider, monkeypatch):
    monkeypatch.setattr(ids, "_last_stamp", 0)
    Chat(owner).say("你好")
    Chat(outsider).send("你好")
    now = clock.real_now()
    with transaction():
        waiting = update(Work).where(Work.status == WorkStatus.WAITING)
        db.session.execute(waiting.values(run_at=now - timedelta(hours=2)))
        db.session.execute(update(Work).filter_by(status="done").values(status="dead"))
        for outcome, minutes in (("ok", 1), ("timeout", 2), ("ok", 61)):
            names = dict.fromkeys(("connection_id", "model", "purpose", "trace_id"), "some")
            call = ModelCall(id=ids.new_id("mcl"), workspace_id=owner.actor.workspace_id, **names)
            call.outcome, call.at = outcome, now - timedelta(minutes=minutes)
            call.input_tokens, call.output_tokens, call.milliseconds = 100, 7, 1500
            insert(call)
    found = figures(operator)
    assert found.pop("outbox_oldest_due_seconds interactive") >= 7200
    assert {name: value for name, value in found.items() if value} == {
        "outbox_due interactive": 1,
        "outbox_dead interactive": 1,
        "turns_last_hour queued": 1,
        "turns_last_hour done": 1,
        "model_calls_last_hour ok": 1,
        "model_calls_last_hour timeout": 1,
        "model_tokens_last_hour input": 200,
        "model_tokens_last_hour output": 14,
        "model_seconds_last_hour": 3,
        "redis_up": 1,
    }
    assert found["workers delivery"] == found["notifications_last_hour dead"] == 0


def test_without_redis_the_workers_are_unknown_and_not_zero(operator, monkeypatch):
    def down():
        raise RedisError

    monkeypatch.setattr(queues, "reported_processes", down)
    found = figures(operator)
    assert (found["redis_up"], found["outbox_due review"]) == (0, 0)
    assert "tickers" not in found
