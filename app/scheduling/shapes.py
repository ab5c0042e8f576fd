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

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Changes(Shape):
    changes: Annotated[list[Change], Field(min_length=1, max_length=100)]


class CandidateType(StrEnum):
    ADD_TASK = "add_task_pool_to_schedule"
    MAKEUP = "create_makeup"


class Dimensions(BaseModel):
    capacity_fit: CapacityFit
    risk_level: RiskLevel


class Candidate(BaseModel):
    candidate_id: str
    candidate_type: CandidateType
    summary: str
    changes: list[Change]
    dimensions: Dimensions

    @property
    def span(self) -> Span:
        return self.changes[0].span
