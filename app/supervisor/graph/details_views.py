"""The details pane by itself, and the corrections that are made in it."""

from collections.abc import Callable

import sqlalchemy as sa
from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core import search
from app.core.db import db
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.pages import Form, go, is_htmx
from app.core.shapes import parse
from app.story import corrections, fold
from app.story.models import INDEXED, Event
from app.story.things import Thing
from app.supervisor.graph import details
from app.supervisor.graph.pictures import relation_name
from app.supervisor.graph.state import View
from app.supervisor.views import only_when_on

views = Blueprint("story_details", __name__, url_prefix="/supervisor/graph")
views.before_request(only_when_on)
views.add_app_template_global(relation_name)

_CHANGED = "story-changed"
_LOOKED_AT, _OFFERED = 200, 30


@views.get("/details")
def show() -> ResponseReturnValue:
    return _answer(View.from_request(current_actor()), Form())


@views.post("/corrections")
def correct() -> ResponseReturnValue:
    return _save(lambda: corrections.make(current_actor(), parse(corrections.Wanted, request.form)))


@views.post("/corrections/<int:correction_id>/undo")
def undo(correction_id: int) -> ResponseReturnValue:
    return _save(lambda: corrections.undo(current_actor(), correction_id))


@views.app_template_global()
def merge_choices(view: View, thing: Thing) -> list[Thing]:
    """Others of its kind and space: those that match the words asked for, or else the latest."""
    cut = view.cut
    if words := request.args.get("like", "").strip():
        ids = search.find(INDEXED, [thing.space_id], words, _LOOKED_AT)
    else:
        latest = sa.select(Event).where(Event.space_id == thing.space_id, cut.shows(Event))
        events = db.session.scalars(latest.order_by(Event.occurred_at.desc()).limit(_LOOKED_AT))
        ids = [id_ for event in events for id_ in (event.entity_id, event.subject_id) if id_]
    alike = [t for t in fold.things(cut, ids).values() if t.kind is thing.kind and t.id != thing.id]
    return sorted(alike, key=lambda one: (one.last_at, one.id), reverse=True)[:_OFFERED]


def _save(write: Callable[[], object]) -> ResponseReturnValue:
    actor = current_actor()
    view = View.from_request(actor)
    try:
        write()
    except Refusal as refusal:
        return _answer(view, Form.refused(refusal))
    if not is_htmx():
        flash(_("Saved. Only the graph changed."))
        return go(view.url())
    return details.render(actor, View.from_request(actor), is_saved=True), {"HX-Trigger": _CHANGED}


def _answer(view: View, form: Form) -> ResponseReturnValue:
    pane = details.render(current_actor(), view, form)
    if is_htmx():
        return pane, form.status
    return render_template("supervisor/details/page.html", view=view, pane=pane), form.status
