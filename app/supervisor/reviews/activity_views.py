from typing import Annotated

from flask import Blueprint, flash, render_template, request, url_for
from htmx_flask import make_response
from pydantic import Field
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.core.errors import BadInput, Conflict
from app.core.pages import go, is_htmx
from app.core.shapes import Blank, Key, Shape, parse
from app.supervisor.models import Review
from app.supervisor.reviews import activity
from app.supervisor.reviews import service as reviews
from app.supervisor.views import ENDED, announce, only_when_on

views = Blueprint("activity", __name__, url_prefix="/supervisor/activity")
views.before_request(only_when_on)


class Place(Shape):
    plan: Annotated[Key | None, Blank] = None
    before: Annotated[Key | None, Blank] = None
    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1


@views.get("")
def index() -> str:
    actor, place = current_actor(), parse(Place, request.args)
    runs, has_older = activity.runs(actor, place.plan, place.before)
    return render_template(
        "supervisor/_runs.html" if is_htmx() else "supervisor/activity.html",
        runs=runs,
        has_older=has_older,
        plan=place.plan,
        plans=activity.plan_names(actor),
        running=reviews.busy(actor),
    )


@views.get("/<review_id>")
def state(review_id: str) -> Response:
    actor = current_actor()
    run, running = load(actor, Review, review_id), reviews.busy(actor)
    drawn = render_template(
        "supervisor/_run.html",
        run=run,
        running=running,
        plan=request.args.get("plan"),
        plans=activity.plan_names(actor),
    )
    response: Response = make_response(drawn, trigger=None if running else ENDED)
    return response


@views.get("/<review_id>/facts")
def facts(review_id: str) -> str:
    actor, page = current_actor(), parse(Place, request.args).page
    run = load(actor, Review, review_id)
    template = "supervisor/_facts.html" if is_htmx() else "supervisor/facts.html"
    return render_template(template, run=run, page=page, facts=activity.facts(actor, run, page))


@views.post("/<review_id>/<any(pause, resume, cancel, retry):action>")
def act(review_id: str, action: str) -> Response:
    actor = current_actor()
    try:
        match action:
            case "pause":
                reviews.pause(actor, review_id)
            case "cancel":
                reviews.cancel(actor, review_id)
            case "resume":
                reviews.resume(actor, review_id)
                announce(load(actor, Review, review_id))
            case "retry":
                announce(reviews.retry(actor, review_id))
    except (BadInput, Conflict) as refusal:
        flash(refusal.message, "error")
    return go(url_for(".index", plan=request.args.get("plan")))
