from typing import Annotated

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import PAGE_SIZE, Api, Page, page_of
from app.core.db import db
from app.core.shapes import Blank, Instant, Key, Shape
from app.story import corrections, history
from app.story.cuts import Cut
from app.story.models import Action, Correction
from app.supervisor import switch

api = Api("story_corrections")

PATH = "/story/corrections"


class Asked(Shape):
    target_id: Key | None = Field(None, description="An entity's include those of its relations")
    cursor: Annotated[Annotated[int, Field(ge=1, lt=2**31)] | None, Blank] = None


class Made(BaseModel, from_attributes=True):
    id: int
    action: Action
    target_id: str
    value: str | None
    user_id: str | None
    recorded_at: Instant
    undone_at: Instant | None
    undone_by: str | None


@api.operation("POST", PATH)
def make(body: corrections.Wanted) -> Made:
    """Correct a relation or an entity, relate two statements, or mark a message as a decision."""
    switch.require_on(current_actor())
    return Made.model_validate(corrections.make(current_actor(), body))


@api.operation("GET", PATH)
def listed(query: Asked) -> Page[Made]:
    """Who corrected what in your spaces, newest first."""
    switch.require_on(current_actor())
    made = history.corrections(Cut.of(current_actor().spaces), query.target_id)
    if query.cursor:
        made = made.where(Correction.id < query.cursor)
    rows = db.session.scalars(made.limit(PAGE_SIZE + 1))
    return page_of(list(map(Made.model_validate, rows)), lambda last: str(last.id))


@api.operation("POST", f"{PATH}/<int:correction_id>/undo")
def undo(correction_id: int) -> Made:
    """Take a correction back. It stays in the record."""
    switch.require_on(current_actor())
    return Made.model_validate(corrections.undo(current_actor(), correction_id))
