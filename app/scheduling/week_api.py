from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import Api
from app.core.shapes import Instant, Shape
from app.scheduling.week import planning
from app.scheduling.week.problem import Reason

api = Api("week_plan")


class Horizon(Shape):
    days: Annotated[int, Field(ge=1, le=planning.MOST_DAYS)] = planning.DAYS


class PlannedChange(BaseModel, from_attributes=True):
    op: Literal["add", "move", "remove"]
    task_id: str | None
    habit_id: str | None = Field(description="In place of `task_id`, for a habit's block")
    event_id: str | None = Field(description="The block that is moved or removed")
    start: Instant
    end: Instant


class LeftOut(BaseModel):
    task_id: str
    reason: Reason
    explanation: str = Field(description="The reason in words, and what would make room")


class WeekPlanOut(BaseModel):
    proposal_id: str | None = Field(description="Null when there is nothing to change")
    conversation_id: str
    changes: list[PlannedChange]
    unplaced: list[LeftOut]
    remarks: list[str] = Field(
        description="What else it passed over, such as a habit that gave way"
    )
    proved: bool = Field(description="False if time ran out before the plan was proved best")


@api.operation("POST", "/schedule/plan")
def plan(body: Horizon) -> WeekPlanOut:
    """Propose blocks for the caller's open tasks and habits."""
    actor = current_actor()
    made = planning.work_out(actor, body.days)
    offered, found = planning.offer(actor, made), made.findings
    return WeekPlanOut(
        proposal_id=offered.proposal_id,
        conversation_id=offered.reply.conversation_id,
        changes=[PlannedChange.model_validate(change) for change in made.changes],
        unplaced=[
            LeftOut(task_id=each.job_id, reason=each.reason, explanation=found.explain(each))
            for each in found.unplaced
        ],
        remarks=found.remarks,
        proved=found.proved,
    )
