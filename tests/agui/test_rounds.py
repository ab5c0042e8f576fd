import json

import pytest
from sqlalchemy import func, select

from app.agui import runs
from app.agui.runs import StreamedText
from app.conversations.models import Conversation
from app.core.db import db
from app.tasks.models import Task
from tests.people import refusal
from tests.working import drain

ASK = [{"id": "m1", "role": "user", "content": "Create a task called Budget"}]
APPROVE = [{"type": "approve"}]


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(runs, "WAIT_SECONDS", 0)


def run(person, **fields):
    body = {"threadId": "t1", "runId": "r1", "messages": ASK, **fields}
    response = person.api.post("/agui", json=body, buffered=True)
    assert response.mimetype == "text/event-stream", response.text
    return [json.loads(event.removeprefix("data: ")) for event in response.text.split("\n\n")[:-1]]


def paused(person, **fields):
    assert run(person, **fields)[-1]["code"] == "still_running"
    drain()
    *_, state, finished = run(person, **fields)
    [interrupt] = finished["outcome"]["interrupts"]
    [call] = interrupt["metadata"]["pending_calls"]
    assert state["snapshot"]["pending_calls"] == [call]
    return call


def entry(call, status="resolved", **payload):
    return {"resume": [{"interruptId": call["id"], "status": status, "payload": payload or None}]}


def command(resume):
    return {"forwardedProps": {"command": {"resume": resume}}}


def text(events):
    return "".join(event["delta"] for event in events if event["type"] == "TEXT_MESSAGE_CONTENT")


def titles():
    return list(db.session.scalars(select(Task.title)))


def test_nothing_is_written_until_approval_and_a_replay_writes_nothing_more(owner):
    call = paused(owner)
    asked = text(run(owner))
    assert titles() == []
    first = run(owner, **entry(call, approved=True))
    assert run(owner, **entry(call, approved=True)) == first
    assert titles() == ["Budget"]
    assert "Budget" in text(first)
    assert asked not in text(first)
    assert run(owner, **entry(call, approved=False))[-1]["code"] == "already_decided"


@pytest.mark.parametrize("encode", [dict, json.dumps])
def test_the_clients_copy_of_the_arguments_is_ignored(owner, encode):
    copy = paused(owner) | {"name": "delete_task", "args": {"title": "Other"}}
    run(owner, **command(encode({"decisions": APPROVE, "pending_calls": [copy]})))
    assert titles() == ["Budget"]


def test_a_run_names_its_protocol_version(owner):
    assert run(owner)[0]["protocolVersion"] == "1.0"


@pytest.mark.parametrize("copy", ["messages", "state"])
def test_bare_decisions_are_about_the_call_that_the_client_holds(owner, copy):
    call = paused(owner)
    held = {
        "messages": [*ASK, {"id": "m2", "role": "assistant", "toolCalls": [{"id": call["id"]}]}],
        "state": {"pending_calls": [call]},
    }
    resume = command({"decisions": APPROVE}) | {copy: held[copy]}
    assert "Budget" in text(run(owner, **resume))
    paused(owner, messages=[{"id": "m3", "role": "user", "content": "Create a task called Trip"}])
    run(owner, **resume)
    assert titles() == ["Budget"]


@pytest.mark.parametrize("style", ["editedArgs", "decisions", "command"])
def test_an_edit_is_what_runs(owner, style):
    call = paused(owner)
    args = call["args"] | {"title": "Forecast"}
    decisions = [{"type": "edit", "edited_action": {"name": call["name"], "args": args}}]
    ways = {
        "editedArgs": entry(call, approved=True, editedArgs=args),
        "decisions": entry(call, decisions=decisions),
        "command": command({"decisions": decisions, "pending_calls": [call]}),
    }
    assert "Forecast" in text(run(owner, **ways[style]))
    assert titles() == ["Forecast"]


@pytest.mark.parametrize("answer", [{"approved": False}, {"status": "cancelled"}])
def test_a_refusal_writes_nothing(owner, answer):
    assert text(run(owner, **entry(paused(owner), **answer))) == "All right, I changed nothing."
    assert titles() == []


def test_a_malformed_resume_names_its_field_and_decides_nothing(owner):
    call = paused(owner)
    for fields, named in [
        ({"resume": {"approved": True}}, "resume"),
        (entry(call), "resume.0.payload"),
        (entry(call, approved="yes"), "resume.0.payload.approved"),
        (entry(call, approved=False, decisions=APPROVE), "resume.0.payload"),
        (entry(call, approved=True, editedArgs={}), "title"),
        (entry({"id": "prp_none"}, approved=True), "interruptId"),
        (command("{"), "forwardedProps.command.resume"),
        (command({"decisions": APPROVE}), "resume.pending_calls"),
        (command({"pending_calls": [call]}), "resume.decisions"),
        (command({"decisions": [{"type": "edit"}], "pending_calls": [call]}), "edited_action"),
    ]:
        _started, error = run(owner, **fields)
        assert error["type"] == "RUN_ERROR"
        assert named in error["message"]
    assert paused_again(owner) == call["id"]


def paused_again(person):
    return run(person)[-1]["outcome"]["interrupts"][0]["id"]


def test_a_call_is_decided_only_by_its_owner_in_its_thread(owner, teammate):
    yes = entry(paused(owner), approved=True)
    conversation_id = db.session.scalar(select(Conversation.id))
    assert run(owner, threadId="t2", **yes)[-1]["code"] == "wrong_conversation"
    assert run(teammate, **yes)[-1]["code"] == "unknown_call"
    assert run(teammate, threadId=conversation_id)[-1]["code"] == "forbidden"
    assert titles() == []
    run(owner, threadId=conversation_id, **yes)
    assert titles() == ["Budget"]


def test_an_expired_call_can_only_be_cancelled(owner):
    call = paused(owner, mock_now="2030-03-13T10:00")
    later = {"mock_now": "2030-03-15T10:00"}
    assert run(owner, **later, **entry(call, approved=True))[-1]["code"] == "expired"
    assert run(owner, **later, **entry(call, "cancelled"))[-1]["type"] == "RUN_FINISHED"
    assert titles() == []


def test_bad_requests_start_no_conversation(app, owner):
    assert refusal(app.test_client().post("/api/v1/agui", json={}))[0] == 401
    assert refusal(owner.api.post("/agui", json={"runId": "r1"}))[0] == 400
    for state in ("," * 2**20, "x" * 20 * 2**20):  # Only base64 may go past 1 MB.
        assert refusal(owner.api.post("/agui", json={"state": state}))[0] == 413
    assert "messages" in run(owner, messages=[])[-1]["message"]
    assert run(owner, messages=[ASK[0] | {"content": " "}])[-1]["code"] == "bad_input"
    assert db.session.scalar(select(func.count(Conversation.id))) == 0


@pytest.mark.parametrize(
    ("stored", "deltas"), [("Hello there", ["Hel", "lo", " there"]), ("Oh", ["Hel", "lo", "Oh"])]
)
def test_text_is_sent_as_it_grows_and_ends_with_the_stored_reply(stored, deltas):
    reply = StreamedText("m")
    events = [event for so_far in ("", "Hel", "Hel", "Hello") for event in reply.grow(so_far)]
    events += reply.finish(stored)
    assert [event.delta for event in events if hasattr(event, "delta")] == deltas
