"""What stood around a statement in its conversation without being anybody's words."""

import re

import sqlalchemy as sa

from app.conversations import carried, log
from app.conversations.models import Conversation, Kind, Message
from app.core.db import db
from app.core.ids import new_id
from app.story import naming
from app.story.models import Evidence, SourceKind

_LOOKED_BACK = 12
_SHORTEST_QUOTE = 6
_FIELDS = re.compile(r"\n| · |: ")


def outside(quotes: list[Evidence]) -> list[Evidence]:
    """The outside excerpts that a decision directly follows, replies to or quotes."""
    statement = quotes[0]
    message = db.session.get(Message, statement.source_id) if statement.conversation_id else None
    if message is None:
        return []
    # Asked with OR, SQLite walks the whole conversation.
    here = sa.select(Message.id).filter_by(conversation_id=message.conversation_id)
    near = here.where(Message.position.between(message.position - _LOOKED_BACK, message.position))
    replied_to = here.filter_by(source_message_id=message.reply_to or "")
    answers = sa.select(Message).where(
        Message.id.in_(sa.union_all(near, replied_to)), Message.kind == Kind.ASSISTANT_TEXT
    )
    return [
        Evidence(
            id=new_id("evd"),
            workspace_id=statement.workspace_id,
            space_id=statement.space_id,
            source_kind=SourceKind.OUTSIDE,
            source_id=answer.id,
            source_ref=excerpt.tool,
            conversation_id=answer.conversation_id,
            version=answer.version,
            start=0,
            end=len(excerpt.text),
            quote=excerpt.text,
            speaker=excerpt.server,
            said_at=answer.sent_at,
        )
        for answer in db.session.scalars(answers.order_by(Message.position)).all()
        for excerpt in carried.by(answer).excerpts
        if _quotes(message.text, excerpt.text) or _follows(message, answer)
    ]


def _quotes(text: str, excerpt: str) -> bool:
    said, values = naming.key(text), map(naming.key, _FIELDS.split(re.sub(r"\w+: ", "", excerpt)))
    return any(len(value.encode()) >= _SHORTEST_QUOTE and value in said for value in values)


def _follows(message: Message, answer: Message) -> bool:
    conversation = db.session.get_one(Conversation, message.conversation_id)
    is_next = log.last_before(conversation, message.position, 1) == [answer]
    return is_next or message.reply_to == answer.source_message_id
