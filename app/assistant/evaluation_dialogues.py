"""Playing labelled dialogues through real turns, approving every card, and judging what is left.

It adds a person for each dialogue, so it is only for an installation that will be thrown away.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field
from sqlalchemy import func, select

from app.accounts import people
from app.accounts.actor import Actor, acting_for
from app.accounts.models import DayKind, Role
from app.agenda import events, occurrences
from app.agenda.fields import EventFields
from app.agenda.spans import Span
from app.assistant import evaluation_lines, orchestrator, turns
from app.assistant.evaluation_lines import SAMPLES, ZONE
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import Refusal
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.shapes import Shape, Title, parse
from app.llm import connections
from app.llm.fields import Draft
from app.llm.models import ModelCall
from app.proposals import gate
from app.tasks import records
from app.tasks.fields import TaskFields
from app.tasks.models import Task

Short = Annotated[str, Field(pattern=r"^\d\d-\d\d( \d\d:\d\d)?$")]
"""MM-DD, or MM-DD HH:MM."""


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


class Wanted(Shape, extra="allow"):
    title: Pattern = ""


class Outcome(Shape):
    new: tuple[Wanted, ...] = ()
    changed: tuple[Wanted, ...] = ()
    gone: tuple[Wanted, ...] = ()
    reply: tuple[Pattern, ...] = ()
    not_reply: tuple[Pattern, ...] = ()


class Dialogue(Shape):
    say: list[str] = Field(min_length=1)
    then: Outcome
    tasks: tuple[GivenTask, ...] = ()
    events: tuple[GivenEvent, ...] = ()
    kind: str = "dialogues"
    year: int = Field(2031, ge=2000, le=2100)
    now: Short = "03-10 09:00"
    until: Short = "06-30"
    day: DayKind = DayKind.OFFICE

    def at(self, short: str) -> str:
        return f"{self.year}-{short.replace(' ', 'T')}"


class Verdict(StrEnum):
    RIGHT = "right"
    MISSED = "missed"
    """Nothing changed although something should have, or the reply does not fit."""
    WRONG = "wrong"


@dataclass(frozen=True)
class _State:
    tasks: dict[str, Json]
    events: set[tuple[str, str, str]]


def report(paths: Sequence[Path], model: Draft | None) -> Iterator[str]:
    """For each file, its figures and then its misses."""
    paths = paths or [SAMPLES / "dialogues.jsonl"]
    files = {path: evaluation_lines.read(path, Dialogue) for path in paths}
    operator = people.add_user("operator", new_id("pwd"))
    if model:
        with acting_for(operator.id) as actor:
            connections.save(actor, model)
    for path, dialogues in files.items():
        verdicts, misses, calls = Counter[Verdict](), [], _model_calls()
        for number, dialogue in dialogues.items():
            verdict, happened = _play(operator.workspace_id, dialogue)
            verdicts[verdict] += 1
            if verdict is not Verdict.RIGHT:
                misses.append(f"  {verdict}, line {number}: {dialogue.say}: {happened}")
        yield f"{path}: {len(dialogues)} dialogues"
        for verdict in Verdict:
            count, total = verdicts[verdict], len(dialogues)
            yield f"  {verdict.capitalize()}: {count}/{total} ({count / total:.1%})"
        if model:
            said = sum(len(dialogue.say) for dialogue in dialogues.values())
            yield f"  Model calls a turn: {(_model_calls() - calls) / said:.2f}"
        yield from misses


def _model_calls() -> int:
    return db.session.execute(select(func.count()).select_from(ModelCall)).scalar_one()


def _play(workspace_id: str, dialogue: Dialogue) -> tuple[Verdict, Json]:
    with transaction():
        user = people.create(workspace_id, new_id("usr")[-12:], None, Role.MEMBER)
        user.display_name, user.timezone, user.day = "Lin", ZONE.key, dialogue.day
    now = datetime.fromisoformat(dialogue.at(dialogue.now)).replace(tzinfo=ZONE)
    with clock.pretend(now), acting_for(user.id) as actor:
        _furnish(actor, dialogue)
        before, conversation_id, reply = _state(actor, dialogue), None, ""
        for text in dialogue.say:
            with tracing(new_id("trc")):
                run = turns.submit(actor, turns.typed(actor, text), conversation_id=conversation_id)
                orchestrator.answer(run.id)
            conversation_id, reply = run.conversation_id, turns.outcome(actor, run.id).reply
        for card in sorted(gate.pending(actor), key=lambda card: card.id):
            with suppress(Refusal):
                gate.approve(actor, card.id, edit=card.draft)
        found = _differences(before, _state(actor, dialogue))
    then = dialogue.then
    if not all(_pair_off(getattr(then, part), things) for part, things in found.items()):
        return Verdict.WRONG if any(found.values()) else Verdict.MISSED, found | {"reply": reply}
    heard = {one for one in (*then.reply, *then.not_reply) if re.search(one, reply, re.I | re.S)}
    return Verdict.RIGHT if heard == set(then.reply) else Verdict.MISSED, {"reply": reply}


def _furnish(actor: Actor, dialogue: Dialogue) -> None:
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


def _pair_off(wanted: Sequence[Wanted], things: list[Json]) -> bool:
    """Whether each wanted thing has one of its own, with none left over."""
    if len(wanted) != len(things):
        return False
    others = ((thing, things[:n] + things[n + 1 :]) for n, thing in enumerate(things))
    return not wanted or any(
        _fits(wanted[0], one) and _pair_off(wanted[1:], rest) for one, rest in others
    )


def _fits(wanted: Wanted, thing: Json) -> bool:
    labels = wanted.model_dump(exclude_unset=True)
    allowed = labels.keys() | ({"due", "remind"} if "at" in labels else set())
    agreeing = (_agrees(name, label, thing) for name, label in labels.items())
    return thing.get("differs", set()) <= allowed and all(agreeing)


def _agrees(name: str, label: Any, thing: Json) -> bool:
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
