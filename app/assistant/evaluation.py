"""Measuring the built-in reader, or a model, against labelled utterances, times and dialogues.

Messages go through real turns, so it is only for an installation that will be thrown away.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import Enum, StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, model_validator
from sqlalchemy import func, select

from app.accounts import people
from app.accounts.actor import Actor, acting_for, actor_of
from app.accounts.models import DayKind, Role
from app.agenda import events, occurrences
from app.agenda.fields import EventFields
from app.agenda.spans import Span
from app.assistant import change_set, orchestrator, topics, turns
from app.assistant.models import Mode, Run, Topic
from app.assistant.moves import TIME_ARGUMENTS
from app.assistant.turns import TurnResult
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Refusal
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.shapes import Shape, Title, parse
from app.language import times
from app.llm import connections
from app.llm.connections import Connection, ConnectionFields
from app.llm.models import ConnectionKind, ModelCall
from app.proposals import gate
from app.proposals.commands import bare_day, registered_intents
from app.tasks import records
from app.tasks.fields import TaskFields
from app.tasks.models import Task

SAMPLES = Path(__file__).parent.parent / "language" / "samples"
ZONE = ZoneInfo("Asia/Shanghai")

KINDS = {
    **dict.fromkeys(("utterances", "mode", "title", "intent"), "utterances"),
    **dict.fromkeys(("times", "time"), "times"),
    "dialogues": "dialogues",
}
COMMAND_INTENTS = ("calendar_set", "lists_createoradd")

Short = Annotated[str, Field(pattern=r"^\d\d-\d\d( \d\d:\d\d)?$")]
"""MM-DD, or MM-DD HH:MM."""


def _day_or_moment(value: object) -> date | datetime:
    text = str(value)
    try:
        return (date if len(text) == len("2000-01-01") else datetime).fromisoformat(text)
    except ValueError:
        raise ValueError("Give a date or a time, such as 2026-03-02T14:30:00.") from None


Now = Annotated[datetime, AfterValidator(lambda now: now.replace(tzinfo=now.tzinfo or ZONE))]


class LabelledMessage(Shape):
    text: str = Field(min_length=1)
    now: Now = datetime(2030, 3, 13, 10, tzinfo=ZONE)
    """Fixed, so that a figure does not depend on the day when it is measured."""
    mode: Mode | None = None
    titles: tuple[str, ...] = ()
    intent: str | None = None
    group: str | None = None

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if not (self.mode or self.titles or self.intent or self.group):
            raise ValueError("It needs a label: mode, titles, intent or group.")
        return self


class TimePhrase(Shape):
    text: str = Field(min_length=1, validation_alias=AliasChoices("phrase", "text"))
    now: Now
    values: list[Annotated[date | datetime, BeforeValidator(_day_or_moment)]] = Field(min_length=1)


Line = TypeVar("Line", bound=Shape)
Phrase = TypeVar("Phrase", LabelledMessage, TimePhrase)


def read_lines(path: Path, shape: type[Line]) -> dict[int, Line]:
    """The lines by their numbers. One bad line refuses the file."""
    lines = dict(_parsed(path, shape))
    if not lines:
        raise BadInput(f"{path} has no lines.")
    return lines


def _parsed(path: Path, shape: type[Line]) -> Iterator[tuple[int, Line]]:
    for number, raw in enumerate(path.read_bytes().splitlines(), 1):
        if not raw.strip():
            continue
        try:
            fields = json.loads(raw.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise BadInput(f"{path}, line {number}: This is not a JSON object in UTF-8.")
        try:
            yield number, parse(shape, fields)
        except BadInput as bad:
            raise BadInput(f"{path}, line {number}: {bad.message}") from None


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
        if connection.kind is ConnectionKind.OPENAI
    }
    if name not in saved:
        raise BadInput(f"There is no connection “{name}”. Saved: {', '.join(saved) or 'none'}.")
    return actor, saved[name]


def report(kind: str, paths: Sequence[Path], model: ConnectionFields | None) -> Iterator[str]:
    """For each file, its figures and then its misses. With no model, the rules are measured."""
    paths = paths or [SAMPLES / f"{KINDS[kind]}.jsonl"]
    operator = people.add_user("operator", new_id("pwd"))
    if model:
        with acting_for(operator.id) as actor:
            connections.save(actor, model)
    if kind == "dialogues":
        return _report_dialogues(paths, operator.workspace_id, has_model=bool(model))
    if KINDS[kind] == "times":
        return _report(paths, TimePhrase, partial(_check_time, operator.workspace_id, bool(model)))
    return _report(
        paths, LabelledMessage, partial(_check_utterance, operator.workspace_id, bool(model))
    )


@contextmanager
def _new_person(workspace_id: str, now: datetime, day: DayKind = DayKind.OFFICE) -> Iterator[Actor]:
    """Someone with nothing on record, whose clock shows `now`."""
    with transaction():
        user = people.create(workspace_id, new_id("usr")[-12:], None, Role.MEMBER)
        user.display_name, user.timezone, user.day = "Lin", ZONE.key, day
    with clock.pretend(now.replace(tzinfo=ZONE)), acting_for(user.id) as actor:
        yield actor


def _say(actor: Actor, text: str, conversation_id: str | None = None) -> TurnResult:
    with tracing(new_id("trc")):
        run = turns.submit(actor, turns.typed(actor, text), conversation_id=conversation_id)
        orchestrator.answer(run.id)
    return turns.outcome(actor, run.id)


def _report(
    paths: Sequence[Path], shape: type[Phrase], judge: Callable[[Phrase], Iterator[Check]]
) -> Iterator[str]:
    # Every file is read first, so that a bad line costs no model calls.
    files = {path: read_lines(path, shape) for path in paths}
    for path, lines in files.items():
        passes: dict[Figure, list[bool]] = defaultdict(list)
        misses = []
        for number, line in lines.items():
            for check in judge(line):
                passes[check.figure].append(check.passed)
                if not check.passed:
                    misses.append(f"  miss, line {number}: {line.text!r}: {check.detail}")
        yield f"{path}: {len(lines)} lines"
        for figure in filter(passes.__contains__, Figure):
            count = passes[figure].count(not figure.counts_misses)
            yield _share(figure.value, count, len(passes[figure]))
        yield from misses


def _share(name: str, count: int, total: int) -> str:
    return f"  {name}: {count}/{total} ({count / total:.1%})"


def _check_utterance(workspace_id: str, has_model: bool, line: LabelledMessage) -> Iterator[Check]:
    run, changes = _first_turn(workspace_id, line)
    if has_model:
        yield _fallback(run)
    # Nothing is on record, so an order about an existing thing can only end in "which one?".
    mode = Mode.EXECUTE if changes else run.mode
    read_as = f"read as {run.intent or mode}"
    if line.mode:
        yield Check(Figure.MODE, mode is line.mode, f"mode {mode}, not {line.mode}")
    if line.titles:
        title = next((args.get("title") or args.get("plan_title") for args in changes), None)
        detail = f"{read_as} with title {title!r}, not {line.titles[0]!r}"
        yield Check(Figure.TITLE, title in line.titles, detail)
    if line.intent in COMMAND_INTENTS:
        is_command = bool(changes) or run.intent in registered_intents()
        yield Check(Figure.COMMAND, is_command, f"{read_as}, not as a command")
    if line.group == "no_write" or line.mode not in (None, Mode.EXECUTE):
        yield Check(Figure.FALSE_PROPOSAL, mode is not Mode.EXECUTE, f"false proposal, {read_as}")


def _check_time(workspace_id: str, has_model: bool, line: TimePhrase) -> Iterator[Check]:
    values: list[date]
    if has_model:
        run, changes = _first_turn(workspace_id, line)
        yield _fallback(run)
        values = [value for args in changes for value in _times_in(args, line.now)]
    else:
        values = [times.values(when, line.now) for when in times.scan(line.text, line.now).times]
    is_right = any(_agrees(value, label) for value in values for label in line.values)
    detail = f"read {_listed(values) or 'nothing'}, not {_listed(line.values)}"
    yield Check(Figure.TIME, is_right, detail)


def _first_turn(workspace_id: str, line: LabelledMessage | TimePhrase) -> tuple[Run, list[Json]]:
    """The run, and the arguments of each change: those on its card, then one that it asks about."""
    with _new_person(workspace_id, line.now) as actor:
        result = _say(actor, line.text)
        lines = change_set.lines_of(result.proposal) if result.proposal else []
    state = topics.Matter.of(db.session.get(Topic, result.run.topic_id or "")).state
    asked = [left.question.change.args for left in state.left_open.values() if left.question]
    return result.run, [call.args for call, _seen in lines] + asked


def _fallback(run: Run) -> Check:
    failures = "; ".join(step["failure"] for step in run.steps if step["fell_back"])
    return Check(Figure.FALLBACK, not run.fallback_used, f"model: {failures}")


def _times_in(args: Json, now: datetime) -> Iterator[date]:
    for name in TIME_ARGUMENTS:
        with suppress(ValueError):
            moment = datetime.fromisoformat(value := str(args.get(name)))
            moment = moment.astimezone(ZONE) if moment.tzinfo else moment
            yield bare_day(value) or moment.replace(tzinfo=now.tzinfo)


def _agrees(value: date, label: date) -> bool:
    """A label with no time takes any time that day, and a day alone stands for its end."""
    if not isinstance(label, datetime):
        return label == (value.date() if isinstance(value, datetime) else value)
    if isinstance(value, datetime):
        return label == value.replace(microsecond=0, tzinfo=value.tzinfo if label.tzinfo else None)
    return label.date() == value and label.time() >= time(23, 59)


def _listed(values: Sequence[date]) -> str:
    return " or ".join(value.isoformat() for value in values)


def _compiles(pattern: str) -> str:
    try:
        return re.compile(pattern).pattern
    except re.error as error:
        raise ValueError(f"This is no regular expression: {error}.") from None


Pattern = Annotated[str, AfterValidator(_compiles)]


class GivenTask(Shape):
    title: Title
    due: Short | None = None
    priority: int = 4
    sections: int = 1


class GivenEvent(Shape):
    title: Title
    start: Short
    end: Short


class ExpectedThing(Shape, extra="allow"):
    title: Pattern = ""


class ExpectedOutcome(Shape):
    new: tuple[ExpectedThing, ...] = ()
    changed: tuple[ExpectedThing, ...] = ()
    gone: tuple[ExpectedThing, ...] = ()
    reply: tuple[Pattern, ...] = ()
    not_reply: tuple[Pattern, ...] = ()


class Dialogue(Shape):
    say: list[str] = Field(min_length=1)
    then: ExpectedOutcome
    tasks: tuple[GivenTask, ...] = ()
    events: tuple[GivenEvent, ...] = ()
    kind: str = "dialogues"
    year: int = Field(2031, ge=2000, le=2100)
    now: Short = "03-10 09:00"
    until: Short = "06-30"
    day: DayKind = DayKind.OFFICE

    def at(self, short: str) -> str:
        return f"{self.year}-{short.replace(' ', 'T')}"


class DialogueVerdict(StrEnum):
    RIGHT = "right"
    MISSED = "missed"
    """Nothing changed although something should have, or the reply does not fit."""
    WRONG = "wrong"


@dataclass(frozen=True)
class _State:
    tasks: dict[str, Json]
    events: set[tuple[str, str, str]]


def _report_dialogues(
    paths: Sequence[Path], workspace_id: str, *, has_model: bool
) -> Iterator[str]:
    files = {path: read_lines(path, Dialogue) for path in paths}
    for path, dialogues in files.items():
        verdicts, misses, calls = Counter[DialogueVerdict](), [], _model_calls()
        for number, dialogue in dialogues.items():
            verdict, happened = _play(workspace_id, dialogue)
            verdicts[verdict] += 1
            if verdict is not DialogueVerdict.RIGHT:
                misses.append(f"  {verdict}, line {number}: {dialogue.say}: {happened}")
        yield f"{path}: {len(dialogues)} dialogues"
        for verdict in DialogueVerdict:
            yield _share(verdict.capitalize(), verdicts[verdict], len(dialogues))
        if has_model:
            said = sum(len(dialogue.say) for dialogue in dialogues.values())
            yield f"  Model calls a turn: {(_model_calls() - calls) / said:.2f}"
        yield from misses


def _model_calls() -> int:
    return db.session.execute(select(func.count()).select_from(ModelCall)).scalar_one()


def _play(workspace_id: str, dialogue: Dialogue) -> tuple[DialogueVerdict, Json]:
    now = datetime.fromisoformat(dialogue.at(dialogue.now))
    with _new_person(workspace_id, now, dialogue.day) as actor:
        _add_given(actor, dialogue)
        before, conversation_id, reply = _state(actor, dialogue), None, ""
        for text in dialogue.say:
            result = _say(actor, text, conversation_id)
            conversation_id, reply = result.conversation.id, result.reply
        for card in sorted(gate.pending(actor), key=lambda card: card.id):
            with suppress(Refusal):
                gate.approve(actor, card.id, edit=card.draft)
        found = _differences(before, _state(actor, dialogue))
    then = dialogue.then
    if not all(_pair_off(getattr(then, part), things) for part, things in found.items()):
        verdict = DialogueVerdict.WRONG if any(found.values()) else DialogueVerdict.MISSED
        return verdict, found | {"reply": reply}
    heard = {one for one in (*then.reply, *then.not_reply) if re.search(one, reply, re.I | re.S)}
    is_right = heard == set(then.reply)
    return DialogueVerdict.RIGHT if is_right else DialogueVerdict.MISSED, {"reply": reply}


def _add_given(actor: Actor, dialogue: Dialogue) -> None:
    for task in dialogue.tasks:
        due = task.due and dialogue.at(task.due)
        given = dict(task) | {"deadline_at": due, "estimated_sections": task.sections}
        records.add(actor, parse(TaskFields, given))
    for event in dialogue.events:
        times = {"start": dialogue.at(event.start), "end": dialogue.at(event.end)}
        events.create(actor, parse(EventFields, dict(event) | times))


def _state(actor: Actor, dialogue: Dialogue) -> _State:
    first, last = (
        datetime.fromisoformat(dialogue.at(day)).date() for day in ("01-01", dialogue.until)
    )
    window = Span.of_days(first, (last - first).days + 1, ZONE)
    own = select(Task).filter_by(space_id=actor.user_id, deleted_at=None)
    tasks = {
        task.id: {
            "as": "task",
            "title": task.title,
            "due": task.deadline_at and _short(task.deadline_at),
            "remind": task.remind_at and _short(task.remind_at),
            "sections": task.total_sections,
            "priority": int(task.priority),
            "done": task.completed_at is not None,
        }
        for task in db.session.scalars(own.execution_options(populate_existing=True))
    }
    held = occurrences.between(actor, window)
    return _State(tasks, {(one.title, _short(one.start), _short(one.end)) for one in held})


def _short(moment: datetime) -> str:
    return f"{dates.local(moment):%m-%d %H:%M}"


def _differences(before: _State, after: _State) -> dict[str, list[Json]]:
    """A moved event is gone and new. New events of one title are one thing."""
    new = [task for task_id, task in after.tasks.items() if task_id not in before.tasks]
    gone = [task for task_id, task in before.tasks.items() if task_id not in after.tasks]
    changed = [
        task | {"was": old["title"], "differs": {name for name in task if task[name] != old[name]}}
        for task_id, task in after.tasks.items()
        if (old := before.tasks.get(task_id, task)) != task
    ]
    series = defaultdict(list)
    for title, start, end in sorted(after.events - before.events):
        series[title].append((start, end))
    new += [_event(title, times) for title, times in series.items()]
    gone += [_event(title, [(start, end)]) for title, start, end in before.events - after.events]
    return {"new": new, "changed": changed, "gone": gone}


def _event(title: str, times: list[tuple[str, str]]) -> Json:
    starts = [start for start, _end in times]
    return {
        "as": "event",
        "title": title,
        "first": starts,
        "count": len(starts),
        "end": times[0][1],
    }


def _pair_off(wanted: Sequence[ExpectedThing], things: list[Json]) -> bool:
    """Whether each wanted thing has one of its own, with none left over."""
    if len(wanted) != len(things):
        return False
    others = ((thing, things[:n] + things[n + 1 :]) for n, thing in enumerate(things))
    return not wanted or any(
        _fits(wanted[0], one) and _pair_off(wanted[1:], rest) for one, rest in others
    )


def _fits(wanted: ExpectedThing, thing: Json) -> bool:
    labels = wanted.model_dump(exclude_unset=True)
    allowed = labels.keys() | ({"due", "remind"} if "at" in labels else set())
    agreeing = (_label_fits(name, label, thing) for name, label in labels.items())
    return thing.get("differs", set()) <= allowed and all(agreeing)


def _label_fits(name: str, label: Any, thing: Json) -> bool:
    starts = thing.get("first", [])
    match name:
        case "title":
            return bool(re.search(label, thing["title"], re.I))
        case "at":
            moments = starts or [thing["due"], thing["remind"]]
            return len(starts) <= 1 and any(_begins(moment, label) for moment in moments)
        case "first" if isinstance(label, list):
            return len(starts) >= len(label) and all(map(_begins, starts, label))
        case "due" | "remind" | "end" if label:
            return _begins(thing.get(name), label)
        case _:
            return bool(thing.get(name) == label)


def _begins(moment: str | None, label: object) -> bool:
    """A label is a prefix, and `|` separates choices."""
    return moment is not None and moment.startswith(tuple(str(label).split("|")))
