"""The settings pages for an admin's workspace and the operator's installation."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import invitations, people, workspaces
from app.accounts.access import current_actor
from app.core import installation
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.settings import settings
from app.core.shapes import parse

views = Blueprint("admin", __name__, url_prefix="/settings")


@views.before_request
def _require_admin() -> None:
    current_actor().require_admin()


@views.get("/workspace")
def workspace() -> ResponseReturnValue:
    return _workspace_page()


@views.post("/workspace")
def rename_workspace() -> ResponseReturnValue:
    try:
        workspaces.rename(current_actor(), parse(people.Named, request.form))
    except (BadInput, Conflict) as refusal:
        return _workspace_page(form=Form.refused(refusal)), refusal.status
    flash(_("Saved."))
    return redirect(url_for(".workspace"), 303)


@views.post("/workspace/people/<user_id>")
def set_role(user_id: str) -> ResponseReturnValue:
    actor = current_actor()
    workspaces.set_role(actor, user_id, parse(invitations.Grant, request.form))
    flash(_("Saved."))
    if user_id == actor.user_id:
        return go(url_for("settings.account"))
    return redirect(url_for(".workspace"), 303)


@views.post("/workspace/invitations")
def invite() -> ResponseReturnValue:
    link = invitations.invite(current_actor(), parse(invitations.Grant, request.form))
    return _workspace_page(link=link)


@views.post("/workspace/invitations/<invitation_id>/revoke")
def revoke_invitation(invitation_id: str) -> ResponseReturnValue:
    invitations.revoke(current_actor(), invitation_id)
    flash(_("The invitation is revoked."))
    return redirect(url_for(".workspace"), 303)


def _workspace_page(**context: object) -> str:
    actor = current_actor()
    return render_template(
        "accounts/workspace.html",
        workspace=workspaces.get(actor.workspace_id),
        people=people.colleagues(actor),
        invitations=invitations.listed(actor),
        **context,
    )


@views.get("/installation")
def show_installation() -> ResponseReturnValue:
    return _installation_page()


@views.post("/installation")
def save_public_url() -> ResponseReturnValue:
    current_actor().require_operator()
    if settings().public_url:
        raise Conflict(_("CANMOU_PUBLIC_URL sets this address. Change it there and restart."))
    try:
        installation.save_public_url(request.form["public_url"])
    except BadInput as refusal:
        return _installation_page(address_form=Form.refused(refusal)), refusal.status
    flash(_("Saved."))
    return redirect(url_for(".show_installation"), 303)


@views.post("/installation/workspaces")
def create_workspace() -> ResponseReturnValue:
    try:
        link = workspaces.create(current_actor(), parse(people.Named, request.form))
    except (BadInput, Conflict) as refusal:
        return _installation_page(workspace_form=Form.refused(refusal)), refusal.status
    return _installation_page(link=link)


@views.post("/installation/workspaces/<workspace_id>/invitation")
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
