"""Earlier messages that bear on a new one: those that share its rarer words."""

from collections import Counter
from collections.abc import Collection

from app.accounts.actor import Actor
from app.conversations import log
from app.conversations.models import Indexed, Message, MessageKind
from app.core.storage import search
from app.language.keywords import keywords

MOST = 3
COMMON = 30
"""A word in this many messages says too little by itself."""


def to(actor: Actor, message: Message, known: Collection[str]) -> list[Message]:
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
    return [one for one in earlier if first.get(one.text) == one.id][:MOST]
