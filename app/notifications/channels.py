"""What a way of reaching people has to do. `create_app` lists them, best first."""

from dataclasses import dataclass
from typing import Protocol

from flask import current_app


@dataclass(frozen=True)
class Message:
    notification_id: str
    trace_id: str
    event: str
    title: str
    summary: str
    action_text: str
    action_url: str


class Channel(Protocol):
    def send(self, user_id: str, message: Message) -> bool:
        """Try once. False if this person does not use the channel; `Undelivered` if it fails."""


def send(user_id: str, message: Message) -> bool:
    """Send by the first channel that the person uses, so that they are told once."""
    channels: list[Channel] = current_app.extensions["channels"]
    return any(channel.send(user_id, message) for channel in channels)
