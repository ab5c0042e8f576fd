"""An answer in the making, which each clause adds to or amends."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, Self

from app.language.answer import AboutCard, Change, Lookup, Notes
from app.language.reader import moments
from app.language.reader.clauses import Clause
from app.language.reader.features import EVENT, PERSON, TASK, Token
from app.language.reader.matching import Index
from app.language.scene import Scene
from app.language.when import When

MAKERS = {"create_task": TASK, "create_event": EVENT, "place_task": EVENT, "create_plan": TASK}
_EDITS = (*MAKERS, "move_event", "update_task")
_ENDINGS = ("delete_event", "delete_task", "complete_task")


class Unfit(Exception):
    """The clause cannot mean this action in this scene."""


class Referent(NamedTuple):
    """A task or an event, of the scene or still to be made."""

    key: str
    """Its handle. A new thing's begins with "+"."""
    kind: str
    title: str
    time: date | None
    fields: Mapping[str, Any]
    """By the names that commands give them."""

    @property
    def is_new(self) -> bool:
        return self.key.startswith("+")


class SheetLine(NamedTuple):
    key: str
    name: str
    args: Mapping[str, Any]
    is_on_card: bool = False

    @property
    def change(self) -> Change:
        return Change(name=self.name, args={n: moments.written(v) for n, v in self.args.items()})


