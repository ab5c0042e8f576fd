"""What comes with a message besides its words: pictures, and shared events and tasks."""

import base64
from dataclasses import dataclass
from datetime import datetime

from app.assistant.moves import TIME_ARGUMENTS, Turn
from app.conversations import log, pictures, provenance
from app.conversations.models import SHARED_EVENT, SHARED_TASK, Attachment, Message, MessageKind
from app.core import dates, outbox
from app.core.db import Json
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.queues import Queue
from app.language.answer import Answer, Change

PICTURE_CHARACTERS = 3000
"""The room that one picture is taken to need in a prompt."""


@dataclass(frozen=True)
class ShownPictures:
    jpegs: tuple[bytes, ...] = ()
    remarks: tuple[str, ...] = ()
    """For the reply: what was not looked at, and why."""

    @property
    def parts(self) -> list[Json]:
        start = f"data:{pictures.MEDIA_TYPE};base64,"
        urls = (start + base64.b64encode(jpeg).decode() for jpeg in self.jpegs)
        return [{"type": "image_url", "image_url": {"url": url}} for url in urls]


def look_at_pictures(turn: Turn) -> ShownPictures:
    message = _pictured(turn)
    if message is None:
        return ShownPictures()
    if not (turn.connection and turn.connection.sees_pictures):
        text = _(
            "I cannot see the picture: that needs a model that sees pictures, which an admin can "
            "add in Settings. You can paste its text instead."
        )
        return ShownPictures(
            remarks=(text,) if message in (turn.message, turn.memory.quoted) else ()
        )
    outbox.hand_over(Queue.MODEL)
    provenance.quoted([message.id])
    remarks = () if pictures.refs(message) else _fetch(message)
    return ShownPictures(pictures.of(message), remarks)


def stored_pictures(turn: Turn) -> tuple[bytes, ...]:
    """The pictures that the turn is about, as far as they are at hand."""
    message = _pictured(turn)
    return pictures.of(message) if message else ()


def picture_unread() -> str:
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
            jpegs.append(pictures.shrink(log.download_attachment(message, ref)))
        except Refusal as refusal:
            faults.append(refusal.message)
    log.add_pictures(message, jpegs)
    return tuple(_("I left a picture out. %(why)s", why=why) for why in dict.fromkeys(faults))


def share_in(message: Message | None) -> Attachment | None:
    attached = (Attachment(**one) for one in (message.attachments if message else ()))
    return next((one for one in attached if one.kind in (SHARED_EVENT, SHARED_TASK)), None)


def message_with_share(turn: Turn) -> Message | None:
    """The message with the share: the turn's own, or the one that it quotes."""
    return next((one for one in (turn.message, turn.memory.quoted) if share_in(one)), None)


def own_words(message: Message) -> str:
    """What the sender typed. A share is the last line of its message, and a bare @ says nothing."""
    text = message.text.rpartition("\n")[0] if share_in(message) else message.text
    return text.removesuffix("@")


def offer_share(share: Attachment) -> Answer:
    """Propose a shared event or task as it is. Its fields are exact, so they need no reader."""
    moments = (datetime.fromisoformat(one) for one in share.ref.split("/") if one)
    is_event = share.kind == SHARED_EVENT
    names = ("start", "end") if is_event else ("deadline_at",)
    args = {"title": share.name} | dict(zip(names, map(dates.field_value, moments), strict=False))
    return Answer(changes=(Change(name="create_event" if is_event else "create_task", args=args),))


def asks_for_share(answer: Answer) -> bool:
    """Whether words that the built-in reader took by themselves ask for nothing else."""
    is_bare = all(
        change.name in ("create_event", "create_task", "place_task")
        and change.args.keys().isdisjoint(TIME_ARGUMENTS)
        for change in answer.changes
    )
    return is_bare and not (answer.lookups or answer.card or answer.reply)
