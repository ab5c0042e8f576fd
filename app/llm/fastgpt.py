"""One exchange with a FastGPT app. It is never retried, since the workflow may have begun."""

import hmac
import json
import re
import secrets
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cryptography.fernet import InvalidToken
from pydantic import BaseModel, Field, JsonValue, TypeAdapter, ValidationError
from redis import RedisError

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.queues import redis
from app.core.secrets import decrypt, derive, encrypt
from app.llm import client, usage
from app.llm.client import ModelReply, TokenCount, lines_of
from app.llm.connections import ENDPOINT, Connection
from app.llm.problems import ModelProblem, NoAnswer, diagnose

_MOST_KINDS = 30
_KIND = re.compile("[A-Za-z]{1,30}")
_STATUS_TEXTS = {
    "unAuthApiKey": ModelProblem.KEY_REFUSED,
    "unAuthorization": ModelProblem.KEY_REFUSED,
    "aiPointsNotEnough": ModelProblem.NO_QUOTA,
}

KEPT_SECONDS = 3600
# The history holds only the beginning of a long reply.
_OPENING_LENGTH = 40


class _ToolPart(BaseModel):
    id: str
    name: str | None = Field(default=None, alias="functionName")
    params: str | None = None
    response: str | None = None


class _ToolEvent(BaseModel):
    tool: _ToolPart


class _Node(BaseModel):
    input_tokens: int | None = Field(default=None, alias="inputTokens")
    output_tokens: int | None = Field(default=None, alias="outputTokens")
    tool_input_tokens: int | None = Field(default=None, alias="toolCallInputTokens")
    tool_output_tokens: int | None = Field(default=None, alias="toolCallOutputTokens")
    error: JsonValue = None
    error_text: JsonValue = Field(default=None, alias="errorText")


class _Option(BaseModel):
    value: str


class _Input(BaseModel):
    key: str = ""
    label: str


class _Question(BaseModel):
    description: str | None = None
    options: list[_Option] = Field(default=[], alias="userSelectOptions")
    inputs: list[_Input] = Field(default=[], alias="inputForm")


class _Interactive(BaseModel):
    params: _Question = _Question()


class _InteractiveEvent(BaseModel):
    interactive: _Interactive


_NODES = TypeAdapter(list[_Node])


@dataclass
class ToolUse:
    """FastGPT's own report of a call. Its parameters hold the grant."""

    name: str = ""
    params: str = field(default="", repr=False)
    response: str | None = field(default=None, repr=False)


@dataclass
class Transcript:
    kinds: list[str] = field(default_factory=list)
    """The names of the events, in the order first seen."""
    tools: dict[str, ToolUse] = field(default_factory=dict)
    text: str = field(default="", repr=False)
    options: list[str] = field(default_factory=list, repr=False)
    fields: dict[str, str] = field(default_factory=dict, repr=False)
    """What a workflow that has paused asks for: one of `options`, or these labels, by key."""
    _question: str = field(default="", repr=False)
    _node_failed: bool = False

    def read(self, body: Iterable[bytes], reply: ModelReply) -> Iterator[None]:
        """Take in the body, pausing after each event. Node results may follow `[DONE]`."""
        kind, done, unframed = "", False, []
        for line in lines_of(body):
            name, _colon, value = (part.strip() for part in line.partition(":"))
            if not line:
                kind = ""
            elif name == "event":
                kind = value
            elif name == "data" and value == "[DONE]":
                done = True
            elif name == "data" and value:
                self._take(kind or "answer", value, reply)
                self.text = "\n\n".join(filter(None, (reply.text, self._question)))
                yield
            elif name not in ("", "data", "id", "retry"):
                unframed.append(line)
        if not self.kinds:
            whole = "".join(unframed)
            is_error = re.search(r'"(error|statusText)"\s*:', whole)
            raise NoAnswer(problem_of(200, whole) if is_error else ModelProblem.STRANGE_REPLY)
        if not self.text:
            raise NoAnswer(
                ModelProblem.SERVER_ERROR if self._node_failed else ModelProblem.BAD_ANSWER
            )
        if not (done or reply.is_finished or self._question):
            raise NoAnswer(ModelProblem.CUT_OFF)

    def _take(self, kind: str, data: str, reply: ModelReply) -> None:
        if kind not in self.kinds and _KIND.fullmatch(kind) and len(self.kinds) < _MOST_KINDS:
            self.kinds.append(kind)
        try:
            match kind:
                case "answer" | "fastAnswer":
                    reply.take(data)
                case "toolCall" | "toolParams" | "toolResponse":
                    self._take_tool(kind, _ToolEvent.model_validate_json(data).tool)
                case "flowResponses":
                    self._take_nodes(_NODES.validate_json(data), reply)
                case "interactive":
                    self._take_question(_InteractiveEvent.model_validate_json(data).interactive)
                case "error":
                    raise NoAnswer(problem_of(200, data))
        except ValidationError:
            raise NoAnswer(ModelProblem.STRANGE_REPLY) from None

    def _take_tool(self, kind: str, part: _ToolPart) -> None:
        use = self.tools.setdefault(part.id, ToolUse())
        use.name = part.name or use.name
        if kind == "toolResponse":
            use.response = part.response or ""
        else:
            use.params += part.params or ""

    def _take_nodes(self, nodes: list[_Node], reply: ModelReply) -> None:
        self._node_failed = any(node.error or node.error_text for node in nodes)
        reply.tokens = TokenCount(
            prompt_tokens=sum(n.input_tokens or n.tool_input_tokens or 0 for n in nodes),
            completion_tokens=sum(n.output_tokens or n.tool_output_tokens or 0 for n in nodes),
        )

    def _take_question(self, interactive: _Interactive) -> None:
        asked = interactive.params
        self.options = [option.value for option in asked.options]
        self.fields = {one.key or one.label: one.label for one in asked.inputs}
        wanted = [*self.options, *self.fields.values()]
        lines = [asked.description or "", *(f"- {one}" for one in wanted)]
        self._question = "\n".join(lines).replace("\x00", "").strip()


