"""Settings for an account, its tokens, projects, the workspace and the installation."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from app.accounts import credentials, people, projects, workspaces
from app.accounts.access import current_actor, sign_in
from app.accounts.people import NameFields
from app.core import installation
from app.core.errors import BadInput, Conflict
from app.core.i18n import Reader, _, addressing
from app.core.installation import public_url
from app.core.settings import settings
from app.core.shapes import Instant, parse
from app.core.web.api import Api, Page, Paged, page_of
from app.core.web.hooks import limiter
from app.core.web.pages import Form, go

account_views = Blueprint("settings", __name__, url_prefix="/settings")

project_views = Blueprint("projects", __name__, url_prefix="/settings/projects")

admin_views = Blueprint("admin", __name__, url_prefix="/settings")

api = Api("accounts")


def _back(message: str, endpoint: str, **values: Any) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(endpoint, **values), 303)


@account_views.get("")
def account() -> ResponseReturnValue:
    return _account_page()


@account_views.post("")
def save_account() -> ResponseReturnValue:
    try:
        wanted = parse(people.AccountFields, request.form)
    except BadInput as refusal:
        return _account_page(account_form=Form.refused(refusal)), refusal.status
    people.save_account(current_actor(), wanted)
    with addressing(Reader(wanted.locale)):
        flash(_("Saved."))
    return go(url_for(".account"))


@account_views.post("/password")
@limiter.limit("10/minute", key_func=lambda: current_actor().user_id)
def change_password() -> ResponseReturnValue:
    try:
        user = people.change_password(current_actor(), parse(people.PasswordChange, request.form))
    except BadInput as refusal:
        return _account_page(password_form=Form.refused(refusal)), refusal.status
    sign_in(user)
    return _back(_("Password changed. Your other browsers are signed out."), ".account")


def _account_page(**forms: Form) -> str:
    actor = current_actor()
    return render_template(
        "accounts/account.html", user=people.colleague(actor, actor.user_id), **forms
    )


@account_views.get("/tokens")
def list_tokens() -> ResponseReturnValue:
    return _tokens_page(Form())


@account_views.post("/tokens")
def issue_token() -> ResponseReturnValue:
    try:
        name = parse(people.NameFields, request.form).name
    except BadInput as refusal:
        return _tokens_page(Form.refused(refusal))
    return _tokens_page(Form(), secret=credentials.issue_token(current_actor(), name))


@account_views.post("/tokens/<token_id>/revoke")
def revoke_token(token_id: str) -> ResponseReturnValue:
    credentials.revoke_token(current_actor(), token_id)
    return _back(_("The token is revoked."), ".list_tokens")


def _tokens_page(form: Form, secret: str | None = None) -> ResponseReturnValue:
    page = render_template(
        "accounts/tokens.html",
        form=form,
        tokens=credentials.list_tokens(current_actor()),
        secret=secret,
        public_url=public_url(),
    )
    return page, form.status


@project_views.get("")
def index() -> ResponseReturnValue:
    return _index_page(Form())


@project_views.post("")
def create() -> ResponseReturnValue:
    try:
        project = projects.create(current_actor(), request.form.get("name", ""))
    except BadInput as refusal:
        return _index_page(Form.refused(refusal))
    return go(url_for(".show", project_id=project.id))


def _index_page(form: Form) -> ResponseReturnValue:
    actor = current_actor()
    page = render_template(
        "accounts/projects.html",
        form=form,
        projects=projects.listed(actor),
        members=projects.members(actor),
    )
    return page, form.status


@project_views.get("/<project_id>")
def show(project_id: str) -> ResponseReturnValue:
    return _project_page(project_id, Form())


@project_views.post("/<project_id>")
def rename(project_id: str) -> ResponseReturnValue:
    try:
        projects.rename(current_actor(), project_id, request.form.get("name", ""))
    except BadInput as refusal:
        return _project_page(project_id, Form.refused(refusal))
    return _back(_("Saved."), ".show", project_id=project_id)


@project_views.post("/<project_id>/members")
def add_member(project_id: str) -> ResponseReturnValue:
    projects.add_member(current_actor(), project_id, request.form["user_id"])
    return redirect(url_for(".show", project_id=project_id), 303)


@project_views.post("/<project_id>/members/<user_id>/remove")
def remove_member(project_id: str, user_id: str) -> ResponseReturnValue:
    actor = current_actor()
    projects.remove_member(actor, project_id, user_id)
    if user_id == actor.user_id:
        return go(url_for(".index"))
    return redirect(url_for(".show", project_id=project_id), 303)


def _project_page(project_id: str, form: Form) -> ResponseReturnValue:
    actor = current_actor()
    project = projects.find(actor, project_id)
    members = projects.members_of(actor, project.id)
    page = render_template(
        "accounts/project.html",
        form=form,
        project=project,
        members=members,
        others=[user for user in people.colleagues(actor) if user not in members],
    )
    return page, form.status


@admin_views.before_request
def _require_admin() -> None:
    current_actor().require_admin()


@admin_views.get("/workspace")
def workspace() -> ResponseReturnValue:
    return _workspace_page()


@admin_views.post("/workspace")
def rename_workspace() -> ResponseReturnValue:
    try:
        workspaces.rename(current_actor(), parse(people.NameFields, request.form))
    except (BadInput, Conflict) as refusal:
        return _workspace_page(form=Form.refused(refusal)), refusal.status
    return _back(_("Saved."), ".workspace")


@admin_views.post("/workspace/people/<user_id>")
def set_role(user_id: str) -> ResponseReturnValue:
    actor = current_actor()
    workspaces.set_role(actor, user_id, parse(workspaces.RoleChoice, request.form))
    flash(_("Saved."))
    if user_id == actor.user_id:
        return go(url_for("settings.account"))
    return redirect(url_for(".workspace"), 303)


@admin_views.post("/workspace/invitations")
def invite() -> ResponseReturnValue:
    link = workspaces.invite(current_actor(), parse(workspaces.RoleChoice, request.form))
    return _workspace_page(link=link)


@admin_views.post("/workspace/invitations/<invitation_id>/revoke")
def revoke_invitation(invitation_id: str) -> ResponseReturnValue:
    workspaces.revoke_invitation(current_actor(), invitation_id)
    return _back(_("The invitation is revoked."), ".workspace")


def _workspace_page(**context: object) -> str:
    actor = current_actor()
    return render_template(
        "accounts/workspace.html",
        workspace=workspaces.get(actor.workspace_id),
        people=people.colleagues(actor),
        invitations=workspaces.open_invitations(actor),
        **context,
    )


@admin_views.get("/installation")
def show_installation() -> ResponseReturnValue:
    return _installation_page()


@admin_views.post("/installation")
def save_public_url() -> ResponseReturnValue:
    current_actor().require_operator()
    if settings().public_url:
        raise Conflict(_("CANMOU_PUBLIC_URL sets this address. Change it there and restart."))
    try:
        installation.save_public_url(request.form["public_url"])
    except BadInput as refusal:
        return _installation_page(address_form=Form.refused(refusal)), refusal.status
    return _back(_("Saved."), ".show_installation")


@admin_views.post("/installation/workspaces")
def create_workspace() -> ResponseReturnValue:
    try:
        link = workspaces.create(current_actor(), parse(people.NameFields, request.form))
    except (BadInput, Conflict) as refusal:
        return _installation_page(workspace_form=Form.refused(refusal)), refusal.status
    return _installation_page(link=link)


@admin_views.post("/installation/workspaces/<workspace_id>/invitation")
def invite_admin(workspace_id: str) -> ResponseReturnValue:
    return _installation_page(link=workspaces.invite_admin(current_actor(), workspace_id))


def _installation_page(**context: object) -> str:
    public_url = installation.public_url()
    return render_template(
        "accounts/installation.html",
        headcounts=workspaces.listed(current_actor()),
        public_url=public_url,
        is_loopback=installation.is_loopback(public_url),
        is_fixed=bool(settings().public_url),
        **context,
    )


class ProjectData(BaseModel, from_attributes=True):
    id: str
    name: str
    created_at: Instant


@api.operation("POST", "/projects")
def create_project(body: NameFields) -> ProjectData:
    """Create a project, with the caller as its first member."""
    return ProjectData.model_validate(projects.create(current_actor(), body.name))


class Member(BaseModel, from_attributes=True):
    id: str
    name: str
    display_name: str


@api.operation("POST", "/projects/<project_id>/members")
def add_member_by_name(project_id: str, body: NameFields) -> Member:
    """Add someone in the workspace to a project, by their user name."""
    actor = current_actor()
    projects.find(actor, project_id)
    user = people.colleague_named(actor, body.name, "name")
    projects.add_member(actor, project_id, user.id)
    return Member.model_validate(user)


@api.operation("GET", "/projects")
def list_projects(query: Paged) -> Page[ProjectData]:
    """The caller's projects, oldest first. An admin gets all of the workspace's."""
    rest = [p for p in projects.listed(current_actor()) if p.id > (query.cursor or "")]
    return page_of([ProjectData.model_validate(p) for p in rest], lambda project: project.id)
