"""Relays carry what the assistant says to the place that a conversation came from."""

from typing import Protocol

from flask import current_app

from app.conversations.models import Conversation, Message
from app.core.errors import Refusal
from app.core.i18n import _


class Relay(Protocol):
    """`added` and `changed` run in the transaction that wrote the entry, and only queue work."""

    def added(self, conversation: Conversation, entry: Message) -> None:
        """The assistant has said something or shown a card, in any conversation."""

    def changed(self, entry: Message) -> None:
        """A card would now be drawn differently, or a reply has been erased."""

    def entry_of(self, conversation_id: str, copy_id: str) -> Message | None:
        """The entry that one of the messages it sent is a copy of."""

    def download(self, message: Message, ref: str) -> bytes | None:
        """An attachment, or None if the message is not from its place. May raise a `Refusal`."""


def registered() -> list[Relay]:
    relays: list[Relay] = current_app.extensions["relays"]
    return relays


def entry_of(conversation_id: str, copy_id: str) -> Message | None:
    found = (relay.entry_of(conversation_id, copy_id) for relay in registered())
    return next(filter(None, found), None)


def download(message: Message, ref: str) -> bytes:
    for relay in registered():
        if (data := relay.download(message, ref)) is not None:
            return data
    raise Refusal(_("The place that it was sent in is no longer connected."))
