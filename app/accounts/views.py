"""The ways in and out: signing in, the first run and invitations."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter import RateLimitExceeded
from werkzeug import Response

from app.accounts import first_run, invitations, people, workspaces
from app.accounts.access import public, sign_in, sign_out
from app.core import dates
from app.core.errors import BadInput, Conflict, Refusal, Unauthenticated
from app.core.i18n import DEFAULT_ZONE, _
from app.core.pages import Form, go, on_this_site
from app.core.secrets import digest
from app.core.shapes import parse
from app.core.web import limiter

views = Blueprint("accounts", __name__)

HOME = "/today"
FAILURES_BY_NAME = "5/minute"
# Higher, because a campus or a proxy gives many people one address.
FAILURES_BY_ADDRESS = "20/minute"


@views.get("/")
def home() -> Response:
    return go(HOME)


def _name_tried() -> str:
    return digest(people.sign_in_name(request.form.get("name", "")))


def _failed(response: Response) -> bool:
    return response.status_code == Unauthenticated.status


@views.route("/login", methods=["GET", "POST"])
@public
@limiter.limit(FAILURES_BY_ADDRESS, methods=["POST"], deduct_when=_failed)
@limiter.limit(FAILURES_BY_NAME, methods=["POST"], deduct_when=_failed, key_func=_name_tried)
def login() -> ResponseReturnValue:
    if request.method != "POST":
        return _login_page(Form())
    try:
        sign_in(people.authenticate(request.form["name"], request.form["password"]))
    except Unauthenticated as refusal:
        return _login_page(Form.refused(refusal)), refusal.status
    return go(on_this_site(request.values.get("next"), HOME))


@views.errorhandler(RateLimitExceeded)
def _throttled(_error: RateLimitExceeded) -> ResponseReturnValue:
    refusal = Refusal(_("Too many attempts. Wait a minute and try again."))
    return _login_page(Form.refused(refusal)), 429


def _login_page(form: Form) -> str:
    return render_template("accounts/login.html", form=form, is_set_up=bool(people.operator()))


@views.post("/logout")
@public
def logout() -> Response:
    sign_out()
    return go(url_for(".login"))


@views.route("/setup", methods=["GET", "POST"])
@public
def setup() -> ResponseReturnValue:
    if request.method != "POST" and people.operator():
        return go(url_for(".home"))
    first_run.require_open()
    if not first_run.admits(request):
        return render_template("accounts/setup_locked.html", has_users=people.anyone()), 403
    if request.method != "POST":
        return _setup_page(Form({"workspace": people.DEFAULT_WORKSPACE}))
    try:
        sign_in(first_run.create_operator(parse(first_run.Founder, request.form)))
    except (BadInput, Conflict) as refusal:
        return _setup_page(Form.refused(refusal))
    if "sample" in request.form:
        return redirect(url_for("demo.start"), 307)
    return go(url_for("llm.first"))


def _setup_page(form: Form) -> ResponseReturnValue:
    return _newcomer_page("accounts/setup.html", form, has_users=people.anyone())


@views.route("/join/<secret>", methods=["GET", "POST"])
@public
def join(secret: str) -> ResponseReturnValue:
    invitation = invitations.find(secret)
    form = Form()
    if request.method == "POST":
        try:
            sign_in(invitations.accept(secret, parse(people.Newcomer, request.form)))
            return go(HOME)
        except (BadInput, Conflict) as refusal:
            form = Form.refused(refusal)
    workspace = workspaces.get(invitation.workspace_id)
    return _newcomer_page("accounts/join.html", form, workspace=workspace, role=invitation.role)


def _newcomer_page(template: str, form: Form, **context: object) -> ResponseReturnValue:
    page = render_template(
        template, form=form, zones=dates.zone_choices(), default_zone=DEFAULT_ZONE, **context
    )
    return page, form.status
