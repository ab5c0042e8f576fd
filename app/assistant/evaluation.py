"""Measuring the built-in reader, or a model connection, against labelled lines."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TypeVar

from app.accounts import people
from app.accounts.actor import Actor, actor_of
from app.assistant import evaluation_lines
from app.assistant.evaluation_lines import SAMPLES, TimePhrase, Utterance
from app.assistant.model_reader import prompt
from app.assistant.models import Mode
from app.core.errors import BadInput
from app.language import reader, times
from app.language.answer import Answer, Change
from app.language.scene import Scene
from app.llm import connections, port
from app.llm.models import Kind
from app.llm.port import Connection, NoAnswer
from app.proposals.commands import bare_day
from app.query.tools import Caller, CallScope, catalog_for
from app.query.tools import CallScene as Place

KINDS = {
    **dict.fromkeys(("utterances", "mode", "title", "intent"), "utterances"),
    **dict.fromkeys(("times", "time"), "times"),
}
COMMAND_INTENTS = ("calendar_set", "lists_createoradd")

Line = TypeVar("Line", Utterance, TimePhrase)
Model = tuple[Actor, Connection]


class Figure(Enum):
    MODE = "Mode right"
    TITLE = "Core title right"
    COMMAND = "Commands recognised"
    FALSE_PROPOSAL = "False proposals"
    TIME = "Time right"
    FALLBACK = "Model failures answered by the rules"

    @property
    def counts_misses(self) -> bool:
        return self in (Figure.FALSE_PROPOSAL, Figure.FALLBACK)


@dataclass(frozen=True)
class Check:
    figure: Figure
    passed: bool
    detail: str


def connection_named(name: str) -> tuple[Actor, Connection]:
    """A connection of the operator's workspace."""
    operator = people.operator()
    if operator is None:
        raise BadInput("There is no operator yet, and so no model connection.")
    actor = actor_of(operator)
    saved = {
        connection.name: connection
        for connection in connections.listed(actor)
        if connection.kind is Kind.OPENAI
    }
    if name not in saved:
        raise BadInput(f"There is no connection “{name}”. Saved: {', '.join(saved) or 'none'}.")
    return actor, saved[name]


def report(kind: str, paths: Sequence[Path], model: Model | None = None) -> Iterator[str]:
    """For each file, its figures and then its misses. With no model, the rules are measured."""
    paths = paths or [SAMPLES / f"{KINDS[kind]}.jsonl"]
    if KINDS[kind] == "times":
        return _report(paths, TimePhrase, partial(_check_time, model))
    return _report(paths, Utterance, partial(_check_utterance, model))


def _report(
    paths: Sequence[Path], shape: type[Line], judge: Callable[[Line], Iterator[Check]]
) -> Iterator[str]:
    # Every file is read first, so that a bad line costs no model calls.
    files = {path: evaluation_lines.read(path, shape) for path in paths}
    for path, lines in files.items():
        passes: dict[Figure, list[bool]] = defaultdict(list)
        misses = []
        for number, line in lines.items():
            for check in judge(line):
                passes[check.figure].append(check.passed)
                if not check.passed:
                    misses.append(f"  miss, line {number}: {line.text!r}: {check.detail}")
        yield f"{path}: {len(lines)} lines"
        yield from (_share(figure, passes[figure]) for figure in Figure if figure in passes)
        yield from misses


def _share(figure: Figure, passes: list[bool]) -> str:
    count = passes.count(not figure.counts_misses)
    return f"  {figure.value}: {count}/{len(passes)} ({count / len(passes):.1%})"


def _check_utterance(model: Model | None, line: Utterance) -> Iterator[Check]:
    answer, failure = _read(model, line.text, line.now)
    if model:
        yield Check(Figure.FALLBACK, failure is None, f"model: {failure}")
    mode, first = _mode_of(answer), next(iter(answer.changes), None)
    read_as = f"read as {first.name if first else mode}"
    if line.mode:
        yield Check(Figure.MODE, mode is line.mode, f"mode {mode}, not {line.mode}")
    if line.titles:
        title = first and (first.args.get("title") or first.args.get("plan_title"))
        detail = f"{read_as} with title {title!r}, not {line.titles[0]!r}"
        yield Check(Figure.TITLE, title in line.titles, detail)
    if line.intent in COMMAND_INTENTS:
        yield Check(Figure.COMMAND, first is not None, f"{read_as}, not as a command")
    if line.group == "no_write" or line.mode not in (None, Mode.EXECUTE):
        yield Check(Figure.FALSE_PROPOSAL, mode is not Mode.EXECUTE, f"false proposal, {read_as}")


def _check_time(model: Model | None, line: TimePhrase) -> Iterator[Check]:
    values: list[date]
    if model:
        answer, failure = _read(model, line.text, line.now)
        yield Check(Figure.FALLBACK, failure is None, f"model: {failure}")
        values = [value for change in answer.changes for value in _times_in(change, line.now)]
    else:
        values = [times.values(when, line.now) for when in times.scan(line.text, line.now).times]
    is_right = any(_agrees(value, label) for value in values for label in line.values)
    detail = f"read {_listed(values) or 'nothing'}, not {_listed(line.values)}"
    yield Check(Figure.TIME, is_right, detail)


def _read(model: Model | None, text: str, now: datetime) -> tuple[Answer, str | None]:
    """As a first message from someone with nothing on record, and why a model failed."""
    scene, failure = Scene(now), None
    if model:
        actor, connection = model
        try:
            tools = catalog_for(CallScope(actor, Caller.ASSISTANT, Place.PERSONAL, "web")).tools
            messages, _tools = prompt(connection, text, scene, [*tools.values()], has_engine=False)
            asked = partial(port.converse, actor, connection, "turn", messages, Answer)
            return asked(tools=(), call_tool=str, check=None), None
        except NoAnswer as problem:
            failure = str(problem)
    return reader.read(text, scene), failure


def _mode_of(answer: Answer) -> Mode:
    if answer.changes:
        return Mode.EXECUTE
    if answer.notes:
        return Mode.PLAN
    return Mode.CLARIFY if answer.question or answer.choices else Mode.CHAT


def _times_in(change: Change, now: datetime) -> Iterator[date]:
    for name in ("start", "deadline_at", "remind_at"):
        value = str(change.args.get(name))
        with suppress(ValueError):
            yield bare_day(value) or datetime.fromisoformat(value).replace(tzinfo=now.tzinfo)


def _agrees(value: date, label: date) -> bool:
    """A label with no time takes any time that day, and a day alone stands for its end."""
    if not isinstance(label, datetime):
        return label == (value.date() if isinstance(value, datetime) else value)
    if isinstance(value, datetime):
        return label == value.replace(microsecond=0, tzinfo=value.tzinfo if label.tzinfo else None)
    return label.date() == value and label.time() >= time(23, 59)


def _listed(values: Sequence[date]) -> str:
    return " or ".join(value.isoformat() for value in values)
