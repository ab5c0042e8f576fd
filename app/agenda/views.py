"""The calendar page with its dialogs, and the page for the day profile."""

from datetime import date, datetime, timedelta
from typing import Annotated, Any

from babel import Locale
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from htmx_flask import make_response
from werkzeug import Response

from app.accounts.access import current_actor
from app.agenda import events, marked_days, occurrences, profile, series, wording
from app.agenda.day import country_of
from app.agenda.fields import (
    EventFields,
    EventForm,
    EventRemoval,
    Repeat,
    Scoped,
    SeriesScope,
    Times,
)
from app.agenda.occurrences import Occurrence
from app.agenda.profile import ProfileChanges, country_name, named_countries
from app.agenda.spans import Busy, Span
from app.agenda.week import month_of, week_of
from app.core import clock, dates
from app.core.errors import BadInput
from app.core.i18n import _, reader
from app.core.shapes import Blank, Day, Key, Shape, parse
from app.core.web.pages import Form, dialog, done, go, is_htmx

views = Blueprint("calendar", __name__, url_prefix="/calendar")
profile_views = Blueprint("profile", __name__, url_prefix="/settings/day")

CHANGED = "calendar-changed"
HOUR = timedelta(hours=1)
BELL_FIELDS = ("bells.0", "bells.1", "bells.2")


class ShownPeriod(Shape):
    week: Annotated[Day | None, Blank] = None
    month: Annotated[Day | None, Blank] = None
    """Any day of the month to show instead of a week."""


class MoveForm(Times):
    id: Key
    scope: Scoped = SeriesScope.THIS


@views.get("")
def index() -> str:
    actor, shown = current_actor(), parse(ShownPeriod, request.args)
    month = month_of(actor, shown.month) if shown.month else None
    week = None if month else week_of(actor, shown.week or dates.today())
    part = "agenda/_month.html" if month else "agenda/_week.html"
    template = part if is_htmx() else "agenda/calendar.html"
    return render_template(template, part=part, week=week, month=month)


@views.get("/events/new")
def new() -> ResponseReturnValue:
    """At the times picked on the grid, or else at the next full hour of the week's day."""
    if "start" in request.args:
        picked = parse(Times, request.args)
        start, end = picked.start, picked.end
    else:
        start = dates.local(clock.now() + HOUR).replace(minute=0)
        if day := parse(ShownPeriod, request.args).week:
            start = start.replace(day.year, day.month, day.day)
        end = start + HOUR
    return _dialog(Form({"start": dates.field_value(start), "end": dates.field_value(end)}))


@views.post("/events")
def create() -> ResponseReturnValue:
    actor = current_actor()
    try:
        fields = parse(EventForm, request.form)
        event = events.create(actor, fields, _rule_of(fields))
    except BadInput as refusal:
        return _dialog(Form.refused(refusal))
    first = occurrences.first_of(event, actor.zone)
    return _saved(event.id, first.span, warning=_overlaps_of(event.id, first.span))


@views.get("/events/<event_id>")
def edit(event_id: str) -> ResponseReturnValue:
    event = occurrences.find(current_actor(), event_id)
    return _dialog(_form_of(event), event)


@views.post("/events/<event_id>")
def change(event_id: str) -> ResponseReturnValue:
    actor = current_actor()
    try:
        fields = parse(EventForm, {"pinned": False, **request.form.to_dict()})
        rule = _rule_of(fields)
        warning = None if rule else _overlaps_if_saved(event_id, fields, fields.scope)
        saved_id, undo = series.edit(actor, event_id, fields.scope, fields, rule=rule)
    except BadInput as refusal:
        return _dialog(Form.refused(refusal), occurrences.find(actor, event_id))
    warning = _overlaps_of(saved_id, fields.span) if rule else warning
    return _saved(saved_id, fields.span, undo, warning)


@views.post("/move")
def move() -> Response:
    actor, moved = current_actor(), parse(MoveForm, request.form)
    event = occurrences.find(actor, moved.id)
    fields = events.fields_of(event, moved.span)
    warning = _overlaps_if_saved(moved.id, fields, moved.scope)
    saved_id, undo = series.edit(actor, moved.id, moved.scope, fields)
    return _saved(saved_id, moved.span, undo, warning)


@views.post("/undo/<proposal_id>")
def undo(proposal_id: str) -> Response:
    series.undo(current_actor(), proposal_id)
    return done(url_for("calendar.index"), CHANGED)


@views.post("/events/<event_id>/delete")
def delete(event_id: str) -> Response:
    actor = current_actor()
    event = occurrences.find(actor, event_id)
    meant = parse(EventRemoval, request.form)
    _id, undo = series.edit(actor, event_id, meant.scope, whole_series=meant.whole_series)
    return _done(event.start, {}, undo)


