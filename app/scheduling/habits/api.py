from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.scheduling.habits import records
from app.scheduling.habits.records import HabitChanges, HabitFields

api = Api("habits")


class HabitOut(BaseModel, from_attributes=True):
    id: str
    title: str
    times_per_week: int
    sections: int
    days: list[int] | None = Field(description="Monday is 0")
    earliest: str | None
    latest: str | None


@api.operation("POST", "/habits")
def create(body: HabitFields) -> HabitOut:
    """Add a habit. The next week plan gives it blocks, which are events with its `habit_id`."""
    return HabitOut.model_validate(records.add(current_actor(), body))


@api.operation("GET", "/habits")
def listed(query: Paged) -> Page[HabitOut]:
    """The caller's habits, oldest first."""
    rest = [one for one in records.all_of(current_actor()) if one.id > (query.cursor or "")]
    return page_of([HabitOut.model_validate(one) for one in rest[: PAGE_SIZE + 1]], lambda h: h.id)


@api.operation("PUT", "/habits/<habit_id>")
def change(habit_id: str, body: HabitChanges) -> HabitOut:
    """Change any of its fields. Fewer times, or new days, hours or length, free its blocks."""
    return HabitOut.model_validate(records.change(current_actor(), habit_id, body))


@api.operation("DELETE", "/habits/<habit_id>")
def remove(habit_id: str) -> Nothing:
    """Delete a habit, which frees its future blocks."""
    records.remove(current_actor(), habit_id)
    return Nothing()
