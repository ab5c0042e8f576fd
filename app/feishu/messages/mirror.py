"""Storing a chat's messages and reactions, and starting a turn for those that address the bot."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from flask import current_app
from pydantic import AliasPath, Field
from sqlalchemy import bindparam, exists, select

from app.accounts.actor import acting_for, actor_of, lock_calendar
from app.accounts.models import User
from app.accounts.people import lock_accounts
from app.assistant import turns
from app.assistant.reading import attachments
from app.conversations import log, pictures, provenance, reactions
from app.conversations.models import Conversation, Envelope, Message, Sender
from app.core.db import db, insert, transaction
from app.core.i18n import _, addressing
from app.core.shapes import Key, Shape
from app.feishu.groups import chats
from app.feishu.identity import linking, people
from app.feishu.messages import contents, minutes
from app.feishu.messages.contents import YEAR_2200_IN_MS, IncomingMessage, MessageContent
from app.feishu.models import SOURCE, Bot, Chat, Copy, Person, Recall
from app.feishu.replies.relay import SCHEDULING
from app.language import languages
from app.proposals.models import Proposal, ProposalStatus
from app.story import context
from app.story.models import Evidence

# Every message runs these, so they are built once.
_SEEN = select(
    exists().where(
        Message.conversation_id == bindparam("conversation"),
        Message.source_message_id == bindparam("message"),
    )
    | exists().where(Recall.bot_id == bindparam("bot"), Recall.message_id == bindparam("message"))
)
_LOCK = (
    select(Conversation)
    .join(Chat, Chat.conversation_id == Conversation.id)
    .where(Chat.id == bindparam("chat"), ~Chat.paused)
    .with_for_update(of=Conversation, key_share=True)
)

REACTION_CREATED, REACTION_DELETED = REACTION_EVENTS = (
    "im.message.reaction.created_v1",
    "im.message.reaction.deleted_v1",
)


def store(
    bot: Bot, chat: Chat, person: Person | None, incoming: IncomingMessage, *, live: bool
) -> None:
    """`person` is its sender, if they are known to be in the group.

    A message that is not `live` gets no reply, and does not show its sender to be a member.
    """
    where = {
        "bot": bot.id,
        "chat": chat.id,
        "conversation": chat.conversation_id,
        "message": incoming.ids.message_id,
    }
    if chat.paused or chat.conversation_id is None:
        return
    if person is None:
        # Asked early as well, so that a redelivery does not let someone who left back in.
        if _is_seen(where):
            return
        if open_id := incoming.author.open_id:
            seen_in = chat if live else None
            person = people.person_for(bot, open_id, incoming.author.tenant_key, seen_in)
    if person and incoming.author.sender_name and people.is_unnamed(person):
        with transaction():
            lock_accounts()
            people.rename(person, incoming.author.sender_name)
    own_refs = {bot.open_id, bot.app_id}
    is_direct = chat.project_id is None
    content = contents.read(incoming, own_refs)
    envelope = _envelope(chat, person, incoming, content)
    caller = person if live and (is_direct or own_refs & set(content.mentions)) else None
    with transaction():
        if caller and caller.user_id:
            lock_calendar(caller.user_id)
        conversation = db.session.scalar(_LOCK, where)
        if conversation is None or _is_seen(where):
            return
        message = log.store(conversation, envelope)
        if incoming.kind == contents.FORWARD:
            contents.expand_later(bot, message)
        # An account's code is caught wherever it shows, whether or not the bot was addressed.
        if live and person and linking.handle(person, chat, message):
            return
        if caller:
            _answer(caller, conversation, message, content)


def revise(bot: Bot, chat: Chat, incoming: IncomingMessage) -> None:
    """Follow an edit, which only history tells of. It starts no turn."""
    words = contents.read(incoming, {bot.open_id, bot.app_id}).words
    message = log.by_source_id(chat.conversation_id, incoming.ids.message_id)
    if message and words and words != message.text and not chat.paused:
        log.rewrite(message, words)


def recall(bot: Bot, chat_id: str, message_id: str) -> None:
    """Erase a message, even in a paused chat, and refuse it if it comes later."""
    where = {"bot_id": bot.id, "chat_id": chat_id}
    with transaction():
        of_chat = select(Chat.conversation_id).filter_by(**where).scalar_subquery()
        locked = select(Conversation.id).where(Conversation.id == of_chat)
        conversation_id = db.session.scalar(locked.with_for_update(key_share=True))
        if db.session.get(Recall, (bot.id, message_id)):
            return
        insert(Recall(workspace_id=bot.workspace_id, bot_id=bot.id, message_id=message_id))
        if message := log.by_source_id(conversation_id, message_id):
            log.erase(message)
        else:
            provenance.erase(_still_quoted(where, message_id))


def _still_quoted(chat: dict[str, str], message_id: str) -> Sequence[str]:
    """A review's quote outlives a conversation that was deleted in Canmou."""
    project = select(Chat.project_id).filter_by(**chat).scalar_subquery()
    quoted = select(Evidence.source_id).filter_by(space_id=project, source_ref=message_id)
    return db.session.scalars(quoted.distinct()).all()


