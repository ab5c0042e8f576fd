"""The command that takes back an earlier card. Like any write, it waits for a yes."""

from collections.abc import Sequence

from pydantic import BaseModel

from app.accounts.actor import Actor, load
from app.core.db import Json
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.language.scene import Scene
from app.proposals import gate, offers
from app.proposals.commands import CommandCall, Stale
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import ShownCommand, Summary


class WhichCard(Shape):
    card_id: Key


class Named(BaseModel):
    title: str


class UndoCard(ShownCommand[WhichCard, Named]):
    name = "undo_card"
    description = "Take back the last card that was applied."
    args_type = WhichCard
    result_type = Named
    unasked = ("card_id",)
    can_undo = False

    @property
    def label(self) -> str:
        return _("Undo")

    def suits(self, scene: Scene) -> bool:
        return scene.last_done is not None

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        if not given.get("card_id"):
            raise BadInput(
                _("Nothing was written, so there is nothing to undo."), reason="not_applied"
            )
        return given

    def observe(self, actor: Actor, args: WhichCard) -> Named:
        return Named(title=offers.headline(load(actor, Proposal, args.card_id)))

    def check(self, actor: Actor, args: WhichCard, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "card_id")
        card = load(actor, Proposal, args.card_id)
        gate.require_decider(actor, card)
        if card.status is not ProposalStatus.APPLIED:
            raise Stale(_("Undone. Everything is as it was."), reason="already_undone")

    def apply(self, actor: Actor, args: WhichCard, proposal: Proposal) -> Named:
        gate.undo(actor, args.card_id)
        return Named.model_validate(proposal.seen)

    def undo(self, actor: Actor, result: Named) -> None:
        raise Conflict(_("An undo cannot be taken back. Ask for the change again."), reason="final")

    def describe(self, actor: Actor, args: WhichCard, proposal: Proposal) -> Summary:
        return Summary(self.label, Named.model_validate(proposal.seen).title)

    def ask(self, actor: Actor, args: WhichCard) -> str:
        return _("Undo “%(title)s”?", title=self.observe(actor, args).title)

    def told(self, actor: Actor, args: WhichCard, result: Named) -> str:
        return _("Undid “%(title)s”.", title=result.title)


UNDO_CARD = UndoCard()
