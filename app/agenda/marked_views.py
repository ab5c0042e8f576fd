"""The calendar page's dialog for days off and swapped days."""

from datetime import date, timedelta

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.accounts.access import current_actor
from app.agenda import marked_days
from app.agenda.spans import monday_of
from app.agenda.views import CHANGED, Shown
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, dialog, done
from app.core.shapes import parse

views = Blueprint("marked_days", __name__, url_prefix="/calendar/days")


@views.get("")
def index() -> ResponseReturnValue:
    return _dialog(Form({"day": parse(Shown, request.args).week or dates.today()}))


@views.post("")
def mark() -> ResponseReturnValue:
    try:
        given = parse(marked_days.Mark, request.form)
        marked_days.mark(current_actor(), given)
    except BadInput as refusal:
        return _dialog(Form.refused(refusal))
    return _done(given.day)


@views.post("/remove")
def unmark() -> Response:
    day = parse(marked_days.Which, request.form).day
    marked_days.unmark(current_actor(), day)
    return _done(day)


def _dialog(form: Form) -> tuple[str, int]:
    monday = monday_of(dates.today())
    names = (dates.weekday(monday + timedelta(days=n)) for n in range(7))
    choices = [(n, _("Follows %(day)s", day=name)) for n, name in enumerate(names)]
    marks = marked_days.of(current_actor().space())
    return dialog("agenda/_marked_days.html", form.status, form=form, marks=marks, choices=choices)


def _done(day: date) -> Response:
    return done(url_for("calendar.index", week=day.isoformat()), CHANGED)
