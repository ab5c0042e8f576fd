"""A saved quote in its source as that is now, which may no longer be what was read."""

from typing import TypeVar
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request, url_for

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.accounts.models import InSpace
from app.conversations import log
from app.conversations.models import Conversation, EarlierVersion, Message
from app.core.db import db
from app.core.pages import is_htmx, on_this_site
from app.knowledge.models import EarlierEntry, Entry
from app.story.models import Evidence, SourceKind
from app.supervisor.views import only_when_on
from app.tasks.models import Task

views = Blueprint("supervisor_sources", __name__, url_prefix="/supervisor/sources")
views.before_request(only_when_on)

_AROUND = 4
Row = TypeVar("Row", bound=InSpace)


@views.app_template_global()
def way_back() -> str:
    """The page that the person is on, which a fragment's own address is not."""
    page = urlsplit(request.headers.get("HX-Current-URL", "") if is_htmx() else request.url)
    return f"{page.path}?{page.query}".rstrip("?")


@views.app_template_filter()
def around(text: str, quote: Evidence) -> tuple[str, str, str]:
    """The text before, of and after the quote. Its saved place tells repeated words apart."""
    if text[quote.start : quote.end] == quote.quote:
        return text[: quote.start], quote.quote, text[quote.end :]
    return text.partition(quote.quote) if quote.quote else (text, "", "")


@views.get("/<evidence_id>")
def show(evidence_id: str) -> str:
    quote = load(current_actor(), Evidence, evidence_id)
    find = {SourceKind.MESSAGE: _message, SourceKind.KNOWLEDGE: _entry, SourceKind.TASK: _task}
    return render_template(
        "supervisor/source.html",
        quote=quote,
        back=on_this_site(request.args.get("back"), url_for("supervisor.index")),
        **find[quote.source_kind](quote),
    )


def _message(quote: Evidence) -> dict[str, object]:
    message = _readable(Message, quote)
    if message is None:
        return {}
    conversation = db.session.get_one(Conversation, message.conversation_id)
    before = log.last_before(conversation, message.position, _AROUND)
    after = log.timeline(conversation, after=message.position, limit=_AROUND)
    return {
        "source": message,
        "conversation": conversation,
        "messages": [*before, message, *after],
        "earlier": db.session.get(EarlierVersion, (message.id, quote.version)),
    }


def _entry(quote: Evidence) -> dict[str, object]:
    entry = _readable(Entry, quote)
    earlier = entry and db.session.get(EarlierEntry, (entry.id, quote.version))
    return {"source": entry, "earlier": earlier}


def _task(quote: Evidence) -> dict[str, object]:
    task = _readable(Task, quote)
    return {"source": task} if task and not task.deleted_at else {}


def _readable(model: type[Row], quote: Evidence) -> Row | None:
    row = db.session.get(model, quote.source_id)
    return row if row and row.space_id in current_actor().spaces else None
