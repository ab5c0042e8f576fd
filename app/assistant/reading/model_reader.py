"""The connected model as the reader: one prompt, perhaps some lookups, and one checked answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from pydantic_core import from_json

from app.assistant import turns
from app.assistant.agents import executor, inquirer
from app.assistant.moves import Turn
from app.assistant.reading import attachments
from app.assistant.reading.scenes import HandleKind, Handles
from app.conversations import pictures
from app.core import dates
from app.core.db import Json
from app.core.shapes import is_storable
from app.core.text import clip
from app.language import phrases
from app.language.answer import Answer, Choice, Notes
from app.language.scene import EarlierMessage, Scene
from app.llm import port, prompts
from app.llm.client import RequestedCall
from app.llm.connections import Connection
from app.llm.problems import ModelProblem, NoAnswer
from app.proposals import commands
from app.query import engine
from app.query.calls import CallResult
from app.query.catalog import Classification, ResultItem, Tool
from app.query.models import CallOutcome

MOST_CALLS = 6
MOST_INVALID = 2
"""Of one tool's calls: bad arguments are repaired once."""
MOST_CHOICES = 3
LONGEST_RESULT = 4000
LONGEST_TITLE = 80
DAYS_LISTED = 21
ASCII_SHARE = 0.5
"""Of a Chinese character's room. It allows a token for every three."""
_SELDOM_NEEDED = {"cursor", "limit", "project_id", "scope", "as_of", "known_at"}
"""Arguments of built-in tools that a prompt leaves out. They are accepted all the same."""


@dataclass(frozen=True)
class _Size:
    tasks: int
    events: int
    talk: int
    """Characters."""
    has_tools: bool = True


_SIZES = (_Size(40, 90, 8000), _Size(15, 25, 1500), _Size(8, 10, 300, has_tools=False))
"""The first that fits the connection is used."""


def read(
    turn: Turn,
    connection: Connection,
    scene: Scene,
    handles: Handles,
    shown_pictures: attachments.ShownPictures,
) -> tuple[Answer, tuple[CallResult, ...]]:
    """The answer, with ids for handles, and what was looked up for it. Raises `NoAnswer`."""
    has_engine = engine.connected(turn.actor) is not None
    able = list(turn.catalog.tools.values())
    scene = replace(scene, pictures=len(shown_pictures.jpegs))
    messages, tools = prompt(
        connection, pictures.words(turn.message), scene, able, has_engine=has_engine
    )
    if shown_pictures.jpegs:
        messages[-1]["content"] = [
            {"type": "text", "text": messages[-1]["content"]},
            *shown_pictures.parts,
        ]
    exchange = _Exchange(turn, scene, handles)
    answer = port.converse(
        turn.actor,
        connection,
        "turn",
        messages,
        Answer,
        tools=tools,
        call_tool=exchange.look_up,
        check=exchange.check,
        # What FastGPT or a waiting card may yet overrule is not shown as it is written.
        on_text=None if has_engine or scene.card else exchange.stream,
    )
    answer = answer.model_copy(update={"choices": answer.choices[:MOST_CHOICES]})
    return handles.resolved(_without_idle_notes(answer, scene)), tuple(exchange.called)


def _without_idle_notes(answer: Answer, scene: Scene) -> Answer:
    """The prompt's outline shows `"notes":{}`, and a model that copies it raises no need."""
    notes, need = answer.notes or Notes(), scene.need
    has_news = notes.new_need or notes.add or notes.remove
    goes_on = need and (notes.ready or (need.is_in_hand and answer.question))
    return answer if has_news or goes_on else answer.model_copy(update={"notes": None})


