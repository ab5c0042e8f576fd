import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.llm import port
from app.llm.port import NoAnswer
from app.llm.replies import Reply
from tests.fake_model import Raw, event, streamed, whole

HELLO = [{"role": "user", "content": "hello"}]
TOOLS = [{"type": "function", "function": {"name": "find", "parameters": {"type": "object"}}}]


@pytest.fixture
def texts(model, owner):
    def hear(step):
        model.will(step)
        return list(port.stream(owner.actor, model.connect(owner), "talk", HELLO))

    return hear


@pytest.fixture
def complete(model, owner):
    def complete(step, messages=HELLO):
        model.will(step)
        return port.complete(owner.actor, model.connect(owner), "tools", messages, TOOLS)

    return complete


def part(name=None, arguments=None, **more):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **more}]}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (streamed("你", "好"), ["你", "你好"]),
        (streamed("<th", "ink>secret</thi", "nk>\n", "Hi"), ["Hi"]),
        (streamed({"reasoning_content": "a"}, {"reasoning": "b"}, "Hi"), ["Hi"]),
        (streamed("hmm", "</th", "ink>Hi"), ["hmm", "Hi"]),
        (streamed("1 <", " 2"), ["1", "1 < 2"]),
        (streamed("Once upon", finish="length"), ["Once upon", "Once upon…"]),
        (whole("Hi"), ["Hi"]),
    ],
)
def test_a_stream_gives_the_visible_text_so_far(texts, step, expected):
    assert texts(step) == expected


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (Raw([streamed("Hi").pieces[0], event({"error": {"message": "x"}})]), "server error"),
        (Raw(streamed("Hi").pieces[:1]), "cut off"),
        (streamed("<think>for ever", finish="length"), "cut off"),
        (streamed(""), "bad answer"),
    ],
)
def test_a_broken_stream_is_no_answer(texts, step, reason):
    with pytest.raises(NoAnswer, match=reason):
        texts(step)


@given(st.integers(1, 40))
def test_bytes_may_be_split_anywhere(size):
    body = b": keep-alive\r\n\r\n" + b"".join(
        streamed("<think>想</think>明天", "\u2028见🙂").pieces
    )
    reply = Reply()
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
def test_tool_calls_are_assembled(complete, parts):
    calls = complete(streamed(*parts, finish="stop")).tool_calls
    assert [(call.name, call.arguments) for call in calls] == [("find", {"q": 1}), ("list", {})]
    assert len({call.id for call in calls if call.id}) == 2


@pytest.mark.parametrize(
    "step", [streamed(part("find", "{}"), finish="length"), streamed(part("find", '{"q'))]
)
def test_cut_or_broken_calls_are_not_handed_on(complete, step):
    with pytest.raises(NoAnswer):
        complete(step)


def test_reasoning_goes_back_with_the_tools_results(complete, model):
    first = complete(streamed({"reasoning_content": "look it up"}, part("find", "{}", id="a")))
    result = {"role": "tool", "tool_call_id": "a", "content": "none"}
    assert complete("Nothing.", [*HELLO, first.message, result]).text == "Nothing."
    sent = model.requests[1].json
    assert sent["tools"] == TOOLS
    assert sent["messages"][1]["reasoning_content"] == "look it up"
    assert sent["messages"][1]["tool_calls"][0]["id"] == "a"
