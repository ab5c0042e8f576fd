"""What a feature gives the gate: typed arguments with `check`, `apply` and `undo`."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from flask import current_app
from pydantic import BaseModel

from app.accounts.actor import Actor
from app.core.errors import Conflict
from app.proposals.models import Proposal

Args = TypeVar("Args", bound=BaseModel)
Result = TypeVar("Result", bound=BaseModel)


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
