"""`story_graph_get_context`: what was decided or promised, and how that changed."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import sqlalchemy as sa
from pydantic import Field

from app.conversations import extras
from app.conversations.directory import Words
from app.core import dates
from app.core.db import Json, db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Day, Key, Moment
from app.memory import preferences
from app.query.builtin.base import AnswerLine, Days, heading, linked, noted, quoted, sentence, tool
from app.query.builtin.paging import Pager
from app.query.catalog import MOST_ITEMS, CallScene, CallScope, ResultItem, ToolResult, Unanswerable
from app.query.story import paging
from app.query.story.paging import Period
from app.query.story.records import Records, entity_line, event_line
from app.story import fold, promises, relevance, store
from app.story.fold import Cut, Thing, ThingState
from app.story.models import STATEMENTS, Entity, EventKind, StoryEvent
from app.story.promises import Promise

_MINE = re.compile(r"^\W*我(?!们)|\b(?:i|my)\b", re.IGNORECASE)
_ANYONE = re.compile(r"大家|别人|[有过]|\b(?:anyone|everyone|people|been|made)\b", re.IGNORECASE)

MOST_FOLLOWED = 20
UNANSWERED = "lacks_the_answer"


class ContextQuestion(paging.ScopedQuestion):
    mode: Literal["current", "timeline", "as_of"] = Field(
        "current",
        description="current: what stands now. as_of: what stood at the time in as_of, or was "
        "known at known_at. timeline: every event, with when it happened and was recorded.",
    )
    query: Words = Field("", description="Only the subjects that these key words find.")
    entity_id: Key | None = Field(None, description="Only this entity, from an earlier result.")
    kind: Literal["decision", "option", "open_item", "change", "promise"] | None = None
    since: Moment | None = Field(None, alias="from", description="Only what happened from then.")
    first_day: Day | None = Field(None, description="Only what was said on these days.")
    last_day: Day | None = None

    def days(self) -> Days | None:
        first = self.first_day or self.last_day
        return Days(first, self.last_day or first) if first else None


@dataclass(frozen=True)
class _Focus:
    ids: set[str] | None = None
    """The entities whose events count. None means all."""
    is_whole: bool = True
    """They are all that the words match."""
    is_exact: bool = True
    is_answer: bool = True
    """False if a question wants a person, a day or the like, and no decision gives one."""


def get_context(scope: CallScope, asked: ContextQuestion) -> ToolResult:
    _check(asked)
    pager, cut = paging.open_story(scope, asked)
    start, is_timeline, days = pager.start(), asked.mode == "timeline", asked.days()
    span = days.span(scope.actor.zone) if days else None
    period = (span.start, span.end) if span else (asked.since, None)
    if asked.kind == "promise":
        return _promises(pager, cut, asked.query, period, asked.limit)
    focus = _focus(pager, cut, asked)
    if pager.is_for_a_person and asked.mode == "current" and asked.kind == "decision":
        focus = _narrowed(cut, asked, focus)
    every = tuple(EventKind) if is_timeline else STATEMENTS
    if pager.is_for_a_person and focus.ids is not None and not is_timeline:
        # Alone, an option would read as the answer. A decision still lists its own.
        every = (EventKind.DECISION, EventKind.OPEN_ITEM)
    states = [ThingState.STANDING, ThingState.REPLACED] if days else [ThingState.STANDING]
    if pager.is_for_a_person and asked.query and not asked.kind:
        states.append(ThingState.RESOLVED)

    def keeps(event: StoryEvent, thing: Thing) -> bool:
        if asked.kind == "change" and not (thing.replaces or thing.may_replace):
            return False
        return is_timeline or (thing.state in states and _is_first(event, thing, focus.ids))

    kind = "decision" if asked.kind == "change" else asked.kind
    page = paging.events_page(
        cut,
        focus.ids,
        [EventKind(kind)] if kind else every,
        period,
        start,
        asked.limit,
        keeps,
    )
    events, things = [e for e, _t in page.found], [t for _e, t in page.found]
    records, is_now = Records(pager, cut, things, events), not (asked.as_of or asked.known_at)
    if is_timeline:
        lines = [event_line(pager, records.event(*pair)) for pair in page.found]
    else:
        entities = [records.entity(thing) for thing in things]
        if is_now:
            records.add_later_messages(entities, asked.query if focus.is_exact else "")
        lines = [entity_line(pager, entity) for entity in entities]
    result = pager.result(
        _opening(asked, focus, len(lines)),
        lines,
        page.end,
        paging.coverage(cut),
        records.later_ids,
        follows_every_match=focus.is_whole,
        **{} if focus.is_answer else {UNANSWERED: True},
        **asked.model_dump(mode="json", include={"mode", "as_of", "known_at"}),
    )
    return _with_preferences(result, pager) if is_now else result


def _check(asked: ContextQuestion) -> None:
    if asked.mode == "as_of" and not (asked.as_of or asked.known_at):
        raise BadInput(_("This is required."), field="as_of")
    if asked.mode == "current" and asked.as_of:
        raise BadInput(_("For a past time, the mode must be as_of or timeline."), field="mode")
    if asked.query and asked.entity_id:
        raise BadInput(_("Give key words or an entity, but not both."), field="query")


def _focus(pager: Pager, cut: Cut, asked: ContextQuestion) -> _Focus:
    topic, is_whole, is_exact = relevance.QuestionTopic(asked.query), True, True
    if asked.entity_id:
        things = list(fold.things(cut, [asked.entity_id]).values())
        if not things:
            text = _("There is no such entity in this scope at this time.")
            raise Unanswerable(text, reason="not_found", field="entity_id")
        if asked.mode == "timeline":
            return _Focus(cut.members([asked.entity_id]))
    elif asked.query:
        matches = paging.entities_page(cut, asked.query, None, MOST_FOLLOWED)
        closest = relevance.closest(cut, topic)
        is_whole, is_exact = matches.end is None, bool(matches.found) or closest.is_exact
        things = matches.found + (closest.things if closest.is_exact or not is_exact else [])
        things += _named(
            cut, {store.name_key(asked.query)} if things else store.name_keys_in(asked.query)
        )
        if not (things or topic.grams):
            things = _carried(pager, cut, asked)
    elif not (things := _carried(pager, cut, asked)):
        return _Focus()
    return _Focus(_followed(cut, things), is_whole, is_exact or not topic.grams)


def _followed(cut: Cut, things: list[Thing]) -> set[str]:
    """With their subjects and rivals, so that whatever has replaced them is found too."""
    things = things + [fold.latest(cut, thing) for thing in things if thing.replaced_by]
    subjects = filter(None, (thing.subject_id for thing in things))
    return cut.members([*relevance.with_rivals(cut, things), *subjects])


def _narrowed(cut: Cut, asked: ContextQuestion, focus: _Focus) -> _Focus:
    """Keep the decisions that answer the question, such as those that say who or when."""
    topic, kind = relevance.QuestionTopic(asked.query), relevance.answer_kind(asked.query)
    if focus.ids is None or not topic.grams or (asked.days() and not kind):
        return focus

    def fitting(ids: set[str]) -> set[str]:
        page = paging.events_page(
            cut, ids, [EventKind.DECISION], (None, None), None, MOST_FOLLOWED, _stands
        )
        found = relevance.answers_among(cut, topic, kind, [thing for _event, thing in page.found])
        if not kind and (page.end or len(found) == len(page.found)):
            return ids
        return cut.members(relevance.with_rivals(cut, found))

    if ids := fitting(focus.ids):
        return replace(focus, ids=ids)
    if not kind:
        return focus
    ids = fitting(_followed(cut, relevance.implied_answers(cut, topic, kind)))
    return replace(focus, ids=ids or focus.ids, is_exact=False, is_answer=bool(ids))


def _stands(_event: StoryEvent, thing: Thing) -> bool:
    return thing.state is ThingState.STANDING


def _carried(pager: Pager, cut: Cut, asked: ContextQuestion) -> list[Thing]:
    """In a continued discussion, a question that names nothing is about what was carried."""
    if asked.days() or asked.since or asked.kind == "open_item" or not pager.is_for_a_person:
        return []
    briefings = extras.briefings([pager.scope.conversation_id])
    return list(fold.things(cut, (i for b in briefings for i in extras.of(b).entity_ids)).values())


def _named(cut: Cut, keys: set[str]) -> list[Thing]:
    subjects = sa.select(Entity.id).where(Entity.space_id.in_(cut.marks), Entity.key.in_(keys))
    return list(fold.things(cut, db.session.scalars(subjects)).values())


def _is_first(event: StoryEvent, thing: Thing, focus: set[str] | None) -> bool:
    """Merged statements have an event each, and only one of them is listed."""
    stated = [one for one in thing.events if one.kind in STATEMENTS]
    first = min(stated, key=lambda one: one.subject_id not in (focus or ()), default=None)
    return first is event


def _opening(asked: ContextQuestion, focus: _Focus, found: int) -> str:
    notes = [quoted(asked.query), str(asked.days() or ""), *asked.clocks()]
    if not focus.is_whole:
        notes.append(_("only the newest matches; narrow the words for the rest"))
    if asked.query and asked.mode == "current" and found > 1:
        notes.append(_("newest first; an earlier one may be out of date"))
    if not found:
        return sentence(_("Nothing found in the story graph"), *notes)
    if not focus.is_answer:
        return heading(_("No recorded decision seems to answer that. On the same subject"), *notes)
    if not focus.is_exact:
        return heading(_("Nothing recorded names all of that. The closest"), *notes)
    if asked.kind == "change":
        return heading(_("Decisions that changed an earlier one"), *notes)
    if asked.days() and asked.kind == "decision":
        return heading(_("Decided on those days"), *notes)
    if asked.kind == "open_item" and asked.mode == "current":
        return heading(_("Still undecided"), *notes)
    titles = {
        "current": _("Last recorded"),
        "as_of": _("What stood then"),
        "timeline": _("What happened, newest first"),
    }
    return heading(titles[asked.mode], *notes)


def _promises(pager: Pager, cut: Cut, words: str, period: Period, limit: int) -> ToolResult:
    """Newest first. `words` name who promised, or else what."""
    since, before = period
    made = [p for p in promises.of(cut, since) if not before or p.messages[-1].sent_at < before]
    topic = relevance.QuestionTopic(_ANYONE.sub(",", words))
    if theirs := [one for one in made if one.who and one.who.lower() in words.lower()]:
        made = theirs
    elif _MINE.search(words):
        made = [one for one in made if one.user_id == pager.scope.actor.user_id]
    elif any(len(stretch) > 1 for stretch in topic.stretches):
        made = [one for one in made if topic.share(one.what) >= relevance.LEAST]
    [start] = pager.start() or [0]
    shown = made[::-1][start : start + limit]
    nothing = sentence(_("No such promise is recorded. Only those with a date are"))
    return pager.result(
        heading(_("Promises")) if shown else nothing,
        [_promise_line(pager, one) for one in shown],
        [start + limit] if len(made) > start + limit else None,
        paging.coverage(cut),
        (message.id for one in shown for message in one.messages),
    )


def _promise_line(pager: Pager, one: Promise) -> tuple[AnswerLine, Json]:
    """The item is stored in a snapshot, so it has none of the message's words."""
    url = pager.link_to(one.messages[0])
    due = _("For %(day)s", day=dates.day(dates.local(one.due_at)))
    text = noted(quoted(one.what), one.who, due, linked(_("See the source"), url))
    item = ResultItem(kind="story_promise", id=one.id, title=_("Promises"), start=one.due_at)
    return AnswerLine(item, text), {"title": one.what, "who": one.who, "url": url}


