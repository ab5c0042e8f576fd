"""The executor: the only agent that proposes a write, or passes a person's decision to the gate."""

from sqlalchemy import select

from app.accounts.actor import Actor, take_turn
from app.agenda.spans import Span
from app.assistant import arguments, clarifier, drafts, grounding, moments, things, turns
from app.assistant.models import Draft
from app.assistant.moves import Move, Said, Turn
from app.assistant.orders import Detail, Gap, Incomplete, Order
from app.assistant.things import Kind
from app.assistant.traces import Agent
from app.conversations import log
from app.conversations.models import Conversation
from app.core import dates
from app.core.db import db
from app.core.errors import Refusal
from app.core.i18n import _
from app.language import needs, replies, rules
from app.language.reading import Mention, Verb
from app.proposals import gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal, Status
from app.scheduling import previews, unfinished
from app.scheduling.placing import PLACE_PREVIEW
from app.scheduling.repair.command import REPAIR

_ANOTHER_TIME_HELPS = {"slot_taken", "past_deadline", "in_the_past"}
_NAMED_BY_A_QUOTE = {Verb.CREATE_TASK, Verb.CREATE_PLAN, Verb.CREATE_PROJECT}
_PERSONAL = {
    Verb.CREATE_EVENT,
    Verb.SWAP_EVENTS,
    Verb.PLACE_TASK,
    Verb.UNPLACE_TASK,
    Verb.REMEMBER_PREFERENCE,
    Verb.FORGET_PREFERENCE,
}


def take_order(turn: Turn) -> Move:
    verb = turn.reading.verb or Verb.CREATE_TASK
    order = Order(verb=verb, said=turn.reading, message_ids=[turn.message.id])
    quoted, title = turn.memory.quoted, turn.reading.title
    if quoted and verb in _NAMED_BY_A_QUOTE:
        order.message_ids.append(quoted.id)
        if not title or replies.points(title):
            order.said = order.said.model_copy(update={"title": needs.subject(quoted.text)})
    if turn.is_shared and _is_personal(turn, order):
        return continue_in_private(turn, verb)
    return propose(turn, order)


def follow_up(turn: Turn) -> Move:
    memory, card = turn.memory, turn.memory.open_card
    if memory.state.asking:
        order = memory.state.asking
    elif card and card.command == PLACE_PREVIEW.name:
        return _move_preview(turn, card)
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
        step.output = f"lacks {gap.detail}" if gap else f"proposes {order.verb}"
    if gap and gap.is_a_miss and missed_before:
        # Asked once more, the question would take whatever is said next for a name.
        return Move(turn.saying(gap.why), intent=order.verb)
    if gap:
        return clarifier.ask_for(turn, order, gap)

    def write() -> Said:
        earlier = db.session.get(Proposal, order.replaces) if order.replaces else None
        if earlier and earlier.status is Status.PENDING:
            gate.retire(earlier, Stale(_("A newer card replaces this one."), reason="replaced"))
        reply = log.say(conversation, text)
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
            step.output = "nothing to do"
            return Move(turn.saying(_("This draft has already become a plan.")), intent=verb)
        text = offers.vet(turn.actor, turn.conversation, verb, drafts.plan_from(draft))
        step.output = f"proposes {verb}"
    return Move(
        lambda: Said(log.say(turn.conversation, text), drafts.kick_off(turn.actor, draft.id).id),
        intent=verb,
    )


def decide(turn: Turn, *, approve: bool) -> Move:
    """The gate commits by itself. The message is the key, so a rerun gets the same receipt."""
    card, turn.memory.state.asking = turn.memory.open_card, None
    if card is None:
        return clarifier.ask_what(turn)
    with turn.trace.step(Agent.EXECUTOR, f"{'approve' if approve else 'reject'} {card.id}") as step:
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


def make_up(turn: Turn, *, holds_session: bool) -> Move:
    intent = "unfinished_feedback"
    if turn.is_shared:
        return continue_in_private(turn, intent)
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
        step.output = "asks" if found.asks else "located"
        step.fall_back(found.failure)

    def write() -> Said:
        said = found.commit()
        return Said(said.message, said.preview_id)

    return Move(write, intent=intent, must_ask=found.asks)


def _move_preview(turn: Turn, card: Proposal) -> Move:
    """Words move a preview's draft, as dragging does."""
    actor, said = turn.actor, turn.reading
    offer = previews.get(actor, card.id)
    span = offer.starting_point()
    with turn.trace.step(Agent.EXECUTOR, f"move {card.id}") as step:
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
        step.output = "a new draft"
    text = _("Moved to %(slot)s. Shall I confirm that?", slot=dates.span(moved.start, moved.end))
    return Move(turn.saying(text, card.id), intent=card.command)


def _is_personal(turn: Turn, order: Order) -> bool:
    if order.verb in (Verb.MOVE_EVENT, Verb.DELETE_EVENT):
        return not things.find(turn.actor, Kind.TASK, order.said.target or Mention())
    return order.verb in _PERSONAL or order.said.wants_reminder


def continue_in_private(turn: Turn, intent: str) -> Move:
    turn.memory.state.asking = None

    def write() -> Said:
        person = turn.person
        take_turn(person.user_id)
        private = _direct_chat(turn) or log.start(
            person, _("Personal requests"), channel_ref="personal"
        )
        envelope = turns.typed(person, turn.message.text, message_id=turn.message.id)
        turns.submit(person, envelope, conversation_id=private.id)
        text = _("That is personal, so I have taken it to your own conversation “%(title)s”.")
        return turn.saying(text % {"title": private.title})()

    return Move(write, intent=intent)


def _direct_chat(turn: Turn) -> Conversation | None:
    """A group's source may have direct messages, which is where the person will type next."""
    source = turn.conversation.source_system
    if source == "web":
        return None
    theirs = select(Conversation).filter_by(space_id=turn.person.user_id, source_system=source)
    return db.session.scalar(theirs.order_by(Conversation.active_at.desc()).limit(1))


def _plainly(refusal: Refusal) -> str:
    """A refusal without the names of arguments."""
    return " ".join(refusal.fields.values()) or refusal.message
