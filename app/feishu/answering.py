"""Starting the turn for a message that addresses the bot, in the conversation that it is about."""

from dataclasses import replace

from sqlalchemy import select

from app.accounts.actor import acting_for
from app.assistant import turns
from app.conversations import copies, log, pictures
from app.conversations.models import Conversation, Kind, Message
from app.core.db import db
from app.core.i18n import _, addressing
from app.feishu import chats
from app.feishu.contents import Content
from app.feishu.models import Person
from app.feishu.sending import SCHEDULING
from app.feishu.sent_models import Copy
from app.language import languages
from app.proposals.models import Proposal, Status


def begin(person: Person, conversation: Conversation, message: Message, content: Content) -> None:
    """Call in the transaction that took the person's turn and stored the message."""
    if person.user_id is None:
        usual = chats.house_reader(conversation.workspace_id)
        with addressing(languages.reader_of(content.words, usual)):
            text = _("You are from another organisation, so I cannot act for you here.")
        _reply(conversation, message, text)
        return
    with acting_for(person.user_id) as actor:
        if pictures.has_any(message):
            turns.begin(actor, conversation, message)
        elif not content.words:
            # A turn would take a placeholder, or other people's forwarded words, for an order.
            _reply(conversation, message, _("I am here. Tell me in words what you need."))
        elif conversation.project_id is None and (about := _notice_answered(message)):
            typed = turns.typed(actor, message.text, message_id=message.id)
            carried = replace(typed, reply_to=message.reply_to)
            with copies.answering(message):
                turns.submit(actor, carried, conversation_id=about)
        else:
            turns.begin(actor, conversation, message)


def _notice_answered(message: Message) -> str | None:
    """The scheduler's conversation, if a direct message quotes it or follows its open card."""
    sent = (
        select(Conversation)
        .join(Message, Message.conversation_id == Conversation.id)
        .join(Copy, Copy.entry_id == Message.id)
        .where(Conversation.space_id == message.space_id)
    )
    if message.reply_to:
        sent = sent.where(Copy.feishu_message_id == message.reply_to)
    last = db.session.scalar(sent.order_by(Copy.position.desc(), Message.id.desc()).limit(1))
    if last is None or last.source_system != SCHEDULING:
        return None
    pending = select(Proposal).filter_by(conversation_id=last.id, status=Status.PENDING)
    is_open = any(card.status_now is Status.PENDING for card in db.session.scalars(pending).all())
    return last.id if message.reply_to or is_open else None


def _reply(conversation: Conversation, asked: Message, text: str) -> None:
    log.append(
        conversation,
        Kind.ASSISTANT_TEXT,
        text,
        reply_to=asked.source_message_id,
        thread_key=asked.thread_key,
    )
