"""Measuring the rules, or a model connection, against labelled lines."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import Enum
from functools import partial
from pathlib import Path

from app.accounts import people
from app.accounts.actor import Actor, actor_of
from app.assistant import evaluation_lines, modes
from app.assistant.evaluation_lines import SAMPLES, Line, TimePhrase, Utterance
from app.assistant.models import Mode
from app.assistant.modes import Route, Situation
from app.assistant.understanding import Understood, understand
from app.core.errors import BadInput
from app.language import rules, times
from app.llm import connections
from app.llm.models import Kind
from app.llm.port import Connection

KINDS = {
    **dict.fromkeys(("utterances", "mode", "title", "intent"), "utterances"),
    **dict.fromkeys(("times", "time"), "times"),
}
COMMAND_INTENTS = ("calendar_set", "lists_createoradd")

Model = Callable[[str, datetime], Understood]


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


def model_named(name: str) -> Model:
    return partial(understand, *connection_named(name), history=(), asked=None)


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
    if model:
        understood = model(line.text, line.now)
        yield _check_fallback(understood)
    reading = understood.reading if model else rules.read(line.text, line.now)
    route = modes.route(reading, Situation())
    mode, read_as = modes.mode(route), f"read as {reading.verb or reading.act}"
    if line.mode:
        yield Check(Figure.MODE, mode is line.mode, f"mode {mode}, not {line.mode}")
    if line.titles:
        is_right = route is Route.ORDER and reading.title in line.titles
        detail = f"{read_as} with title {reading.title!r}, not {line.titles[0]!r}"
        yield Check(Figure.TITLE, is_right, detail)
    if line.intent in COMMAND_INTENTS:
        yield Check(Figure.COMMAND, route is Route.ORDER, f"{read_as}, not as a command")
    if line.group == "no_write" or line.mode not in (None, Mode.EXECUTE):
        yield Check(Figure.FALSE_PROPOSAL, mode is not Mode.EXECUTE, f"false proposal, {read_as}")


def _check_time(model: Model | None, line: TimePhrase) -> Iterator[Check]:
    if model:
        understood = model(line.text, line.now)
        yield _check_fallback(understood)
        found = [when for when in (understood.reading.when, understood.reading.remind) if when]
    else:
        found = list(times.scan(line.text, line.now).times)
    values = [times.values(when, line.now) for when in found]
    is_right = any(_agrees(value, label) for value in values for label in line.values)
    detail = f"read {_listed(values) or 'nothing'}, not {_listed(line.values)}"
    yield Check(Figure.TIME, is_right, detail)


def _check_fallback(understood: Understood) -> Check:
    return Check(Figure.FALLBACK, understood.failure is None, f"model: {understood.failure}")


def _agrees(value: date, label: date) -> bool:
    """A label with no time takes any time that day, and a day alone stands for its end."""
    if not isinstance(label, datetime):
        return label == (value.date() if isinstance(value, datetime) else value)
    if isinstance(value, datetime):
        return label == value.replace(microsecond=0, tzinfo=value.tzinfo if label.tzinfo else None)
    return label.date() == value and label.time() >= time(23, 59)


def _listed(values: Sequence[date]) -> str:
    return " or ".join(value.isoformat() for value in values)
