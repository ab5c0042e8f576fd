"""The import page and its JSON routes: choose a file, see what it would do, import it, undo it."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Annotated

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from app.accounts.access import current_actor
from app.agenda.imports import service as imports
from app.agenda.imports.service import SEPARATE, ImportChange
from app.agenda.profile import profile_of
from app.agenda.recurrence import CalendarEntry
from app.agenda.spans import monday_of
from app.agenda.timetables import service as timetables
from app.agenda.week import WEEK
from app.core import dates
from app.core.errors import BadInput, Conflict, Refusal, TooLarge
from app.core.i18n import _
from app.core.shapes import Blank, Day, parse
from app.core.text import Skipped
from app.core.web.api import Api, Page
from app.core.web.pages import Form, go
from app.proposals import gate
from app.proposals.models import Proposal, ProposalStatus

views = Blueprint("imports", __name__, url_prefix="/calendar/import")
api = Api("imports")

MAX_ROWS = 300


class PreviewForm(imports.ImportChoice):
    week: Annotated[Day | None, Blank] = None
    save: bool = False


@views.get("")
def index() -> ResponseReturnValue:
    return _page(_blank_form())


@views.post("")
def upload() -> ResponseReturnValue:
    actor = current_actor()
    try:
        fields = parse(
            imports.CalendarUpload, {**request.form.to_dict(), **request.files.to_dict()}
        )
        content = imports.read(actor, fields)
    except (BadInput, TooLarge) as refusal:
        refusal.fields = refusal.fields or {"file": refusal.message}
        return _page(Form.refused(refusal))
    # The form came filled in from the profile, which may be last term's.
    typed = fields.term_start if fields.term_start != profile_of(actor).term_start else None
    choice = PreviewForm(term_start=typed)
    return _preview(imports.propose(actor, content, choice), choice)


@views.get("/<proposal_id>")
def show(proposal_id: str) -> ResponseReturnValue:
    """The preview of an import that began elsewhere, as one from a picture does."""
    proposal = imports.find(current_actor(), proposal_id)
    if proposal.status_now is ProposalStatus.PENDING:
        return _preview(proposal, parse(PreviewForm, proposal.args))
    if proposal.status is not ProposalStatus.APPLIED:
        flash(_("This preview is closed. Send the picture again."), "error")
    return go(url_for(".index"))


@views.post("/<proposal_id>/decide")
def decide(proposal_id: str) -> ResponseReturnValue:
    """Preview the file again with other choices or, with `save`, import it."""
    actor, choice = current_actor(), parse(PreviewForm, request.form)
    proposal = imports.find(actor, proposal_id)
    if proposal.status_now is not ProposalStatus.PENDING:
        if proposal.status is not ProposalStatus.APPLIED:
            flash(_("Choose the file again."), "error")
        return go(url_for(".index"))
    if not choice.save:
        return _preview(proposal, choice)
    try:
        reading, _term_start = imports.parsed_calendar(actor, imports.content_of(proposal), choice)
        receipt = gate.approve(actor, proposal_id, key="web", edit=request.form.to_dict())
    except (BadInput, Conflict) as refusal:
        if proposal.status is not ProposalStatus.PENDING:
            raise
        return _preview(proposal, choice, refusal)
    shown = _overview(reading.entries)
    return _page(_blank_form(), result=receipt.result, proposal=proposal, reading=reading, **shown)


@views.post("/<proposal_id>/cancel")
def cancel(proposal_id: str) -> ResponseReturnValue:
    if imports.find(current_actor(), proposal_id).status_now is ProposalStatus.PENDING:
        gate.reject(current_actor(), proposal_id, key="web")
    return go(url_for(".index"))


@views.post("/<proposal_id>/undo")
def undo(proposal_id: str) -> ResponseReturnValue:
    try:
        gate.undo(current_actor(), imports.find(current_actor(), proposal_id).id)
    except Conflict as refusal:
        flash(refusal.message, "error")
    else:
        flash(_("The import was undone."))
    return go(url_for(".index"))


@views.post("/<calendar_id>/kind")
def set_kind(calendar_id: str) -> ResponseReturnValue:
    imports.set_timetable(current_actor(), calendar_id, timetable="timetable" in request.form)
    return go(url_for(".index"))


@views.post("/<calendar_id>/remove")
def remove(calendar_id: str) -> ResponseReturnValue:
    imports.remove(current_actor(), calendar_id)
    flash(_("The calendar and its events were removed."))
    return go(url_for(".index"))


def _preview(
    proposal: Proposal, choice: PreviewForm, refusal: Refusal | None = None
) -> ResponseReturnValue:
    actor, content = current_actor(), imports.content_of(proposal)
    shown: dict[str, object] = {"proposal": proposal, "content": content, "separate": SEPARATE}
    try:
        seen = imports.preview(actor, content, choice)
    except BadInput as unplaced:
        return _page(Form({"term_start": None}, unplaced), **shown)
    entries, profile = seen.reading.entries, profile_of(actor)
    overview = _overview(entries)
    if overview and content.timetable:
        monday = monday_of(choice.week or overview["week"] or dates.today())
        shown |= {
            "columns": timetables.week_preview(entries, monday, profile),
            "term_week": replace(profile, term_start=seen.term_start).term_week(monday),
            "before": monday - WEEK,
            "after": monday + WEEK,
        }
    form = Form({"term_start": seen.term_start, "calendar": choice.calendar}, refusal)
    return _page(form, seen=seen, **shown, **overview)


def _blank_form() -> Form:
    return Form({"term_start": profile_of(current_actor()).term_start})


def _page(form: Form, **result: object) -> ResponseReturnValue:
    actor = current_actor()
    result |= {"calendars": imports.listed(actor), "recent": imports.recent(actor)}
    page = render_template("agenda/import.html", form=form, max_rows=MAX_ROWS, **result)
    return page, form.status


def _overview(entries: list[CalendarEntry]) -> dict[str, date | None]:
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


def _day(entry: CalendarEntry, moment: datetime) -> date:
    return (moment if entry.all_day else dates.local(moment)).date()


class ImportOut(imports.EventCounts):
    skipped: list[Skipped]
    proposal_id: str = Field(description="For `/proposals/{id}/decide` and `/proposals/{id}/undo`")


class ImportPreviewOut(ImportOut):
    calendar: str | None = Field(description="The calendar that the file continues")
    changes: list[ImportChange]


@api.operation("POST", "/schedule/import")
def import_file(form: imports.CalendarUpload) -> ImportOut:
    """Import an iCalendar file or a timetable at once. Importing it again updates its events."""
    actor = current_actor()
    content = imports.read(actor, form)
    skipped = imports.parsed_calendar(actor, content, form)[0].skipped
    proposal_id, counts = imports.import_now(actor, content, form)
    return ImportOut(**dict(counts), skipped=skipped, proposal_id=proposal_id)


@api.operation("POST", "/schedule/import/preview")
def preview_import(form: imports.CalendarUpload) -> ImportPreviewOut:
    """Say what importing a file would do. Approving its proposal does just that."""
    actor = current_actor()
    content = imports.read(actor, form)
    seen = imports.preview(actor, content, form)
    return ImportPreviewOut(
        **dict(seen.counts()),
        skipped=seen.reading.skipped,
        calendar=seen.plan.calendar.id if seen.plan.calendar else None,
        changes=seen.plan.changes(),
        proposal_id=imports.propose(actor, content, form, seen.plan.digest()).id,
    )


@api.operation("GET", "/schedule/calendars")
def list_calendars() -> Page[imports.CalendarSummary]:
    """The calendars that were imported from files, the latest first."""
    return Page(items=imports.listed(current_actor()))
