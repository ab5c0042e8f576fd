"""The Supervisor's pages: its switch, the work review and its settings."""

from datetime import timedelta

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from htmx_flask import make_response
from pydantic import ValidationError
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor
from app.core import clock
from app.core.db import Json, db
from app.core.errors import BadInput, Conflict, Forbidden, Refusal
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.pages import Form, dialog, go
from app.story import corrections
from app.supervisor import scopes, settings
from app.supervisor.models import Review, ReviewStatus
from app.supervisor.reviews import results
from app.supervisor.reviews import service as reviews
from app.supervisor.scopes import ChosenScope, FrozenScope

views = Blueprint("supervisor", __name__, url_prefix="/supervisor")
views.add_app_template_global(reviews.state_of, "run_state")

ENDED = "review-ended"
_AWAITED = "awaited_review"
_STILL_NEWS = timedelta(seconds=20)
_HISTORY = 30


settings_views = Blueprint("supervisor_settings", __name__, url_prefix="/supervisor/settings")


def only_when_on() -> Response | None:
    """A `before_request` hook: while the supervisor is off, every tab leads to its switch."""
    return None if settings.is_on(current_actor()) else go(url_for("supervisor.index"))


def announce(review: Review) -> None:
    """Tell this browser that the review has begun, and later how it ended."""
    session[_AWAITED] = review.id
    flash(_("The review has started. You can follow, pause or cancel it under Activity."))


@views.app_template_global()
def supervisor_is_on() -> bool:
    """A timeline asks for each message, so the answer is kept for the request."""
    if "canmou.supervisor" not in request.environ:
        request.environ["canmou.supervisor"] = settings.is_on(current_actor())
    return bool(request.environ["canmou.supervisor"])


@views.app_template_global()
def awaited_review() -> Review | None:
    """One that ended while its person was away is history, and is not announced."""
    review = db.session.get(Review, session[_AWAITED]) if _AWAITED in session else None
    if review is None or review.space_id != current_actor().user_id:
        return None
    just_ended = review.finished_at and clock.now() - review.finished_at < _STILL_NEWS
    return review if review.busy_for or just_ended else None


@views.app_template_global()
def frozen_scope(scope: FrozenScope | Json) -> FrozenScope | None:
    try:
        return FrozenScope.model_validate(scope)
    except ValidationError:
        return None


@views.get("")
def index() -> str:
    if not settings.is_on(current_actor()):
        return render_template("supervisor/off.html")
    return _page()


@views.post("/switch")
def turn() -> Response:
    settings.switch(current_actor(), on=request.form.get("on") == "true")
    return go(url_for(".index", project=request.args.get("project")))


@views.post("")
def choose() -> ResponseReturnValue:
    """Save the scope, and review it if that was the button."""
    actor = current_actor()
    lists = {name: request.form.getlist(name) for name in ("project_ids", "sources")}
    typed = {**request.form.to_dict(), **lists}
    try:
        watched = scopes.save(actor, parse(scopes.ScopeFields, typed))
        if "review" in request.form:
            _start(watched, afresh=False)
        else:
            flash(_("The scope is saved."))
    except BadInput as refusal:
        return _page(Form(typed, refusal)), refusal.status
    return go(url_for(".index"))


@views.route("/again", methods=["GET", "POST"])
def again() -> ResponseReturnValue:
    actor = current_actor()
    watched = _to_read_again(actor)
    if watched and request.method == "GET":
        choices = scopes.project_choices(actor)
        return dialog("supervisor/_again.html", watched=watched, choices=choices)
    if watched:
        _start(watched, afresh=True)
    return go(url_for(".index"))


@views.post("/replacements")
def settle() -> Response:
    """Say whether a decision replaces an earlier one, or take that back."""
    actor = current_actor()
    settings.require_on(actor)
    try:
        if correction_id := request.form.get("undo", type=int):
            corrections.undo(actor, correction_id)
        else:
            corrections.make(actor, parse(corrections.NewCorrection, request.form))
    except Refusal as refusal:
        if isinstance(refusal, Forbidden) and refusal.reason != "needs_consent":
            raise
        flash(refusal.message, "error")
        return go(url_for(".index", review=request.args.get("review")))
    return redirect(url_for(".index", review=request.args.get("review")), 303)


@views.get("/progress")
def progress() -> ResponseReturnValue:
    actor = current_actor()
    if settings.is_on(actor) and (running := reviews.busy(actor)):
        return render_template("supervisor/_progress.html", running=running)
    ended: Response = make_response("", trigger=ENDED)
    return ended


@views.get("/ending")
def ending() -> ResponseReturnValue:
    review = awaited_review()
    if review and review.busy_for:
        return "", 204
    session.pop(_AWAITED, None)
    if review is None:
        return ""
    message = {
        ReviewStatus.COMPLETED: _("The review is ready."),
        ReviewStatus.PARTIAL: _("The review is ready, but some sources could not be read."),
        ReviewStatus.NO_CHANGE: _("Nothing new in the projects that you may still read.")
        if review.missed_spaces
        else _("Nothing new since the last review."),
        ReviewStatus.CANCELLED: _("The review was cancelled. The last result is unchanged."),
    }.get(review.status, _("The review failed. The reason is under Activity."))
    category = "error" if review.status is ReviewStatus.FAILED else "message"
    return render_template("supervisor/_ending.html", category=category, message=message)


def _to_read_again(actor: Actor) -> ChosenScope | None:
    """Someone whose reviews are all a plan's has saved no scope."""
    last = results.chosen(actor, None)
    return scopes.saved(actor) or (FrozenScope.model_validate(last.scope).asked if last else None)


def _start(watched: ChosenScope, *, afresh: bool) -> None:
    try:
        announce(reviews.start(current_actor(), watched, afresh=afresh))
    except Conflict as refusal:
        flash(refusal.message, "message" if refusal.reason == "review_running" else "error")
    except Forbidden:
        flash(_("You may no longer read a project in the scope. Untick it first."), "error")


def _page(form: Form | None = None) -> str:
    actor = current_actor()
    watched, choices = scopes.saved(actor), scopes.project_choices(actor)
    suggested = request.args.get("project") if request.args.get("project") in choices else None
    history = results.listed(actor, _HISTORY)
    shown = results.chosen(actor, request.args.get("review"))
    limits = {part: request.args.get(part, 0, type=int) for part in results.PARTS}
    return render_template(
        "supervisor/review.html",
        form=form or Form(scopes.fields_of(watched, suggested).model_dump()),
        watched=watched,
        choices=choices,
        suggested=suggested,
        running=reviews.busy(actor),
        latest=results.latest_attempt(actor),
        history=[*history, shown] if shown and shown not in history else history,
        shown=shown,
        better_reader=results.better_reader(actor, _to_read_again(actor)),
        result=results.overview(actor, shown, limits) if shown else None,
    )


settings_views.before_request(only_when_on)


@settings_views.get("")
def settings_page() -> ResponseReturnValue:
    return _settings_form(Form(settings.saved(current_actor()).model_dump()))


@settings_views.post("")
def save() -> ResponseReturnValue:
    try:
        settings.save(current_actor(), parse(settings.ReviewSettings, request.form))
    except BadInput as refusal:
        return _settings_form(Form.refused(refusal))
    flash(_("Saved. It applies to the next review that you start or continue."))
    return go(url_for(".settings_page"))


def _settings_form(form: Form) -> ResponseReturnValue:
    actor = current_actor()
    models = {"names": settings.models(actor), "default": settings.default(actor)}
    return render_template("supervisor/settings.html", form=form, **models), form.status
