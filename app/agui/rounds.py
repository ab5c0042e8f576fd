"""The two kinds of run: one says something and may pause, the other decides the paused call."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from ag_ui import core as ag

from app.accounts.actor import Actor
from app.agui import events, threads
from app.agui.events import Events, Text
from app.agui.shapes import Answer, RunInput, answer_in
from app.assistant import executor, streams, turns
from app.assistant.models import RunStatus
from app.core.errors import Refusal
from app.core.i18n import _
from app.proposals import gate
from app.proposals.models import Proposal, ProposalStatus

WAIT_SECONDS = 120


def play(actor: Actor, run: RunInput, body: Mapping[str, Any]) -> Events:
    yield ag.RunStartedEvent(
        thread_id=run.thread_id, run_id=run.run_id, protocol_version=ag.PROTOCOL_VERSION
    )
    try:
        answer = answer_in(body)
        yield from _resume(actor, run, answer) if answer else _say(actor, run)
    except Refusal as refusal:
        yield ag.RunErrorEvent(message=refusal.message, code=refusal.reason)


def _say(actor: Actor, run: RunInput) -> Events:
    turn_id = threads.submit(actor, run.thread_id, run.newest()).id
    reply = Text(f"reply:{turn_id}")
    # A client appends to a message that it already has, which would show the reply twice.
    is_new = not run.has(reply.id)
    for so_far in streams.follow(turn_id, WAIT_SECONDS):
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
            yield from events.tool_call(pending, reply.id)
    yield events.state(outcome.run.conversation_id, pending, outcome.choices)
    pause = events.pause(pending, outcome.reply) if pending else None
    yield ag.RunFinishedEvent(thread_id=run.thread_id, run_id=run.run_id, outcome=pause)


def _resume(actor: Actor, run: RunInput, answer: Answer) -> Events:
    proposal = threads.proposal_in(actor, run.thread_id, answer.call_id)
    _decide(actor, proposal, answer)
    if answer.repeats_call:
        yield from events.tool_call(proposal)
    yield events.tool_result(proposal)
    result = Text(f"result:{proposal.id}")
    if not run.has(result.id):
        yield from result.finish(_told(actor, proposal))
    yield events.state(proposal.conversation_id, None)
    yield ag.RunFinishedEvent(thread_id=run.thread_id, run_id=run.run_id)


def _decide(actor: Actor, proposal: Proposal, answer: Answer) -> None:
    # The decision is its own key: the same one is a replay in any run, and another is refused.
    key = "agui:" + hashlib.sha256(json.dumps(answer.edit, sort_keys=True).encode()).hexdigest()
    if answer.verdict == "approve":
        edit = proposal.draft if answer.edit is None else answer.edit
        gate.approve(actor, proposal.id, key=key, edit=edit)
    # Cancelling is how a client gets past a card that has expired or was decided elsewhere.
    elif answer.verdict == "reject" or proposal.status_now is ProposalStatus.PENDING:
        gate.reject(actor, proposal.id, key=key)


def _told(actor: Actor, proposal: Proposal) -> str:
    if proposal.status is ProposalStatus.UNDONE:
        return _("This card has already been decided.")
    return executor.outcome_of(actor, proposal)
