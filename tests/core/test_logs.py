import io
import json
import logging

import pytest

from app.core.logs import JsonLines, TextLines
from tests.chatting import Chat
from tests.people import Client


@pytest.fixture
def written(caplog):
    caplog.set_level(logging.INFO, "canmou.activity")
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(JsonLines())
    logging.root.addHandler(handler)
    yield stream.getvalue
    logging.root.removeHandler(handler)


def test_a_request_and_its_job_share_a_trace_and_quote_nobody(owner, written):
    Chat(owner).say("create a task: dentist")
    request, job, reading = [
        line
        for line in map(json.loads, written().splitlines())
        if line["logger"] == "canmou.activity"
    ]
    assert (request["route"], job["topic"]) == ("/api/v1/agent/chat", "assistant.turn")
    assert request["trace_id"] == job["trace_id"] != reading["trace_id"]
    assert "dentist" not in written()
    assert owner.token not in written()


@pytest.mark.adds_routes
def test_a_crash_shows_its_place_but_neither_its_text_nor_the_path(app, written):
    def crash(key):
        try:
            return {}[key]
        except KeyError as error:
            raise ValueError(key) from error

    crash.is_public, app.testing = True, False
    app.add_url_rule("/api/crash/<key>", view_func=crash)
    assert Client(app).get("/api/crash/hunter2?token=hunter2").status_code == 500
    line = json.loads(written().splitlines()[0])
    assert line["message"] == "GET /api/crash/<key> crashed"
    assert [error["type"] for error in line["errors"]] == ["ValueError", "KeyError"]
    assert line["errors"][0]["stack"][-1].endswith("in crash")
    assert "hunter2" not in written()


def test_text_logs_leave_an_errors_text_out_too(caplog):
    words = "hunter2"
    try:
        int(words)
    except ValueError:
        logging.getLogger("canmou").exception("it failed")
    text = TextLines().format(caplog.records[0])
    assert "it failed\n  ValueError\n" in text
    assert "test_logs.py" in text
    assert words not in text
