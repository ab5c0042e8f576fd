"""What a reader makes of a message. The connected model and the built-in reader both give this.

An answer names things by the handles of its scene. It is only data: the most it causes is a card.
"""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, model_validator

MOST_CHOICES = 3


class _Part(BaseModel, frozen=True, str_strip_whitespace=True):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        """Models write null for a part that they have nothing to put in."""
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return given


class Change(BaseModel, frozen=True, extra="forbid"):
    """A command, with only the arguments that were said. Times are on the speaker's clock."""

    name: str
    args: dict[str, Any] = {}
    """An argument whose name ends in `_id` or `_ids` holds handles."""
    said: str | None = None
    """The words that a model worked its date out from, for the time parser to check."""

    @property
    def stated(self) -> dict[str, Any]:
        """Without the nulls that models write for what they have nothing to say about."""
        return {name: value for name, value in self.args.items() if value is not None}


class Lookup(_Part, frozen=True):
    """A read-only tool whose result is shown to the person as it is."""

    name: str
    args: dict[str, Any] = {}
    asks_why: bool = False
    """For a decision: also quote what was said just before it."""
    question: str = ""
    """The whole question, to put to the story graph if `words` find no task, plan or event."""


class Choice(_Part, frozen=True):
    """An answer to tap. With `changes` or `lookups`, tapping runs those and nothing is read."""

    label: str = ""
    """Left empty, it is worded from the changes."""
    changes: tuple[Change, ...] = ()
    lookups: tuple[Lookup, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, given: object) -> object:
        return {"label": given} if isinstance(given, str) else given


class Aspect(StrEnum):
    """What a note tells about a need."""

    GOAL = "goal"
    AUDIENCE = "audience"
    SCOPE = "scope"
    """One piece of work. Each becomes a work item."""
    DEADLINE = "deadline"
    SUCCESS = "success"
    CONSTRAINT = "constraint"
    OPTION = "option"
    OWNER = "owner"
    """The name of whoever takes the work that has no owner of its own."""
    FACT = "fact"


class NewNote(_Part, frozen=True):
    aspect: Aspect
    text: str
    owner: str = ""
    """For a piece of work: the name of whoever is to do it."""


class Notes(_Part, frozen=True):
    """What a message adds to the requirement workspace, or takes from it."""

    new_need: str = ""
    """The title of a need that this message raises. Empty for more about the one in the scene."""
    add: tuple[NewNote, ...] = ()
    remove: tuple[str, ...] = ()
    ready: bool = False
    """The reader finds that enough is known for a draft."""


class AboutCard(StrEnum):
    """What a message means for the card that waits."""

    REPLACE = "replace"
    """The answer's changes are the card's whole new list."""
    DROP = "drop"
    """It is not wanted. With no card, this drops the open question or offer."""
    CONFIRM = "confirm"
    """It sounds like a yes. That approves nothing: the person is pointed to the card."""


class Answer(_Part, frozen=True):
    changes: tuple[Change, ...] = ()
    card: Annotated[AboutCard | None, BeforeValidator(lambda value: value or None)] = None
    lookups: tuple[Lookup, ...] = ()
    notes: Notes | None = None
    question: str = ""
    choices: tuple[Choice, ...] = ()
    left_out: tuple[str, ...] = ()
    """Parts of the message that were not understood, or cannot be done."""
    not_found: tuple[str, ...] = ()
    """Names that fit no task or event."""
    hour_picked_for: str = ""
    """Words such as "Friday afternoon", for which the built-in reader chose the hour."""
    reply: str = ""
    """Not shown beside changes, since only code says anything about a write."""
    is_open_talk: bool = False
    """The built-in reader found talk that only a model could answer."""
