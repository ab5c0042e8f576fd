from dataclasses import replace
from datetime import date, datetime, timedelta

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.agenda import imports
from app.agenda.ics import Entry
from app.agenda.profile import profile_of
from app.agenda.timetables import preview
from app.agenda.timetables.cells import Timetable
from app.agenda.timetables.reading import placed
from app.agenda.week import WEEK, monday_of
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
    actor = current_actor()
    try:
        fields = parse(imports.Upload, {**request.form.to_dict(), **request.files.to_dict()})
        content = imports.read(actor, fields)
    except (BadInput, TooLarge) as refusal:
        refusal.fields = refusal.fields or {"file": refusal.message}
        return _page(Form.refused(refusal))
    if not isinstance(content, Timetable):
        return _result(fields.name, imports.save(actor, fields.name, content, fields.term_start))
    # The form came filled in from the profile, which may be last term's.
    typed = fields.term_start if fields.term_start != profile_of(actor).term_start else None
    return _preview(fields.name, content, typed)


@views.post("/timetable")
def decide() -> ResponseReturnValue:
    """Another look at a timetable that was read, or saving it."""
    choice = parse(preview.Choice, request.form)
    name, timetable = preview.held(choice.held)
    if choice.save:
        return _result(name, imports.save(current_actor(), name, timetable, choice.term_start))
    return _preview(name, timetable, choice.term_start, choice.week)


@views.post("/<calendar_id>/kind")
def set_kind(calendar_id: str) -> ResponseReturnValue:
    imports.call_timetable(current_actor(), calendar_id, timetable="timetable" in request.form)
    return go(url_for(".index"))


@views.post("/<calendar_id>/remove")
def remove(calendar_id: str) -> ResponseReturnValue:
    imports.remove(current_actor(), calendar_id)
    flash(_("The calendar and its events were removed."))
    return go(url_for(".index"))


def _result(name: str, outcome: imports.Outcome) -> ResponseReturnValue:
    return _page(_blank_form(), name=name, outcome=outcome, **_overview(outcome.entries))


def _preview(
    name: str, timetable: Timetable, term_start: date | None, week: date | None = None
) -> ResponseReturnValue:
    profile = profile_of(current_actor())
    term_start = term_start or timetable.term_start or profile.term_start
    shown: dict[str, object] = {"name": name, "held": preview.hold(name, timetable)}
    try:
        reading = placed(timetable, term_start, profile)
    except BadInput as refusal:
        return _page(Form({"term_start": None}, refusal), **shown)
    overview = _overview(reading.entries)
    if overview:
        monday = monday_of(week or overview["week"] or dates.today())
        shown |= {
            "columns": preview.week(reading.entries, monday, profile),
            "term_week": replace(profile, term_start=term_start).term_week(monday),
            "before": monday - WEEK,
            "after": monday + WEEK,
        }
    return _page(Form({"term_start": term_start}), reading=reading, **shown, **overview)


def _blank_form() -> Form:
    return Form({"term_start": profile_of(current_actor()).term_start})


def _page(form: Form, **result: object) -> ResponseReturnValue:
    calendars = imports.listed(current_actor())
    page = render_template(
        "agenda/import.html", form=form, calendars=calendars, max_rows=MAX_ROWS, **result
    )
    return page, form.status


def _overview(entries: list[Entry]) -> dict[str, date | None]:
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
    this_week = monday_of(dates.today())
    current = monday_of(first) <= this_week <= (last or date.max)
    return {"first": first, "last": last, "week": this_week if current else monday_of(first)}


def _day(entry: Entry, moment: datetime) -> date:
    return (moment if entry.all_day else dates.local(moment)).date()
