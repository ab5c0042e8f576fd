from typing import Any

from babel import Locale
from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.agenda import profile
from app.agenda.profile_countries import country_name, named_countries
from app.agenda.profile_fields import ProfileChanges
from app.agenda.workdays import country_of
from app.core.dates import zone_choices
from app.core.errors import BadInput
from app.core.i18n import _, reader
from app.core.pages import Form, go
from app.core.shapes import parse

views = Blueprint("profile", __name__, url_prefix="/settings/day")

BELL_FIELDS = ("bells.0", "bells.1", "bells.2")


@views.get("")
def index() -> ResponseReturnValue:
    stated = profile.stated(current_actor())
    texts = dict(zip(BELL_FIELDS, map(", ".join, stated.bells), strict=False))
    return _page(Form(dict(stated) | texts | {"hours": ", ".join(stated.hours)}))


@views.post("")
def save() -> ResponseReturnValue:
    typed: dict[str, Any] = request.form.to_dict()
    typed["bells"] = [typed.get(name, "") for name in BELL_FIELDS]
    typed["workdays"] = request.form.getlist("workdays")
    try:
        moved = profile.change(current_actor(), parse(ProfileChanges, typed))
    except BadInput as refusal:
        return _page(Form(typed, refusal))
    flash(_("Saved. Your imported classes have moved to match.") if moved else _("Saved."))
    return go(url_for(".index"))


def _page(form: Form) -> ResponseReturnValue:
    zone = current_actor().zone.key
    country = country_of(zone)
    page = render_template(
        "agenda/profile.html",
        form=form,
        zones=sorted({*zone_choices(), (zone, zone.replace("_", " "))}),
        countries=named_countries(),
        home_country=country_name(country) if country else None,
        weekdays=Locale(reader().locale).days["format"]["abbreviated"],
    )
    return page, form.status
