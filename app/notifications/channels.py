"""What a way of reaching people has to do. `create_app` lists them, best first."""

from dataclasses import dataclass
from typing import Protocol

from flask import current_app

from app.notifications.problems import Undelivered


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
    """Send by the first channel that reaches the person, so that they are told once."""
    channels: list[Channel] = current_app.extensions["channels"]
    refused = None
    for channel in channels:
        try:
            if channel.send(user_id, message):
                return True
        except Undelivered as failure:
            if failure.problem.passes:
                raise  # It may have arrived, or will on the next try.
            refused = failure
    if refused:
        raise refused
    return False
