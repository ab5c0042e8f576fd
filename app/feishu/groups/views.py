"""The admins' page of mirrored groups."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.core.i18n import _
from app.core.shapes import parse
from app.feishu.groups import controls

views = Blueprint("feishu_groups", __name__, url_prefix="/settings/feishu/groups")


@views.get("")
def index() -> str:
    return render_template("feishu/groups.html", groups=controls.listed(current_actor()))


@views.post("/<group_id>/pause")
def pause(group_id: str) -> Response:
    controls.set_paused(current_actor(), group_id, paused=True)
    return _back(_("Paused. Nothing from this group is stored or answered."))


@views.post("/<group_id>/resume")
def resume(group_id: str) -> Response:
    controls.set_paused(current_actor(), group_id, paused=False)
    return _back(_("New messages from this group are stored again."))


@views.post("/<group_id>/backfill")
def backfill(group_id: str) -> Response:
    controls.backfill(current_actor(), group_id, parse(controls.Backfill, request.form))
    return _back(_("Earlier messages are being fetched."))


@views.route("/<group_id>/purge", methods=["GET", "POST"])
def purge(group_id: str) -> Response | str:
    if request.method != "POST":
        return render_template("feishu/purge.html", group=controls.one(current_actor(), group_id))
    controls.purge(current_actor(), group_id)
    return _back(_("The group’s messages are erased."))


def _back(news: str) -> Response:
    flash(news)
    return redirect(url_for(".index"), 303)
