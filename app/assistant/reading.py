"""Who reads a message: nobody for a plain yes or a tap, else the model, else our own reader."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from redis import RedisError

from app.assistant import (
    changed_decisions,
    model_reader,
    related,
    scenes,
    seeing,
    shares,
    story_talk,
)
from app.assistant.moves import Turn
from app.assistant.synthesizer import WRITE_DRAFT
from app.conversations import pictures, provenance
from app.core import outbox
from app.core.queues import Queue, redis
from app.language import assent
from app.language.answer import AboutCard, Answer, Change, Choice
from app.language.assent import Assent
from app.llm.port import Connection, NoAnswer
from app.query.calls import Called

PARKED_SECONDS = 600


@dataclass(frozen=True)
class Reading:
    answer: Answer
    """With ids where the reader gave handles."""
    by: Literal["rules", "model"] = "rules"
    approves: bool = False
    """It is a plain yes to a card. No reader can set this."""
    failure: str | None = None
    """Why the built-in reader answered in a model's place."""
    called: tuple[Called, ...] = ()
    """What a model looked up before it answered."""
    related_ids: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """What the reply says of pictures that were not read."""


def read(turn: Turn) -> Reading:
    sight = seeing.look(turn)
    if not (sight.jpegs or pictures.words(turn.message)):
        return Reading(Answer(), remarks=sight.remarks)
    found = _read(turn, sight)
    unread = (seeing.unanswered(),) if sight.jpegs and found.failure else ()
    return replace(found, remarks=sight.remarks + unread)


def _read(turn: Turn, sight: seeing.Sight) -> Reading:
    # A yes that comes with a picture may be about the picture.
    if not (sight.jpegs and pictures.has_any(turn.message)) and (plain := _plain(turn)):
        return plain
    failure, words = None, shares.own_words(turn.message)
    if share := shares.of(shared := shares.pointed_at(turn)):
        provenance.quoted([shared.id] if shared else [])
        if not words:
            return Reading(shares.offer(share))
    if turn.connection:
        try:
            return _parked(turn) or _by_model(turn, turn.connection, sight)
        except NoAnswer as problem:
            failure = str(problem)
    if _accepts_offer(turn):
        return Reading(_asking_for(WRITE_DRAFT.name), failure=failure)
    if not pictures.words(turn.message):
        return Reading(Answer(), failure=failure)
    scene, handles = scenes.build(turn)
    answer = handles.resolved(
        changed_decisions.read(turn, words if share else turn.message.text, scene)
    )
    if share and shares.asks_for_it(answer):
        return Reading(shares.offer(share), failure=failure)
    return Reading(story_talk.amended(turn, answer), failure=failure)


def park(turn: Turn, reading: Reading) -> None:
    """The turn starts again in another queue, and should not pay for its model twice."""
    if reading.by == "model":
        with suppress(RedisError):
            answer = reading.answer.model_dump_json()
            redis().set(_parking_place(turn), answer, ex=PARKED_SECONDS)


def _parked(turn: Turn) -> Reading | None:
    with suppress(RedisError):
        if answer := redis().getdel(_parking_place(turn)):
            return Reading(Answer.model_validate_json(answer), "model")
    return None


def _parking_place(turn: Turn) -> str:
    return f"canmou:reading:{turn.run_id}"


def _by_model(turn: Turn, connection: Connection, sight: seeing.Sight) -> Reading:
    outbox.hand_over(Queue.MODEL)
    earlier = related.to(turn.actor, turn.message, {entry.id for entry in turn.memory.recent})
    provenance.shown(earlier)
    answer, called = model_reader.read(turn, connection, *scenes.build(turn, earlier), sight)
    if not pictures.words(turn.message):
        # A picture alone may add a card, but has no say about the one that waits.
        answer = answer.model_copy(update={"card": None})
    if _accepts_offer(turn) and all(one.name != WRITE_DRAFT.name for one in answer.changes):
        answer = _asking_for(WRITE_DRAFT.name)
    return Reading(answer, "model", called=called, related_ids=tuple(one.id for one in earlier))


def _plain(turn: Turn) -> Reading | None:
    """A bare yes, no or number is about what was last put to the speaker."""
    memory, left = turn.memory, turn.memory.left
    said, blocks = assent.of(turn.message.text), scenes.offered_blocks(turn)
    is_in_hand = memory.card_is_in_hand and not left.asked
    is_yes = said in (Assent.FIRM, Assent.SOFT)
    if len(blocks) == 1 and is_yes:
        return Reading(_asking_for("make_up", event_id=blocks[0]))
    is_drafting = _is_offered(turn) or (memory.matter.is_coaching and memory.matter.draft)
    if said is Assent.NO and (is_in_hand or left.question or blocks or is_drafting):
        return Reading(Answer(card=AboutCard.DROP))
    if is_yes and is_in_hand:
        return Reading(Answer(), approves=True)
    # "确定" may answer a reader's own "确定要清空周五吗？", which is about no earlier card.
    is_asked = left.asked and not (left.question or memory.card_is_in_hand)
    is_firm = said is Assent.FIRM and not (is_asked or _is_offered(turn))
    if is_firm and (memory.open_card or memory.others_card):
        return Reading(Answer(), approves=True)
    if choice := _tapped(turn, is_yes=is_yes):
        return Reading(Answer(changes=choice.changes, lookups=choice.lookups))
    if 0 < (place := assent.ordinal(turn.message.text) or 0) <= len(blocks):
        return Reading(_asking_for("make_up", event_id=blocks[place - 1]))
    return None


def _tapped(turn: Turn, *, is_yes: bool) -> Choice | None:
    """A choice that is only a label is read like any message."""
    text, choices = turn.message.text, turn.memory.left.choices
    place = 1 if is_yes and len(choices) == 1 else assent.ordinal(text)
    picked = (one for n, one in enumerate(choices, 1) if n == place or one.label == text)
    return next((one for one in picked if one.changes or one.lookups), None)


def _is_offered(turn: Turn) -> bool:
    space = turn.memory.matter.state.workspace
    return bool(space and turn.actor.user_id in space.offered_to and turn.memory.left.asked)


def _accepts_offer(turn: Turn) -> bool:
    return _is_offered(turn) and assent.of(turn.message.text) in (Assent.FIRM, Assent.SOFT)


def _asking_for(name: str, **args: str) -> Answer:
    return Answer(changes=(Change(name=name, args=args),))
