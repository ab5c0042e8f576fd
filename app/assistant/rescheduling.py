"""The executor's part in the scheduler's cards: a make-up block, and moving a suggestion."""

from app.agenda.spans import Span
from app.assistant import moments, privacy
from app.assistant.moves import Move, Said, Turn
from app.assistant.orders import Detail, Incomplete
from app.assistant.traces import Agent
from app.core import dates
from app.core.errors import Refusal
from app.core.i18n import _, reader
from app.language.languages import sentences
from app.proposals import gate
from app.proposals.models import Proposal
from app.scheduling import limits, previews, unfinished


def make_up(turn: Turn, *, holds_session: bool) -> Move:
    intent = "unfinished_feedback"
    if turn.is_shared:
        return privacy.continue_in_private(turn, intent)
    turn.memory.state.asking = None
    with turn.trace.step(Agent.EXECUTOR, intent) as step:
        found = unfinished.prepare(
            turn.actor,
            turn.conversation,
            turn.reading,
            turn.message.text,
            holds_session=holds_session,
            focus_id=turn.memory.focus.id if turn.memory.focus else None,
            connection=turn.connection,
        )
        step.output = "asked" if found.asks else "located"
        step.fall_back(found.failure)

    def write() -> Said:
        said = found.commit()
        return Said(said.message, said.preview_id)

    return Move(write, intent=intent, must_ask=found.asks, by_model=bool(found.located.question))


def move_preview(turn: Turn, card: Proposal) -> Move:
    """Words move a preview's draft, as dragging does."""
    actor, said = turn.actor, turn.reading
    offer = previews.get(actor, card.id)
    span = offer.starting_point()
    with turn.trace.step(Agent.EXECUTOR, card.id) as step:
        try:
            length = said.duration or (said.when and said.when.length) or span.length
            if said.unread_time or not (said.when or said.shift or said.duration):
                raise Incomplete(Detail.TIME)
            start = span.start + said.shift if said.shift else span.start
            if said.when:
                start = moments.start(actor, said.when, length, near=span.start)
            moved = Span(start, start + length)
            if objection := offer.objection(actor, moved):
                raise objection
            gate.save_draft(actor, card.id, offer.at(moved))
        except (Incomplete, Refusal) as failure:
            why = failure.message if isinstance(failure, Refusal) else failure.gap.why
            text = _("%(why)s What should I change it to?", why=why).strip()
            return Move(turn.saying(text, card.id), intent=card.command, must_ask=True)
        step.output = "moved"
    text = _("Moved to %(slot)s. Shall I confirm that?", slot=dates.span(moved.start, moved.end))
    caution = limits.caution(actor, offer.at(moved).changes)
    return Move(
        turn.saying(sentences([caution or "", text], reader()), card.id), intent=card.command
    )
