from datetime import date, datetime, timedelta

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.agenda import imports
from app.agenda.ics import Entry
from app.agenda.profile import profile_of
from app.core import dates
from app.core.errors import BadInput, TooLarge
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.shapes import parse

views = Blueprint("imports", __name__, url_prefix="/calendar/import")

MAX_ROWS = 300


@views.get("")
def index() -> ResponseReturnValue:
    return _page(_blank_form())


@views.post("")
def upload() -> ResponseReturnValue:
    try:
        fields = parse(imports.Upload, {**request.form.to_dict(), **request.files.to_dict()})
        outcome = imports.bring_in(current_actor(), fields)
    except (BadInput, TooLarge) as refusal:
        refusal.fields = refusal.fields or {"file": refusal.message}
        return _page(Form.refused(refusal))
    return _page(_blank_form(), name=fields.name, outcome=outcome, **_overview(outcome.entries))


@views.post("/<calendar_id>/remove")
def remove(calendar_id: str) -> ResponseReturnValue:
    imports.remove(current_actor(), calendar_id)
    flash(_("The calendar and its events were removed."))
    return go(url_for(".index"))


def _blank_form() -> Form:
    return Form({"term_start": profile_of(current_actor()).term_start})


def _page(form: Form, **result: object) -> ResponseReturnValue:
    calendars = imports.listed(current_actor())
    page = render_template(
        "agenda/import.html", form=form, calendars=calendars, max_rows=MAX_ROWS, **result
    )
    return page, form.status


def _overview(entries: list[Entry]) -> dict[str, object]:
    """The days that a file covers, and the week in which to look at it."""
    if not entries:
        return {}
    first = min(_day(entry, entry.earliest) for entry in entries)
    ends = [
        _day(entry, max(entry.latest - timedelta(seconds=1), entry.earliest))
        for entry in entries
        if entry.latest
    ]
    last = max(ends) if len(ends) == len(entries) else None
    this_week = _monday(dates.today())
    current = _monday(first) <= this_week <= (last or date.max)
    return {"first": first, "last": last, "week": this_week if current else _monday(first)}


def _day(entry: Entry, moment: datetime) -> date:
    return (moment if entry.all_day else dates.local(moment)).date()


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
