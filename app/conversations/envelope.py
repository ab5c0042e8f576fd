"""The one shape that a message has, whichever source it came from."""

from dataclasses import dataclass
from datetime import datetime

from app.core.db import Json

FEISHU = "feishu"
SHARED_EVENT, SHARED_TASK = "event", "task"
"""Kinds of attachment. `name` is the title, and `ref` is "start/end" or the deadline, in ISO."""


@dataclass(frozen=True)
class Sender:
    name: str
    user_id: str | None = None
    ref: str | None = None
    """Their id in the source system."""


@dataclass(frozen=True)
class Attachment:
    kind: str
    ref: str
    name: str = ""


@dataclass(frozen=True)
class Envelope:
    source_system: str
    message_id: str
    """The source's own id, which makes a redelivery harmless."""
    sender: Sender
    text: str
    timestamp: datetime
    channel_ref: str | None = None
    thread_key: str | None = None
    reply_to: str | None = None
    mentions: tuple[str, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    raw_payload: Json | None = None
    pictures: tuple[bytes, ...] = ()
    """As `pictures.prepared` gives them."""
