from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.agenda import imports
from app.core.api import Api
from app.core.text_files import Skipped

api = Api("imports")


class Imported(BaseModel):
    imported: int = Field(description="Events read from the file; a series counts once")
    skipped: list[Skipped]
    added: int
    updated: int
    unchanged: int
    removed: int


@api.operation("POST", "/schedule/import")
def bring_in(form: imports.Upload) -> Imported:
    """Import an iCalendar file or a timetable. Importing it again updates its events."""
    outcome = imports.bring_in(current_actor(), form)
    return Imported(
        imported=len(outcome.entries),
        skipped=outcome.skipped,
        added=outcome.added,
        updated=outcome.updated,
        unchanged=outcome.unchanged,
        removed=outcome.removed,
    )
