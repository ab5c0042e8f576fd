"""`story_graph_search` finds an entity, and `story_graph_read_source` the words behind it."""

from dataclasses import astuple
from typing import Literal

from pydantic import Field

from app.conversations.directory import Words
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Key
from app.query.builtin.base import AnswerLine, heading, noted, quoted, sentence, tool
from app.query.builtin.paging import Coverage, PagedQuestion, Pager, Reach, digest
from app.query.catalog import CallScope, ResultItem, ToolResult, Unanswerable
from app.query.story import paging
from app.query.story import records as story_records
from app.query.story.records import EvidenceRecord, Records
from app.story import sources
from app.story.fold import recorded_at
from app.story.models import Evidence, StoryEvent
from app.story.sources import SourceFate

PAGE_LENGTH = 4000


class SearchQuestion(paging.ScopedQuestion):
    query: Words = Field(min_length=1, description="A few key words that a result must all have.")


def search(scope: CallScope, asked: SearchQuestion) -> ToolResult:
    pager, cut = paging.open_story(scope, asked)
    page = paging.entities_page(cut, asked.query, pager.start(), asked.limit)
    records = Records(pager, cut, page.found)
    lines = [story_records.entity_line(pager, records.entity(thing)) for thing in page.found]
    notes = quoted(asked.query), *asked.clocks()
    opening = heading(_("In the story graph"), *notes)
    nothing = sentence(_("Nothing found in the story graph"), *notes)
    return pager.result(opening if lines else nothing, lines, page.end, paging.coverage(cut))


SEARCH_STORY = tool(
    "story_graph_search",
    "Find subjects, decisions, options and open items that reviews drew from past work, replaced "
    "ones too, each with its state and evidence. Use it only when past decisions matter.",
    SearchQuestion,
    search,
    is_switched_on=paging.is_switched_on,
)


class SourceQuestion(PagedQuestion):
    evidence_id: Key = Field(description="From an earlier result.")
    mode: Literal["snapshot", "version", "current"] = Field(
        "snapshot",
        description="snapshot: the saved quote. version: the whole text as it was read, if that "
        "is kept. current: the text as it is now, which may differ.",
    )


def read_source(scope: CallScope, asked: SourceQuestion) -> ToolResult:
    quote = _published(scope, asked)
    source = sources.of(scope.actor, quote)
    pager = Pager(scope, asked, Reach.named(scope, [quote.space_id]), digest(*astuple(source)))
    (start,) = pager.start() or [0]
    whole, title = {
        "snapshot": (source.snapshot, _("The saved quote")),
        "version": (source.version, _("The version that was read")),
        "current": (source.current, _("As it is now")),
    }[asked.mode]
    facts = {"mode": asked.mode, "source_state": source.fate.value, "available": whole is not None}
    fate = _fate(source.fate)
    if whole is None:
        coverage = Coverage("unavailable", _("No other text is given in its place."))
        return pager.result(
            sentence(_("Not available"), title, fate), [], None, coverage, (), **facts
        )
    text = whole[start : start + PAGE_LENGTH]
    end, citation = start + len(text), EvidenceRecord.of(pager, quote)
    part = _("characters %(first)s–%(last)s of %(all)s", first=start + 1, last=end, all=len(whole))
    record = citation.model_dump(mode="json", exclude={"quote"}) | {
        "text": text,
        "offset": start,
        "length": len(whole),
        "current_version": source.current_version,
    }
    item = ResultItem(kind="story_source", id=quote.id, title=title, start=quote.said_at)
    line = AnswerLine(
        item, f"{noted(source.title or title, *story_records.origin(pager, citation))}\n{text}"
    )
    return pager.result(
        heading(title, fate, part if len(whole) > PAGE_LENGTH else ""),
        [(line, record)],
        [end] if end < len(whole) else None,
        Coverage("excerpt", _("This is only the part of the source that was quoted."))
        if asked.mode == "snapshot"
        else Coverage("complete", _("The pages hold the whole text.")),
        filter(None, [quote.conversation_id]),  # The line has its title.
        **facts,
    )


def _published(scope: CallScope, asked: SourceQuestion) -> Evidence:
    """An id names its own space, so no scope is needed. One that is given still binds."""
    spaces = Reach.of(scope, asked).spaces if asked.scope else scope.actor.spaces
    quote = db.session.get(Evidence, asked.evidence_id)
    if quote and quote.space_id in spaces:
        event = db.session.get_one(StoryEvent, quote.event_id)
        if recorded_at(event.space_id, event.batch_id):
            return quote
    text = _("There is no such evidence in this scope.")
    raise Unanswerable(text, reason="not_found", field="evidence_id")


def _fate(fate: SourceFate) -> str:
    return {
        SourceFate.CHANGED: _("the source has changed since it was quoted"),
        SourceFate.RECALLED: _("the source was recalled"),
        SourceFate.OUTSIDE: _("a read-only excerpt from an outside tool"),
        SourceFate.DELETED: _("the source was deleted"),
        SourceFate.OUT_OF_REACH: _("the source can no longer be read from here"),
    }.get(fate, "")


READ_SOURCE = tool(
    "story_graph_read_source",
    "Read the words behind a piece of the story graph's evidence. Use it only when the exact "
    "wording has to be checked.",
    SourceQuestion,
    read_source,
    is_switched_on=paging.is_switched_on,
)
