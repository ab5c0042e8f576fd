from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.shapes import parse
from app.supervisor import settings
from app.supervisor.views import only_when_on

views = Blueprint("supervisor_settings", __name__, url_prefix="/supervisor/settings")
views.before_request(only_when_on)


@views.get("")
def index() -> ResponseReturnValue:
    return _page(Form(settings.saved(current_actor()).model_dump()))


@views.post("")
def save() -> ResponseReturnValue:
    try:
        settings.save(current_actor(), parse(settings.Tuning, request.form))
    except BadInput as refusal:
        return _page(Form.refused(refusal))
    flash(_("Saved. It applies to the next review that you start or continue."))
    return go(url_for(".index"))


def _page(form: Form) -> ResponseReturnValue:
    actor = current_actor()
    models = {"names": settings.models(actor), "default": settings.default(actor)}
    return render_template("supervisor/settings.html", form=form, **models), form.status
