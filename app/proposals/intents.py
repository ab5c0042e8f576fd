"""Something that a reader may ask for. Prompts, checks and the Console all take it from here."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any, ClassVar, NamedTuple

from flask import current_app
from pydantic import Field

from app.core.db import Json
from app.core.errors import BadInput
from app.language.scene import Scene

IF_GIVEN = Field(exclude_if=lambda value: value is None)
"""For an argument that is left out of a card's `args` unless it is set."""


class Line(NamedTuple):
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


def registered() -> Mapping[str, Intent]:
    """By name, in the order of `app/features.py`."""
    intents: Mapping[str, Intent] = current_app.extensions["intents"]
    return intents
