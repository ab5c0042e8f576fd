"""The conversation page. It is rebuilt from the message log, and then follows it."""

from typing import Annotated

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.assistant import listing, timeline, topics, turns
from app.conversations import cards, extras, log, pictures
from app.conversations.models import Conversation, Message
from app.core import markdown
from app.core.db import transaction
from app.core.errors import BadInput, TooLarge
from app.core.ids import new_id
from app.core.shapes import Blank, Key, Shape, parse
from app.core.storage import search
from app.core.web.pages import Form, done, go, is_htmx
from app.supervisor import settings

views = Blueprint("assistant", __name__, url_prefix="/assistant")
views.add_app_template_global(cards.render, "render_card")
views.record_once(
    lambda state: state.app.jinja_env.globals.update(carried=extras, pictures=pictures)
)
views.add_app_template_filter(markdown.render, "markdown")
views.add_app_template_filter(search.highlight, "highlight")

Position = Annotated[int, Field(ge=0, le=2**31 - 1)]


class Typed(Shape):
    message: str
    message_id: Key
    project_id: Annotated[Key | None, Blank] = None
    uses_story_graph: bool = True
    """For a conversation that this message starts."""


class Gap(Shape):
    after: Position | None = None
    until: Position


class Seen(Shape):
    seen: Position = 0
    stamp: str | None = None


@views.get("")
def index() -> str:
    return _page(None, Form(), shows_list=True)


@views.get("/new")
def new() -> str:
    return _page(None, Form(request.args))


@views.get("/<conversation_id>")
def conversation(conversation_id: str) -> str:
    return _page(load(current_actor(), Conversation, conversation_id), Form(request.args))


@views.post("/new")
@views.post("/<conversation_id>")
def send(conversation_id: str | None = None) -> ResponseReturnValue:
    found = load(current_actor(), Conversation, conversation_id) if conversation_id else None
    try:
        sent_in = _submit(found, parse(Typed, request.form))
    except (BadInput, TooLarge) as refusal:
        if is_htmx():
            html = render_template("assistant/_composer_error.html", form=Form(refusal=refusal))
            return (
                html,
                refusal.status,
                {"HX-Retarget": "#composer-error", "HX-Reswap": "innerHTML"},
            )
        return _page(found, Form.refused(refusal)), refusal.status
    url = url_for("assistant.conversation", conversation_id=sent_in)
    return done(url, "message-sent") if found else go(url)


@views.get("/pictures/<picture_id>")
def picture(picture_id: str) -> Response:
    return Response(pictures.get(current_actor(), picture_id).jpeg, mimetype=pictures.MEDIA_TYPE)


@views.get("/<conversation_id>/entries")
def entries(conversation_id: str) -> str:
    """Entries that the page left out: the last before a position, or the first after one."""
    found, gap = load(current_actor(), Conversation, conversation_id), parse(Gap, request.args)
    if gap.after is None:
        stretch = timeline.before(found, gap.until)
    else:
        stretch = timeline.between(found, gap.after, gap.until)
    return render_template("assistant/_stretch.html", conversation=found, stretch=stretch)


@views.get("/<conversation_id>/updates")
def updates(conversation_id: str) -> ResponseReturnValue:
    """What has been added or changed since the revision that the page has."""
    found, page = load(current_actor(), Conversation, conversation_id), parse(Seen, request.args)
    activity = timeline.activity(found)
    if page.seen >= found.revision and page.stamp in (None, activity.stamp):
        return "", 204
    html = render_template(
        "assistant/_updates.html",
        conversation=found,
        seen=page.seen,
        stretch=timeline.changed_since(found, page.seen),
        activity=activity,
        need=topics.need_in(found),
    )
    return html, {"HX-Trigger": "timeline-changed"}


def _submit(found: Conversation | None, typed: Typed) -> str:
    actor = current_actor()
    chosen = filter(None, request.files.getlist("pictures"))
    jpegs = pictures.prepared([file.read(pictures.MAX_BYTES + 1) for file in chosen])
    # A browser sends each line break as two characters.
    text = typed.message.replace("\r\n", "\n")
    envelope = turns.typed(actor, text, message_id=typed.message_id, jpegs=jpegs)
    with transaction():
        into = found.id if found else None
        run = turns.submit(actor, envelope, conversation_id=into, project_id=typed.project_id)
        if not found:
            started = load(actor, Conversation, run.conversation_id)
            started.uses_story_graph = typed.uses_story_graph
        return run.conversation_id


def _page(found: Conversation | None, form: Form, *, shows_list: bool = False) -> str:
    actor = current_actor()
    thread: dict[str, object] = {}
    if found:
        at = load(actor, Message, request.args["at"]) if request.args.get("at") else None
        thread = {
            "stretches": timeline.opening(found, at),
            "activity": timeline.activity(found),
            "need": topics.need_in(found),
            "is_keeper": log.may_manage(actor, found),
        }
    return render_template(
        "assistant/page.html",
        conversation=found,
        listing=listing.of(actor, parse(listing.Filter, request.args)),
        shows_list=shows_list,
        is_supervised=settings.is_on(actor),
        form=form,
        message_id=new_id("web"),
        **thread,
    )