def _rule_of(fields: EventForm) -> str | None:
    if not isinstance(fields.repeat, Repeat):
        return "" if fields.repeat else None
    weekdays = [day for day in range(7) if f"weekday_{day}" in request.form]
    zone = current_actor().zone
    return events.rule_for(fields.repeat, fields.start, zone, fields.until, weekdays)


def _overlaps_if_saved(event_id: str, fields: EventFields, scope: SeriesScope) -> str | None:
    if fields.all_day or not fields.busy:
        return None
    actor = current_actor()
    return wording.overlaps(series.clashes(actor, series.moves(actor, event_id, fields, scope)))


def _overlaps_of(event_id: str, first: Span) -> str | None:
    """For an event or a series that has just been made."""
    window = Span(first.start, first.start + series.LOOK_AHEAD)
    found = occurrences.clashes(current_actor(), window)
    own = Busy(each.span for each in found if each.id.startswith(event_id))
    others = (each for each in found if not each.id.startswith(event_id))
    return wording.overlaps([each for each in others if own.overlaps(each.span)])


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
    actor = current_actor()
    rule = event and series.rule_of(actor, event)
    return dialog(
        "agenda/_event.html",
        form.status,
        form=form,
        event=event,
        conversation_id=event and events.conversation_of(actor, event),
        repeats=rule and wording.repeats(rule),
        scopes=wording.scopes(),
        weekdays=wording.weekdays(),
    )


def _saved(
    event_id: str, span: Span, undo: str | None = None, warning: str | None = None
) -> Response:
    """Says where the event now is, so that the page can follow it."""
    start, end = dates.field_value(span.start), dates.field_value(span.end)
    detail = {"id": event_id, "start": start, "end": end}
    return _done(span.start, detail | ({"warning": warning} if warning else {}), undo)


def _done(moment: datetime, detail: dict[str, str], undo: str | None) -> Response:
    """Like `done`. With `undo`, a proposal's id, the page offers Undo."""
    url = url_for("calendar.index", week=dates.local(moment).date().isoformat())
    if not is_htmx():
        if "warning" in detail:
            flash(detail["warning"], "error")
        return redirect(url, 303)
    if undo:
        detail = detail | {"undo": url_for("calendar.undo", proposal_id=undo)}
    triggers = {CHANGED: detail or True, "close-dialog": url}
    response: Response = make_response("", 204, trigger=triggers)
    return response


@views.get("/days")
def marked_days_dialog() -> ResponseReturnValue:
    return _days_dialog(Form({"day": parse(ShownPeriod, request.args).week or dates.today()}))


@views.post("/days")
def mark() -> ResponseReturnValue:
    try:
        given = parse(marked_days.DayMark, request.form)
        marked_days.mark(current_actor(), given)
    except BadInput as refusal:
        return _days_dialog(Form.refused(refusal))
    return _day_marked(given.day)


@views.post("/days/remove")
def unmark() -> Response:
    day = parse(marked_days.DayToUnmark, request.form).day
    marked_days.unmark(current_actor(), day)
    return _day_marked(day)


def _days_dialog(form: Form) -> tuple[str, int]:
    choices = [(n, _("Follows %(day)s", day=name)) for n, name in enumerate(wording.weekdays())]
    marks = marked_days.of(current_actor().space())
    return dialog("agenda/_marked_days.html", form.status, form=form, marks=marks, choices=choices)


def _day_marked(day: date) -> Response:
    return done(url_for("calendar.index", week=day.isoformat()), CHANGED)


@profile_views.get("")
def profile_page() -> ResponseReturnValue:
    stated = profile.stated(current_actor())
    texts = dict(zip(BELL_FIELDS, map(", ".join, stated.bells), strict=False))
    return _profile_page(Form(dict(stated) | texts | {"hours": ", ".join(stated.hours)}))


@profile_views.post("")
def save() -> ResponseReturnValue:
    typed: dict[str, Any] = request.form.to_dict()
    typed["bells"] = [typed.get(name, "") for name in BELL_FIELDS]
    typed["workdays"] = request.form.getlist("workdays")
    try:
        moved = profile.change(current_actor(), parse(ProfileChanges, typed))
    except BadInput as refusal:
        return _profile_page(Form(typed, refusal))
    flash(_("Saved. Your imported classes have moved to match.") if moved else _("Saved."))
    return go(url_for(".profile_page"))


def _profile_page(form: Form) -> ResponseReturnValue:
    zone = current_actor().zone.key
    country = country_of(zone)
    page = render_template(
        "agenda/profile.html",
        form=form,
        zones=sorted({*dates.zone_choices(), (zone, zone.replace("_", " "))}),
        countries=named_countries(),
        home_country=country_name(country) if country else None,
        weekdays=Locale(reader().locale).days["format"]["abbreviated"],
    )
    return page, form.status
