"""The full-text tools: `search_messages` and `search_knowledge`."""

from pydantic import Field
from sqlalchemy import func, select

from app.accounts.actor import Actor
from app.conversations import directory
from app.conversations.directory import Words
from app.conversations.models import Message, MessageKind
from app.core import dates
from app.core.db import Json, db
from app.core.i18n import _
from app.core.shapes import Shape
from app.core.storage import search
from app.knowledge.models import INDEXED, Entry
from app.query.builtin.base import (
    ENOUGH,
    AnswerLine,
    ProjectId,
    answer,
    heading,
    linked,
    narrowed,
    noted,
    quoted,
    sentence,
    tool,
)
from app.query.builtin.paging import Coverage, Limit, PagedQuestion, Pager, Reach, digest
from app.query.catalog import MOST_ITEMS, CallScope, ResultItem, ToolResult
from app.story import relevance
from app.story.replacements import outdated_in

READS = (3 * ENOUGH, 50 * ENOUGH)
"""The index holds the assistant's replies too, so more hits are read than are shown."""
MOST_RETRIED = 4


class MessageQuestion(Shape):
    words: Words = Field(
        min_length=1, description="A few key words that a message must all contain."
    )
    project_id: ProjectId = None


def search_messages(scope: CallScope, asked: MessageQuestion) -> ToolResult:
    actor = narrowed(scope.actor, asked.project_id)
    question_id = _question_id(scope)
    if hits := _said(actor, asked.words, question_id):
        found = answer(
            heading(_("Messages"), quoted(asked.words)), [_message_line(hit) for hit in hits]
        )
        sources = [id_ for hit in hits for id_ in (hit.message.id, hit.conversation.id)]
        return found.model_copy(update={"source_ids": tuple(sources)})
    nothing = sentence(_("No messages"), quoted(asked.words))
    return answer(nothing, (), _nearest(actor, asked.words, question_id))


def _question_id(scope: CallScope) -> str | None:
    """The message that asked for this search, which must not find itself."""
    if scope.conversation_id is None:
        return None
    said = select(Message.id).filter_by(
        conversation_id=scope.conversation_id, kind=MessageKind.USER_TEXT
    )
    return db.session.scalar(said.order_by(Message.position.desc()).limit(1))


def _said(actor: Actor, words: str, question_id: str | None) -> list[directory.Hit]:
    for limit in READS:
        hits = directory.search_messages(actor, words, limit)
        said = [
            h
            for h in hits
            if h.message.kind is MessageKind.USER_TEXT and h.message.id != question_id
        ]
        said = [hit for hit in said if not relevance.asks_the_assistant(hit.message)]
        if len(said) >= ENOUGH or len(hits) < limit:
            break
    return said[:ENOUGH]


def _nearest(actor: Actor, words: str, question_id: str | None) -> str:
    each = words.split()
    for word in each[:MOST_RETRIED] if len(each) > 1 else ():
        if _said(actor, word, question_id):
            return _("There are some with just %(word)s.", word=quoted(word))
    return _("Try fewer or different words.")


def _message_line(hit: directory.Hit) -> AnswerLine:
    message, title = hit.message, hit.conversation.title
    item = ResultItem(kind="message", id=message.id, title=title, start=message.sent_at)
    where = message.sender_name or "", title, dates.when(message.sent_at)
    return AnswerLine(item, noted(quoted(hit.excerpt), *where))


SEARCH_MESSAGES = tool(
    "search_messages",
    "Find what people said in earlier conversations, newest first, with an excerpt of each "
    "message. The assistant's own replies are left out.",
    MessageQuestion,
    search_messages,
)


class KnowledgeQuestion(PagedQuestion):
    query: Words = Field(min_length=1, description="A few key words that an entry must all have.")
    limit: Limit = MOST_ITEMS


def search_knowledge(scope: CallScope, asked: KnowledgeQuestion) -> ToolResult:
    reach = Reach.of(scope, asked)
    state = select(func.count(), func.sum(Entry.version), func.max(Entry.id))
    revision = digest(*db.session.execute(state.where(Entry.space_id.in_(reach.spaces))).one())
    pager = Pager(scope, asked, reach, revision)
    (before,) = pager.start() or [None]
    found = search.page(INDEXED, reach.spaces, asked.query, asked.limit + 1, before)
    shown = found[: asked.limit]
    entries = (db.session.get(Entry, entry_id) for _place, entry_id in shown)
    lines = [_entry_line(pager, entry, asked.query) for entry in entries if entry]
    words = quoted(asked.query)
    return pager.result(
        heading(_("Knowledge"), words) if lines else sentence(_("No knowledge entries"), words),
        lines,
        [shown[-1][0]] if len(found) > asked.limit else None,
        Coverage("complete", _("The present version of every entry was searched.")),
    )


def _entry_line(pager: Pager, entry: Entry, words: str) -> tuple[AnswerLine, Json]:
    url = pager.link("knowledge.show", entry_id=entry.id)
    excerpt = search.excerpt(entry.body, words)
    item = ResultItem(kind="knowledge", id=entry.id, title=entry.title, start=entry.edited_at)
    replaced = outdated_in(pager.reach.spaces, entry)
    day = max((pair.new.first_at for pair in replaced), default=None)
    warning = _("a decision in it was replaced on %(day)s", day=dates.day(day)) if day else ""
    text = noted(
        entry.title, dates.when(entry.edited_at), warning, linked(_("Open the entry"), url)
    )
    record = {"excerpt": excerpt, "version": entry.version, "space_id": entry.space_id, "url": url}
    line = AnswerLine(item, f"{text} {quoted(excerpt)}".strip())
    return line, record | {"is_outdated": bool(day)}


SEARCH_KNOWLEDGE = tool(
    "search_knowledge",
    "Find entries in the knowledge base, newest first, with an excerpt of each and its link.",
    KnowledgeQuestion,
    search_knowledge,
)
