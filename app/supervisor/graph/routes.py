"""The story graph's page, its details pane and corrections, and their JSON routes."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Annotated

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations.models import Message
from app.core.dates import local, when
from app.core.db import db
from app.core.errors import BadInput, Conflict, Refusal
from app.core.i18n import _
from app.core.shapes import Blank, Instant, Key, Shape, parse
from app.core.text import clip_line
from app.core.web.api import PAGE_SIZE, Api, Page, page_of
from app.core.web.pages import Form, dialog, go, is_htmx
from app.story import corrections, history, relevance
from app.story.corrections import NewCorrection
from app.story.fold import Cut, Thing, ThingState
from app.story.models import Correction, CorrectionAction, EntityKind, StoryEvent
from app.supervisor import settings
from app.supervisor.graph import details, pictures, queries
from app.supervisor.graph.pictures import Elements, relation_name
from app.supervisor.graph.queries import MOST_COUNTED, GraphQuery, GraphView
from app.supervisor.views import only_when_on

views = Blueprint("story_graph", __name__, url_prefix="/supervisor/graph")
views.before_request(only_when_on)

details_views = Blueprint("story_details", __name__, url_prefix="/supervisor/graph")
details_views.before_request(only_when_on)
details_views.add_app_template_global(relation_name)

api = Api("story")
corrections_api = Api("story_corrections")

PATH = "/story/corrections"
_OFFERED, _LONGEST_CHOICE = 30, 80


@views.get("")
def index() -> str:
    actor = current_actor()
    view = GraphView.from_request(actor)
    # The page's script adds `narrow`. It stays out of the view's links, which are shared.
    budget = pictures.PHONE if "narrow" in request.args else pictures.PAGE
    picture = pictures.of(view, budget)
    drawing = {
        "elements": pictures.to_cytoscape(picture).model_dump(mode="json"),
        "track": [(round(x, 1), round(y, 1)) for x, y in picture.layout.track],
        "reach": [round(far) for far in picture.layout.reach],
        "is_narrow": budget.is_narrow,
        "spans": {key: _span(events) for key, events in picture.marks.items()},
        "stops": [_stop(moment) for moment in picture.stops],
        "merged": {view.select: view.cut.root(view.select)} if view.select else {},
    }
    return render_template(
        "supervisor/graph.html",
        view=view,
        shown=view.review,
        picture=picture,
        drawing=drawing,
        relations=queries.relations(
            view.cut, picture.shown, request.args.get("relations", 0, type=int)
        ),
        details=details.render(actor, view),
        projects={project.id: project.name for project in projects.listed(actor)},
        field_value=_field_value,
        relation_label=pictures.relation_label,
        most_counted=queries.MOST_COUNTED,
        no_story=queries.NO_STORY,
    )


def _span(events: list[StoryEvent]) -> dict[str, str]:
    first, last = (_stop(event.occurred_at) for event in (events[0], events[-1]))
    return {"start": first["start"], "end": last["end"]}


def _stop(moment: datetime) -> dict[str, str]:
    """Fields hold whole seconds, so a range takes those on either side of the moment."""
    after = moment + timedelta(microseconds=999_999)
    return {"start": _field_value(moment), "end": _field_value(after), "label": when(moment)}


def _field_value(moment: datetime | None) -> str:
    return f"{local(moment):%Y-%m-%dT%H:%M:%S}" if moment else ""


@details_views.get("/details")
def show() -> ResponseReturnValue:
    return _answer(GraphView.from_request(current_actor()), Form())


@details_views.post("/corrections")
def correct() -> ResponseReturnValue:
    return _save(lambda: corrections.make(current_actor(), parse(NewCorrection, request.form)))


@details_views.post("/corrections/<int:correction_id>/undo")
def undo(correction_id: int) -> ResponseReturnValue:
    return _save(lambda: corrections.undo(current_actor(), correction_id))


@details_views.route("/messages/<message_id>", methods=["GET", "POST"])
def mark(message_id: str) -> ResponseReturnValue:
    """Mark a message as a decision."""
    actor, form = current_actor(), Form()
    message = load(actor, Message, message_id)
    if request.method == "POST":
        asked = {**request.form.to_dict(), "action": CorrectionAction.MARK, "target_id": message.id}
        try:
            made = corrections.make(actor, parse(NewCorrection, asked))
        except (BadInput, Conflict) as refusal:
            form = Form.refused(refusal)
        else:
            return go(url_for("story_graph.index", select=made.target_id, _anchor="selected"))
    cut = Cut.of([message.space_id])
    alike = relevance.closest(cut, relevance.QuestionTopic(message.text)).things
    decisions = {
        one.id: clip_line(one.text, _LONGEST_CHOICE)
        for one in [*alike, *details.nearby(cut, message.space_id)]
        if (one.kind, one.state) == (EntityKind.DECISION, ThingState.STANDING)
        and one.first_at < message.sent_at
    }
    choices = list(decisions.items())[:_OFFERED]
    return dialog(
        "supervisor/_mark.html", form.status, message=message, form=form, decisions=choices
    )


@details_views.app_template_global()
def other_choices(view: GraphView, thing: Thing, *, to_merge: bool) -> list[tuple[str, str]]:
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
    view = GraphView.from_request(actor)
    try:
        saved = write()
    except Refusal as refusal:
        return _answer(view, Form.refused(refusal))
    if not is_htmx():
        flash(_("Saved. Only the graph changed."))
        return go(view.url())
    pane = details.render(actor, GraphView.from_request(actor), saved=saved)
    return pane, {"HX-Trigger": "story-changed"}


def _answer(view: GraphView, form: Form) -> ResponseReturnValue:
    pane = details.render(current_actor(), view, form)
    if is_htmx():
        return pane, form.status
    return render_template("supervisor/details/page.html", view=view, pane=pane), form.status


class UndrawnCounts(BaseModel):
    earlier_events: int = Field(description=f"Counted up to {MOST_COUNTED}. Reach them with `to`")
    entities: int = Field(description="Those that did not fit. Reach them with `story`")


class Graph(BaseModel):
    elements: Elements
    as_of: Instant | None
    known_at: Instant | None
    folded: UndrawnCounts


@api.operation("GET", "/story/graph")
def graph(query: GraphQuery) -> Graph:
    """The story graph in Cytoscape's form, with positions."""
    actor = current_actor()
    settings.require_on(actor)
    # `query` documents the parameters, but holds only the first of a repeated one.
    view = GraphView.from_request(actor)
    picture = pictures.of(view, pictures.API)
    left_out = picture.shown.things.keys() - picture.layout.nodes.keys()
    return Graph(
        elements=pictures.to_cytoscape(picture),
        as_of=view.cut.as_of,
        known_at=view.asked.known_at,
        folded=UndrawnCounts(earlier_events=picture.shown.earlier, entities=len(left_out)),
    )