@dataclass
class _Exchange:
    turn: Turn
    scene: Scene
    handles: Handles
    called: list[CallResult] = field(default_factory=list)

    def look_up(self, wish: RequestedCall) -> str:
        invalid = [one.tool for one in self.called if one.outcome is CallOutcome.INVALID]
        if len(self.called) >= MOST_CALLS or invalid.count(wish.name) >= MOST_INVALID:
            return prompts.data({"outcome": "refused", "data": "No more lookups. Answer now."})
        self.called.append(called := inquirer.look_up(self.turn, wish.name, wish.arguments))
        found = called.result
        things = [thing for item in found.items for thing in self._thing(item)] if found else []
        data = called.problem or (found and found.page) or clip(called.text, LONGEST_RESULT)
        return prompts.data({"outcome": called.outcome, "data": data, "handles": things})

    def _thing(self, item: ResultItem) -> Iterator[str]:
        kind = {"task": HandleKind.TASK, "event": HandleKind.EVENT}.get(item.kind)
        if kind and item.id:
            when = f" {dates.local(item.start):%Y-%m-%d %H:%M}" if item.start else ""
            yield f"{self.handles.give(kind, item.id)} {item.title}{when}"

    def check(self, answer: Answer) -> None:
        """Raises `ValueError`, in words for the model."""
        if _without_idle_notes(answer, self.scene) == Answer() and not self.called:
            raise ValueError("the answer has none of the parts that were described")
        if not is_storable(prompts.data(answer.model_dump()).replace("\\u0000", "\0")):
            raise ValueError("it holds a character that cannot be stored")
        resolved = self.handles.resolved(answer)
        parts: list[Answer | Choice] = [resolved, *resolved.choices]
        for part in parts:
            for change in part.changes:
                executor.check_form(self.turn, change)
            for lookup in part.lookups:
                inquirer.check_form(self.turn, lookup)
        is_shown = not (answer.changes or answer.card or self.scene.card)
        if phrases.claims_a_write(answer.question) or (
            is_shown and phrases.claims_a_write(answer.reply)
        ):
            raise ValueError("you cannot change anything yourself: list the change under changes")

    def stream(self, text: str) -> None:
        with suppress(ValueError):
            so_far = from_json(text[text.index("{") :], allow_partial="trailing-strings")
            reply = so_far.get("reply")
            if (
                isinstance(reply, str)
                and not so_far.get("changes")
                and not phrases.claims_a_write(reply)
            ):
                turns.publish_reply(self.turn.run_id, reply)


def prompt(
    connection: Connection, text: str, scene: Scene, catalog: Sequence[Tool], *, has_engine: bool
) -> tuple[list[Json], list[Json]]:
    """The part that seldom changes comes first, so that providers can cache it."""
    able = [intent for intent in commands.registered_intents().values() if intent.suits(scene)]
    brief = prompts.render("turn", intents=able, project=scene.project, has_engine=has_engine)
    days = [scene.now.date() + timedelta(days=n) for n in range(-scene.now.weekday(), DAYS_LISTED)]
    weeks = [days[start : start + 7] for start in range(0, DAYS_LISTED, 7)]
    room = connection.prompt_characters - scene.pictures * attachments.PICTURE_CHARACTERS
    for size in _SIZES:
        shown = prompts.render("scene", scene=_cut(scene, size), weeks=weeks, text=text)
        messages: list[Json] = [
            {"role": "system", "content": brief},
            {"role": "user", "content": shown},
        ]
        tools = list(map(_as_function, catalog)) if size.has_tools else []
        if _room_for(prompts.data([messages, tools])) <= room:
            return messages, tools
    raise NoAnswer(ModelProblem.TOO_LONG)


def _room_for(text: str) -> float:
    """A connection's room is counted in Chinese characters, and most of a prompt is English."""
    plain = len(text.encode("ascii", "ignore"))
    return len(text) - plain + plain * ASCII_SHARE


def _cut(scene: Scene, size: _Size) -> Scene:
    """What bears most on the message, in the order of time."""
    tasks, events = scene.tasks[: size.tasks], scene.events[: size.events]
    left_out = [one.start for one in scene.events[size.events :] if one.end > scene.now]
    never = scene.now.replace(year=9000, month=1, day=1)
    return replace(
        scene,
        tasks=tuple(
            replace(task, title=clip(task.title, LONGEST_TITLE))
            for task in sorted(tasks, key=lambda task: task.deadline or task.reminder or never)
        ),
        more_tasks=scene.more_tasks + len(scene.tasks) - len(tasks),
        events=tuple(
            replace(event, title=clip(event.title, LONGEST_TITLE))
            for event in sorted(events, key=lambda event: event.start)
        ),
        events_until=scene.events_until and min([scene.events_until, *left_out]),
        habits=tuple(scene.habits),
        talk=tuple(_latest(scene.talk, size.talk))[::-1],
        related=tuple(_latest(scene.related[::-1], size.talk // 10)),
    )


def _latest(lines: tuple[EarlierMessage, ...], room: int) -> Iterator[EarlierMessage]:
    """Newest first, and whole until the room runs out."""
    for line in reversed(lines):
        if room > 0:
            yield replace(line, text=clip(line.text, room))
        room -= len(line.text)


def _as_function(tool: Tool) -> Json:
    description, schema = tool.description, tool.input_schema
    if tool.classification is not Classification.EXTERNAL:
        # Their own descriptions are written for clients that see nothing else, and are long.
        description = description.partition(". ")[0].partition(": ")[0]
        properties = {
            name: {key: own[key] for key in ("type", "enum") if key in own}
            for name, own in schema["properties"].items()
            if name not in _SELDOM_NEEDED
        }
        schema = {"type": "object", "properties": properties}
    function = {"name": tool.name, "description": description, "parameters": schema}
    return {"type": "function", "function": function}