def _with_preferences(result: ToolResult, pager: Pager) -> ToolResult:
    """Add the person's preferences as background, on the first page of a private answer."""
    actor = pager.scope.actor
    kept = preferences.for_review(actor, pager.reach.spaces)
    if pager.scope.scene is not CallScene.PERSONAL or pager.asked.cursor or not kept:
        return result
    newest = kept[::-1][:MOST_ITEMS]
    note = _(
        "Current background, history unknown: the newest %(shown)s of %(all)s confirmed "
        "preferences. They are not decisions, and replace nothing.",
        shown=len(newest),
        all=len(kept),
    )
    background = {
        "history": "unknown",
        "note": note,
        "total": len(kept),
        "preferences": [
            {"id": one.id, "text": one.text, "evidence_id": one.evidence_id} for one in newest
        ],
    }
    # A person who asks what was decided is not read their own preferences back.
    lines = [] if pager.is_for_a_person else ["", note, *(f"- {quoted(p.text)}" for p in newest)]
    page = (result.page or {}) | {"background": background}
    return result.model_copy(update={"text": "\n".join([result.text, *lines]), "page": page})


GET_CONTEXT = tool(
    "story_graph_get_context",
    "What was decided and how that changed, newest first: each decision with what it replaced, "
    "who said both and when, whether it is confirmed or disputed, and added options. Use it to "
    "carry on earlier work. A decision is not done unless its progress says so.",
    ContextQuestion,
    get_context,
    is_switched_on=paging.is_switched_on,
)
