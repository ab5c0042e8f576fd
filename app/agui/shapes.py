"""What a client sends. Both ways of resuming come down to one `Resume`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, model_validator
from pydantic.alias_generators import to_camel

from app.conversations import pictures
from app.core.db import Json
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Key, Shape, parse

SOURCE = "agui"

# A run pauses on one call, so every list in a resume has one item.
One = Field(min_length=1, max_length=1)


class Camel(Shape):
    model_config = ConfigDict(alias_generator=to_camel)


class PartSource(Shape):
    value: str = ""


class MessagePart(Shape):
    type: str
    text: str = ""
    source: PartSource | None = None
    data: str | None = None
    """With `url`, how a `binary` part came before version 1.0 of the protocol."""
    url: str | None = None

    @property
    def inline(self) -> str:
        return self.source.value if self.source else self.data or self.url or ""


def _as_parts(content: object) -> object:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


class UserMessage(Shape):
    id: Key
    content: Annotated[list[MessagePart], BeforeValidator(_as_parts)]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content if part.type == "text")

    def pictures(self) -> tuple[bytes, ...]:
        parts = (part for part in self.content if part.type in ("image", "binary"))
        return pictures.prepare([pictures.decode_base64(part.inline) for part in parts])


class RunInput(Camel):
    thread_id: Key
    run_id: Key
    messages: list[Json] = Field(default_factory=list)

    def newest(self) -> UserMessage:
        """The server keeps the history, so the rest of the client's copy is not read."""
        for message in reversed(self.messages):
            if message.get("role") == "user":
                return parse(UserMessage, message)
        why = _("Send a user message, or resume a paused run.")
        raise BadInput(f"messages: {why}", field="messages")

    def has(self, message_id: str) -> bool:
        return any(message.get("id") == message_id for message in self.messages)


@dataclass(frozen=True)
class Resume:
    call_id: str
    verdict: Literal["approve", "reject", "cancel"]
    edit: Json | None = None
    repeats_call: bool = False
    """A client that resumes by command waits for the whole tool call, not only its result."""


class EditedAction(Shape):
    args: Json


class ResumeDecision(Shape):
    type: Literal["approve", "edit", "reject"]
    edited_action: EditedAction | None = None

    @model_validator(mode="after")
    def _edits_have_arguments(self) -> Self:
        if (self.type == "edit") != (self.edited_action is not None):
            raise ValueError(_("The type “edit” and edited_action go together."))
        return self

    def about(self, call_id: str, *, repeats_call: bool = False) -> Resume:
        edit = self.edited_action.args if self.edited_action else None
        return Resume(call_id, "reject" if self.type == "reject" else "approve", edit, repeats_call)


class Payload(Camel):
    approved: StrictBool | None = None
    edited_args: Json | None = None
    decisions: Annotated[list[ResumeDecision], One] | None = None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        is_plain = self.approved is not None or self.edited_args is not None
        if is_plain if self.decisions else self.approved is None:
            raise ValueError(_("Give either approved, with editedArgs for an edit, or decisions."))
        return self


class ResumeEntry(Camel):
    interrupt_id: Key
    status: Literal["resolved", "cancelled"]
    payload: Payload | None = None

    def answer(self) -> Resume:
        if self.status == "cancelled":
            return Resume(self.interrupt_id, "cancel")
        if self.payload is None:
            raise BadInput(f"resume.0.payload: {_('This is required.')}")
        if self.payload.decisions:
            return self.payload.decisions[0].about(self.interrupt_id)
        if self.payload.approved:
            return Resume(self.interrupt_id, "approve", self.payload.edited_args)
        return Resume(self.interrupt_id, "reject")


class CallRef(Shape):
    """Of the client's copy of a call, only the id counts."""

    id: Key


class CommandResume(Shape):
    decisions: Annotated[list[ResumeDecision], One]
    pending_calls: Annotated[list[CallRef], One] | None = None


def _decoded(value: object) -> object:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        raise ValueError(_("This value has the wrong form.")) from None


class ForwardedCommand(Shape):
    resume: Annotated[CommandResume | None, BeforeValidator(_decoded)] = None


class Forwarded(Shape):
    command: ForwardedCommand | None = None


class ByEntries(Shape):
    resume: Annotated[list[ResumeEntry], One]


class ByCommand(Camel):
    forwarded_props: Forwarded | None = None


class ClientMessage(Camel):
    tool_calls: list[CallRef] | None = None


class ClientState(Shape):
    pending_calls: list[CallRef] = Field(default_factory=list)


class ClientThread(Shape):
    """A client's copy of the thread."""

    messages: list[ClientMessage] = Field(default_factory=list)
    state: ClientState | None = None

    def last_call(self) -> CallRef:
        """Never the server's newest card, which the person may not have seen."""
        calls = [call for message in self.messages for call in message.tool_calls or ()]
        calls += self.state.pending_calls if self.state else ()
        if not calls:
            raise BadInput(f"forwardedProps.command.resume.pending_calls: {_('This is required.')}")
        return calls[-1]


def resume_in(body: Mapping[str, Any]) -> Resume | None:
    """None for a run that resumes nothing. `resume` wins when both ways are used."""
    if body.get("resume") not in (None, []):
        return parse(ByEntries, body).resume[0].answer()
    forwarded = parse(ByCommand, body).forwarded_props
    if forwarded and forwarded.command and (resume := forwarded.command.resume):
        call = (
            resume.pending_calls[0]
            if resume.pending_calls
            else parse(ClientThread, body).last_call()
        )
        return resume.decisions[0].about(call.id, repeats_call=True)
    return None
