import pytest
from pydantic import BaseModel
from sqlalchemy import select

from app.core.db import db, transaction
from app.core.logs import tracing
from app.llm import client, port
from app.llm.models import ModelCall, ModelConnection
from app.llm.problems import ModelProblem, NoAnswer
from tests.fake_model import HANG, KEY, FakeModel, Raw, error, whole
from tests.working import drain

GOOD = '{"sum": 5}'


class Sum(BaseModel):
    sum: int


@pytest.fixture
def ask(model, owner, monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
    model.connect(owner)

    def ask(**options):
        return port.ask(
            owner.actor, port.connected(owner.actor), "sum", "trial_turn", Sum, **options
        )

    return ask


def problem(ask, **options):
    with pytest.raises(NoAnswer) as caught:
        ask(**options)
    return caught.value.problem


def calls():
    return db.session.scalars(select(ModelCall).order_by(ModelCall.id)).all()


def test_a_question_goes_in_json_mode_and_is_recorded(each_database, ask, model):
    model.will(GOOD)
    assert ask().sum == 5
    [sent], [call] = model.requests, calls()
    assert (sent.path, sent.authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert sent.json["response_format"] == {"type": "json_object"}
    assert sent.json["max_tokens"] == 8192
    assert "JSON" in sent.text
    assert '"required":["sum"]' in sent.text
    assert (call.purpose, call.outcome) == ("sum", "ok")
    assert (call.input_tokens, call.output_tokens) == (30, 7)


def test_extra_fields_add_and_remove_but_cannot_replace_the_question(ask, model, owner):
    model.connect(owner, extra_body={"enable_thinking": False, "max_tokens": None, "messages": []})
    model.will(GOOD)
    ask()
    sent = model.requests[0].json
    assert sent["enable_thinking"] is False
    assert "max_tokens" not in sent
    assert sent["messages"]


@pytest.mark.parametrize(
    "step",
    [
        f"```json\n{GOOD}\n```",
        f"Sure: {GOOD} Anything else {{}}?",
        f'<think>maybe {{"sum": 4}}</think>{GOOD}',
        f'maybe {{"sum": 4}}</think>\n{GOOD}',
        f"{GOOD}<think>and then",
        whole(GOOD, reasoning_content='{"sum": 4}'),
        whole(GOOD, reasoning='{"sum": 4}'),
        Raw([b"\n\n: keep-alive\n\n", *whole(GOOD).pieces]),
    ],
)
def test_the_answer_is_found_among_fences_reasoning_and_keep_alives(ask, model, step):
    model.will(step)
    assert ask().sum == 5


@pytest.mark.parametrize("bad", ["", "five", '{"sum": "many"}', "[5]", f"<think>{GOOD}"])
def test_a_bad_answer_is_repaired_once(ask, model, bad):
    model.will(bad, GOOD, bad, bad)
    assert ask().sum == 5
    assert problem(ask) is ModelProblem.BAD_ANSWER
    assert [call.outcome for call in calls()] == ["bad_answer", "ok", "bad_answer", "bad_answer"]


def test_the_model_is_told_what_a_check_found(ask, model):
    def odd(answer):
        if answer.sum % 2 == 0:
            raise ValueError("the sum must be odd")

    model.will({"sum": 4}, GOOD)
    assert ask(check=odd).sum == 5
    assert "the sum must be odd" in model.requests[1].text


def test_a_refused_format_is_dropped_and_remembered(ask, model):
    model.will(error(400, "response_format json_object is not supported"), GOOD, GOOD)
    assert ask() == ask()
    assert ["response_format" in sent.json for sent in model.requests] == [True, False, False]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (error(401), ModelProblem.KEY_REFUSED),
        (error(402), ModelProblem.NO_QUOTA),
        (error(400, code="Arrearage"), ModelProblem.NO_QUOTA),
        (error(429, code="SetLimitExceeded"), ModelProblem.NO_QUOTA),
        (error(429, code="insufficient_quota"), ModelProblem.NO_QUOTA),
        (error(429, headers={"Retry-After": "3600"}), ModelProblem.BUSY),
        (error(429, "余额不足或无可用资源包,请充值。", "1113"), ModelProblem.NO_QUOTA),
        (error(403, "Country, region, or territory not supported"), ModelProblem.ACCESS_DENIED),
        (error(403, "Invalid API key"), ModelProblem.KEY_REFUSED),
        (
            error(400, "The supported API model names are a or b, but you passed c"),
            ModelProblem.NOT_FOUND,
        ),
        (error(400, code="data_inspection_failed"), ModelProblem.FILTERED),
        (whole(GOOD, finish="content_filter"), ModelProblem.FILTERED),
        (whole(GOOD, finish="sensitive"), ModelProblem.FILTERED),
        (whole(GOOD, finish="insufficient_system_resource"), ModelProblem.BROKEN_OFF),
        (whole(GOOD, finish="network_error"), ModelProblem.BROKEN_OFF),
        (error(404), ModelProblem.NOT_FOUND),
        (error(400, "Model Not Exist"), ModelProblem.NOT_FOUND),
        (error(400), ModelProblem.REFUSED),
        (error(500), ModelProblem.SERVER_ERROR),
        (error(200), ModelProblem.SERVER_ERROR),
        (Raw([b'{"choices": []}']), ModelProblem.STRANGE_REPLY),
        (Raw([b"<html>\xff</html>"]), ModelProblem.STRANGE_REPLY),
        (Raw([], 302, {"Location": "/elsewhere"}), ModelProblem.STRANGE_REPLY),
        (whole(GOOD, finish="length"), ModelProblem.CUT_OFF),
        (whole(None, finish="length", reasoning_content="hmm"), ModelProblem.CUT_OFF),
    ],
)
def test_these_failures_are_named_and_not_retried(ask, model, step, expected):
    model.will(step, GOOD)
    assert problem(ask) is expected
    assert len(model.requests) == 1
    assert [call.outcome for call in calls()] == [expected]


