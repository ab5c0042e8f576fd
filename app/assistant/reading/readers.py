"""Who reads a message: nobody for a plain yes or a tap, else the model, else our own reader."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from redis import RedisError

from app.accounts.actor import Actor
from app.assistant.agents.coach import WRITE_DRAFT
from app.assistant.moves import Turn
from app.assistant.reading import attachments, model_reader, scenes
from app.conversations import log, pictures, provenance
from app.conversations.models import Indexed, Message, MessageKind
from app.core import outbox
from app.core.queues import Queue, redis
from app.core.storage import search
from app.language import phrases, reader
from app.language.answer import AboutCard, Answer, Change, Choice
from app.language.keywords import keywords
from app.language.phrases import Assent
from app.llm.connections import Connection
from app.llm.problems import NoAnswer
from app.query.calls import CallResult

MOST_RELATED = 3
COMMON = 30
"""A word in this many messages says too little by itself."""

PARKED_SECONDS = 600
_PARKED = "canmou:reading:"


@dataclass(frozen=True)
class Reading:
    answer: Answer
    """With ids where the reader gave handles."""
    by: Literal["rules", "model"] = "rules"
    approves: bool = False
    """It is a plain yes to a card. No reader can set this."""
    failure: str | None = None
    """Why the built-in reader answered in a model's place."""
    called: tuple[CallResult, ...] = ()
    """What a model looked up before it answered."""
    related_ids: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """What the reply says of pictures that were not read."""


def read(turn: Turn) -> Reading:
    shown = attachments.look_at_pictures(turn)
    if not (shown.jpegs or pictures.words(turn.message)):
        return Reading(Answer(), remarks=shown.remarks)
    found = _read(turn, shown)
    unread = (attachments.picture_unread(),) if shown.jpegs and found.failure else ()
    return replace(found, remarks=shown.remarks + unread)


def _read(turn: Turn, shown: attachments.ShownPictures) -> Reading:
    # A yes that comes with a picture may be about the picture.
    if not (shown.jpegs and pictures.has_any(turn.message)) and (plain := _plain(turn)):
        return plain
    failure, words = None, attachments.own_words(turn.message)
    if share := attachments.share_in(shared := attachments.message_with_share(turn)):
        provenance.quoted([shared.id] if shared else [])
        if not words:
            return Reading(attachments.offer_share(share))
    if turn.connection:
        try:
            return _parked(turn) or _by_model(turn, turn.connection, shown)
        except NoAnswer as problem:
            failure = str(problem)
    if _accepts_offer(turn):
        return Reading(_asking_for(WRITE_DRAFT.name), failure=failure)
    if not pictures.words(turn.message):
        return Reading(Answer(), failure=failure)
    scene, handles = scenes.build(turn)
    answer = handles.resolved(reader.read(words if share else turn.message.text, scene))
    if share and attachments.asks_for_share(answer):
        return Reading(attachments.offer_share(share), failure=failure)
    return Reading(answer, failure=failure)


def _plain(turn: Turn) -> Reading | None:
    """A bare yes, no or number is about what was last put to the speaker."""
    memory, left = turn.memory, turn.memory.left
    said, blocks = phrases.assent_of(turn.message.text), scenes.offered_blocks(turn)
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
    if is_yes and left.asked and len(left.choices) > 1:
        return Reading(Answer(choices=left.choices))
    if 0 < (place := phrases.ordinal(turn.message.text) or 0) <= len(blocks):
        return Reading(_asking_for("make_up", event_id=blocks[place - 1]))
    return None


def _tapped(turn: Turn, *, is_yes: bool) -> Choice | None:
    """The choice that the message picks. One with no changes or lookups goes to a reader."""
    text, choices = turn.message.text, turn.memory.left.choices
    place = 1 if is_yes and len(choices) == 1 else phrases.ordinal(text)
    picked = (one for n, one in enumerate(choices, 1) if n == place or one.label == text)
    return next((one for one in picked if one.changes or one.lookups), None)


def _is_offered(turn: Turn) -> bool:
    need = turn.memory.matter.state.workspace
    return bool(need and turn.actor.user_id in need.offered_to and turn.memory.left.asked)


def _accepts_offer(turn: Turn) -> bool:
    return _is_offered(turn) and phrases.assent_of(turn.message.text) in (Assent.FIRM, Assent.SOFT)


def _asking_for(name: str, **args: str) -> Answer:
    return Answer(changes=(Change(name=name, args=args),))


def _by_model(turn: Turn, connection: Connection, shown: attachments.ShownPictures) -> Reading:
    outbox.hand_over(Queue.MODEL)
    earlier = _related_to(turn.actor, turn.message, {entry.id for entry in turn.memory.recent})
    provenance.shown(earlier)
    answer, called = model_reader.read(turn, connection, *scenes.build(turn, earlier), shown)
    if not pictures.words(turn.message):
        # A picture alone may add a card, but has no say about the one that waits.
        answer = answer.model_copy(update={"card": None})
    if _accepts_offer(turn) and all(one.name != WRITE_DRAFT.name for one in answer.changes):
        answer = _asking_for(WRITE_DRAFT.name)
    return Reading(answer, "model", called=called, related_ids=tuple(one.id for one in earlier))


def _related_to(actor: Actor, message: Message, known: Collection[str]) -> list[Message]:
    """The best first, without the `known` ones. It looks in all of the actor's spaces."""
    weights: dict[str, float] = {}
    shared: Counter[str] = Counter()
    for word in keywords(message.text):
        found = search.find(Indexed.MESSAGE, actor.spaces, word, COMMON)
        for message_id in found:
            weights[message_id] = weights.get(message_id, 0) + len(found) ** -0.5
            shared[message_id] += 1 if len(found) == COMMON else 2
    wanted = {one for one, count in shared.items() if count >= 2} - {message.id, *known}
    earlier = [
        one
        for one in log.readable(actor, wanted).values()
        if one.kind is MessageKind.USER_TEXT and one.sent_at <= message.sent_at
    ]
    earlier.sort(key=lambda one: (weights[one.id], one.sent_at), reverse=True)
    # What was said twice, or is being said again, would only take another's place.
    first = {one.text: one.id for one in reversed(earlier) if one.text != message.text}
    return [one for one in earlier if first.get(one.text) == one.id][:MOST_RELATED]


def park(turn: Turn, reading: Reading) -> None:
    """Keep the model's answer for a turn that restarts in another queue, and would ask again."""
    if reading.by == "model":
        with suppress(RedisError):
            answer = reading.answer.model_dump_json()
            redis().set(_PARKED + turn.run_id, answer, ex=PARKED_SECONDS)


def _parked(turn: Turn) -> Reading | None:
    with suppress(RedisError):
        if answer := redis().getdel(_PARKED + turn.run_id):
            return Reading(Answer.model_validate_json(answer), "model")
    return None
