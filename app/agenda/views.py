"""The calendar page and its dialog."""

from datetime import date, timedelta
from typing import Annotated

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from htmx_flask import make_response
from werkzeug import Response

from app.accounts.access import current_actor
from app.agenda import events, occurrences
from app.agenda.fields import EventForm, Times
from app.agenda.occurrences import Occurrence
from app.agenda.week import week_of
from app.core import clock, dates
from app.core.errors import BadInput
from app.core.pages import Form, dialog, done, is_htmx
from app.core.shapes import Blank, Day, Key, Shape, parse

views = Blueprint("calendar", __name__, url_prefix="/calendar")

CHANGED = "calendar-changed"
HOUR = timedelta(hours=1)


class Shown(Shape):
    week: Annotated[Day | None, Blank] = None


class Move(Times):
    id: Key


@views.get("")
def index() -> str:
    week = week_of(current_actor(), parse(Shown, request.args).week or dates.today())
    return render_template("agenda/_week.html" if is_htmx() else "agenda/calendar.html", week=week)


@views.get("/events/new")
def new() -> ResponseReturnValue:
    """At the times picked on the grid, or else at the next full hour of the week's day."""
    if "start" in request.args:
        picked = parse(Times, request.args)
        start, end = picked.start, picked.end
    else:
        start = dates.local(clock.now() + HOUR).replace(minute=0)
        if day := parse(Shown, request.args).week:
            start = start.replace(day.year, day.month, day.day)
        end = start + HOUR
    return _dialog(Form({"start": dates.field_value(start), "end": dates.field_value(end)}))


@views.post("/events")
def create() -> ResponseReturnValue:
    actor = current_actor()
    try:
        fields = parse(EventForm, request.form)
        if fields.repeat:
            event = events.create_series(actor, fields, fields.repeat, fields.until)
        else:
            event = events.create(actor, fields)
    except BadInput as refusal:
        return _dialog(Form.refused(refusal))
    return _saved(event.id, fields)


@views.get("/events/<event_id>")
def edit(event_id: str) -> ResponseReturnValue:
    event = occurrences.find(current_actor(), event_id)
    return _dialog(_form_of(event), event)


@views.post("/events/<event_id>")
def change(event_id: str) -> ResponseReturnValue:
    actor = current_actor()
    try:
        fields = parse(EventForm, {"pinned": False, **request.form.to_dict()})
        event = events.change(actor, event_id, fields)
    except BadInput as refusal:
        return _dialog(Form.refused(refusal), occurrences.find(actor, event_id))
    return _saved(event.id, fields)


@views.post("/move")
def move() -> Response:
    moved = parse(Move, request.form)
    return _saved(events.move(current_actor(), moved.id, moved.span).id, moved)


@views.post("/events/<event_id>/delete")
def delete(event_id: str) -> Response:
    actor = current_actor()
    event = occurrences.find(actor, event_id)
    events.remove(actor, event_id, whole_series="whole_series" in request.form)
    return done(_week_url(dates.local(event.start).date()), CHANGED)


def _form_of(event: Occurrence) -> Form:
    start, end = dates.field_value(event.start), dates.field_value(event.end)
    if event.all_day:
        start = dates.local(event.start).date().isoformat()
        end = dates.local(event.end - timedelta.resolution).date().isoformat()
    return Form(
        {
            "title": event.title,
            "start": start,
            "end": end,
            "location": event.location,
            "all_day": event.all_day,
            "remind_before": event.remind_before,
            "pinned": event.pinned,
            "free": not (event.busy or event.all_day),
        }
    )


def _dialog(form: Form, event: Occurrence | None = None) -> tuple[str, int]:
    conversation_id = event and events.conversation_of(current_actor(), event)
    return dialog(
        "agenda/_event.html", form.status, form=form, event=event, conversation_id=conversation_id
    )


def _saved(event_id: str, times: Times) -> Response:
    """Like `done`, and says where the event now is, so that the page can follow it."""
    url = _week_url(dates.local(times.start).date())
    if not is_htmx():
        return redirect(url, 303)
    start, end = dates.field_value(times.start), dates.field_value(times.end)
    triggers = {CHANGED: {"id": event_id, "start": start, "end": end}, "close-dialog": url}
    response: Response = make_response("", 204, trigger=triggers)
    return response


def _week_url(day: date) -> str:
    return url_for("calendar.index", week=day.isoformat())
