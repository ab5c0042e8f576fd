"""What is personal does not stay in a project's conversation."""

from dataclasses import replace

from sqlalchemy import select

from app.accounts.actor import lock_calendar
from app.assistant import turns
from app.assistant.models import Mode
from app.assistant.moves import Action, LoggedReply, Move, Turn
from app.assistant.reading import attachments
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Shape
from app.language.scene import Scene


class PrivateWords(Shape):
    words: str = ""


class ContinueInPrivate(Action[PrivateWords]):
    name = "continue_in_private"
    description = (
        "For anything about the speaker's own calendar, reminders, free time or preferences. "
        "words: that part of the message, verbatim."
    )
    args_type = PrivateWords

    @property
    def label(self) -> str:
        return _("Continue in private")

    def suits(self, scene: Scene) -> bool:
        return scene.project is not None

    def run(self, turn: Turn, args: PrivateWords) -> Move:
        if not turn.is_shared:
            return Move(_("This conversation is already your own. What would you like to do?"))
        # A reader may choose the part, but may not put words in the person's mouth.
        is_theirs = args.words and args.words in turn.message.text
        return carry(turn, self.name, args.words if is_theirs else turn.message.text)


CONTINUE_IN_PRIVATE = ContinueInPrivate()


def carry(turn: Turn, intent: str, words: str) -> Move:
    def says() -> LoggedReply:
        person = turn.person
        lock_calendar(person.user_id)
        title, direct = _("Personal requests"), _direct_chat(turn)
        private = direct or log.start(person, title, channel_ref="personal")
        envelope = turns.typed(
            person, words, message_id=turn.message.id, jpegs=attachments.stored_pictures(turn)
        )
        if (quoted := turn.memory.quoted) and (share := attachments.share_in(quoted)):
            text = f"{envelope.text.removesuffix('@')}\n{quoted.text}".strip()
            envelope = replace(envelope, text=text, attachments=(share,))
        turns.submit(person, envelope, conversation_id=private.id)
        if direct or private.title != title:
            # What the person has named it is theirs too.
            text = _("That is personal, so I have taken it to your own conversation with me.")
        else:
            text = _("That is personal, so I have taken it to your own conversation “%(title)s”.")
        return LoggedReply(log.say(turn.conversation, text % {"title": title}))

    return Move("", Mode.EXECUTE, intent, says=says)


def _direct_chat(turn: Turn) -> Conversation | None:
    """A group's source may have direct messages, which is where the person will type next."""
    source = turn.conversation.source_system
    if source == "web":
        return None
    theirs = select(Conversation).filter_by(space_id=turn.person.user_id, source_system=source)
    return db.session.scalar(theirs.order_by(Conversation.active_at.desc()).limit(1))