@pytest.mark.parametrize(
    ("refusals", "gone", "kept"),
    [
        (
            ["Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."],
            {"max_tokens"},
            {"max_completion_tokens", "temperature"},
        ),
        (
            ["invalid temperature: only 0.6 is allowed for this model"],
            {"temperature"},
            {"max_tokens"},
        ),
        (
            ["'max_tokens' or 'max_completion_tokens' is too large"] * 2,
            {"max_tokens", "max_completion_tokens"},
            {"temperature"},
        ),
        (["This model's maximum context length is 8192 tokens"], {"max_tokens"}, {"temperature"}),
    ],
)
def test_a_refused_field_is_renamed_or_dropped_for_good(ask, model, refusals, gone, kept):
    model.will(*(error(400, words) for words in refusals), GOOD, GOOD)
    assert ask() == ask()
    assert len(model.requests) == len(refusals) + 2
    assert model.requests[-1].json.keys() & (gone | kept) == kept


def test_a_change_that_did_not_help_is_forgotten_and_other_fields_are_kept(ask, model, owner):
    model.connect(owner, extra_body={"store": False})
    model.otherwise = error(400, "No store, and no temperature")
    assert problem(ask) is ModelProblem.REFUSED
    assert [sent.json["store"] for sent in model.requests] == [False, False]
    assert port.connected(owner.actor).adjustments == {}


def test_dashscopes_limit_of_a_minute_is_waited_out(ask, model):
    words = "You exceeded your current quota. See model-studio/error-code#token-limit"
    model.will(error(429, words, "insufficient_quota"), GOOD)
    assert ask().sum == 5


def test_a_busy_server_is_tried_three_times(ask, model, monkeypatch):
    pauses = []
    monkeypatch.setattr(client.time, "sleep", pauses.append)
    model.will(error(429, headers={"Retry-After": "2"}), error(503), GOOD)
    assert ask().sum == 5
    assert pauses[0] == 2
    model.otherwise = error(503)
    assert problem(ask) is ModelProblem.BUSY
    assert len(model.requests) == 6


def test_a_failure_quotes_nothing_that_the_server_said(ask, model):
    model.will(error(401, f"Incorrect key {KEY}"))
    with pytest.raises(NoAnswer, match=r"^key refused \(HTTP 401\)$"):
        ask()


def test_a_hanging_model_is_waited_for_once_in_a_turn(ask, model):
    model.will(HANG, GOOD)
    with tracing("trc_turn"):
        assert problem(ask, seconds=0.5) is ModelProblem.TIMED_OUT
        assert problem(ask) is ModelProblem.TIMED_OUT
    assert len(calls()) == 1
    with tracing("trc_next"):
        assert ask().sum == 5


def test_a_stopped_server_is_unreachable(ask, owner):
    with FakeModel() as stopped:
        stopped.connect(owner)
    assert problem(ask) is ModelProblem.UNREACHABLE


@pytest.mark.parametrize(
    ("column", "value", "expected"),
    [
        ("trusted", False, ModelProblem.NOT_ALLOWED),
        ("encrypted_key", "stale", ModelProblem.KEY_UNREADABLE),
    ],
)
def test_nothing_is_sent_without_trust_or_a_readable_key(ask, model, column, value, expected):
    with transaction():
        setattr(db.session.scalar(select(ModelConnection)), column, value)
    assert problem(ask) is expected
    assert model.requests == []


def test_a_job_can_ask(each_database, ask, model, probe):
    model.will(GOOD)
    answers = []
    probe.action = lambda _name: answers.append(ask())
    with tracing("trc_job"):
        probe.send()
    drain()
    assert answers == [Sum(sum=5)]
    assert [call.trace_id for call in calls()] == ["trc_job"]


def test_a_tool_call_is_refused_and_recorded_even_beside_a_good_answer(ask, model):
    model.will(whole(GOOD, tool_calls=[{"function": {"name": "add", "arguments": "{}"}}]))
    assert problem(ask) is ModelProblem.CALLED_A_TOOL
    assert [call.outcome for call in calls()] == ["called_a_tool"]
