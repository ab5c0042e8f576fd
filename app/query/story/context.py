"""`story_graph_get_context`"""

from typing import Literal

import sqlalchemy as sa
from pydantic import Field

from app.conversations.finding import Words
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Key, Moment
from app.query.builtin.answers import heading, quoted, sentence
from app.query.builtin.arguments import tool
from app.query.story import access, background, walking, wording
from app.query.story.records import Records
from app.query.tools import Result, Scope, Unanswerable
from app.story import fold, naming
from app.story.cuts import Cut
from app.story.models import STATEMENTS, Entity, Event, EventKind
from app.story.things import State, Thing

MOST_FOLLOWED = 20


class ContextQuestion(access.StoryQuestion):
    mode: Literal["current", "timeline", "as_of"] = Field(
        "current",
        description="current: what stands now. as_of: what stood at the time in as_of, or was "
        "known at known_at. timeline: every event, with when it happened and was recorded.",
    )
    query: Words = Field("", description="Only the subjects that these key words find.")
    entity_id: Key | None = Field(None, description="Only this entity, from an earlier result.")
    kind: Literal["decision", "option", "open_item"] | None = None
    since: Moment | None = Field(None, alias="from", description="Only what happened from then.")


def get_context(scope: Scope, asked: ContextQuestion) -> Result:
    _check(asked)
    pager, cut = access.opened(scope, asked)
    start, is_timeline = pager.start(), asked.mode == "timeline"
    focus, is_whole = _focus(cut, asked)
    every = tuple(EventKind) if is_timeline else STATEMENTS
    stretch = walking.happenings(
        cut,
        focus,
        [EventKind(asked.kind)] if asked.kind else every,
        asked.since,
        start,
        asked.limit,
        lambda event, thing: is_timeline or _stands_for(event, thing, focus or set()),
    )
    events, things = [e for e, _t in stretch.found], [t for _e, t in stretch.found]
    records = Records(pager, cut, things, events)
    if is_timeline:
        lines = [wording.happening(pager, records.happening(*pair)) for pair in stretch.found]
    else:
        lines = [wording.account(pager, records.account(thing)) for thing in things]
    result = pager.result(
        _opening(asked, has_lines=bool(lines), is_whole=is_whole),
        lines,
        stretch.end,
        access.coverage(cut),
        follows_every_match=is_whole,
        **asked.model_dump(mode="json", include={"mode", "as_of", "known_at"}),
    )
    return result if asked.as_of or asked.known_at else background.added_to(result, pager)


def _check(asked: ContextQuestion) -> None:
    if asked.mode == "as_of" and not (asked.as_of or asked.known_at):
        raise BadInput(_("This is required."), field="as_of")
    if asked.mode == "current" and asked.as_of:
        raise BadInput(_("For a past time, the mode must be as_of or timeline."), field="mode")
    if asked.query and asked.entity_id:
        raise BadInput(_("Give key words or an entity, but not both."), field="query")


def _focus(cut: Cut, asked: ContextQuestion) -> tuple[set[str] | None, bool]:
    """The entities whose events count, and whether those are all that the words match."""
    is_whole = True
    if asked.entity_id:
        things = list(fold.things(cut, [asked.entity_id]).values())
        if not things:
            text = _("There is no such entity in this scope at this time.")
            raise Unanswerable(text, reason="not_found", field="entity_id")
        if asked.mode == "timeline":
            return cut.members([asked.entity_id]), True
    elif asked.query:
        matches = walking.matching(cut, asked.query, None, MOST_FOLLOWED)
        things, is_whole = matches.found, matches.end is None
        things += _named(cut, {naming.key(asked.query)} if things else naming.keys_in(asked.query))
    else:
        return None, True
    # Through its subject, a statement leads to whatever has since taken its place.
    return cut.members(filter(None, (i for t in things for i in (t.id, t.subject_id)))), is_whole


def _named(cut: Cut, keys: set[str]) -> list[Thing]:
    subjects = sa.select(Entity.id).where(Entity.space_id.in_(cut.marks), Entity.key.in_(keys))
    return list(fold.things(cut, db.session.scalars(subjects)).values())


def _stands_for(event: Event, thing: Thing, focus: set[str]) -> bool:
    """Merged statements have an event each, and only one of them is listed."""
    stated = [one for one in thing.events if one.kind in STATEMENTS]
    first = min(stated, key=lambda one: one.subject_id not in focus, default=None)
    return thing.state is State.STANDING and first is event


def _opening(asked: ContextQuestion, *, has_lines: bool, is_whole: bool) -> str:
    notes = [quoted(asked.query), *asked.clocks()]
    if not is_whole:
        notes.append(_("only the newest matches; narrow the words for the rest"))
    if not has_lines:
        return sentence(_("Nothing found in the story graph"), *notes)
    if asked.kind == "open_item" and asked.mode == "current":
        return heading(_("Still undecided"), *notes)
    titles = {
        "current": _("What stands now"),
        "as_of": _("What stood then"),
        "timeline": _("What happened, newest first"),
    }
    return heading(titles[asked.mode], *notes)


TOOL = tool(
    "story_graph_get_context",
    "What was decided and how that changed, newest first: each decision with what it replaced, "
    "who said both and when, whether it is confirmed or disputed, and added options. Use it to "
    "carry on earlier work. A decision is not done unless its progress says so.",
    ContextQuestion,
    get_context,
    is_switched_on=access.is_switched_on,
)
