"""Replies and proposals, in the protocol's words."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from ag_ui import core as ag

from app.core.db import Json
from app.proposals.gate import Receipt
from app.proposals.models import Proposal

Events = Iterator[ag.BaseEvent]

_RESPONSE_SCHEMA = {
    "type": "object",
    "properties": {"approved": {"type": "boolean"}, "editedArgs": {"type": "object"}},
    "required": ["approved"],
}


class Text:
    """One message that is sent as it grows."""

    def __init__(self, message_id: str) -> None:
        self.id, self.sent = message_id, ""

    def grow(self, text: str) -> Events:
        if text != self.sent and text.startswith(self.sent):
            if not self.sent:
                yield ag.TextMessageStartEvent(message_id=self.id, role="assistant")
            yield ag.TextMessageContentEvent(message_id=self.id, delta=text[len(self.sent) :])
            self.sent = text

    def finish(self, text: str) -> Events:
        yield from self.grow(text)
        if self.sent:
            yield ag.TextMessageEndEvent(message_id=self.id)
        if text.strip() != self.sent.strip():
            # A model broke off, and what was sent cannot be taken back.
            yield from Text(f"{self.id}:final").finish(text)


def call(proposal: Proposal) -> Json:
    args = proposal.applied_args or proposal.draft or proposal.args
    return {"id": proposal.id, "name": proposal.command, "args": args}


def tool_call(proposal: Proposal, parent_id: str | None = None) -> Events:
    yield ag.ToolCallStartEvent(
        tool_call_id=proposal.id, tool_call_name=proposal.command, parent_message_id=parent_id
    )
    yield ag.ToolCallArgsEvent(tool_call_id=proposal.id, delta=_json(call(proposal)["args"]))
    yield ag.ToolCallEndEvent(tool_call_id=proposal.id)


def tool_result(proposal: Proposal) -> ag.BaseEvent:
    receipt = asdict(Receipt.of(proposal)) | {"status": proposal.status_now}
    return ag.ToolCallResultEvent(
        message_id=f"tool:{proposal.id}",
        tool_call_id=proposal.id,
        content=_json(receipt),
        role="tool",
    )


def state(
    conversation_id: str | None, pending: Proposal | None, choices: Sequence[str] = ()
) -> ag.BaseEvent:
    calls = [call(pending)] if pending else []
    snapshot: Json = {"conversation_id": conversation_id, "pending_calls": calls}
    if choices:
        snapshot["choices"] = [{"label": label, "message": label} for label in choices]
    return ag.StateSnapshotEvent(snapshot=snapshot)


def pause(proposal: Proposal, question: str) -> ag.RunFinishedInterruptOutcome:
    # No `expiresAt`: clients would judge it by their own clock, which `mock_now` does not move.
    interrupt = ag.Interrupt(
        id=proposal.id,
        reason="tool_call",
        message=question,
        tool_call_id=proposal.id,
        response_schema=_RESPONSE_SCHEMA,
        metadata={"pending_calls": [call(proposal)]},
    )
    return ag.RunFinishedInterruptOutcome(interrupts=[interrupt])


def _json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)
