"""The reply composer: one reply from a turn's moves. Only code says anything about a write."""

from collections.abc import Iterator

from app.assistant.models import Mode
from app.assistant.moves import (
    LONGEST_LEFT_OUT,
    MOST_LEFT_OUT,
    LoggedReply,
    Move,
    Turn,
    confirm_choice,
    left_out,
)
from app.assistant.reading import scenes
from app.assistant.reading.readers import Reading
from app.assistant.traces import Agent
from app.conversations import extras, log
from app.core import dates
from app.core.i18n import _
from app.core.text import clip_line
from app.language import phrases
from app.language.answer import MOST_CHOICES, Answer
from app.proposals import offers
from app.proposals.models import Proposal
from app.scheduling import previews


def point_to_card(turn: Turn, card: Proposal | None = None) -> Move:
    """Name the waiting card and ask for a plain yes, since only that or a tap approves it."""
    card = card or scenes.waiting_card(turn)
    if card is None:
        return Move(_("No card is waiting here. What would you like to do?"), Mode.CLARIFY)
    text = _("Nothing has been written yet. Confirm “%(card)s”, and I will apply it.")
    text %= {"card": _name_of(turn, card)}
    return Move(text, Mode.EXECUTE, card.command, card_id=card.id, choices=(confirm_choice(),))


def add_reply_and_remarks(turn: Turn, read: Reading, moves: list[Move]) -> list[Move]:
    """Add the reader's own words, unless they could claim a write, and what it left out."""
    answer, card = read.answer, scenes.waiting_card(turn)
    writes = answer.changes or answer.card or any(move.mode is Mode.EXECUTE for move in moves)
    is_answered = any(move.by_model for move in moves)
    words = "" if writes or is_answered else answer.reply
    if card and read.by == "model" and not writes:
        is_about_it = turn.memory.card_is_in_hand and not answer.lookups
        suspects = phrases.could_mean_it_has_run if is_about_it else phrases.claims_a_write
        if suspects(words):
            return [*moves, point_to_card(turn)]
        if words:
            text = _("“%(card)s” still waits for your yes.", card=_name_of(turn, card))
            moves = [*moves, Move(text, choices=(confirm_choice(),))]
    remarks = list(_remarks(answer, has_card=any(move.write for move in moves)))
    asks = bool(moves) and moves[-1].mode is Mode.CLARIFY
    moves = [*moves[:-1], *remarks, moves[-1]] if asks else [*moves, *remarks]
    if not (words or moves):
        words = _unanswered(turn, read)
    _keep_what_was_in_hand(turn, read)
    return [Move(words), *moves] if words else moves


def _remarks(answer: Answer, *, has_card: bool) -> Iterator[Move]:
    if has_card and answer.hour_picked_for:
        text = _("You gave no hour for “%(words)s”, so I picked one. You can name another.")
        yield Move(text % {"words": clip_line(answer.hour_picked_for, LONGEST_LEFT_OUT)})
    for name in answer.not_found[:MOST_LEFT_OUT]:
        yield Move(_("I found nothing called “%(name)s”.", name=clip_line(name, LONGEST_LEFT_OUT)))
    if answer.left_out:
        yield left_out(answer.left_out)


def deliver(turn: Turn, moves: list[Move]) -> LoggedReply:
    """Call in the turn's transaction. The reply comes before the cards that it speaks of."""
    intents = " ".join(dict.fromkeys(move.intent for move in moves if move.intent))
    with turn.trace.step(Agent.REPLY_COMPOSER, intents or "talk") as step:
        offered = {one.label: one for move in moves for one in move.choices}
        choices = turn.memory.leaves.choices = tuple(offered.values())[:MOST_CHOICES]
        labels = [choice.label for choice in choices]
        text = "\n\n".join(filter(None, [*(m.text for m in moves), extras.listing(labels)]))
        own = [move.says() for move in moves if move.says]
        reply = own[-1].reply if own else log.say(turn.conversation, text)
        if own and text:
            log.extend(reply, text)
        extras.add(reply, choices=labels)
        cards = [move.card_id for move in moves] + [said.proposal_id for said in own]
        cards += [move.write() for move in moves if move.write]
        said = LoggedReply(reply, next(filter(None, reversed(cards)), None))
        step.output = ", ".join(filter(None, (reply.id, said.proposal_id)))
    return said


def _keep_what_was_in_hand(turn: Turn, read: Reading) -> None:
    """Mere talk leaves an open question open, and "it" meaning what it did."""
    left, leaves, answer = turn.memory.left, turn.memory.leaves, read.answer
    if not (answer.changes or answer.card or answer.lookups or answer.notes):
        leaves.question = leaves.question or left.question
        leaves.focus, leaves.people = left.focus, left.people


def _unanswered(turn: Turn, read: Reading) -> str:
    able = _(
        "I can add and change tasks, events and plans, look them up, remind you and find time. "
        "Try “hand in the report by Friday, about two hours”."
    )
    if not read.answer.is_open_talk:
        return _("I did not catch that. %(able)s", able=able)
    if turn.connection or turn.trace.has_a_fallback:
        return _("The model gave no usable answer just now. %(able)s", able=able)
    text = _("Open-ended talk needs a model, which an admin can add in Settings. %(able)s")
    return text % {"able": able}


def _name_of(turn: Turn, card: Proposal) -> str:
    """A preview's headline is only its reason, so it is named by its task and time instead."""
    if card.command != previews.PLACE_PREVIEW.name:
        return offers.headline(card)
    offer = previews.get(turn.actor, card.id)
    slot = offer.starting_point()
    return f"{offer.task.title} · {dates.span(slot.start, slot.end)}"
