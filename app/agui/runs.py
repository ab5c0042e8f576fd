"""An AG-UI run as events. One kind says something and may pause; the other decides the pause."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ag_ui import core as ag
from ag_ui.encoder import EventEncoder

from app.accounts.actor import Actor, load, lock_calendar
from app.agui.shapes import SOURCE, Resume, RunInput, UserMessage, resume_in
from app.assistant import turns
from app.assistant.agents import executor
from app.assistant.models import Run, RunStatus
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import Json, transaction
from app.core.errors import Forbidden, Refusal
from app.core.i18n import _
from app.proposals import gate
from app.proposals.gate import Receipt
from app.proposals.models import Proposal, ProposalStatus

Events = Iterator[ag.BaseEvent]

_RESPONSE_SCHEMA = {
    "type": "object",
    "properties": {"approved": {"type": "boolean"}, "editedArgs": {"type": "object"}},
    "required": ["approved"],
}
WAIT_SECONDS = 120


class StreamedText:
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
            yield from StreamedText(f"{self.id}:final").finish(text)


def stream(actor: Actor, run: RunInput, body: Mapping[str, Any]) -> Iterator[str]:
    """As server-sent events."""
    return map(EventEncoder().encode, _play(actor, run, body))


def _play(actor: Actor, run: RunInput, body: Mapping[str, Any]) -> Events:
    yield ag.RunStartedEvent(
        thread_id=run.thread_id, run_id=run.run_id, protocol_version=ag.PROTOCOL_VERSION
    )
    try:
        answer = resume_in(body)
        yield from _resume(actor, run, answer) if answer else _say(actor, run)
    except Refusal as refusal:
        yield ag.RunErrorEvent(message=refusal.message, code=refusal.reason)


def _say(actor: Actor, run: RunInput) -> Events:
    turn_id = _submit(actor, run.thread_id, run.newest()).id
    reply = StreamedText(f"reply:{turn_id}")
    # A client appends to a message that it already has, which would show the reply twice.
    is_new = not run.has(reply.id)
    for so_far in turns.follow(actor, turn_id, WAIT_SECONDS):
        if is_new:
            yield from reply.grow(so_far)
    outcome = turns.outcome(actor, turn_id)
    if outcome.run.status is not RunStatus.DONE:
        yield from reply.finish(reply.sent)
        if outcome.run.status is RunStatus.FAILED:
            raise Refusal(outcome.reply, reason="turn_failed")
        message = _("The reply is not ready yet. Send the same message again to wait for it.")
        raise Refusal(message, reason="still_running")
    pending = outcome.pending
    if is_new:
        yield from reply.finish(outcome.reply)
        if pending:
            yield from _tool_call(pending, reply.id)
    yield _state(outcome.run.conversation_id, pending, outcome.choices)
    pause = _pause(pending, outcome.reply) if pending else None
    yield ag.RunFinishedEvent(thread_id=run.thread_id, run_id=run.run_id, outcome=pause)


def _resume(actor: Actor, run: RunInput, answer: Resume) -> Events:
    proposal = _proposal_in(actor, run.thread_id, answer.call_id)
    _decide(actor, proposal, answer)
    if answer.repeats_call:
        yield from _tool_call(proposal)
    yield _tool_result(proposal)
    result = StreamedText(f"result:{proposal.id}")
    if not run.has(result.id):
        yield from result.finish(_outcome_text(actor, proposal))
    yield _state(proposal.conversation_id, None)
    yield ag.RunFinishedEvent(thread_id=run.thread_id, run_id=run.run_id)


def _decide(actor: Actor, proposal: Proposal, answer: Resume) -> None:
    # The key is a hash of the edit, so the same decision is a replay and another is refused.
    key = "agui:" + hashlib.sha256(json.dumps(answer.edit, sort_keys=True).encode()).hexdigest()
    if answer.verdict == "approve":
        edit = proposal.draft if answer.edit is None else answer.edit
        gate.approve(actor, proposal.id, key=key, edit=edit)
    # Cancelling is how a client gets past a card that has expired or was decided elsewhere.
    elif answer.verdict == "reject" or proposal.status_now is ProposalStatus.PENDING:
        gate.reject(actor, proposal.id, key=key)


def _outcome_text(actor: Actor, proposal: Proposal) -> str:
    if proposal.status is ProposalStatus.UNDONE:
        return _("This card has already been decided.")
    return executor.outcome_of(actor, proposal)


def _submit(actor: Actor, thread_id: str, said: UserMessage) -> Run:
    envelope = turns.typed(
        actor, said.text, source_system=SOURCE, message_id=said.id, jpegs=said.pictures()
    )
    with transaction():
        lock_calendar(actor.user_id)
        if thread_id.startswith("cnv_"):
            conversation_id = thread_id
        else:
            title = turns.title_from(envelope.text)
            conversation_id = log.start(
                actor, title, source_system=SOURCE, channel_ref=thread_id
            ).id
        return turns.submit(actor, envelope, conversation_id=conversation_id)


def _proposal_in(actor: Actor, thread_id: str, proposal_id: str) -> Proposal:
    try:
        proposal = load(actor, Proposal, proposal_id)
    except Forbidden:
        message = _("No call has this id. Check interruptId, or the id in pending_calls.")
        raise Forbidden(message, reason="unknown_call") from None
    home = load(actor, Conversation, proposal.conversation_id or "")
    if home.id != thread_id and (home.source_system, home.channel_ref) != (SOURCE, thread_id):
        message = _("This card belongs to another conversation.")
        raise Forbidden(f"threadId: {message}", reason="wrong_conversation")
    return proposal


def _call(proposal: Proposal) -> Json:
    args = proposal.applied_args or proposal.draft or proposal.args
    return {"id": proposal.id, "name": proposal.command, "args": args}


def _tool_call(proposal: Proposal, parent_id: str | None = None) -> Events:
    yield ag.ToolCallStartEvent(
        tool_call_id=proposal.id, tool_call_name=proposal.command, parent_message_id=parent_id
    )
    yield ag.ToolCallArgsEvent(tool_call_id=proposal.id, delta=_json(_call(proposal)["args"]))
    yield ag.ToolCallEndEvent(tool_call_id=proposal.id)


def _tool_result(proposal: Proposal) -> ag.BaseEvent:
    receipt = asdict(Receipt.of(proposal)) | {"status": proposal.status_now}
    return ag.ToolCallResultEvent(
        message_id=f"tool:{proposal.id}",
        tool_call_id=proposal.id,
        content=_json(receipt),
        role="tool",
    )


def _state(
    conversation_id: str | None, pending: Proposal | None, choices: Sequence[str] = ()
) -> ag.BaseEvent:
    calls = [_call(pending)] if pending else []
    snapshot: Json = {"conversation_id": conversation_id, "pending_calls": calls}
    if choices:
        snapshot["choices"] = [{"label": label, "message": label} for label in choices]
    return ag.StateSnapshotEvent(snapshot=snapshot)


def _pause(proposal: Proposal, question: str) -> ag.RunFinishedInterruptOutcome:
    # No `expiresAt`: clients would judge it by their own clock, which `mock_now` does not move.
    interrupt = ag.Interrupt(
        id=proposal.id,
        reason="tool_call",
        message=question,
        tool_call_id=proposal.id,
        response_schema=_RESPONSE_SCHEMA,
        metadata={"pending_calls": [_call(proposal)]},
    )
    return ag.RunFinishedInterruptOutcome(interrupts=[interrupt])


def _json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)
