"""The short names by which a reader knows things. It can name only what it has been shown."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum

from app.core.db import Json
from app.language.answer import Answer, Change, Choice


class Kind(StrEnum):
    """The first letter of a handle."""

    TASK = "t"
    EVENT = "e"
    MEMBER = "m"
    PREFERENCE = "p"
    NOTE = "n"
    CARD = "c"


_KIND_OF_ARGUMENT = {
    "task_id": Kind.TASK,
    "first_ids": Kind.TASK,
    "depends_on": Kind.TASK,
    "event_id": Kind.EVENT,
    "first_id": Kind.EVENT,
    "second_id": Kind.EVENT,
    "owner_id": Kind.MEMBER,
    "preference_id": Kind.PREFERENCE,
    "note_id": Kind.NOTE,
}


class Handles:
    def __init__(self) -> None:
        self._by_id: dict[str, str] = {}
        self._ids: dict[str, str] = {}
        self._counts: Counter[Kind] = Counter()

    def give(self, kind: Kind, row_id: str) -> str:
        if row_id not in self._by_id:
            self._counts[kind] += 1
            handle = self._by_id[row_id] = f"{kind}{self._counts[kind]}"
            self._ids[handle] = row_id
        return self._by_id[row_id]

    def of(self, row_id: str | None) -> str:
        """Empty for something that is not in the scene."""
        return self._by_id.get(row_id or "", "")

    def in_place_of_ids(self, args: Json) -> Json:
        return _mapped(args, lambda _name, row_id: self.of(str(row_id)))

    def resolved(self, answer: Answer) -> Answer:
        """With ids for handles. Raises `ValueError`, in words for a model, at an invented one."""
        notes = answer.notes
        if notes:
            removed = tuple(self._id("note_id", handle) for handle in notes.remove)
            notes = notes.model_copy(update={"remove": removed})
        choices = tuple(map(self._choice, answer.choices))
        changes = tuple(map(self._change, answer.changes))
        return answer.model_copy(update={"changes": changes, "choices": choices, "notes": notes})

    def _choice(self, choice: Choice) -> Choice:
        return choice.model_copy(update={"changes": tuple(map(self._change, choice.changes))})

    def _change(self, change: Change) -> Change:
        return change.model_copy(update={"args": _mapped(change.args, self._id)})

    def _id(self, argument: str, handle: object) -> str:
        row_id = self._ids.get(str(handle))
        if row_id is None:
            raise ValueError(f"{argument}: {str(handle)[:40]} is no handle in the scene")
        if not str(handle).startswith(kind := _KIND_OF_ARGUMENT.get(argument, "")):
            raise ValueError(f"{argument} takes a handle that begins with {kind}")
        return row_id


def ids_in(args: Json) -> list[str]:
    found: list[str] = []
    _mapped(args, lambda _name, row_id: found.append(str(row_id)))
    return found


def _mapped(args: Json, rename: Callable[[str, object], object]) -> Json:
    """Every argument that holds ids goes through `rename`, at any depth."""

    def mapped(name: str, value: object) -> object:
        if name.endswith("_ids") or name == "depends_on":
            values = value if isinstance(value, list) else [value]
            return [rename(name, each) for each in values if each]
        if name.endswith("_id"):
            return rename(name, value) if value else None
        if isinstance(value, list):
            return [mapped(name, each) for each in value]
        return _mapped(value, rename) if isinstance(value, dict) else value

    return {name: mapped(name, value) for name, value in args.items()}