class CorrectionQuery(Shape):
    target_id: Key | None = Field(None, description="An entity's include those of its relations")
    cursor: Annotated[Annotated[int, Field(ge=1, lt=2**31)] | None, Blank] = None


class CorrectionOut(BaseModel, from_attributes=True):
    id: int
    action: CorrectionAction
    target_id: str
    value: str | None
    user_id: str | None
    recorded_at: Instant
    undone_at: Instant | None
    undone_by: str | None


@corrections_api.operation("POST", PATH)
def make(body: NewCorrection) -> CorrectionOut:
    """Correct a relation or an entity, relate two statements, or mark a message as a decision."""
    settings.require_on(current_actor())
    return CorrectionOut.model_validate(corrections.make(current_actor(), body))


@corrections_api.operation("GET", PATH)
def listed(query: CorrectionQuery) -> Page[CorrectionOut]:
    """Who corrected what in your spaces, newest first."""
    settings.require_on(current_actor())
    made = history.corrections(Cut.of(current_actor().spaces), query.target_id)
    if query.cursor:
        made = made.where(Correction.id < query.cursor)
    rows = db.session.scalars(made.limit(PAGE_SIZE + 1))
    return page_of(list(map(CorrectionOut.model_validate, rows)), lambda last: str(last.id))


@corrections_api.operation("POST", f"{PATH}/<int:correction_id>/undo")
def undo_correction(correction_id: int) -> CorrectionOut:
    """Take a correction back. It stays in the record."""
    settings.require_on(current_actor())
    return CorrectionOut.model_validate(corrections.undo(current_actor(), correction_id))
