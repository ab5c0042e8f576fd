"""Blocks that are proposed but not confirmed, which the calendar draws dashed."""

from abc import abstractmethod
from dataclasses import dataclass

from app.accounts.actor import Actor
from app.agenda.spans import Span
from app.proposals import gate
from app.proposals.commands import Args, Command, Result, command_of
from app.proposals.models import Proposal


@dataclass(frozen=True)
class Sketch:
    title: str
    span: Span
    proposal_id: str
    conversation_id: str | None
    task_id: str | None = None
    habit_id: str | None = None


class CalendarCommand(Command[Args, Result]):
    @abstractmethod
    def sketch(self, actor: Actor, args: Args, proposal: Proposal) -> list[Sketch]:
        """What `args` would put on the calendar."""


def pending(actor: Actor) -> list[Sketch]:
    found: list[Sketch] = []
    for proposal in gate.pending(actor):
        command = command_of(proposal)
        if isinstance(command, CalendarCommand):
            args = command.args_type.model_validate(proposal.draft or proposal.args)
            found += command.sketch(actor, args, proposal)
    return found
