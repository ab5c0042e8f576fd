from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.shapes import Instant
from app.core.web.api import PAGE_SIZE, Api, Page, Paged, page_of
from app.tasks.api import TaskOut
from app.tasks.plans import service as plans

api = Api("plans")


class PlanOut(BaseModel):
    id: str
    title: str
    deadline_at: Instant | None
    project_id: str | None
    source_message_ids: list[str]
    finished: int = Field(description="How many of `items` are completed")
    items: list[TaskOut]

    @classmethod
    def all_of(cls, found: list[plans.Progress]) -> list["PlanOut"]:
        items = TaskOut.all_of(current_actor(), [item for each in found for item in each.items])
        by_id = {item.id: item for item in items}
        return [cls._of(progress, by_id) for progress in found]

    @classmethod
    def _of(cls, progress: plans.Progress, items: dict[str, TaskOut]) -> "PlanOut":
        plan = progress.plan
        return cls(
            id=plan.id,
            title=plan.title,
            deadline_at=plan.deadline_at,
            project_id=plan.project_id,
            source_message_ids=plan.source_message_ids,
            finished=progress.finished,
            items=[items[item.id] for item in progress.items],
        )


@api.operation("GET", "/plans")
def list_plans(query: Paged) -> Page[PlanOut]:
    """The caller's plans and their projects', oldest first."""
    actor = current_actor()
    found = plans.listed(actor, after=query.cursor, limit=PAGE_SIZE + 1)
    return page_of(PlanOut.all_of(found), lambda plan: plan.id)


@api.operation("GET", "/plans/<plan_id>")
def one(plan_id: str) -> PlanOut:
    """A plan with its items, in order."""
    actor = current_actor()
    return PlanOut.all_of([plans.progress(actor, plan_id)])[0]
