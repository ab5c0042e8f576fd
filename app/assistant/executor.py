"""The executor: the only agent that proposes a write. Here it makes a card of an order."""

from app.assistant import arguments, clarifier, drafts, grounding, privacy, rescheduling
from app.assistant.models import Draft
from app.assistant.moves import Move, Said, Turn
from app.assistant.orders import Detail, Gap, Incomplete, Order
from app.assistant.traces import Agent
from app.conversations import log
from app.core.db import db
from app.core.errors import Refusal
from app.core.i18n import _
from app.language import needs, replies, rules
from app.language.reading import Verb
from app.proposals import gate, offers
from app.proposals.models import Proposal, Status
from app.scheduling.placing import PLACE_PREVIEW

_ANOTHER_TIME_HELPS = {"slot_taken", "past_deadline", "in_the_past"}
_NAMED_BY_A_QUOTE = {Verb.CREATE_TASK, Verb.CREATE_PLAN, Verb.CREATE_PROJECT}


def take_order(turn: Turn) -> Move:
    verb = turn.reading.verb or Verb.CREATE_TASK
    order = Order(verb=verb, said=turn.reading, message_ids=[turn.message.id])
    quoted, title = turn.memory.quoted, turn.reading.title
    if quoted and verb in _NAMED_BY_A_QUOTE:
        order.message_ids.append(quoted.id)
        if not title or replies.points(title):
            order.said = order.said.model_copy(update={"title": needs.subject(quoted.text)})
    if turn.is_shared and privacy.is_personal(turn, order):
        return privacy.continue_in_private(turn, verb)
    return propose(turn, order)


def follow_up(turn: Turn) -> Move:
    memory, card = turn.memory, turn.memory.open_card
    if memory.state.asking:
        order = memory.state.asking
    elif card and card.command == PLACE_PREVIEW.name:
        return rescheduling.move_preview(turn, card)
    elif card and card.id in memory.state.cards and card.decider_id == turn.actor.user_id:
        order = memory.state.cards[card.id].model_copy(update={"replaces": card.id})
    elif memory.focus:
        order = Order.about(memory.focus)
    else:
        return clarifier.ask_what(turn)
    more, asked = turn.reading, order.gap and order.gap.detail
    if asked is Detail.TITLE and order.verb is Verb.CREATE_TASK:
        more = rules.as_a_name(more, turn.message.text, turn.now)
    amended = order.with_more(more, turn.message.id, turn.now)
    if order.gap is None and amended.said == order.said:
        return clarifier.ask_for(turn, amended, Gap(detail=Detail.CHANGE))
    return propose(turn, amended, missed_before=bool(order.gap and order.gap.is_a_miss))


def propose(turn: Turn, order: Order, *, missed_before: bool = False) -> Move:
    actor, conversation, state = turn.actor, turn.conversation, turn.memory.state
    state.asking, gap = None, None
    with turn.trace.step(Agent.EXECUTOR, order.verb) as step:
        try:
            grounding.ground(actor, order, turn.memory.focus)
            args = arguments.build(actor, order)
            text = offers.vet(actor, conversation, order.verb, args)
        except Incomplete as incomplete:
            gap = incomplete.gap
        except Refusal as refusal:
            step.failure = refusal.reason
            if refusal.reason not in _ANOTHER_TIME_HELPS:
                return Move(turn.saying(_plainly(refusal)), intent=order.verb)
            gap = Gap(detail=Detail.TIME, why=refusal.message)
        step.output = f"lacks_{gap.detail}" if gap else "proposed"
    if gap and gap.is_a_miss and missed_before:
        # Asked once more, the question would take whatever is said next for a name.
        return Move(turn.saying(gap.why), intent=order.verb)
    if gap:
        return clarifier.ask_for(turn, order, gap)

    def write() -> Said:
        earlier = db.session.get(Proposal, order.replaces) if order.replaces else None
        if earlier and earlier.status is Status.PENDING:
            gate.replace(earlier)
        cut = arguments.what_was_cut(order)
        reply = log.say(conversation, f"{text}\n\n{cut}" if cut else text)
        proposal = offers.offer(actor, conversation, order.verb, args, order.message_ids)
        state.cards[proposal.id] = order
        return Said(reply, proposal.id)

    return Move(write, intent=order.verb)


def kick_off(turn: Turn) -> Move:
    """Propose the topic's draft as a plan."""
    assert turn.memory.topic is not None
    draft, verb = db.session.get_one(Draft, turn.memory.topic.draft_id), Verb.CREATE_PLAN
    with turn.trace.step(Agent.EXECUTOR, draft.id) as step:
        if drafts.is_launched(draft):
            step.output = "nothing_to_do"
            return Move(turn.saying(_("This draft has already become a plan.")), intent=verb)
        text = offers.vet(turn.actor, turn.conversation, verb, drafts.plan_from(draft))
        step.output = "proposed"
    return Move(
        lambda: Said(log.say(turn.conversation, text), drafts.kick_off(turn.actor, draft.id).id),
        intent=verb,
    )


def _plainly(refusal: Refusal) -> str:
    """A refusal without the names of arguments."""
    return " ".join(refusal.fields.values()) or refusal.message
