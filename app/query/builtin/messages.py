"""`search_messages`"""

from pydantic import Field
from sqlalchemy import select

from app.accounts.actor import Actor
from app.conversations import finding
from app.conversations.models import Kind, Message
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Shape
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, quoted, sentence
from app.query.builtin.arguments import ProjectId, tool
from app.query.tools import Item, Result, Scope
from app.story import relevance

READS = (3 * ENOUGH, 50 * ENOUGH)
"""The index holds the assistant's replies too, so more hits are read than are shown."""
MOST_RETRIED = 4


class MessageQuestion(Shape):
    words: finding.Words = Field(
        min_length=1, description="A few key words that a message must all contain."
    )
    project_id: ProjectId = None


def search_messages(scope: Scope, asked: MessageQuestion) -> Result:
    actor = scope.actor.within(asked.project_id) if asked.project_id else scope.actor
    asking = _asking(scope)
    if hits := _said(actor, asked.words, asking):
        found = answer(heading(_("Messages"), quoted(asked.words)), [_line(hit) for hit in hits])
        sources = [id_ for hit in hits for id_ in (hit.message.id, hit.conversation.id)]
        return found.model_copy(update={"source_ids": tuple(sources)})
    nothing = sentence(_("No messages"), quoted(asked.words))
    return answer(nothing, (), _nearest(actor, asked.words, asking))


def _asking(scope: Scope) -> str | None:
    if scope.conversation_id is None:
        return None
    said = select(Message.id).filter_by(conversation_id=scope.conversation_id, kind=Kind.USER_TEXT)
    return db.session.scalar(said.order_by(Message.position.desc()).limit(1))


def _said(actor: Actor, words: str, asking: str | None) -> list[finding.Hit]:
    for limit in READS:
        hits = finding.messages(actor, words, limit)
        said = [h for h in hits if h.message.kind is Kind.USER_TEXT and h.message.id != asking]
        said = [hit for hit in said if not relevance.asks_the_assistant(hit.message)]
        if len(said) >= ENOUGH or len(hits) < limit:
            break
    return said[:ENOUGH]


def _nearest(actor: Actor, words: str, asking: str | None) -> str:
    each = words.split()
    for word in each[:MOST_RETRIED] if len(each) > 1 else ():
        if _said(actor, word, asking):
            return _("There are some with just %(word)s.", word=quoted(word))
    return _("Try fewer or different words.")


def _line(hit: finding.Hit) -> Line:
    message, title = hit.message, hit.conversation.title
    item = Item(kind="message", id=message.id, title=title, start=message.sent_at)
    where = message.sender_name or "", title, dates.when(message.sent_at)
    return Line(item, noted(quoted(hit.excerpt), *where))


TOOL = tool(
    "search_messages",
    "Find what people said in earlier conversations, newest first, with an excerpt of each "
    "message. The assistant's own replies are left out.",
    MessageQuestion,
    search_messages,
)
