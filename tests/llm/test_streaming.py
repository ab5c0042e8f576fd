import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from app.llm import port
from app.llm.client import ModelReply
from app.llm.problems import NoAnswer
from tests.fake_model import Raw, event, streamed, whole

HELLO = [{"role": "user", "content": "hello"}]
TOOLS = [{"type": "function", "function": {"name": "find", "parameters": {"type": "object"}}}]


class Anything(BaseModel):
    pass


@pytest.fixture
def converse(model, owner):
    def converse(*steps, **options):
        model.will(*steps)
        usual = {"tools": TOOLS, "call_tool": str, "check": None}
        connection = model.connect(owner)
        port.converse(owner.actor, connection, "turn", HELLO, Anything, **usual | options)

    return converse


def part(name=None, arguments=None, **more):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **more}]}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (streamed("你", "好{}"), ["你", "你好{}"]),
        (streamed("<th", "ink>secret</thi", "nk>\n", "{}"), ["{}"]),
        (streamed({"reasoning_content": "a"}, {"reasoning": "b"}, "{}"), ["{}"]),
        (streamed("hmm", "</th", "ink>{}"), ["hmm", "{}"]),
        (streamed("1 <", " 2 {}"), ["1", "1 < 2 {}"]),
    ],
)
def test_a_stream_gives_the_visible_text_so_far(converse, step, expected):
    texts = []
    converse(step, on_text=texts.append)
    assert texts == expected


def test_a_server_that_does_not_stream_is_understood(converse, model):
    converse(whole("{}"))
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (Raw([streamed("Hi").pieces[0], event({"error": {"message": "x"}})]), "server error"),
        (Raw(streamed("Hi").pieces[:1]), "cut off"),
        (streamed("<think>for ever", finish="length"), "cut off"),
        (streamed("{}", finish="length"), "cut off"),
        (streamed(""), "bad answer"),
    ],
)
def test_a_broken_stream_is_no_answer(converse, step, reason):
    with pytest.raises(NoAnswer, match=reason):
        converse(step, step)


@given(st.integers(1, 40))
def test_bytes_may_be_split_anywhere(size):
    body = b": keep-alive\r\n\r\n" + b"".join(
        streamed("<think>想</think>明天", "\u2028见🙂").pieces
    )
    reply = ModelReply()
    list(reply.read(body[at : at + size] for at in range(0, len(body), size)))
    assert (reply.text, reply.tokens.completion_tokens) == ("明天\u2028见🙂", 7)


@pytest.mark.parametrize(
    "parts",
    [
        [part("find", '{"q"', id="a"), part("", ": 1}", id=""), part("list", "", id="b")],
        [part("find", '{"q": 1}', id="a", index=0), part("list", "{}", id="b", index=0)],
        [part("find", '{"q"', index=0), part("list", index=1), part(None, ": 1}", index=0)],
        [part("find", '{"q"', id="a"), part("find", ": 1}", id="a"), part("list", id="b")],
        [part("find", {"q": 1}), part("list")],
    ],
    ids=["no index", "index always 0", "no id", "id repeated", "neither"],
)
def test_tool_calls_are_assembled(converse, parts):
    calls = []
    converse(streamed(*parts, finish="stop"), {}, call_tool=lambda call: calls.append(call) or "")
    assert [(call.name, call.arguments) for call in calls] == [("find", {"q": 1}), ("list", {})]
    assert len({call.id for call in calls if call.id}) == 2


@pytest.mark.parametrize(
    "step", [streamed(part("find", "{}"), finish="length"), streamed(part("find", '{"q'))]
)
def test_cut_or_broken_calls_are_not_handed_on(converse, step):
    calls = []
    with pytest.raises(NoAnswer):
        converse(step, step, call_tool=calls.append)
    assert calls == []


def test_reasoning_goes_back_with_the_tools_results(converse, model):
    converse(streamed({"reasoning_content": "look it up"}, part("find", "{}", id="a")), {})
    sent = model.requests[1].json
    assert sent["tools"] == TOOLS
    assert sent["messages"][1]["reasoning_content"] == "look it up"
    assert sent["messages"][1]["tool_calls"][0]["id"] == "a"
