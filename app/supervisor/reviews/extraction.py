"""Asking a model what passages decide. It gets no tools, and only ids that mean nothing outside."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, Field

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.shapes import is_storable
from app.language.decisions.shapes import (
    Finding,
    FindingKind,
    KnownStatement,
    LineQuote,
    Passage,
    TalkLine,
)
from app.llm import port
from app.llm.connections import Connection
from app.llm.problems import ModelProblem, NoAnswer
from app.story import sources

PURPOSE = "review"
# Nobody waits for a batch, and it is long: it gets this many of the connection's deadlines.
DEADLINES = 8
# In a prompt's characters. The instructions are longer, but English takes few tokens.
_INSTRUCTIONS = 1500
_AROUND_A_TEXT = 60

T = TypeVar("T")

_Reference = Annotated[str | None, BeforeValidator(lambda value: value or None)]


class _Quoted(BaseModel):
    line: str
    text: str


class _Found(BaseModel):
    id: str
    kind: FindingKind
    subject: str = Field(max_length=120)
    text: str = Field(min_length=1, max_length=1000)
    quotes: list[_Quoted] = Field(min_length=1)
    names: list[Annotated[str, Field(max_length=120)]] = Field([], max_length=20)
    due: str | None = None
    replaces: _Reference = None
    contradicts: _Reference = None
    resolves: _Reference = None
    about: _Reference = None

    @property
    def references(self) -> dict[str, str]:
        named = self.model_dump(include={"replaces", "contradicts", "resolves", "about"})
        return {name: id_ for name, id_ in named.items() if id_}


class _Answer(BaseModel):
    findings: list[_Found]


def find(
    actor: Actor,
    connection: Connection,
    passages: Sequence[Passage],
    known: Sequence[KnownStatement],
    background: Sequence[str] = (),
) -> list[Finding]:
    """The findings, or raises `NoAnswer`. The store checks the quotes."""
    room = _PromptBudget(connection.prompt_characters - _INSTRUCTIONS)
    room.left -= sum(_AROUND_A_TEXT + len(line.text) for one in passages for line in one.lines)
    passages = [
        replace(one, earlier=room.latest(one.earlier, lambda line: line.text)) for one in passages
    ]
    question = _ReviewPrompt(passages, room.latest(known, lambda one: one.subject + one.text))
    try:
        answer = port.ask(
            actor,
            connection,
            PURPOSE,
            "review",
            _Answer,
            check=question.check,
            seconds=DEADLINES * connection.seconds,
            background=room.latest(background, str),
            **question.shown(),
        )
    except NoAnswer as failure:
        if failure.problem is ModelProblem.BAD_ANSWER and question.fault:
            raise NoAnswer(failure.problem, question.fault) from None
        raise
    return question.findings(answer)


class _PromptBudget:
    """What is left of a prompt. A server may cut one that is too long without saying so."""

    def __init__(self, characters: int) -> None:
        self.left = characters

    def latest(self, items: Sequence[T], text_of: Callable[[T], str]) -> tuple[T, ...]:
        """Take as many as fit, from the end."""
        kept: list[T] = []
        for item in reversed(items):
            if (size := _AROUND_A_TEXT + len(text_of(item))) <= self.left:
                self.left -= size
                kept.append(item)
        return tuple(reversed(kept))


class _ReviewPrompt:
    def __init__(self, passages: Sequence[Passage], known: Sequence[KnownStatement]) -> None:
        self.fault = ""
        self._passages = passages
        lines = {line.key: line for p in passages for line in (*p.earlier, *p.lines)}
        self._ids = {key: f"L{number}" for number, key in enumerate(lines, 1)}
        self._lines = {self._ids[key]: line for key, line in lines.items()}
        self._known = {f"K{number}": one for number, one in enumerate(known, 1)}

    def shown(self) -> Json:
        known = [
            {"id": id_, "kind": one.kind, "subject": one.subject, "text": one.text}
            for id_, one in self._known.items()
        ]
        passages = [
            {"earlier": list(map(self._show, p.earlier)), "lines": list(map(self._show, p.lines))}
            for p in self._passages
        ]
        return {"known": known, "passages": passages}

    def check(self, answer: _Answer) -> None:
        ids = set(self._known)
        for number, found in enumerate(answer.findings, 1):
            if any(quote.line not in self._lines for quote in found.quotes):
                self._refuse(f"finding {number} quotes a line that was not supplied")
            if not ids.issuperset(found.references.values()):
                self._refuse(f"finding {number} refers to a statement that was not supplied")
            if found.id in ids:
                self._refuse(f"finding {number} has an id that is taken")
            if not all(map(is_storable, (found.text, found.subject, *found.names))):
                self._refuse(f"finding {number} has characters that are not text")
            ids.add(found.id)

    def findings(self, answer: _Answer) -> list[Finding]:
        keys = {id_: one.key for id_, one in self._known.items()}
        keys |= {found.id: f"finding:{n}" for n, found in enumerate(answer.findings)}
        new = {self._ids[line.key] for passage in self._passages for line in passage.lines}
        return [
            Finding(
                keys[found.id],
                found.kind,
                found.subject,
                found.text,
                tuple(LineQuote(self._lines[quote.line].key, quote.text) for quote in found.quotes),
                tuple(found.names),
                self._due(found),
                **{name: keys[id_] for name, id_ in found.references.items()},
            )
            for found in answer.findings
            if any(quote.line in new for quote in found.quotes)
        ]

    def _refuse(self, fault: str) -> None:
        self.fault = fault
        raise ValueError(fault)

    def _show(self, line: TalkLine) -> Json:
        shown = {"id": self._ids[line.key], "by": line.speaker, "at": f"{line.at:%Y-%m-%d %H:%M}"}
        if line.reply_to in self._ids:
            shown["reply_to"] = self._ids[line.reply_to]
        if line.agreed_by:
            shown["agreed_by"] = ", ".join(line.agreed_by)
        return shown | {"text": line.text}

    def _due(self, found: _Found) -> datetime | None:
        """The model may point at the words. The date is ours, from when they were said."""
        for quote in found.quotes:
            line = self._lines[quote.line]
            due = sources.date_in(quote.text, line.at, found.due or "")
            if due and quote.text in line.text:
                return due
        return None
