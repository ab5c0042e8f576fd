"""From the graph onwards: into the knowledge base, or into a new conversation."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import load, take_turn
from app.conversations import log
from app.core.db import Json, transaction
from app.core.errors import BadInput, Conflict, Forbidden, Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.pages import Form, go
from app.core.shapes import Key, Shape, parse
from app.knowledge import commands, entries, insights
from app.knowledge.commands import CREATE_ENTRY, EXTEND_ENTRY, AlreadyKept
from app.knowledge.models import Entry
from app.proposals import gate, offers
from app.story.entries import Replacement, replacements
from app.story.things import Thing
from app.supervisor import switch
from app.supervisor.graph import selection
from app.supervisor.graph.selection import Picked
from app.supervisor.graph.state import View
from app.supervisor.views import only_when_on

views = Blueprint("story_keep", __name__, url_prefix="/supervisor")


@views.before_request
def _only_when_on() -> Response | None:
    """Knowledge is there for people whose supervisor is off, too."""
    return None if request.endpoint == "story_keep.discuss" else only_when_on()


ENTRIES_OFFERED = 200


class Once(Shape):
    token: Key


@views.app_template_global()
def entry_holding(thing: Thing) -> Entry | None:
    return selection.entry_holding(current_actor(), thing)


@views.app_template_global()
def drawn_from(entry: Entry) -> list[Thing]:
    return selection.drawn_from(entry) if switch.is_on(current_actor()) else []


@views.app_template_global()
def replaced_in(entry: Entry) -> list[Replacement]:
    return replacements(current_actor().spaces, entry)


@views.app_template_global()
def once_token() -> str:
    return new_id("tok")


@views.get("/keep")
def keep() -> ResponseReturnValue:
    view, chosen = _selected()
    project_id = chosen.project_id(current_actor())
    values = {"title": chosen.title, "body": chosen.body, "project_id": project_id}
    return _keep_page(view, chosen, Form(values))


@views.post("/keep")
def save() -> ResponseReturnValue:
    """An addition is saved only from the page that showed its diff."""
    (view, chosen), posted = _selected(), request.form
    if "preview" in posted or posted.get("entry_id", "") != posted.get("shown", ""):
        return _keep_page(view, chosen, Form(posted))
    try:
        entry_id = _through_the_gate(view, chosen)
    except AlreadyKept as kept:
        flash(kept.message)
        entry_id = kept.entry_id
    except (BadInput, Conflict, Forbidden) as refusal:
        return _keep_page(view, chosen, Form.refused(refusal))
    return go(url_for("knowledge.show", entry_id=entry_id))


@views.get("/continue")
def preview() -> ResponseReturnValue:
    return _continue_page(*_selected())


@views.post("/continue")
def begin() -> ResponseReturnValue:
    view, chosen = _selected()
    token = parse(Once, {"token": request.form.get("token")}).token
    try:
        opened = selection.continue_discussion(
            current_actor(), chosen, request.form.getlist("part"), token
        )
    except BadInput as refusal:
        return _continue_page(view, chosen, refusal)
    return go(url_for("assistant.conversation", conversation_id=opened.id))


@views.post("/entries/<entry_id>/continue")
def discuss(entry_id: str) -> ResponseReturnValue:
    entry = load(current_actor(), Entry, entry_id)
    token = parse(Once, {"token": request.form.get("token")}).token
    opened = selection.continue_from_entry(current_actor(), entry, token)
    return go(url_for("assistant.conversation", conversation_id=opened.id))


def _selected() -> tuple[View, Picked]:
    view = View.from_request(current_actor())
    return view, selection.of(view)


def _through_the_gate(view: View, chosen: Picked) -> str:
    """The page was the preview. Its card stays in a conversation of their own, with Undo."""
    actor, posted = current_actor(), request.form
    fields = ["entry_id"] if posted.get("entry_id") else ["title", "project_id"]
    command = EXTEND_ENTRY if posted.get("entry_id") else CREATE_ENTRY
    offered: Json = {name: posted.get(name, "") for name in fields}
    offered |= {"origin": chosen.origin(view.url()), "body": chosen.body}
    with transaction():
        take_turn(actor.user_id)
        record = log.start(actor, _("Saved to knowledge"), channel_ref="knowledge")
        card = offers.offer(actor, record, command.name, offered, [])
        receipt = gate.approve(actor, card.id, edit=offered | {"body": posted.get("body", "")})
    return str((receipt.result or {})["entry_id"])


def _keep_page(view: View, chosen: Picked, form: Form) -> ResponseReturnValue:
    actor = current_actor()
    names, found = projects.names(actor), entries.find(actor, limit=ENTRIES_OFFERED)
    entry = next((one for one in found if one.id == form.value("entry_id")), None)
    own = chosen.project_id(actor)
    page = render_template(
        "supervisor/keep.html",
        view=view,
        chosen=chosen,
        form=form,
        existing=insights.holder(
            {own} if own else actor.spaces, chosen.origin(view.url()).key, chosen.body
        ),
        choices=[("", _("New entry"))]
        + [(e.id, f"{e.title} · {names.get(e.space_id) or _('Only me')}") for e in found],
        target=entry,
        readers=entry and names.get(entry.space_id),
        diff=entry and commands.diff(commands.ending_of(entry), str(form.value("body"))),
    )
    return page, form.status


def _continue_page(
    view: View, chosen: Picked, refusal: Refusal | None = None
) -> ResponseReturnValue:
    form, actor = Form(refusal=refusal), current_actor()
    page = render_template(
        "supervisor/continue.html",
        view=view,
        chosen=chosen,
        form=form,
        token=once_token(),
        lines=[(point.thing.id, selection.line_of(point)) for point in chosen.points],
        sources=[(q, selection.label_of(q)) for q in chosen.quotes[-selection.MOST_SOURCES :]],
        project=projects.names(actor).get(chosen.project_id(actor) or ""),
    )
    return page, form.status
