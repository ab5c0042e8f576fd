"""Changes and candidates, as they are stored and as the API shows them."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.agenda.spans import Span
from app.core.shapes import Key, Moment, Shape
from app.scheduling.candidates import CapacityFit, RiskLevel


class Change(Shape):
    op: Literal["add", "move", "remove"] = "add"
    task_id: Key
    start: Moment
    end: Moment
    event_id: Key | None = Field(default=None, exclude_if=lambda id: id is None)
    """The block that is moved or removed. A removal's times are where it is now."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Changes(Shape):
    changes: Annotated[list[Change], Field(min_length=1, max_length=1000)]


class CandidateType(StrEnum):
    ADD_TASK = "add_task_pool_to_schedule"
    MAKEUP = "create_makeup"
    REPAIR = "repair"


class Dimensions(BaseModel):
    capacity_fit: CapacityFit
    risk_level: RiskLevel


class Candidate(BaseModel):
    candidate_id: str
    candidate_type: CandidateType
    summary: str
    changes: list[Change]
    dimensions: Dimensions | None = None
    """A repair has none."""

    @property
    def span(self) -> Span:
        return self.changes[0].span
