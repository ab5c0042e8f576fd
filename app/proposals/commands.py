"""What a feature gives the gate to run, and what it tells readers that they may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from flask import current_app
from pydantic import BaseModel, Field

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.errors import BadInput, Conflict
from app.language.scene import Scene
from app.proposals.models import Proposal

Args = TypeVar("Args", bound=BaseModel)
Result = TypeVar("Result", bound=BaseModel)

IF_GIVEN = Field(exclude_if=lambda value: value is None)
"""For an argument that is left out of a card's `args` unless it is set."""


class Stale(Conflict):
    """Raised by `check` when the target is finished or gone, so that no edit could help."""


class Command(ABC, Generic[Args, Result]):
    """Every method runs inside the gate's transaction, and none may call a model or the network."""

    name: str
    args_type: type[Args]
    result_type: type[Result]

    @abstractmethod
    def check(self, actor: Actor, args: Args, proposal: Proposal) -> None:
        """Raise a `Refusal` unless `args`, which may be an edit, can be applied today."""

    @abstractmethod
    def apply(self, actor: Actor, args: Args, proposal: Proposal) -> Result:
        """Write, and return all that `undo` needs, row versions included."""

    @abstractmethod
    def undo(self, actor: Actor, result: Result) -> None:
        """Take it back, or raise `Conflict` if the rows have changed since."""

    def places(self, args: Args) -> set[str]:
        """The ids of the tasks that it gives a new block. Only one card waits to place a task."""
        return set()

    def without(self, args: Args, task_ids: set[str]) -> Args | None:
        """What is left once a newer card places these tasks. With None, this card is replaced."""
        return None

    def moved(self, proposal: Proposal) -> None:
        """Follow the proposal into its new status. Most commands have nothing to keep in step."""


def command_of(proposal: Proposal) -> Command[Any, Any]:
    command: Command[Any, Any] = current_app.extensions["commands"][proposal.command]
    return command


class CommandCall(NamedTuple):
    """A command with all its arguments."""

    name: str
    args: Json


class Example(NamedTuple):
    message: str
    args: Json


class Intent:
    name: str
    args_type: type[Any]
    """A pydantic model."""
    description: ClassVar[str] = ""
    """For a model. Without one, no reader may ask for this."""
    examples: ClassVar[tuple[Example, ...]] = ()
    """Where the description cannot show the form of the arguments."""
    unasked: ClassVar[tuple[str, ...]] = ()
    """The arguments that are not a reader's to give."""
    unlisted: ClassVar[tuple[str, ...]] = ()
    """Those that a reader may give, but that a prompt has no room to name."""
    personal = False
    """It is about the person's own space: no admin decides it, and no project hears of it."""

    @property
    def label(self) -> str:
        """What it is, in a few of the reader's words."""
        raise NotImplementedError

    @property
    def parameters(self) -> list[str]:
        """The arguments that a reader may give."""
        return [name for name in self.args_type.model_fields if name not in self.unasked]

    def is_personal(self, given: Json) -> bool:
        """Whether this request, made in a project, must go on in private."""
        return self.personal

    def suits(self, scene: Scene) -> bool:
        """Whether a model is told of it. A prompt is kept to what could apply."""
        return not (self.personal and scene.project)


class Lacking(BadInput):
    """A detail was not given. The message is the question that asks for it."""

    def __init__(self, argument: str, question: str, answers: Json | None = None) -> None:
        """`answers` holds the values that the argument could take, by their labels."""
        super().__init__(question, reason="lacking")
        self.argument, self.answers = argument, answers or {}


def required(given: Json, argument: str, question: str) -> Any:
    if not given.get(argument):
        raise Lacking(argument, question)
    return given[argument]


def bare_day(value: object) -> date | None:
    """The day, if `value` names one and no hour."""
    with suppress(ValueError):
        return date.fromisoformat(str(value))
    return None


def registered_intents() -> Mapping[str, Intent]:
    """By name, in the order of `app/features.py`."""
    intents: Mapping[str, Intent] = current_app.extensions["intents"]
    return intents
