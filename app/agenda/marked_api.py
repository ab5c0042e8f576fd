from datetime import date

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.agenda import marked_days
from app.core.api import Api

api = Api("days")


class MarkOut(BaseModel):
    day: date
    follows: int | None = Field(description="A weekday, with Monday as 0; null on a day off")
    week: date | None = Field(description="The day whose classes it has")


class MarksOut(BaseModel):
    items: list[MarkOut]


@api.operation("GET", "/schedule/days")
def list_days() -> MarksOut:
    """The days off, and the days that follow another weekday's timetable."""
    return _listed()


@api.operation("PUT", "/schedule/days")
def mark_day(body: marked_days.Mark) -> MarksOut:
    """Mark a day off, or let it follow another weekday's timetable."""
    marked_days.mark(current_actor(), body)
    return _listed()


@api.operation("DELETE", "/schedule/days")
def unmark_day(query: marked_days.Which) -> MarksOut:
    """Make a day an ordinary one again."""
    marked_days.unmark(current_actor(), query.day)
    return _listed()


def _listed() -> MarksOut:
    return MarksOut(
        items=[
            MarkOut(day=day, follows=other.weekday() if other else None, week=other)
            for day, other in marked_days.of(current_actor().space()).items()
        ]
    )
