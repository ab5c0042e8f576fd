"""Relays carry what the assistant says to the place that a conversation came from."""

from typing import Protocol

from flask import current_app

from app.conversations.models import Conversation, Message


class Relay(Protocol):
    """Both run in the transaction that wrote the entry, so they may only queue work."""

    def added(self, conversation: Conversation, entry: Message) -> None:
        """The assistant has said something or shown a card, in any conversation."""

    def changed(self, card: Message) -> None:
        """A card would now be drawn differently."""


def registered() -> list[Relay]:
    relays: list[Relay] = current_app.extensions["relays"]
    return relays
