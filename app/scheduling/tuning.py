"""A proposal's blocks as the fine-tune modal edits them: a preview's, a repair's or a plan's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from app.accounts.actor import Actor, load
from app.agenda.sketches import CalendarCommand, Sketch
from app.agenda.spans import Span
from app.core.errors import BadInput, Forbidden, Refusal
from app.core.i18n import _
from app.proposals import gate
from app.proposals.commands import command_of
from app.proposals.models import Proposal
from app.scheduling import limits
from app.scheduling.rearranging import placed
from app.scheduling.shapes import Changes


@dataclass(frozen=True)
class Tuning:
    actor: Actor
    proposal: Proposal
    command: CalendarCommand[Any, Any]
    args: Changes

    @classmethod
    def of(cls, actor: Actor, proposal_id: str, candidate_id: str | None = None) -> "Tuning":
        """It begins at the candidate named, else the draft, else the suggestion."""
        proposal = load(actor, Proposal, proposal_id)
        gate.require_decider(actor, proposal)
        if proposal.erased_at:
            raise Forbidden
        command = command_of(proposal)
        named = proposal.alternatives.get(candidate_id or "")
        args = command.args_type.model_validate(named or proposal.draft or proposal.args)
        if not (isinstance(command, CalendarCommand) and isinstance(args, Changes)):
            raise Forbidden
        if not placed(args.changes):
            raise Forbidden
        return cls(actor, proposal, command, args)

    @property
    def blocks(self) -> list[Sketch]:
        return self.command.sketch(self.actor, self.args, self.proposal)

    @property
    def leaving(self) -> set[str]:
        """The events that would no longer be where they are."""
        return {change.event_id for change in self.args.changes if change.event_id}

    def at(self, spans: Sequence[Span]) -> "Tuning":
        """With `blocks` at these times."""
        if len(spans) != len(placed(self.args.changes)):
            raise BadInput(_("Every block needs a start and an end."))
        times = iter(spans)
        changes = [
            change if change.op == "remove" else change.model_copy(update=vars(next(times)))
            for change in self.args.changes
        ]
        return replace(self, args=self.args.model_copy(update={"changes": changes}))

    def objection(self) -> Refusal | None:
        """Why confirming now would be refused."""
        try:
            self.command.check(self.actor, self.args, self.proposal)
        except Refusal as refusal:
            return refusal
        return None

    def caution(self) -> str | None:
        return limits.caution(self.actor, placed(self.args.changes), self.leaving)

    def confirm(self, conversation_id: str | None) -> None:
        edit = self.args.model_dump(mode="json")
        gate.approve(
            self.actor,
            self.proposal.id,
            # A double click repeats the key; other times from another tab do not.
            key=f"web:{sha256(ascii(edit).encode()).hexdigest()}",
            edit=edit,
            conversation_id=conversation_id,
        )
