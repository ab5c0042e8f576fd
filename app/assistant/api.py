"""The JSON routes of the assistant: say something, read a run, delete a conversation."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.assistant import erasure, turns
from app.assistant.models import Mode, RunStatus
from app.assistant.turns import TurnResult
from app.conversations import pictures
from app.core.shapes import Blank, Key, Shape
from app.core.web.api import Api, Nothing, Unfinished, takes_pictures
from app.scheduling import sessions
from app.scheduling.models import SessionStatus
from app.scheduling.previews import PLACE_PREVIEW

WAIT_SECONDS = 60

api = Api("assistant")


class ChatRequest(Shape, extra="forbid"):
    """Any other field is refused: state, risk levels and bindings are the backend's to set."""

    message: str = ""
    pictures: list[str] = Field([], description="Up to 4, each as base64 or a data: URL")
    mock_now: str | None = None
    conversation_id: Annotated[Key | None, Blank] = None
    project_id: Annotated[Key | None, Blank] = None
    message_id: Key | None = None
    """The caller's own id for the message, which makes sending it again harmless."""


class PendingCall(BaseModel):
    id: str
    name: str
    args: dict[str, Any]


class ReplyChoice(BaseModel):
    label: str
    message: str = Field(description="Send this to pick it")


class ChatReply(Unfinished):
    conversation_id: str
    run_id: str
    status: RunStatus
    mode: Mode | None
    intent: str | None
    answered_by: str | None
    fallback_used: bool
    reply: str
    pending_calls: list[PendingCall]
    choices: list[ReplyChoice]
    session_status: SessionStatus | None
    preview_id: str | None
    result_refs: list[str]

    def is_finished(self) -> bool:
        return self.status is not RunStatus.QUEUED


@api.operation("POST", "/agent/chat")
@takes_pictures
def chat(body: ChatRequest) -> ChatReply:
    """Say something and wait for the reply. After 60 seconds the answer is 202, with `run_id`."""
    actor = current_actor()
    jpegs = pictures.prepare([pictures.decode_base64(one) for one in body.pictures])
    run = turns.submit(
        actor,
        turns.typed(actor, body.message, message_id=body.message_id, jpegs=jpegs),
        conversation_id=body.conversation_id,
        project_id=body.project_id,
    )
    return _reply(turns.wait(actor, run.id, WAIT_SECONDS))


@api.operation("GET", "/agent/runs/<run_id>")
def run(run_id: str) -> ChatReply:
    """What a turn gave; 202 while it is still queued."""
    return _reply(turns.outcome(current_actor(), run_id))


def _reply(outcome: TurnResult) -> ChatReply:
    run, card = outcome.run, outcome.pending
    session = sessions.current(outcome.conversation)
    is_preview = outcome.proposal is not None and outcome.proposal.command == PLACE_PREVIEW.name
    calls = (
        [PendingCall(id=card.id, name=card.command, args=card.draft or card.args)] if card else []
    )
    return ChatReply(
        conversation_id=run.conversation_id,
        run_id=run.id,
        status=run.status,
        mode=run.mode,
        intent=run.intent,
        answered_by=run.answered_by,
        fallback_used=run.fallback_used,
        reply=outcome.reply,
        pending_calls=calls,
        choices=[ReplyChoice(label=label, message=label) for label in outcome.choices],
        session_status=session.status if session else None,
        preview_id=run.proposal_id if is_preview else None,
        result_refs=run.result_refs,
    )


class DeleteOptions(Shape):
    erase_quotes: bool = Field(False, description="Also erase the quotes that reviews published")


@api.operation("DELETE", "/conversations/<conversation_id>")
def remove(conversation_id: str, query: DeleteOptions) -> Nothing:
    """Delete a conversation and close its open cards. Tasks and events made in it stay."""
    erasure.delete_conversation(current_actor(), conversation_id, erase_quotes=query.erase_quotes)
    return Nothing()
