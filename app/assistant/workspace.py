"""The requirement workspace: what is known about a need, and what is still open."""

from pydantic import BaseModel

from app.core.i18n import _
from app.language.reading import Aspect

NEEDED = (Aspect.GOAL, Aspect.SUCCESS, Aspect.DEADLINE, Aspect.SCOPE, Aspect.CONSTRAINT)
"""In the order in which they are asked about."""
READY = 0.8


class Note(BaseModel):
    aspect: Aspect
    text: str
    message_id: str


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

    @property
    def offered(self) -> bool:
        return bool(self.offered_to)

    def draws_on(self, message_id: str) -> bool:
        return message_id in (self.named_by, *(note.message_id for note in self.notes))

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


def question_about(aspect: Aspect) -> str:
    return {
        Aspect.GOAL: _("What problem should this solve?"),
        Aspect.SUCCESS: _("What result would make you call it a success?"),
        Aspect.DEADLINE: _("By when would you like it done?"),
        Aspect.SCOPE: _("Which few things must be done first?"),
        Aspect.CONSTRAINT: _("Is there a limit on time, people or money that I should know of?"),
    }[aspect]
