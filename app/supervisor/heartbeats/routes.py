"""The automatic supervision tab, and the JSON routes for heartbeat plans and suggestions."""

from collections.abc import Callable, Sequence
from datetime import time

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts import projects
from app.accounts.access import current_actor
from app.core import dates
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.shapes import Instant, Shape, parse
from app.core.web.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.core.web.pages import Form, dialog, done, go, is_htmx, on_this_site
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.heartbeats import suggestions, task_cards
from app.supervisor.heartbeats.service import HeartbeatFields, from_form
from app.supervisor.models import Heartbeat, SuggestionKind, SuggestionVerdict
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews.api import QuoteOut
from app.supervisor.views import only_when_on

api = Api("heartbeats")

views = Blueprint("heartbeats", __name__, url_prefix="/supervisor/automatic")
views.before_request(only_when_on)

PAGE = 8
_HANDLED = (SuggestionVerdict.CONFIRMED, SuggestionVerdict.DONE, SuggestionVerdict.IGNORED)
_AREAS: dict[str, Callable[[str | None], Sequence[object]]] = {
    "pending": lambda at: suggestions.listed(
        current_actor(), [SuggestionVerdict.PENDING], before=at, limit=PAGE + 1
    ),
    "handled": lambda at: suggestions.listed(current_actor(), _HANDLED, before=at, limit=PAGE + 1),
    "reports": lambda at: heartbeats.reports(current_actor(), at, PAGE + 1),
    "runs": lambda at: heartbeats.runs(current_actor(), at, PAGE + 1),
}


class HeartbeatOut(HeartbeatFields):
    id: str
    next_run_at: Instant | None = Field(description="Null while it is paused")
    unavailable_project_ids: list[str]

    @classmethod
    def from_plan(cls, plan: Heartbeat) -> "HeartbeatOut":
        return cls(
            id=plan.id,
            next_run_at=plan.next_run_at,
            unavailable_project_ids=heartbeats.unavailable(current_actor(), plan),
            **HeartbeatFields.of(plan).model_dump(),
        )


class StartedRun(BaseModel):
    run_id: str


class SuggestionOut(BaseModel):
    id: str
    run_id: str | None
    kind: SuggestionKind
    text: str
    confidence: float
    salience: float
    verdict: SuggestionVerdict
    evidence: list[QuoteOut]

    @classmethod
    def of(cls, cited: suggestions.CitedSuggestion) -> "SuggestionOut":
        row = cited.suggestion
        return cls(
            id=row.id,
            run_id=row.review_id,
            kind=row.kind,
            text=row.text,
            confidence=row.confidence,
            salience=row.salience,
            verdict=row.verdict,
            evidence=[QuoteOut(message_id=e.source_ref, quote=e.quote) for e in cited.evidence],
        )


class WhichSuggestions(Paged):
    verdict: SuggestionVerdict = SuggestionVerdict.PENDING


class VerdictChoice(Shape):
    verdict: SuggestionVerdict


@api.operation("GET", "/supervisor/plans")
def listed() -> Page[HeartbeatOut]:
    """The caller's heartbeat plans, oldest first."""
    return Page(items=list(map(HeartbeatOut.from_plan, heartbeats.listed(current_actor()))))


@api.operation("POST", "/supervisor/plans")
def create(body: HeartbeatFields) -> HeartbeatOut:
    """Save a plan and set it going."""
    return HeartbeatOut.from_plan(heartbeats.create(current_actor(), body))


@api.operation("PUT", "/supervisor/plans/<plan_id>")
def change(plan_id: str, body: HeartbeatFields) -> HeartbeatOut:
    """Replace a plan's fields. A paused plan stays paused."""
    return HeartbeatOut.from_plan(heartbeats.change(current_actor(), plan_id, body))


@api.operation("DELETE", "/supervisor/plans/<plan_id>")
def remove(plan_id: str) -> Nothing:
    """Delete a plan. Its runs and suggestions stay."""
    heartbeats.remove(current_actor(), plan_id)
    return Nothing()


@api.operation("POST", "/supervisor/plans/<plan_id>/pause")
def pause(plan_id: str) -> HeartbeatOut:
    """Stop a plan's scheduled runs."""
    return HeartbeatOut.from_plan(heartbeats.pause(current_actor(), plan_id))


@api.operation("POST", "/supervisor/plans/<plan_id>/resume")
def resume(plan_id: str) -> HeartbeatOut:
    """Carry on from the plan's next time."""
    return HeartbeatOut.from_plan(heartbeats.resume(current_actor(), plan_id))


@api.operation("POST", "/supervisor/plans/<plan_id>/run")
def run(plan_id: str) -> StartedRun:
    """Run a plan now, without changing its next time."""
    return StartedRun(run_id=heartbeats.run_now(current_actor(), plan_id).id)


@api.operation("POST", "/supervisor/reviews/<run_id>/suggest")
def suggest_again(run_id: str) -> StartedRun:
    """Try a run's failed suggestions again."""
    return StartedRun(run_id=suggestions.retry(current_actor(), run_id).id)


@api.operation("GET", "/supervisor/suggestions")
def suggested(query: WhichSuggestions) -> Page[SuggestionOut]:
    """The caller's suggestions, newest first."""
    found = suggestions.listed(
        current_actor(), [query.verdict], before=query.cursor, limit=PAGE_SIZE + 1
    )
    return page_of(list(map(SuggestionOut.of, found)), lambda each: each.id)


