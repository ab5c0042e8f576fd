"""The ways in and out: signing in, the first run and invitations."""

from hmac import compare_digest
from ipaddress import ip_address

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter import RateLimitExceeded
from werkzeug import Response

from app.accounts import people, workspaces
from app.accounts.access import public, sign_in, sign_out
from app.accounts.models import Role, User
from app.core import dates, secrets
from app.core.db import transaction
from app.core.errors import BadInput, Conflict, Refusal, Unauthenticated
from app.core.i18n import DEFAULT_ZONE, _
from app.core.installation import is_loopback, public_url
from app.core.secrets import derive, digest
from app.core.shapes import Name, parse
from app.core.web.hooks import limiter
from app.core.web.pages import Form, go, on_this_site

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "via", "x-original-")
# X-Real-IP, CF-Connecting-IP, True-Client-IP and their kin.
_CLIENT_HEADER_END = "-ip"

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


class FirstUser(people.Newcomer):
    workspace: Name = people.DEFAULT_WORKSPACE


def setup_key() -> str:
    return derive("first run").hex()[:32]


def setup_path() -> str | None:
    """The link that lets another machine create the operator. It works until there is one."""
    return None if people.operator() else f"/setup?key={setup_key()}"


def _may_set_up() -> bool:
    key = request.values.get("key", "")
    return compare_digest(key.encode(), setup_key().encode()) or _is_from_this_machine()


def _require_no_operator() -> None:
    if people.operator():
        raise Conflict(_("Canmou is already set up. Sign in instead."), reason="already_set_up")


def create_operator(founder: FirstUser) -> User:
    password_hash = people.hash_password(founder.password)
    with transaction():
        people.lock_accounts()
        _require_no_operator()
        secrets.remember_key()
        workspace = people.workspace_named(founder.workspace)
        return people.create_newcomer(workspace.id, founder, password_hash, Role.OPERATOR)


def _is_from_this_machine() -> bool:
    """A loopback address is not enough: a proxy and a DNS-rebinding page have one too."""
    headers = [name.lower() for name, _value in request.headers]
    if any(h.startswith(_PROXY_HEADERS) or h.endswith(_CLIENT_HEADER_END) for h in headers):
        return False
    # A bare nginx `proxy_pass` adds no header, but speaks HTTP/1.0, which no browser does.
    if request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or not is_loopback(public_url()):
        return False
    try:
        return ip_address(request.remote_addr or "").is_loopback and is_loopback(request.host_url)
    except ValueError:
        return False


@views.route("/setup", methods=["GET", "POST"])
@public
def setup() -> ResponseReturnValue:
    if request.method != "POST" and people.operator():
        return go(url_for(".home"))
    _require_no_operator()
    if not _may_set_up():
        return render_template(
            "accounts/setup_locked.html", has_users=people.any_user_exists()
        ), 403
    if request.method != "POST":
        return _setup_page(Form({"workspace": people.DEFAULT_WORKSPACE}))
    try:
        sign_in(create_operator(parse(FirstUser, request.form)))
    except (BadInput, Conflict) as refusal:
        return _setup_page(Form.refused(refusal))
    if "sample" in request.form:
        return redirect(url_for("demo.start"), 307)
    return go(url_for("llm.first"))


def _setup_page(form: Form) -> ResponseReturnValue:
    return _newcomer_page("accounts/setup.html", form, has_users=people.any_user_exists())


@views.route("/join/<secret>", methods=["GET", "POST"])
@public
def join(secret: str) -> ResponseReturnValue:
    invitation = workspaces.find_invitation(secret)
    form = Form()
    if request.method == "POST":
        try:
            sign_in(workspaces.accept_invitation(secret, parse(people.Newcomer, request.form)))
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
