"""The executor's part in a yes or a no: it passes the decision to the gate, or lets go."""

from app.accounts.actor import Actor
from app.assistant import clarifier
from app.assistant.moves import Move, Said, Turn
from app.assistant.traces import Agent
from app.core import dates
from app.core.errors import Refusal
from app.core.i18n import _
from app.proposals import gate, offers
from app.proposals.models import Proposal, Status
from app.scheduling import previews, unfinished
from app.scheduling.repair.command import REPAIR


def decide(turn: Turn, *, approve: bool) -> Move:
    """The gate commits by itself. The message is the key, so a rerun gets the same receipt."""
    card, turn.memory.state.asking = turn.memory.open_card, None
    if card is None:
        return clarifier.ask_what(turn)
    with turn.trace.step(Agent.EXECUTOR, card.id) as step:
        try:
            if approve:
                gate.approve(turn.actor, card.id, key=turn.message.id, edit=card.draft)
            else:
                gate.reject(turn.actor, card.id, key=turn.message.id)
        except Refusal as refusal:
            step.failure = refusal.reason
            return Move(turn.saying(refusal.message, card.id), intent=card.command)
        step.output = card.status
    if result := offers.result_of(card):
        return Move(lambda: Said(result, card.id), intent=card.command)
    return Move(turn.saying(outcome_of(turn.actor, card), card.id), intent=card.command)


def outcome_of(actor: Actor, card: Proposal) -> str:
    """What deciding a card did, in a sentence."""
    if card.status is Status.APPLIED:
        if result := offers.result_of(card):
            return result.text
        if card.command == REPAIR.name:
            return _("Done. Your plans are up to date.")
        if span := previews.get(actor, card.id).applied:
            return _("Added to your calendar: %(slot)s", slot=dates.span(span.start, span.end))
    return _("All right, I changed nothing.")


def drop(turn: Turn, *, holds_session: bool) -> Move:
    state = turn.memory.state
    if state.workspace and not state.asking:
        # A no to the offer leaves the need open; a no to the coach ends it.
        stays = state.workspace.offered or turn.memory.has_draft
        state.workspace.offered_to = []
        state.workspace = state.workspace if stays else None
    state.asking = None

    def write() -> Said:
        if holds_session:
            unfinished.release(turn.actor, turn.conversation)
        return turn.saying(_("All right, I changed nothing."))()

    return Move(write)
