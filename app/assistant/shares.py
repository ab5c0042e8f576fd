"""An event or a task that someone has shared in a chat. Its fields are exact, so need no reader.

In its message's text it is the last line. Any before that are the sender's own words.
"""

from datetime import datetime

from app.assistant.moves import Turn
from app.conversations.models import SHARED_EVENT, SHARED_TASK, Attachment, Message
from app.core import dates
from app.language.answer import Answer, Change

_TIMES = frozenset({"start", "deadline_at", "remind_at"})


def of(message: Message | None) -> Attachment | None:
    attached = (Attachment(**one) for one in (message.attachments if message else ()))
    return next((one for one in attached if one.kind in (SHARED_EVENT, SHARED_TASK)), None)


def pointed_at(turn: Turn) -> Message | None:
    """The message with the share: the turn's own, or the one that it quotes."""
    return next((one for one in (turn.message, turn.memory.quoted) if of(one)), None)


def own_words(message: Message) -> str:
    """A bare @ has none."""
    return (message.text.rpartition("\n")[0] if of(message) else message.text).removesuffix("@")


def offer(share: Attachment) -> Answer:
    moments = (datetime.fromisoformat(one) for one in share.ref.split("/") if one)
    is_event = share.kind == SHARED_EVENT
    names = ("start", "end") if is_event else ("deadline_at",)
    args = {"title": share.name} | dict(zip(names, map(dates.field_value, moments), strict=False))
    return Answer(changes=(Change(name="create_event" if is_event else "create_task", args=args),))


def asks_for_it(answer: Answer) -> bool:
    """Whether words that the built-in reader took by themselves ask for nothing else."""
    is_bare = all(
        change.name in ("create_event", "create_task", "place_task")
        and _TIMES.isdisjoint(change.args)
        for change in answer.changes
    )
    return is_bare and not (answer.lookups or answer.card or answer.reply)
