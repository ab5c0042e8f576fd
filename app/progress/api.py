from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core import dates
from app.core.shapes import Blank, Deadline, Instant, Moment, Shape
from app.core.web.api import Api
from app.progress import reports, wording
from app.progress.forecast import Forecast, Verdict
from app.progress.reports import Period
from app.progress.simulation import NEVER
from app.supervisor.reviews.api import ResultItem, item_of
from app.tasks.api import TaskOut
from app.tasks.models import Status, Task

api = Api("progress")


class Window(Shape):
    start: Annotated[Moment | None, Blank] = Field(None, alias="from")
    end: Annotated[Deadline | None, Blank] = Field(None, alias="to")


class Target(Shape):
    by: Annotated[Deadline | None, Blank] = None


class Step(BaseModel):
    task_id: str
    title: str
    owner: str | None = Field(description="A user name")
    finish_on: date | None


class Remedy(BaseModel):
    task_id: str
    owner: str | None = Field(description="Who should take it. Null if it should be put off")
    finish_on: date | None


class ForecastOut(BaseModel):
    target_at: Instant | None = Field(description="The date asked about, or a decided one")
    holds: bool | None
    finish_on: date | None = Field(description="Null with no work, or no free time for it")
    chain: list[Step] = Field(description="What decides the date, first to last")
    remedy: list[Remedy]
    assumptions: list[str]
    text: str = Field(description="Markdown")

    @classmethod
    def of(cls, forecast: Forecast, verdict: Verdict) -> "ForecastOut":
        names: dict[str | None, str] = {id_: user.name for id_, user in forecast.people.items()}
        return cls(
            target_at=verdict.goal.due,
            holds=verdict.holds,
            finish_on=_day(verdict.finish or NEVER) if verdict.chain else None,
            chain=[
                Step(
                    task_id=task.id,
                    title=task.title,
                    owner=names.get(task.owner_id),
                    finish_on=_day(verdict.run.steps[task.id].finish),
                )
                for task in verdict.chain
            ],
            remedy=[
                Remedy(
                    task_id=one.item_id, owner=names.get(one.owner_id), finish_on=_day(one.finish)
                )
                for one in verdict.remedy
            ],
            assumptions=list(map(wording.plain, wording.assumptions(forecast, verdict))),
            text=wording.told(forecast, verdict),
        )


class ReportOut(BaseModel):
    done: list[TaskOut] = Field(description="In the period")
    in_progress: list[TaskOut]
    blocked: list[TaskOut]
    overdue: list[TaskOut]
    at_risk: list[TaskOut] = Field(description="Not yet overdue, and forecast to be late")
    slipped_ids: list[str] = Field(description="Overdue, or put off in the period")
    decided: list[ResultItem] = Field(description="In the period, replaced ones too")
    open_items: list[ResultItem] = Field(description="Questions from the story that are still open")
    forecast: ForecastOut | None
    text: str = Field(description="Markdown")


@api.operation("GET", "/projects/<project_id>/report")
def report(project_id: str, query: Window) -> ReportOut:
    """How a project stands, and what happened in a period: by default, this week."""
    actor = current_actor()
    found = reports.of_project(actor, project_id, Period(**dict(query)).span(actor))
    lists: dict[str, Sequence[Task]] = {
        "done": found.done,
        "in_progress": found.having(Status.IN_PROGRESS),
        "blocked": found.having(Status.BLOCKED),
        "overdue": found.overdue,
        "at_risk": found.at_risk,
    }
    named = list(dict.fromkeys(task for tasks in lists.values() for task in tasks))
    shown = {task.id: task for task in TaskOut.all_of(actor, named)}
    return ReportOut(
        **{name: [shown[task.id] for task in tasks] for name, tasks in lists.items()},
        slipped_ids=[task.id for task in found.slipped],
        decided=list(map(item_of, found.decided)),
        open_items=list(map(item_of, found.open_items)),
        forecast=ForecastOut.of(*found.outlook) if found.outlook else None,
        text=found.text(),
    )


@api.operation("GET", "/projects/<project_id>/forecast")
def forecast(project_id: str, query: Target) -> ForecastOut:
    """When a project's work will be done, and whether a date holds."""
    outlook = Forecast(current_actor(), project_id)
    return ForecastOut.of(outlook, outlook.verdict(outlook.goal(query.by)))


def _day(moment: datetime) -> date | None:
    return dates.local(moment).date() if moment < NEVER else None
