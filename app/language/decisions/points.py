"""A statement in a conversation, and what became of it."""

from dataclasses import dataclass, field

from app.language.decisions.grammar import Act
from app.language.decisions.statements import FIRM, Statement

CHOICES = (Act.PLAN, Act.PROPOSAL, *FIRM)
NOTED = (Act.OPEN, Act.OPTION, Act.DONE, Act.KEPT)
MOST_QUOTES = 4


@dataclass
class Point:
    said: Statement
    place: int
    context: str
    """The lines just before it."""
    asked: Statement | None = None
    answers: list[Statement] = field(default_factory=list)
    stands: bool = False
    is_refused: bool = False
    took_in: int | None = None
    """The place of the proposal that it concludes."""

    def support(self, said: Statement) -> None:
        self.stands = True
        if len(self.answers) < MOST_QUOTES:
            self.answers.append(said)
