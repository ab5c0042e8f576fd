"""The promises that reviews found, as a page of `story_graph_get_context`."""

import re

from app.core import dates
from app.core.db import Json
from app.core.i18n import _
from app.query.builtin.answers import Line, heading, linked, noted, quoted, sentence
from app.query.builtin.pages import Pager
from app.query.story import access
from app.query.story.walking import Period
from app.query.tools import Item, Result
from app.story import promises, relevance
from app.story.cuts import Cut
from app.story.promises import Promise

_MINE = re.compile(r"^\W*我(?!们)|\b(?:i|my)\b", re.IGNORECASE)
_ANYONE = re.compile(r"大家|别人|[有过]|\b(?:anyone|everyone|people|been|made)\b", re.IGNORECASE)


def page(pager: Pager, cut: Cut, words: str, period: Period, limit: int) -> Result:
    """Newest first. `words` name who promised, or else what."""
    since, before = period
    made = [p for p in promises.of(cut, since) if not before or p.messages[-1].sent_at < before]
    topic = relevance.Topic(_ANYONE.sub(",", words))
    if theirs := [one for one in made if one.who and one.who.lower() in words.lower()]:
        made = theirs
    elif _MINE.search(words):
        made = [one for one in made if one.user_id == pager.scope.actor.user_id]
    elif any(len(stretch) > 1 for stretch in topic.stretches):
        made = [one for one in made if topic.share(one.what) >= relevance.LEAST]
    [start] = pager.start() or [0]
    shown = made[::-1][start : start + limit]
    nothing = sentence(_("No such promise is recorded. Only those with a date are"))
    result = pager.result(
        heading(_("Promises")) if shown else nothing,
        [_line(pager, one) for one in shown],
        [start + limit] if len(made) > start + limit else None,
        access.coverage(cut),
    )
    sources = tuple(message.id for one in shown for message in one.messages)
    return result.model_copy(update={"source_ids": sources})


def _line(pager: Pager, one: Promise) -> tuple[Line, Json]:
    """The item is kept, so it has none of the message's words."""
    said = one.messages[0]
    url = pager.link("assistant.conversation", conversation_id=said.conversation_id, at=said.id)
    url += f"#entry-{said.id}"
    due = _("For %(day)s", day=dates.day(dates.local(one.due_at)))
    text = noted(quoted(one.what), one.who, due, linked(_("See the source"), url))
    item = Item(kind="story_promise", id=one.id, title=_("Promises"), start=one.due_at)
    return Line(item, text), {"title": one.what, "who": one.who, "url": url}
