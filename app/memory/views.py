"""The settings page for preferences."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.conversations import log
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.pages import Form, dialog, go
from app.memory import preferences
from app.memory.models import SHAREABLE
from app.memory.preferences import PreferenceFields, from_form

views = Blueprint("preferences", __name__, url_prefix="/settings/preferences")
views.add_app_template_global(preferences.weekday, "weekday_name")


@views.get("")
def index() -> str:
    listed = preferences.listed(current_actor())
    cited = [message_id for preference in listed for message_id in preference.source_message_ids]
    return render_template(
        "memory/preferences.html",
        preferences=listed,
        sources=log.readable(current_actor(), cited),
        effect=preferences.effect,
        reaches=_reaches(),
    )


@views.get("/new")
def new() -> ResponseReturnValue:
    return _editor(None, Form())


@views.get("/<preference_id>")
def edit(preference_id: str) -> ResponseReturnValue:
    fields = preferences.fields_of(preferences.get(current_actor(), preference_id))
    return _editor(preference_id, Form(fields.form_values()))


@views.post("/new", endpoint="add")
@views.post("/<preference_id>")
def save(preference_id: str | None = None) -> ResponseReturnValue:
    try:
        if preference_id:
            preferences.change(current_actor(), preference_id, _typed())
        else:
            preferences.add(current_actor(), _typed())
    except (BadInput, Conflict) as refusal:
        return _editor(preference_id, Form.refused(refusal))
    return go(url_for(".index"))


@views.post("/<preference_id>/delete")
def remove(preference_id: str) -> ResponseReturnValue:
    preferences.remove(current_actor(), preference_id)
    return go(url_for(".index"))


def _typed() -> PreferenceFields:
    fields = parse(PreferenceFields, from_form(request.form))
    if (fields.reach or "") not in _reaches():
        raise BadInput(_("Choose one of your projects."), field="reach")
    return fields


def _reaches() -> dict[str, str]:
    names = projects.names(current_actor())
    return {"": _("Only my own space"), SHAREABLE: _("My own space and all my projects"), **names}


def _editor(preference_id: str | None, form: Form) -> ResponseReturnValue:
    return dialog(
        "memory/_edit.html", form.status, preference_id=preference_id, form=form, reaches=_reaches()
    )
