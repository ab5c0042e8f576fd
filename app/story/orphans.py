"""Quotes outlive a deleted conversation. If it is imported again, they get their sources back.

A review then finds that these words have made their facts already, as when it reads afresh.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

import sqlalchemy as sa

from app.conversations.models import Conversation, Kind, Message
from app.core.db import db
from app.story import changes, recording
from app.story.models import Evidence, SourceKind

_SAME_TIME = timedelta(minutes=1)
_ANOTHER_ZONE = timedelta(hours=23, minutes=59)
_TELLING_ID = 16
"""An id this long is the source's own or was made from the words, and is proof enough."""


class Orphans:
    """A space's quotes whose message is gone."""

    def __init__(self, space_id: str) -> None:
        self._by_ref: dict[tuple[str, str], list[Evidence]] = defaultdict(list)
        self._by_minute: dict[tuple[str, int], list[Evidence]] = defaultdict(list)
        self._adopted: set[str] = set()
        self._recognised: set[str | None] = set()
        """The deleted conversations of which a statement has turned up again."""
        gone = sa.select(Evidence).where(
            Evidence.space_id == space_id,
            Evidence.source_kind == SourceKind.MESSAGE,
            ~sa.exists().where(Message.id == Evidence.source_id),
        )
        for quote in db.session.scalars(gone):
            self._by_ref[quote.speaker, quote.source_ref].append(quote)
            self._by_minute[quote.speaker, int(quote.said_at.timestamp() // 60)].append(quote)

    def adopt(self, conversation: Conversation, first: int, undated: Collection[str]) -> None:
        """In the transaction that added the messages from position `first` on.

        `undated` has the source's ids of those whose time the file did not give.
        """
        if not self._by_ref:
            return
        recording.lock(conversation.space_id)
        added = sa.select(Message).where(
            Message.conversation_id == conversation.id,
            Message.position >= first,
            Message.kind == Kind.USER_TEXT,
        )
        found = [
            (quote, message)
            for message in db.session.scalars(added.order_by(Message.position))
            for quote in self._of(message, is_dated=message.source_message_id not in undated)
        ]
        self._recognised |= {q.conversation_id for q, _message in found if q.rank == 0 and q.quote}
        for quote, message in found:
            # Any chat may have a "好的" under id 2.
            ref = message.source_message_id
            is_sure = ref not in undated or len(ref) >= _TELLING_ID
            if quote.id not in self._adopted and (
                is_sure or quote.conversation_id in self._recognised
            ):
                self._adopted.add(quote.id)
                _attach(quote, message)
        if found:
            changes.announce(conversation.workspace_id, conversation.space_id)

    def _of(self, message: Message, *, is_dated: bool) -> list[Evidence]:
        speaker = message.sender_name or ""
        found = same_id = self._by_ref.get((speaker, message.source_message_id), [])
        if is_dated:
            minute = self._by_minute.get((speaker, int(message.sent_at.timestamp() // 60)), [])
            found = [quote for quote in minute if quote.quote] + [
                quote
                for quote in same_id
                if abs(quote.said_at - message.sent_at)
                < (_ANOTHER_ZONE if quote.quote else _SAME_TIME)
            ]
        return [
            quote
            for quote in dict.fromkeys(found)
            if quote.quote in message.text and (quote.quote or quote.end <= len(message.text))
        ]


def _attach(quote: Evidence, message: Message) -> None:
    if quote.quote and message.text[quote.start : quote.end] != quote.quote:
        quote.start = message.text.index(quote.quote)
        quote.end = quote.start + len(quote.quote)
    quote.source_id, quote.source_ref = message.id, message.source_message_id
    quote.conversation_id, quote.version = message.conversation_id, message.version
