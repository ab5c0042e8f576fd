import json

import pytest
from pydantic import BaseModel

from app.llm import port
from app.llm.problems import ModelProblem, NoAnswer
from tests.fake_model import HANG, calling, error, streamed

PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
PROMPT = [
    {"role": "system", "content": "Answer in JSON."},
    {"role": "user", "content": [{"type": "text", "text": "How many?"}, PICTURE]},
]
TOOLS = [{"type": "function", "function": {"name": "find", "parameters": {"type": "object"}}}]
FIND, GOOD = calling(("find", {"q": 1})), '{"count": 5}'


class Count(BaseModel):
    count: int


def odd(answer):
    if answer.count % 2 == 0:
        raise ValueError("the count must be odd")


@pytest.fixture
def converse(model, owner):
    model.connect(owner)

    def converse(*steps, **options):
        model.will(*steps)
        usual = {"tools": TOOLS, "call_tool": lambda call: f"found {call.arguments}", "check": odd}
        connection = port.connected(owner.actor)
        return port.converse(owner.actor, connection, "turn", PROMPT, Count, **usual | options)

    return converse


def test_an_answer_takes_one_streamed_call_with_the_prompt_as_given(converse, model):
    texts = []
    assert converse(GOOD, on_text=texts.append) == Count(count=5)
    [sent] = model.requests
    assert (sent.json["messages"], sent.json["tools"], sent.json["stream"]) == (PROMPT, TOOLS, True)
    assert "response_format" not in sent.json
    assert texts == ['{"co', '{"count"', GOOD]


def test_every_call_of_a_round_is_answered_and_requests_repeat(converse, model):
    for _time in range(2):
        converse(calling(("find", {"q": 1}), ("find", {"q": 2})), FIND, GOOD)
    bodies = [json.dumps(sent.json) for sent in model.requests]
    assert bodies[:3] == bodies[3:]
    messages = model.requests[2].json["messages"]
    results = {one["tool_call_id"]: one["content"] for one in messages if one["role"] == "tool"}
    assert list(results) == [call["id"] for one in messages for call in one.get("tool_calls", ())]
    assert list(results.values()) == ["found {'q': 1}", "found {'q': 2}", "found {'q': 1}"]


def test_after_its_rounds_the_model_must_answer(converse, model):
    assert converse(FIND, FIND, GOOD, rounds=2).count == 5
    assert ["tools" in sent.json for sent in model.requests] == [True, True, False]
    assert "no more lookups" in model.requests[2].text
    with pytest.raises(NoAnswer, match="called a tool"):
        converse(FIND, FIND, rounds=1)


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        ({"count": 4}, "must be odd"),
        ("five", "not a JSON object"),
        (streamed({"tool_calls": [{"function": {"name": "find", "arguments": "{"}}]}), "tool call"),
    ],
)
def test_a_bad_answer_is_repaired_once(converse, model, bad, fault):
    assert converse(FIND, bad, GOOD).count == 5
    assert fault in model.requests[2].text
    with pytest.raises(NoAnswer, match="bad answer"):
        converse(bad, "five", GOOD)


def test_a_server_without_tools_still_answers(converse, model):
    converse(error(400, "registry.ollama.ai/library/gemma does not support tools"), GOOD)
    converse(GOOD)
    assert ["tools" in sent.json for sent in model.requests] == [True, False, False]


def test_reasoning_is_switched_off_where_tools_need_that(converse, model):
    converse(error(400, "Function tools with reasoning_effort are not supported for it"), GOOD)
    sent = model.requests[1].json
    assert (sent["reasoning_effort"], sent["tools"]) == ("none", TOOLS)


def test_the_limits_are_the_connections(converse, model, owner):
    assert port.connected(owner.actor).prompt_characters > 24_000
    assert model.connect(owner, context_tokens=4096, seconds=1).prompt_characters < 5000
    with pytest.raises(NoAnswer) as caught:
        converse(HANG)
    assert caught.value.problem is ModelProblem.TIMED_OUT
    assert model.requests[0].json["max_tokens"] == 1024
