from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.agenda.imports import service as imports
from app.agenda.imports.plan import Change
from app.core.api import Api, Page
from app.core.shapes import Instant
from app.core.text_files import Skipped

api = Api("imports")


class Imported(imports.Counts):
    skipped: list[Skipped]
    proposal_id: str = Field(description="For `/proposals/{id}/decide` and `/proposals/{id}/undo`")


class Previewed(Imported):
    calendar: str | None = Field(description="The calendar that the file continues")
    changes: list[Change]


class CalendarOut(BaseModel, from_attributes=True):
    id: str
    name: str
    imported_at: Instant
    timetable: bool
    events: int


@api.operation("POST", "/schedule/import")
def bring_in(form: imports.Upload) -> Imported:
    """Import an iCalendar file or a timetable at once. Importing it again updates its events."""
    actor = current_actor()
    content = imports.read(actor, form)
    skipped = imports.placed(actor, content, form)[0].skipped
    proposal_id, counts = imports.bring_in(actor, content, form)
    return Imported(**dict(counts), skipped=skipped, proposal_id=proposal_id)


@api.operation("POST", "/schedule/import/preview")
def preview(form: imports.Upload) -> Previewed:
    """Say what importing a file would do. Approving its proposal does just that."""
    actor = current_actor()
    content = imports.read(actor, form)
    seen = imports.preview(actor, content, form)
    return Previewed(
        **dict(seen.counts()),
        skipped=seen.reading.skipped,
        calendar=seen.plan.calendar.id if seen.plan.calendar else None,
        changes=seen.plan.changes(),
        proposal_id=imports.propose(actor, content, form, seen.plan.digest()).id,
    )


@api.operation("GET", "/schedule/calendars")
def calendars() -> Page[CalendarOut]:
    """The calendars that were imported from files, the latest first."""
    listed = imports.listed(current_actor())
    return Page(items=[CalendarOut.model_validate(each) for each in listed])