def problem_of(status: int, body: str) -> ModelProblem:
    """FastGPT sends most errors with status 500, and names them in `statusText`."""
    named = (problem for text, problem in _STATUS_TEXTS.items() if json.dumps(text) in body)
    return next(named, None) or diagnose(status, body)


class Pause(BaseModel):
    """A workflow that has stopped to ask something. FastGPT keeps it under its `chatId`.

    Redis only remembers which that is: without it, the workflow starts anew and asks again.
    """

    chat_id: str
    reply: str
    options: list[str]
    fields: dict[str, str]
    """A form's labels, by key."""

    def answer_in(self, text: str) -> str | None:
        """The text in the form that FastGPT waits for, or None if it is no answer."""
        if self.options:
            named = {str(number): one for number, one in enumerate(self.options, 1)}
            named |= {_plain(one): one for one in self.options}
            return named.get(_plain(text))
        values = [text] if len(self.fields) == 1 else text.strip().splitlines()
        if len(values) != len(self.fields):
            values = re.split("[,，;；、]", text)
        if len(values) != len(self.fields):
            return None
        filled = {
            key: re.sub(rf"^[-\s]*{re.escape(label)}\s*[:：]", "", value).strip()
            for (key, label), value in zip(self.fields.items(), values, strict=True)
        }
        return json.dumps(filled, ensure_ascii=False)


def _take_pause(key: str, last_reply: str) -> Pause | None:
    """Remove and return the stored pause, if its question is still the last thing said."""
    try:
        stored = redis().getdel(key)
        pause = Pause.model_validate_json(decrypt(stored)) if stored else None
    except (RedisError, InvalidToken):
        return None
    return pause if pause and last_reply.startswith(pause.reply[:_OPENING_LENGTH]) else None


def _plain(text: str) -> str:
    return text.strip(" \n-.。!！").casefold()


def stream(
    actor: Actor,
    connection: Connection,
    purpose: str,
    messages: Sequence[Json],
    variables: Mapping[str, str],
    transcript: Transcript,
    conversation_id: str | None = None,
) -> Generator[None, None, None]:
    """Fill `transcript`, pausing whenever it grows.

    Each exchange is a new chat at FastGPT, so the history is ours and what was erased stays out
    of it. Only the answer to a workflow's own question goes to the chat that asked it.
    """
    who, chat_id = _pseudonym(actor, connection), secrets.token_hex(12)
    key = f"canmou:fastgpt:{who}:{conversation_id}"
    replies = [one["content"] for one in messages if one["role"] == "assistant"]
    pause = _take_pause(key, replies[-1]) if replies else None
    if pause and (answer := pause.answer_in(messages[-1]["content"])):
        chat_id, messages = pause.chat_id, [{"role": "user", "content": answer}]
    request = connection.extra_body | {
        "stream": True,
        "detail": True,
        "chatId": chat_id,
        "customUid": who,
        "messages": messages,
        "variables": variables,
    }
    url, body = _endpoint(connection.base_url), json.dumps(request).encode()
    with (
        usage.recorded(actor, connection, purpose) as reply,
        client.posted(connection, url, body, connection.seconds) as response,
    ):
        if response.status != 200:
            problem = problem_of(response.status, response.read().decode(errors="replace"))
            raise NoAnswer(problem, f"HTTP {response.status}")
        yield from transcript.read(response.chunks(), reply)
    if conversation_id and (transcript.options or transcript.fields):
        asked = Pause(
            chat_id=chat_id,
            reply=transcript.text,
            options=transcript.options,
            fields=transcript.fields,
        )
        with suppress(RedisError):
            redis().set(key, encrypt(asked.model_dump_json()), ex=KEPT_SECONDS)


def _endpoint(base_url: str) -> str:
    """People paste the host, the API root that FastGPT shows, or that with its version."""
    if base_url.endswith(("/v1", "/v2")):
        return base_url + ENDPOINT
    return f"{base_url.removesuffix('/api')}/api/v1{ENDPOINT}"


def _pseudonym(actor: Actor, connection: Connection) -> str:
    who = f"{connection.id} {actor.user_id}".encode()
    return hmac.digest(derive("fastgpt users"), who, "sha256").hex()[:32]
