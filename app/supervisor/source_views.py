"""A saved quote in its source as that is now, which may no longer be what was read."""

from urllib.parse import urlsplit

from flask import Blueprint, flash, render_template, request, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.conversations import log, provenance
from app.conversations.models import Conversation, Message
from app.core import audit
from app.core.db import db, transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.web.pages import go, is_htmx, on_this_site
from app.story import sources
from app.story.models import Evidence, SourceKind
from app.story.sources import SourceFate
from app.tasks.models import Task

views = Blueprint("supervisor_sources", __name__, url_prefix="/supervisor/sources")

_AROUND = 4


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
    back = on_this_site(request.args.get("back"), url_for("supervisor.index"))
    if quote.source_kind is SourceKind.OUTSIDE:
        return render_template("supervisor/source_outside.html", quote=quote, back=back)
    source = sources.of(current_actor(), quote)
    is_there = source.fate in (SourceFate.UNCHANGED, SourceFate.CHANGED)
    return render_template(
        "supervisor/source.html",
        quote=quote,
        source=source,
        is_there=is_there,
        back=back,
        may_erase=_may_erase(current_actor(), quote),
        messages=_neighbours(quote) if is_there and quote.source_kind is SourceKind.MESSAGE else [],
        task=db.session.get(Task, quote.source_id) if is_there else None,
    )


@views.post("/<evidence_id>/erase")
def erase(evidence_id: str) -> Response:
    """Every quote of a source that has been deleted."""
    actor = current_actor()
    with transaction():
        quote = load(actor, Evidence, evidence_id)
        if not quote.recalled_at:
            if not _may_erase(actor, quote):
                raise Forbidden
            provenance.erase([quote.source_id])
            audit.record(actor.workspace_id, actor.user_id, "quote.erased", quote.id)
    flash(_("The quote is erased."))
    return go(url_for(".show", evidence_id=quote.id))


def _may_erase(actor: Actor, quote: Evidence) -> bool:
    is_theirs = actor.is_admin or quote.space_id == actor.user_id
    return is_theirs and sources.of(actor, quote).fate is SourceFate.DELETED


def _neighbours(quote: Evidence) -> list[Message]:
    message = db.session.get_one(Message, quote.source_id)
    conversation = db.session.get_one(Conversation, message.conversation_id)
    before = log.last_before(conversation, message.position, _AROUND)
    return [*before, message, *log.timeline(conversation, after=message.position, limit=_AROUND)]
