"""Reading FastGPT's stream of named events."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, Field, JsonValue, TypeAdapter, ValidationError

from app.llm.problems import NoAnswer, Problem, diagnose
from app.llm.replies import Reply, Tokens, lines_of

_MOST_KINDS = 30
_KIND = re.compile("[A-Za-z]{1,30}")
_STATUS_TEXTS = {
    "unAuthApiKey": Problem.KEY_REFUSED,
    "unAuthorization": Problem.KEY_REFUSED,
    "aiPointsNotEnough": Problem.NO_QUOTA,
}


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

    def read(self, body: Iterable[bytes], reply: Reply) -> Iterator[None]:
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
            raise NoAnswer(problem_of(200, whole) if is_error else Problem.STRANGE_REPLY)
        if not self.text:
            raise NoAnswer(Problem.SERVER_ERROR if self._node_failed else Problem.BAD_ANSWER)
        if not (done or reply.is_finished or self._question):
            raise NoAnswer(Problem.CUT_OFF)

    def _take(self, kind: str, data: str, reply: Reply) -> None:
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
            raise NoAnswer(Problem.STRANGE_REPLY) from None

    def _take_tool(self, kind: str, part: _ToolPart) -> None:
        use = self.tools.setdefault(part.id, ToolUse())
        use.name = part.name or use.name
        if kind == "toolResponse":
            use.response = part.response or ""
        else:
            use.params += part.params or ""

    def _take_nodes(self, nodes: list[_Node], reply: Reply) -> None:
        self._node_failed = any(node.error or node.error_text for node in nodes)
        reply.tokens = Tokens(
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


def problem_of(status: int, body: str) -> Problem:
    """FastGPT sends most errors with status 500, and names them in `statusText`."""
    named = (problem for text, problem in _STATUS_TEXTS.items() if json.dumps(text) in body)
    return next(named, None) or diagnose(status, body)
