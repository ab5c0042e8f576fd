"""The requirement workspace: what is known about a need, and what is still open."""

from hashlib import sha256
from typing import Self

from pydantic import BaseModel, model_validator

from app.core.i18n import _
from app.language.answer import Aspect

NEEDED = (Aspect.GOAL, Aspect.SUCCESS, Aspect.DEADLINE, Aspect.SCOPE, Aspect.CONSTRAINT)
"""In the order in which they are asked about."""
READY = 0.8
MOST_NOTES = 100
LONGEST_NOTE = 300


class Note(BaseModel):
    aspect: Aspect
    text: str
    message_id: str
    owner: str = ""
    """For a piece of work: the name of whoever is to do it."""
    key: str = ""
    """It stays the same when the note is edited, so that a draft's line can follow."""

    @model_validator(mode="after")
    def _keyed(self) -> Self:
        first_words = ascii([self.message_id, self.aspect.value, self.text])
        self.key = self.key or sha256(first_words.encode()).hexdigest()[:12]
        return self


class Workspace(BaseModel):
    title: str
    named_by: str = ""
    """The message that the title comes from."""
    notes: list[Note] = []
    asked: list[Aspect] = []
    """A question is asked once, however it was answered."""
    offered_to: list[str] = []
    """The people whose yes would have the draft written."""
    recommended_assignees: list[str] = []
    is_shelved: bool = False
    """It was let go. The notes stay, and another note takes it up again."""

    @property
    def offered(self) -> bool:
        return bool(self.offered_to)

    def about(self, *aspects: Aspect) -> list[Note]:
        return list({note.text: note for note in self.notes if note.aspect in aspects}.values())

    @property
    def goals(self) -> list[Note]:
        return self.about(Aspect.GOAL, Aspect.SUCCESS)

    @property
    def facts(self) -> list[Note]:
        return self.about(Aspect.FACT, Aspect.AUDIENCE, Aspect.SCOPE)

    @property
    def constraints(self) -> list[Note]:
        return self.about(Aspect.CONSTRAINT, Aspect.DEADLINE)

    @property
    def options(self) -> list[Note]:
        return self.about(Aspect.OPTION)

    @property
    def by_heading(self) -> dict[str, list[Note]]:
        named = aspect_names().items()
        return {name: notes for aspect, name in named if (notes := self.about(aspect))}

    @property
    def owner(self) -> str:
        """Of the work that has no owner of its own."""
        return next((note.text for note in reversed(self.about(Aspect.OWNER))), "")

    @property
    def unknown(self) -> list[Aspect]:
        return [aspect for aspect in NEEDED if not self.about(aspect)]

    @property
    def open_questions(self) -> list[str]:
        return [question_about(aspect) for aspect in self.unknown]

    @property
    def readiness(self) -> float:
        return round(1 - len(self.unknown) / len(NEEDED), 2)

    @property
    def next_action(self) -> str:
        if self.offered:
            return _("Say yes, and I will write this up as a draft.")
        return question_about(self.asked[-1]) if set(self.asked[-1:]) & {*self.unknown} else ""


def aspect_names() -> dict[Aspect, str]:
    return {
        Aspect.GOAL: _("Goals"),
        Aspect.SUCCESS: _("What success is"),
        Aspect.AUDIENCE: _("Who it is for"),
        Aspect.SCOPE: _("Work to do"),
        Aspect.OWNER: _("Owner"),
        Aspect.DEADLINE: _("Deadline"),
        Aspect.CONSTRAINT: _("Constraints"),
        Aspect.OPTION: _("Options considered"),
        Aspect.FACT: _("Facts"),
    }


def question_about(aspect: Aspect) -> str:
    return {
        Aspect.GOAL: _("What problem should this solve?"),
        Aspect.SUCCESS: _("What result would make you call it a success?"),
        Aspect.DEADLINE: _("By when would you like it done?"),
        Aspect.SCOPE: _("Which few things must be done first?"),
        Aspect.CONSTRAINT: _("Is there a limit on time, people or money that I should know of?"),
    }[aspect]
