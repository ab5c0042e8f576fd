"""The story graph's page: one picture, drawn and listed."""

from datetime import datetime, timedelta

from flask import Blueprint, render_template, request

from app.accounts import projects
from app.accounts.access import current_actor
from app.core.dates import local, when
from app.story.models import Event
from app.supervisor.graph import cytoscape, details, pictures, queries
from app.supervisor.graph.state import View
from app.supervisor.views import only_when_on

views = Blueprint("story_graph", __name__, url_prefix="/supervisor/graph")
views.before_request(only_when_on)


@views.get("")
def index() -> str:
    actor = current_actor()
    view = View.from_request(actor)
    # The script asks for this. It is no part of the view, whose address may be opened anywhere.
    budget = pictures.PHONE if "narrow" in request.args else pictures.PAGE
    picture = pictures.of(view, budget)
    drawing = {
        "elements": cytoscape.of(picture).model_dump(mode="json"),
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


def _span(events: list[Event]) -> dict[str, str]:
    first, last = (_stop(event.occurred_at) for event in (events[0], events[-1]))
    return {"start": first["start"], "end": last["end"]}


def _stop(moment: datetime) -> dict[str, str]:
    """Fields hold whole seconds, so a range takes those on either side of the moment."""
    after = moment + timedelta(microseconds=999_999)
    return {"start": _field_value(moment), "end": _field_value(after), "label": when(moment)}


def _field_value(moment: datetime | None) -> str:
    return f"{local(moment):%Y-%m-%dT%H:%M:%S}" if moment else ""
