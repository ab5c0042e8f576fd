"""Exporting one's own data, and an admin's removal of an account."""

from tempfile import TemporaryFile

from flask import Blueprint, flash, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from app.accounts import people
from app.accounts.access import current_actor
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.web.hooks import limiter
from app.core.web.pages import Form, go
from app.data import erasure, export

views = Blueprint("data", __name__, url_prefix="/settings")


@views.get("/export")
@limiter.limit("10/minute", key_func=lambda: current_actor().user_id)
def download() -> ResponseReturnValue:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    export.write(current_actor(), file)
    file.seek(0)
    response = send_file(file, as_attachment=True, download_name=f"canmou-{dates.today()}.zip")
    response.cache_control.no_store = True
    return response


@views.get("/workspace/people/<user_id>/remove")
def confirm_removal(user_id: str) -> ResponseReturnValue:
    user = erasure.removable(current_actor(), user_id)
    return render_template("data/remove.html", user=user, form=Form())


@views.post("/workspace/people/<user_id>/remove")
def remove(user_id: str) -> ResponseReturnValue:
    user = erasure.removable(current_actor(), user_id)
    if people.sign_in_name(request.form.get("name", "")) != user.name:
        refusal = BadInput(_("This is not the account’s name."), field="name")
        page = render_template("data/remove.html", user=user, form=Form.refused(refusal))
        return page, refusal.status
    name = user.display_name
    erasure.remove_account(current_actor(), user_id)
    flash(_("The account of %(name)s is removed.", name=name))
    return go(url_for("admin.workspace"))
