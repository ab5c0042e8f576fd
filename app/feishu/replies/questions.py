"""The message that one of the assistant's entries answers, and the language of that answer."""

from sqlalchemy import or_, select

from app.assistant.models import Run
from app.assistant.topics import RECENT_MESSAGES
from app.conversations import log, pictures
from app.conversations.models import Conversation, Kind, Message
from app.core.db import db
from app.core.i18n import Reader
from app.language import languages


def behind(entry: Message) -> Message | None:
    """The message that the entry names, or its turn's, or else the last one of its trace."""
    if entry.reply_to:
        named = {"conversation_id": entry.conversation_id, "source_message_id": entry.reply_to}
        return db.session.scalar(select(Message).filter_by(**named))
    column, ref = (Run.proposal_id, entry.card_ref) if entry.card_ref else (Run.reply_id, entry.id)
    own = column.is_not_distinct_from(ref)
    return db.session.scalar(
        select(Message)
        .join(Run, Run.message_id == Message.id)
        .where(Run.conversation_id == entry.conversation_id)
        .where(or_(own, Run.trace_id == entry.trace_id), Message.position < entry.position)
        .order_by(own.desc(), Message.position.desc())
        .limit(1)
    )


def reader_of(asked: Message | None, usual: Reader) -> Reader:
    """The language that the reply to `asked` is in. What nobody asked for is in the usual one."""
    if asked is None:
        return usual
    earlier, words = [], pictures.words(asked)
    if languages.detect(words) is None:
        conversation = db.session.get_one(Conversation, asked.conversation_id)
        before = log.last_before(conversation, asked.position, RECENT_MESSAGES)
        earlier = [one.text for one in before if one.kind is Kind.USER_TEXT]
    return languages.reader_of(words, usual, earlier)
