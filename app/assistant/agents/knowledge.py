"""Working out what "入库" means here, and proposing that it be kept as knowledge."""

from dataclasses import dataclass

from sqlalchemy import func, select

from app.assistant import drafts, turns
from app.assistant.models import Mode, Run
from app.assistant.moves import Action, Move, Turn
from app.assistant.traces import Agent
from app.conversations import extras, log
from app.conversations.models import Message, MessageKind
from app.core import installation
from app.core.db import Json, db
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.shapes import Shape
from app.knowledge import commands, entries
from app.knowledge.commands import CREATE_ENTRY, EXTEND_ENTRY, AlreadyKept
from app.knowledge.entries import InsightCitation, InsightOrigin
from app.knowledge.models import Entry
from app.proposals import offers


@dataclass(frozen=True)
class TextToKeep:
    key: str
    title: str
    body: str
    messages: list[Message]
    is_echo: bool = True


class KeepArgs(Shape):
    body: str = ""
    entry: str = ""
    what: str = ""


class KeepKnowledge(Action[KeepArgs]):
    name = "keep_knowledge"
    description = (
        "Save to the knowledge base (入库). body: their words to keep, verbatim; without it, "
        'what: "answer" or "draft", or the quoted message. entry: the title of one to add to.'
    )
    args_type = KeepArgs
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Keeping knowledge")

    def run(self, turn: Turn, args: KeepArgs) -> Move:
        with turn.trace.step(Agent.EXECUTOR, CREATE_ENTRY.name) as step:
            found = _find(turn, args)
            entry = _entry_called(turn, args.entry or found.title) if found else None
            name = EXTEND_ENTRY.name if entry or args.entry else CREATE_ENTRY.name
            if found is None or (args.entry and not entry) or len(found.body) > commands.LONGEST:
                step.output = "lacks_body"
                return Move(_question(args, found), Mode.CLARIFY, name)
            given = _arguments(turn, found, entry)
            try:
                text = offers.vet(turn.actor, turn.conversation, name, given).question
            except Refusal as refusal:
                step.failure = refusal.reason
                return Move(_declined(refusal), Mode.EXECUTE, name)
            step.output = f"proposed {name}"
        cited = list(dict.fromkeys([*(message.id for message in found.messages), turn.message.id]))
        return Move(text, Mode.EXECUTE, name, turn.offer(name, given, cited))


KEEP_KNOWLEDGE = KeepKnowledge()


def _find(turn: Turn, wish: KeepArgs) -> TextToKeep | None:
    if words := wish.body.strip():
        is_echo = words not in turn.message.text
        return TextToKeep(entries.digest(words), _title(words), words, [turn.message], is_echo)
    if wish.what == "draft":
        return _draft(turn)
    if quoted := turn.memory.quoted:
        return _message(quoted, quoted.text)
    return (None if wish.what == "answer" else _draft(turn)) or _last_answer(turn)


def _draft(turn: Turn) -> TextToKeep | None:
    draft = turn.memory.matter.draft
    if draft is None:
        return None
    content = drafts.content_of(draft)
    body = "\n\n".join(
        "\n".join([f"## {heading}", *(f"- {line.in_full}" for line in content.under(part))])
        for part, heading in drafts.headings().items()
        if content.under(part)
    )
    said = log.readable(turn.actor, content.covers).values()
    return TextToKeep(draft.id, content.title, body or content.title, list(said))


def _last_answer(turn: Turn) -> TextToKeep | None:
    """The latest reply that came from a lookup or a model, and so is worth keeping."""
    answered = (
        select(Run)
        .join(Message, Message.id == Run.reply_id)
        .where(
            Run.conversation_id == turn.conversation.id,
            Run.reply_id.in_([m.id for m in turn.memory.recent if m.text]),
            Run.mode == Mode.CHAT,
            Run.intent.is_not(None) | (Run.answered_by == "model"),
        )
    )
    run = db.session.scalar(answered.order_by(Message.position.desc()).limit(1))
    if run is None:
        return None
    answer = db.session.get_one(Message, run.reply_id)
    return _message(answer, db.session.get_one(Message, run.message_id).text or answer.text)


def _message(message: Message, title: str) -> TextToKeep | None:
    if not message.text.strip():
        return None
    return TextToKeep(
        f"{message.id}:{message.version}", _title(title), extras.words(message), [message]
    )


def _title(text: str) -> str:
    return turns.title_from(text.strip().partition("\n")[0])


def _entry_called(turn: Turn, title: str) -> Entry | None:
    """Only in the conversation's space, so that nothing private is offered to a project."""
    here = select(Entry).filter_by(space_id=turn.conversation.space_id)
    called = here.where(func.lower(Entry.title) == func.lower(title.strip()))
    return db.session.scalar(called.order_by(Entry.id.desc()).limit(1))


def _arguments(turn: Turn, found: TextToKeep, entry: Entry | None) -> Json:
    origin = InsightOrigin(
        key=found.key,
        space_ids=[turn.conversation.space_id],
        citations=[cited for message in found.messages for cited in _citations(message)],
        is_echo=found.is_echo,
    )
    new = {"title": found.title, "project_id": turn.conversation.project_id}
    return {"body": found.body, "origin": origin} | ({"entry_id": entry.id} if entry else new)


def _citations(message: Message) -> list[InsightCitation]:
    said = InsightCitation(
        kind="message",
        id=message.id,
        space_id=message.space_id,
        conversation_id=message.conversation_id,
        label=(message.sender_name or "") if message.kind is MessageKind.USER_TEXT else _("Canmou"),
        at=message.sent_at,
    )
    return [said] + [
        said.model_copy(update={"kind": "outside", "label": f"{e.server} · {e.tool}", "excerpt": e})
        for e in extras.of(message).excerpts
    ]


def _question(wish: KeepArgs, found: TextToKeep | None) -> str:
    if found is None:
        return _("What should I keep? Quote a message, or say “save to knowledge: …”.")
    if len(found.body) > commands.LONGEST:
        return _("That is too long for a card. Paste it into a new entry under Knowledge.")
    return _("There is no entry called “%(title)s” here.", title=wish.entry)


def _declined(refusal: Refusal) -> str:
    if isinstance(refusal, AlreadyKept):
        return f"{refusal.message}\n<{installation.public_url()}/knowledge/{refusal.entry_id}>"
    return refusal.message