@api.operation("POST", "/supervisor/suggestions/<suggestion_id>/decide")
def decide_suggestion(suggestion_id: str, body: VerdictChoice) -> SuggestionOut:
    """A memory is `confirmed` or `ignored`, and a task `done` or `ignored`."""
    return SuggestionOut.of(suggestions.decide(current_actor(), suggestion_id, body.verdict))


@views.get("")
def index() -> str:
    return render_template(
        "supervisor/automatic.html",
        overview=heartbeats.overview(current_actor()),
        areas={name: rows(None) for name, rows in _AREAS.items()},
        page_size=PAGE,
        is_working=_is_working(),
        **_plans(),
    )


@views.get("/progress")
def progress() -> ResponseReturnValue:
    """Polled while a review runs. It does not use `done`, which would close an open draft."""
    return "", 204, {} if _is_working() else {"HX-Trigger": "heartbeats-changed"}


@views.get("/<any(pending, handled, reports, runs):area>")
def more(area: str) -> str:
    return render_template(
        "supervisor/_automatic_rows.html" if is_htmx() else "supervisor/automatic_more.html",
        area=area,
        rows=_AREAS[area](parse(Paged, request.args).cursor),
        page_size=PAGE,
        **_plans(),
    )


@views.get("/plans/new")
def new() -> ResponseReturnValue:
    usual = HeartbeatFields(name=_("Daily review"), at=time(9), timezone=current_actor().zone.key)
    return _editor(None, Form(usual.form_values()))


@views.get("/plans/<plan_id>")
def edit(plan_id: str) -> ResponseReturnValue:
    fields = HeartbeatFields.of(heartbeats.get(current_actor(), plan_id))
    return _editor(plan_id, Form(fields.form_values()))


@views.post("/plans/new")
@views.post("/plans/<plan_id>")
def save(plan_id: str | None = None) -> ResponseReturnValue:
    typed = {**request.form.to_dict(), "project_ids": request.form.getlist("project_ids")}
    try:
        if plan_id:
            heartbeats.change(current_actor(), plan_id, from_form(typed))
        else:
            heartbeats.create(current_actor(), from_form(typed))
    except (BadInput, Conflict) as refusal:
        return _editor(plan_id, Form(typed, refusal))
    return done(url_for(".index"), "heartbeats-changed")


@views.post("/plans/<plan_id>/<any(pause, resume, run, delete):action>")
def act(plan_id: str, action: str) -> ResponseReturnValue:
    actions: dict[str, Callable[..., object]] = {
        "pause": heartbeats.pause,
        "resume": heartbeats.resume,
        "run": heartbeats.run_now,
        "delete": heartbeats.remove,
    }
    actions[action](current_actor(), plan_id)
    return done(url_for(".index"), "heartbeats-changed")


@views.post("/suggestions/<suggestion_id>")
def decide(suggestion_id: str) -> ResponseReturnValue:
    suggestions.decide(current_actor(), suggestion_id, parse(VerdictChoice, request.form).verdict)
    return done(url_for(".index"), "suggestions-changed")


@views.post("/suggestions/<suggestion_id>/task")
def make_task(suggestion_id: str) -> ResponseReturnValue:
    card = task_cards.offer_suggestion(current_actor(), suggestion_id)
    return go(url_for("assistant.conversation", conversation_id=card.conversation_id))


@views.get("/suggestions/<suggestion_id>/chat")
def take_to_chat(suggestion_id: str) -> ResponseReturnValue:
    title = suggestions.get(current_actor(), suggestion_id).task_title
    text = _("Add a task: %(title)s", title=title)
    if current := suggestions.current_conversation(current_actor()):
        return go(url_for("assistant.conversation", conversation_id=current, message=text))
    return go(url_for("assistant.new", message=text))


@views.post("/reviews/<review_id>/suggest")
def suggest(review_id: str) -> ResponseReturnValue:
    suggestions.retry(current_actor(), review_id)
    flash(_("Trying the suggestions again."))
    return go(on_this_site(request.args.get("back"), url_for(".index")))


def _is_working() -> bool:
    return bool(reviews.busy(current_actor())) or suggestions.is_under_way(current_actor())


def _plans() -> dict[str, object]:
    actor = current_actor()
    plans = heartbeats.listed(actor)
    return {
        "plans": {plan.id: plan for plan in plans},
        "last_runs": {plan.id: heartbeats.last_run(actor, plan.id) for plan in plans},
        "projects": {project.id: project for project in projects.listed(actor)},
        "busy": reviews.busy(actor),
    }


def _editor(plan_id: str | None, form: Form) -> ResponseReturnValue:
    actor = current_actor()
    plan = heartbeats.get(actor, plan_id) if plan_id else None
    active = (project.id for project in projects.active(actor))
    zones, zone = dates.zone_choices(), plan.timezone if plan else actor.zone.key
    return dialog(
        "supervisor/_plan_edit.html",
        form.status,
        plan=plan,
        form=form,
        projects={project.id: project for project in projects.listed(actor)},
        choices=dict.fromkeys([*active, *(plan.project_ids if plan else ())]),
        zones=zones if zone in dict(zones) else [(zone, zone), *zones],
    )