@dataclass
class Sheet:
    """Its fields are never changed in place, so that a shallow copy can try another reading."""

    scene: Scene
    text: str
    known: Mapping[str, Referent]
    kinds: Mapping[str, str]
    index: Index
    lines: tuple[SheetLine, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    notes: Notes | None = None
    about_card: AboutCard | None = None
    left_out: tuple[str, ...] = ()
    not_found: tuple[str, ...] = ()
    hour_picked_for: str = ""
    asks: str = ""
    remark: str = ""
    """The action of a clause that changes nothing, such as "hello"."""

    subject: tuple[str, ...] = ()
    """What "it" means."""
    touched: frozenset[str] = frozenset()
    """What this message has changed, or has said to leave alone."""
    last_clause: Clause | None = None
    last_time: When | None = None
    asides: tuple[Clause, ...] = ()
    """The clauses so far that asked for nothing."""
    sources: Mapping[str, Sequence[Token]] = field(default_factory=dict)
    """The clause that each of this message's new lines came from."""
    candidates: tuple[Referent, ...] = ()
    """What an unclear mention could mean."""
    meant: tuple[Referent, ...] = ()
    """Stands for the first mention that is unclear."""
    corrects: tuple[Referent, ...] = ()
    """The previous message is to be read again, about these."""
    is_unclear: bool = False
    is_stale: bool = False
    """It points into a list that has expired."""
    is_complete: bool = False
    """The rest of the message is the body of a line, and asks for nothing."""
    says_wrong: bool = False
    """The message has taken something back, with "no" or "I meant"."""
    least_chance: float = 1
    """That of the most doubtful clause's action."""
    score: float = 0
    """The log of how likely the reading is."""

    @classmethod
    def of(cls, text: str, scene: Scene) -> Self:
        known = {}
        for task in scene.tasks:
            fields: dict[str, Any] = {
                "deadline_at": task.deadline,
                "remind_at": task.reminder,
                "estimated_sections": task.sections,
                "follows_decision": task.follows_decision,
            }
            time = task.deadline or task.reminder
            known[task.handle] = Referent(task.handle, TASK, task.title, time, fields)
        for event in scene.events:
            known[event.handle] = Referent(
                event.handle, EVENT, event.title, event.start, vars(event)
            )
        waiting = [(change, True) for change in (scene.card.changes if scene.card else ())]
        waiting += [(scene.question.change, False)] if scene.question else []
        lines = []
        for number, (change, is_on_card) in enumerate(waiting):
            args = {n: moments.from_written(n, v, scene.now) for n, v in change.args.items()}
            handle = change.name not in MAKERS and (args.get("event_id") or args.get("task_id"))
            lines.append(SheetLine(str(handle or f"+{number}"), change.name, args, is_on_card))
        kinds = {member.name: PERSON for member in scene.members}
        kinds |= {str(x.args["title"]): MAKERS[x.name] for x in lines if _is_titled(x)}
        kinds |= {thing.title: thing.kind for thing in reversed(known.values())}
        sheet = cls(scene, text, known, kinds, Index(kinds), tuple(lines), subject=scene.focus)
        if scene.question:
            sheet.subject = (lines[-1].key,)
        elif sheet.has_card_in_hand and lines:
            sheet.subject = tuple(line.key for line in lines)
        return sheet

    def copy(self) -> Self:
        return copy(self)

    @property
    def today(self) -> date:
        return self.scene.now.date()

    @property
    def has_card_in_hand(self) -> bool:
        return bool(self.scene.card and self.scene.card.is_in_hand)

    @property
    def everything(self) -> list[Referent]:
        """The scene's things, and those that the lines would make."""
        return [*self.known.values(), *(thing for thing in self.listed if thing.is_new)]

    def line(self, key: str) -> SheetLine | None:
        return next((line for line in reversed(self.lines) if line.key == key), None)

    def thing(self, key: str) -> Referent | None:
        if key in self.known or not (line := self.line(key)) or line.name not in MAKERS:
            return self.known.get(key)
        args = line.args
        placed = self.known.get(args.get("task_id", ""))
        title = placed.title if placed else args.get("title") or args.get("plan_title", "")
        time = args.get("start") or args.get("deadline_at") or args.get("remind_at") or None
        return Referent(key, MAKERS[line.name], title, time, {})

    def things(self, *keys: str) -> list[Referent]:
        return [thing for key in dict.fromkeys(keys) if (thing := self.thing(key))]

    @property
    def listed(self) -> list[Referent]:
        """What the lines are about, in their order."""
        return self.things(*(line.key for line in self.lines))

    def fields(self, thing: Referent) -> dict[str, Any]:
        """As they will be, once its lines have been applied."""
        fields = dict(thing.fields)
        for line in self.lines:
            if line.key == thing.key and line.name in _EDITS:
                fields |= line.args
        return fields

    def add(self, name: str, **args: Any) -> SheetLine:
        """A line of its own. An argument that is None was not said."""
        taken = {line.key for line in self.lines} | self.touched
        key = next(
            key for n in range(len(taken), 2 * len(taken) + 1) if (key := f"+{n}") not in taken
        )
        line = SheetLine(
            key, name, {name: value for name, value in args.items() if value is not None}
        )
        self.lines += (line,)
        self.subject, self.touched = (key,), self.touched | {key}
        return line

    def look(self, name: str, *, asks_why: bool = False, **args: Any) -> None:
        """A lookup, once. An argument that is None or empty was not said."""
        given = {key: moments.written(arg) for key, arg in args.items() if arg not in (None, "")}
        lookup = Lookup(name=name, args=given, asks_why=asks_why)
        self.lookups += (lookup,) * (lookup not in self.lookups)

    def all_of(self, kind: str) -> list[Referent]:
        """The scene's tasks, or its events."""
        return [thing for thing in self.known.values() if thing.kind == kind]

    def put(self, thing: Referent, name: str, **args: Any) -> None:
        """Changes a thing, amending the line that it already has."""
        own = [line for line in self.lines if line.key == thing.key]
        same = next((line for line in own if thing.is_new or line.name == name), None)
        if same:
            self.amend(same, **args)
        else:
            if name in _ENDINGS or any(line.name in _ENDINGS for line in own):
                self.drop(thing.key)
            handle = {"event_id" if thing.kind == EVENT else "task_id": thing.key}
            self.lines += (SheetLine(thing.key, name, handle | args),)
        self._touch(thing.key, own)

    def amend(self, line: SheetLine, /, **args: Any) -> None:
        amended = line._replace(args={**line.args, **args})
        self.lines = tuple(amended if one is line else one for one in self.lines)
        self._touch(line.key, [line])

    def drop(self, key: str) -> None:
        self._touch(key, [line for line in self.lines if line.key == key])
        self.lines = tuple(line for line in self.lines if line.key != key)

    def _touch(self, key: str, own: list[SheetLine]) -> None:
        self.touched |= {key}
        if any(line.is_on_card for line in own):
            self.about_card = AboutCard.REPLACE

    @property
    def changes(self) -> tuple[Change, ...]:
        """The whole card if it is replaced, and otherwise only what this message brought."""
        is_whole = self.about_card is AboutCard.REPLACE
        wanted = [x for x in self.lines if (is_whole if x.is_on_card else x.key in self.touched)]
        # "Put it in my calendar", beside the thing itself, asks for nothing more.
        full = [x for x in wanted if x.name not in MAKERS or any(x.args.values())]
        return tuple(line.change for line in full or wanted[-1:])


def _is_titled(line: SheetLine) -> bool:
    return line.name in MAKERS and bool(line.args.get("title"))
