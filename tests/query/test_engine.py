import json
import logging

import pytest
from sqlalchemy import select

from app.core import clock
from app.core.db import db
from app.llm import port, usage
from app.llm.models import ModelCall
from app.llm.problems import ModelProblem, NoAnswer
from app.query import engine
from app.query.catalog import Caller, CallScene, CallScope, ResultItem, Tool, ToolResult
from tests.desk import moment
from tests.fake_fastgpt import DONE, Use, event, http_error, words
from tests.fake_model import Raw


@pytest.fixture
def connection_id(fastgpt, admin):
    return fastgpt.connect(admin)


@pytest.fixture
def ask(owner, connection_id):
    def ask(history=(), on_text=lambda _text: None):
        scope = CallScope(owner.actor, Caller.ASSISTANT, CallScene.PERSONAL, "web")
        return engine.ask(engine.connected(owner.actor), scope, history, "Well?", on_text)

    return ask


def test_each_kind_has_its_own_default(fastgpt, model, admin, outsider, connection_id):
    assert port.connected(admin.actor) is None
    other = model.connect(admin)
    assert port.connected(admin.actor).id == other.id
    assert engine.connected(admin.actor).connection.id == connection_id
    assert engine.connected(outsider.actor) is None
    admin.pages.post("/settings/models/default", data={"connection_id": "", "kind": "fastgpt"})
    assert engine.connected(admin.actor) is None
    assert port.connected(admin.actor).id == other.id


def test_an_untested_connection_talks_without_a_grant(fastgpt, owner, admin, ask):
    fastgpt.will("你好，今天想做什么？")
    shown = []
    with clock.pretend(moment("Mon 01:00")):
        answer = ask([("user", "Hi"), ("assistant", "Hello")], shown.append)
    assert answer == engine.EngineAnswer("你好，今天想做什么？", [])
    assert shown == ["你好，今", "你好，今天想做什", answer.text]
    (sent,) = fastgpt.requests
    assert sent["stream"] is sent["detail"] is True
    assert [one["content"] for one in sent["messages"]] == ["Hi", "Hello", "Well?"]
    assert sent["variables"].keys() == {"trace_id", "date"}
    assert sent["variables"]["date"] == "2026-03-02", "it is still Sunday in UTC"
    assert owner.id not in json.dumps(sent)
    (used,) = usage.per_day(admin.actor)
    assert (used.input_tokens, used.output_tokens) == (40, 9), "they come after [DONE]"


def test_a_tested_connection_calls_tools_as_the_asker(app, fastgpt, admin, connection_id, ask):
    def whoami(scope, _arguments):
        return ToolResult(text=scope.actor.name, items=(ResultItem(kind="person", title="You"),))

    tool = Tool("whoami", "The asker's name.", {"type": "object", "properties": {}}, whoami)
    app.extensions["tool_sources"] = [*app.extensions["tool_sources"], lambda _id: [tool]]
    fastgpt.run_gate(admin, connection_id)
    fastgpt.will(Use("whoami"), Use("connection_check", {"case": "normal"}))
    assert ask() == engine.EngineAnswer("mei", ["whoami"])
    assert ask().tools == [], "the mock tool is for the gate alone"


@pytest.mark.parametrize("part", [slice(None), slice(30, 90)])
def test_the_grant_is_neither_shown_nor_logged(fastgpt, admin, connection_id, ask, caplog, part):
    caplog.set_level(logging.INFO)
    fastgpt.run_gate(admin, connection_id)
    fastgpt.will(lambda sent: f"It is {sent['variables']['grant'][part]} today")
    shown = []
    assert ask(on_text=shown.append).text == "It is … today"
    assert all("It is … today".startswith(text) for text in shown)
    assert fastgpt.requests[-1]["variables"]["grant"][part] not in caplog.text


def test_a_tool_nodes_tokens_and_error_are_read(fastgpt, ask):
    node = {"toolCallInputTokens": 40, "toolCallOutputTokens": 9, "errorText": "failed"}
    fastgpt.will(Raw([DONE, event("flowResponses", [node])]))
    with pytest.raises(NoAnswer, match="server error"):
        ask()
    call = db.session.scalar(select(ModelCall))
    assert (call.input_tokens, call.output_tokens) == (40, 9)


def interactive(kind, **params):
    return event("interactive", {"interactive": {"type": kind, "params": params}})


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ([words("One. ", "fastAnswer"), event("novelty", 7), words("Two."), DONE], "One. Two."),
        (
            [interactive("userSelect", description="Which?", userSelectOptions=[{"value": "A"}])],
            "Which?\n- A",
        ),
        (
            [words("First:"), interactive("userInput", inputForm=[{"label": "City"}])],
            "First:\n\n- City",
        ),
    ],
)
def test_each_way_of_answering_becomes_plain_text(fastgpt, ask, pieces, text):
    fastgpt.will(Raw(pieces))
    assert ask().text == text


CHOICE = interactive("userSelect", userSelectOptions=[{"value": "Rail"}, {"value": "Air"}])
FORM = interactive(
    "userInput", inputForm=[{"key": "a", "label": "From"}, {"key": "b", "label": "To"}]
)


@pytest.mark.parametrize(
    ("question", "said", "where", "resumed"),
    [
        (CHOICE, "air.", "cnv_1", "Air"),
        (CHOICE, "1", "cnv_1", "Rail"),
        (FORM, "From: Xi'an\nBeijing", "cnv_1", """{"a": "Xi'an", "b": "Beijing"}"""),
        (CHOICE, "What is due?", "cnv_1", None),
        (CHOICE, "Air", "cnv_2", None),
    ],
)
def test_only_an_answer_resumes_a_paused_workflow(
    fastgpt, owner, connection_id, question, said, where, resumed
):
    def say(text, conversation_id, history=()):
        scope = CallScope(owner.actor, Caller.ASSISTANT, CallScene.PERSONAL, "web", conversation_id)
        return engine.ask(engine.connected(owner.actor), scope, history, text, str).text

    fastgpt.will(Raw([question]), "Good.")
    say(said, where, [("user", "A trip"), ("assistant", say("A trip", "cnv_1"))])
    first, second = fastgpt.requests
    assert (first["chatId"] == second["chatId"]) is bool(resumed)
    sent = [message["content"] for message in second["messages"]]
    assert (len(sent), sent[-1]) == ((1, resumed) if resumed else (3, said))


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (http_error("unAuthApiKey"), ModelProblem.KEY_REFUSED),
        (http_error("aiPointsNotEnough"), ModelProblem.NO_QUOTA),
        (http_error("error"), ModelProblem.SERVER_ERROR),
        (
            Raw([words("So"), event("error", {"message": "A node failed"})]),
            ModelProblem.SERVER_ERROR,
        ),
        (Raw([b'{"error": "A node failed"}']), ModelProblem.SERVER_ERROR),
        (Raw([DONE, event("flowResponses", [{"error": "failed"}])]), ModelProblem.SERVER_ERROR),
        (Raw([b"<html></html>"]), ModelProblem.STRANGE_REPLY),
        (Raw([event("toolCall", [])]), ModelProblem.STRANGE_REPLY),
        (Raw([words("So")]), ModelProblem.CUT_OFF),
        (Raw([words(""), DONE]), ModelProblem.BAD_ANSWER),
    ],
)
def test_a_failure_is_named_and_recorded(fastgpt, ask, reply, problem):
    fastgpt.will(reply)
    with pytest.raises(NoAnswer) as failure:
        ask()
    assert failure.value.problem is problem
    assert db.session.scalar(select(ModelCall.outcome)) == problem
