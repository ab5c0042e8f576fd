"""Changes and candidates, as they are stored and as the API shows them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.agenda.spans import Span
from app.core.i18n import _
from app.core.shapes import Key, Moment, Shape


class Change(Shape):
    op: Literal["add", "move", "remove"] = "add"
    task_id: Key | None = None
    start: Moment
    end: Moment
    event_id: Key | None = Field(default=None, exclude_if=lambda id: id is None)
    """The block that is moved or removed. A removal's times are where it is now."""
    habit_id: Key | None = Field(default=None, exclude_if=lambda id: id is None)
    """In place of `task_id`, for a habit's block."""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.task_id is None) == (self.habit_id is None):
            raise ValueError(_("A change names either a task_id or a habit_id."))
        return self

    @property
    def subject_id(self) -> str:
        return self.task_id or self.habit_id or ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Changes(Shape):
    changes: Annotated[list[Change], Field(min_length=1, max_length=1000)]
