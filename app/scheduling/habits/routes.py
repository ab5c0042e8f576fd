"""The Habits page and its API."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.agenda.models import Habit
from app.core.errors import BadInput
from app.core.shapes import parse
from app.core.web.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.core.web.pages import Form, dialog, go
from app.scheduling.habits import records
from app.scheduling.habits.records import HabitChanges, HabitFields

views = Blueprint("habits", __name__, url_prefix="/habits")
views.add_app_template_global(records.weekday_names)

api = Api("habits")


@views.get("")
def index() -> str:
    actor = current_actor()
    rows = [
        (habit, records.in_words(actor, habit), records.coming_blocks(habit.id))
        for habit in records.all_of(actor)
    ]
    return render_template("scheduling/habits.html", rows=rows)


@views.get("/new")
def new() -> ResponseReturnValue:
    return _editor(None, Form({"times_per_week": 3}))


@views.get("/<habit_id>")
def edit(habit_id: str) -> ResponseReturnValue:
    habit = load(current_actor(), Habit, habit_id)
    return _editor(habit, Form(records.form_values(HabitFields.of(habit))))


@views.post("", endpoint="add")
@views.post("/<habit_id>")
def save(habit_id: str | None = None) -> ResponseReturnValue:
    actor = current_actor()
    habit = load(actor, Habit, habit_id) if habit_id else None
    try:
        fields = parse(HabitFields, records.read_form(request.form))
        if habit:
            records.change(actor, habit.id, fields)
        else:
            records.add(actor, fields)
    except BadInput as refusal:
        return _editor(habit, Form.refused(refusal))
    return go(url_for(".index"))


def _editor(habit: Habit | None, form: Form) -> ResponseReturnValue:
    return dialog("scheduling/_habit.html", form.status, habit=habit, form=form)


@views.post("/<habit_id>/delete")
def remove(habit_id: str) -> ResponseReturnValue:
    records.remove(current_actor(), habit_id)
    return go(url_for(".index"))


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
def list_habits(query: Paged) -> Page[HabitOut]:
    """The caller's habits, oldest first."""
    rest = [one for one in records.all_of(current_actor()) if one.id > (query.cursor or "")]
    return page_of([HabitOut.model_validate(one) for one in rest[: PAGE_SIZE + 1]], lambda h: h.id)


@api.operation("PUT", "/habits/<habit_id>")
def change(habit_id: str, body: HabitChanges) -> HabitOut:
    """Change any of its fields. Fewer times, or new days, hours or length, free its blocks."""
    return HabitOut.model_validate(records.change(current_actor(), habit_id, body))


@api.operation("DELETE", "/habits/<habit_id>")
def remove_habit(habit_id: str) -> Nothing:
    """Delete a habit, which frees its future blocks."""
    records.remove(current_actor(), habit_id)
    return Nothing()
