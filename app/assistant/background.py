"""A context slice in words, for whoever replays the run.

A run keeps only ids. The words are read from them each time, so a recall leaves none behind.
"""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.accounts.actor import Actor
from app.assistant import today, trace_words
from app.assistant.models import Run, Topic
from app.assistant.today import Day, line
from app.assistant.topics import State
from app.assistant.workspace import Workspace
from app.conversations import log
from app.conversations.models import Message, MessageKind
from app.core import dates
from app.core.db import Json, db
from app.core.i18n import _
from app.core.text import clip_line
from app.language.keywords import keywords
from app.memory import preferences

NOTES_A_PART = 3
MOST_TURNS = 10
MOST_PREFERENCES = 10
QUOTE_LENGTH = 200


class Quote(BaseModel):
    message_id: str
    conversation_id: str
    sender: str
    sent_at: datetime
    text: str


class Background(BaseModel):
    thread: str = ""
    topic: str = ""
    related: list[Quote] = []
    today: Day = Field(Day(), description="In this conversation, earlier on the message's day")
    preferences: list[str] = []


def of(actor: Actor, message: Message, context: Json) -> Background:
    thread, relevant = context["thread"], context["recent_relevant_context"]
    said = {
        one.id: one
        for one in log.readable(actor, [*thread, *relevant]).values()
        if one.kind is MessageKind.USER_TEXT and one.text
    }
    topic = db.session.get(Topic, context["active_topic"][0]) if context["active_topic"] else None
    space = State.model_validate(topic.state).workspace if topic else None
    if space:
        # Only what the turn had, and of that only what has not been recalled.
        space.notes = [note for note in space.notes if note.message_id in said.keys() & relevant]
    noted = {note.message_id for note in space.notes} if space else set()
    named = {*said} if message.recalled_at else {*said, message.id}
    remembered = context["long_term_memory"]
    known = preferences.listed(actor) if remembered else []
    return Background(
        thread=_thread([said[one] for one in thread if one in said]),
        topic=_need(space, named=space.named_by in named) if space else _errands(topic, message),
        related=[_quote(said[one]) for one in relevant if one in said and one not in noted],
        today=today.before(actor, message),
        preferences=[one.text for one in known if one.id in remembered][-MOST_PREFERENCES:],
    )


def of_run(actor: Actor, run: Run) -> Background | None:
    """None for a run that is queued, or that failed."""
    if not run.context:
        return None
    return of(actor, db.session.get_one(Message, run.message_id), run.context)


def _thread(said: list[Message]) -> str:
    said = [one for one in said if keywords(one.text)]
    if not said:
        return ""
    values = {
        "people": _(", ").join(dict.fromkeys(filter(None, (one.sender_name for one in said)))),
        "since": dates.when(said[0].sent_at),
        "first": line(said[0].text),
        "last": line(said[-1].text),
    }
    if len(said) == 1:
        return _("%(people)s, %(since)s: “%(first)s”", **values)
    return _("%(people)s, since %(since)s: from “%(first)s” to “%(last)s”", **values)


def _need(space: Workspace, *, named: bool) -> str:
    parts = {
        _("Goals"): space.goals,
        _("What is known"): space.facts,
        _("Constraints"): space.constraints,
    }
    told = [space.title if named else _("An unnamed need")]
    seen: set[str] = set()
    for heading, notes in parts.items():
        if new := [note.text for note in notes if note.text not in seen][:NOTES_A_PART]:
            seen.update(new)
            texts = " / ".join(map(line, new))
            told.append(_("%(heading)s: %(title)s", heading=heading, title=texts))
    return " · ".join(told)


def _errands(topic: Topic | None, message: Message) -> str:
    """A topic with no need in it is what its turns were for."""
    if topic is None:
        return ""
    turns = select(Run.intent).where(Run.topic_id == topic.id, Run.message_id < message.id)
    intents = db.session.scalars(turns.order_by(Run.id.desc()).limit(MOST_TURNS)).all()
    return trace_words.in_words(" ".join(filter(None, reversed(intents))))


def _quote(message: Message) -> Quote:
    return Quote(
        message_id=message.id,
        conversation_id=message.conversation_id,
        sender=message.sender_name or "",
        sent_at=dates.local(message.sent_at),
        text=clip_line(message.text, QUOTE_LENGTH),
    )