def _is_seen(where: dict[str, str | None]) -> bool:
    return bool(db.session.connection().scalar(_SEEN, where))


def _envelope(
    chat: Chat, person: Person | None, incoming: IncomingMessage, content: contents.MessageContent
) -> Envelope:
    ids, ref = incoming.ids, incoming.author.ref
    if person and content.words:
        name, text = person.name, content.words
    else:
        sender = db.session.get(User, person.user_id) if person and person.user_id else None
        usual = actor_of(sender).reader if sender else chats.workspace_reader(chat.workspace_id)
        with addressing(usual):
            other = chats.tidy_name(incoming.author.sender_name) or _("A bot")
            name, text = person.name if person else other, content.text
    return Envelope(
        SOURCE,
        ids.message_id,
        Sender(name, person.user_id if person else None, ref),
        text,
        incoming.sent_at,
        channel_ref=chat.chat_id,
        thread_key=ids.root_id or ids.thread_id,
        reply_to=ids.parent_id,
        mentions=content.mentions,
        attachments=content.attachments,
        raw_payload=incoming.raw,
    )


def _answer(
    person: Person, conversation: Conversation, message: Message, content: MessageContent
) -> None:
    """Call in the transaction that locked the person's calendar and stored the message."""
    if person.user_id is None:
        usual = chats.workspace_reader(conversation.workspace_id)
        with addressing(languages.reader_of(content.words, usual)):
            text = _("You are from another organisation, so I cannot act for you here.")
        log.reply(message, text)
        return
    quoted = log.by_source_id(message.conversation_id, message.reply_to)
    # A bare @ under a message asks the bot to read that one.
    to_read = [message, quoted] if quoted and not content.words else [message]
    with acting_for(person.user_id) as actor:
        if token := minutes.requested_token(content.words, quoted):
            minutes.import_later(actor, message, token)
        elif any(pictures.has_any(one) or attachments.share_in(one) for one in to_read):
            turns.begin(actor, conversation, message)
        elif not content.words:
            # A turn would take a placeholder, or other people's forwarded words, for an order.
            log.reply(message, _("I am here. Tell me in words what you need."))
        elif conversation.project_id is None and (about := _notice_answered(message)):
            typed = turns.typed(actor, message.text, message_id=message.id)
            carried = replace(typed, reply_to=message.reply_to)
            with provenance.answering(message):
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
    pending = select(Proposal).filter_by(conversation_id=last.id, status=ProposalStatus.PENDING)
    is_open = any(
        card.status_now is ProposalStatus.PENDING for card in db.session.scalars(pending).all()
    )
    return last.id if message.reply_to or is_open else None


class ReactionEvent(Shape):
    message_id: Key
    emoji: Key = Field(validation_alias=AliasPath("reaction_type", "emoji_type"))
    open_id: Key | None = Field(None, validation_alias=AliasPath("user_id", "open_id"))
    operator_type: str = "user"
    action_time: int = Field(ge=0, lt=YEAR_2200_IN_MS)


def store_reaction(bot: Bot, reacted: ReactionEvent, *, is_removed: bool) -> None:
    """The event names no chat. A bot's reaction, or one on a message not stored, is dropped."""
    mirrored = select(Chat, Message).join(Message, Message.conversation_id == Chat.conversation_id)
    mirrored = mirrored.where(Chat.bot_id == bot.id, Message.recalled_at.is_(None))
    found = db.session.execute(mirrored.filter_by(source_message_id=reacted.message_id)).first()
    if found is None or reacted.operator_type != "user" or reacted.open_id is None:
        return
    chat, message = found
    if not is_removed and chats.was_paused(chat, reacted.action_time):
        return
    person = people.identify(bot, reacted.open_id, None)
    by = Sender(person.name, person.user_id, person.open_id)
    at = datetime.fromtimestamp(reacted.action_time / 1000, UTC)
    with transaction():
        conversation = db.session.get_one(Conversation, message.conversation_id)
        log.lock(conversation)
        was_agreed = reactions.agreed_by([message.id])
        reactions.record(message, by, reacted.emoji, at, is_removed=is_removed)
        if not was_agreed and reactions.agreed_by([message.id]):
            context.reopen_agreed(message.id)
            if conversation.project_id:
                current_app.extensions["on_talk"](conversation)
