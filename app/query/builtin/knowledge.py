"""`search_knowledge`"""

from pydantic import Field
from sqlalchemy import func, select

from app.conversations.finding import Words
from app.core import dates, search
from app.core.db import Json, db
from app.core.i18n import _
from app.knowledge.models import INDEXED, Entry
from app.query.builtin.answers import Line, heading, linked, noted, quoted, sentence
from app.query.builtin.arguments import tool
from app.query.builtin.pages import Coverage, Limit, Paged, Pager, Reach, digest
from app.query.tools import MOST_ITEMS, Item, Result, Scope
from app.story.entries import replacements


class KnowledgeQuestion(Paged):
    query: Words = Field(min_length=1, description="A few key words that an entry must all have.")
    limit: Limit = MOST_ITEMS


def search_knowledge(scope: Scope, asked: KnowledgeQuestion) -> Result:
    reach = Reach.of(scope, asked)
    state = select(func.count(), func.sum(Entry.version), func.max(Entry.id))
    revision = digest(*db.session.execute(state.where(Entry.space_id.in_(reach.spaces))).one())
    pager = Pager(scope, asked, reach, revision)
    (before,) = pager.start() or [None]
    found = search.page(INDEXED, reach.spaces, asked.query, asked.limit + 1, before)
    shown = found[: asked.limit]
    entries = (db.session.get(Entry, entry_id) for _place, entry_id in shown)
    lines = [_line(pager, entry, asked.query) for entry in entries if entry]
    words = quoted(asked.query)
    return pager.result(
        heading(_("Knowledge"), words) if lines else sentence(_("No knowledge entries"), words),
        lines,
        [shown[-1][0]] if len(found) > asked.limit else None,
        Coverage("complete", _("The present version of every entry was searched.")),
    )


def _line(pager: Pager, entry: Entry, words: str) -> tuple[Line, Json]:
    url, excerpt = (
        pager.link("knowledge.show", entry_id=entry.id),
        search.excerpt(entry.body, words),
    )
    item = Item(kind="knowledge", id=entry.id, title=entry.title, start=entry.edited_at)
    replaced = replacements(pager.reach.spaces, entry)
    day = max((pair.new.first_at for pair in replaced), default=None)
    warning = _("a decision in it was replaced on %(day)s", day=dates.day(day)) if day else ""
    text = noted(
        entry.title, dates.when(entry.edited_at), warning, linked(_("Open the entry"), url)
    )
    record = {"excerpt": excerpt, "version": entry.version, "space_id": entry.space_id, "url": url}
    return Line(item, f"{text} {quoted(excerpt)}".strip()), record | {"is_outdated": bool(day)}


TOOL = tool(
    "search_knowledge",
    "Find entries in the knowledge base, newest first, with an excerpt of each and its link.",
    KnowledgeQuestion,
    search_knowledge,
)
