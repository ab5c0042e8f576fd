"""Which pictures a turn shows to its model, and what it says of those that it cannot show."""

import base64
from dataclasses import dataclass

from app.assistant.moves import Turn
from app.conversations import log, pictures, provenance
from app.conversations.models import Message, MessageKind
from app.core import outbox
from app.core.db import Json
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.queues import Queue

PROMPT_CHARACTERS = 3000
"""The room that one picture is taken to need in a prompt."""


@dataclass(frozen=True)
class Sight:
    jpegs: tuple[bytes, ...] = ()
    remarks: tuple[str, ...] = ()
    """For the reply: what was not looked at, and why."""

    @property
    def parts(self) -> list[Json]:
        start = f"data:{pictures.MEDIA_TYPE};base64,"
        urls = (start + base64.b64encode(jpeg).decode() for jpeg in self.jpegs)
        return [{"type": "image_url", "image_url": {"url": url}} for url in urls]


def look(turn: Turn) -> Sight:
    message = _pictured(turn)
    if message is None:
        return Sight()
    if not (turn.connection and turn.connection.sees_pictures):
        text = _(
            "I cannot see the picture: that needs a model that sees pictures, which an admin can "
            "add in Settings. You can paste its text instead."
        )
        return Sight(remarks=(text,) if message in (turn.message, turn.memory.quoted) else ())
    outbox.hand_over(Queue.MODEL)
    provenance.quoted([message.id])
    remarks = () if pictures.refs(message) else _fetch(message)
    return Sight(pictures.of(message), remarks)


def stored(turn: Turn) -> tuple[bytes, ...]:
    """The pictures that the turn is about, as far as they are at hand."""
    message = _pictured(turn)
    return pictures.of(message) if message else ()


def unanswered() -> str:
    return _("The model gave no usable answer just now, so the picture was not read.")


def _pictured(turn: Turn) -> Message | None:
    """The message itself, or the one it points at, or the one that it answers a question about."""
    memory, near = turn.memory, [turn.message, turn.memory.quoted]
    if memory.left.asked:
        said = (one for one in reversed(memory.recent) if one.kind is MessageKind.USER_TEXT)
        near.append(next((one for one in said if one.sender_id == turn.actor.user_id), None))
    return next((one for one in near if one and pictures.has_any(one)), None)


def _fetch(message: Message) -> tuple[str, ...]:
    """Store what the message's source still holds, and say what could not be had."""
    refs = pictures.refs(message, pictures.AT_SOURCE)
    jpegs, faults = [], [pictures.too_many()] if len(refs) > pictures.MOST else []
    for ref in refs[: pictures.MOST]:
        try:
            jpegs.append(pictures.shrunk(log.download_attachment(message, ref)))
        except Refusal as refusal:
            faults.append(refusal.message)
    log.add_pictures(message, jpegs)
    return tuple(_("I left a picture out. %(why)s", why=why) for why in dict.fromkeys(faults))
