"""The details pane by itself, and the corrections that are made in it."""

from collections.abc import Callable

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations.models import Message
from app.core.errors import BadInput, Conflict, Refusal
from app.core.i18n import _
from app.core.pages import Form, dialog, go, is_htmx
from app.core.shapes import parse
from app.core.shortening import clip_line
from app.story import corrections, relevance
from app.story.cuts import Cut
from app.story.models import Action, Correction, EntityKind
from app.story.things import State, Thing
from app.supervisor.graph import details
from app.supervisor.graph.pictures import relation_name
from app.supervisor.graph.state import View
from app.supervisor.views import only_when_on

views = Blueprint("story_details", __name__, url_prefix="/supervisor/graph")
views.before_request(only_when_on)
views.add_app_template_global(relation_name)

_CHANGED = "story-changed"
_OFFERED, _LONGEST_CHOICE = 30, 80


@views.get("/details")
def show() -> ResponseReturnValue:
    return _answer(View.from_request(current_actor()), Form())


@views.post("/corrections")
def correct() -> ResponseReturnValue:
    return _save(lambda: corrections.make(current_actor(), parse(corrections.Wanted, request.form)))


@views.post("/corrections/<int:correction_id>/undo")
def undo(correction_id: int) -> ResponseReturnValue:
    return _save(lambda: corrections.undo(current_actor(), correction_id))


@views.route("/messages/<message_id>", methods=["GET", "POST"])
def mark(message_id: str) -> ResponseReturnValue:
    """Mark a message as a decision."""
    actor, form = current_actor(), Form()
    message = load(actor, Message, message_id)
    if request.method == "POST":
        asked = {**request.form.to_dict(), "action": Action.MARK, "target_id": message.id}
        try:
            made = corrections.make(actor, parse(corrections.Wanted, asked))
        except (BadInput, Conflict) as refusal:
            form = Form.refused(refusal)
        else:
            return go(url_for("story_graph.index", select=made.target_id, _anchor="selected"))
    cut = Cut.of([message.space_id])
    alike = relevance.closest(cut, relevance.Topic(message.text)).things
    decisions = {
        one.id: clip_line(one.text, _LONGEST_CHOICE)
        for one in [*alike, *details.nearby(cut, message.space_id)]
        if (one.kind, one.state) == (EntityKind.DECISION, State.STANDING)
        and one.first_at < message.sent_at
    }
    choices = list(decisions.items())[:_OFFERED]
    return dialog(
        "supervisor/_mark.html", form.status, message=message, form=form, decisions=choices
    )


@views.app_template_global()
def other_choices(view: View, thing: Thing, *, to_merge: bool) -> list[tuple[str, str]]:
    """What it could be merged into, or else related to."""
    others = details.nearby(view.cut, thing.space_id, request.args.get("like", "").strip())
    fitting = (
        (one.id, clip_line(one.text, _LONGEST_CHOICE))
        for one in others
        if one.id != thing.id and (one.kind is thing.kind if to_merge else one.events)
    )
    return list(fitting)[:_OFFERED]


def _save(write: Callable[[], Correction]) -> ResponseReturnValue:
    actor = current_actor()
    view = View.from_request(actor)
    try:
        saved = write()
    except Refusal as refusal:
        return _answer(view, Form.refused(refusal))
    if not is_htmx():
        flash(_("Saved. Only the graph changed."))
        return go(view.url())
    return details.render(actor, View.from_request(actor), saved=saved), {"HX-Trigger": _CHANGED}


def _answer(view: View, form: Form) -> ResponseReturnValue:
    pane = details.render(current_actor(), view, form)
    if is_htmx():
        return pane, form.status
    return render_template("supervisor/details/page.html", view=view, pane=pane), form.status
