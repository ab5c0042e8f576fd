"""The JSON routes of tasks, their comments and links, and plans."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda import events, occurrences
from app.agenda.api import EventOut, SpanOut
from app.agenda.fields import EventFields
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Instant, Key
from app.core.web.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.tasks import ownership, records
from app.tasks.fields import TaskChanges, TaskFields
from app.tasks.items import comments
from app.tasks.items.comments import CommentFields, LinkFields
from app.tasks.models import Comment, HistoryEntry, Priority, Status, Task, TaskLink
from app.tasks.plans import service as plans
from app.tasks.schedule import effort, urgency
from app.tasks.schedule.workload import Workload

api = Api("tasks")


class TaskOut(BaseModel):
    id: str
    title: str
    priority: Priority = Field(description="As the person chose it; time never changes it")
    deadline_at: Instant | None
    remind_at: Instant | None
    estimated_sections: int = Field(description="One sitting")
    total_sections: int = Field(description="The whole effort")
    done_sections: int
    planned_sections: int = Field(description="On the caller's calendar, in time")
    short_sections: int = Field(description="How many cannot fit before the deadline")
    description: str
    owner: str | None = Field(description="A user name")
    status: Status
    blocked_reason: str
    depends_on: list[str]
    splittable: bool
    project_id: str | None
    plan_id: str | None
    completed_at: Instant | None
    urgent: bool
    urgent_at: Instant | None = Field(description="When its deadline makes it urgent")
    quadrant: Priority = Field(description="`priority`, or 1 once time has made it urgent")

    @classmethod
    def all_of(cls, actor: Actor, tasks: Sequence[Task]) -> list["TaskOut"]:
        workload = Workload.around(actor, tasks)
        outlook, efforts = urgency.Outlook(workload), effort.of(workload, tasks)
        names = ownership.names_by_id((task.owner_id for task in tasks), User.name)

        def shown(task: Task) -> TaskOut:
            counts = efforts[task.id]
            derived = {
                "done_sections": counts.done,
                "planned_sections": counts.planned,
                "short_sections": counts.short,
                "owner": names.get(task.owner_id),
                "blocked_reason": task.blocked_reason if task.is_open else "",
                "urgent": outlook.is_urgent(task),
                "urgent_at": outlook.urgent_at(task),
                "quadrant": outlook.quadrant(task),
            }
            stored = {name: getattr(task, name) for name in cls.model_fields.keys() - derived}
            return cls.model_validate(stored | derived)

        return list(map(shown, tasks))


class Reopened(TaskOut):
    restored_blocks: list[SpanOut]
    lost_blocks: list[SpanOut] = Field(description="Their time has been taken or has passed")


class NewEvent(EventFields):
    repeat: Annotated[Key | None, Blank] = Field(
        default=None, description="An RRULE. With `;X-WORKDAYS=1` it follows working days"
    )
    task_id: Annotated[Key | None, Blank] = None


@api.operation("POST", "/task/create")
def create(body: TaskFields) -> TaskOut:
    """Add a task."""
    return _shown(ownership.create(current_actor(), body))


@api.operation("GET", "/task/get")
def listed(query: Paged) -> Page[TaskOut]:
    """The caller's tasks and their projects', open and completed, oldest first."""
    actor = current_actor()
    tasks = records.listed(actor, after=query.cursor, limit=PAGE_SIZE + 1)
    return page_of(TaskOut.all_of(actor, tasks), lambda task: task.id)


@api.operation("PUT", "/task/<task_id>")
def change(task_id: str, body: TaskChanges) -> TaskOut:
    """Change any of a task's fields."""
    return _shown(ownership.change(current_actor(), task_id, body))


@api.operation("POST", "/task/<task_id>/complete")
def complete(task_id: str) -> TaskOut:
    """Finish a task, which frees its future blocks."""
    return _shown(records.complete(current_actor(), task_id))


@api.operation("POST", "/task/<task_id>/reopen")
def reopen(task_id: str) -> Reopened:
    """Reopen a finished task. Its blocks return where the time is still free."""
    task, blocks = records.reopen(current_actor(), task_id)
    return Reopened.model_validate(
        dict(_shown(task), restored_blocks=blocks.restored, lost_blocks=blocks.lost)
    )


@api.operation("DELETE", "/task/<task_id>")
def remove(task_id: str) -> Nothing:
    """Delete a task, which frees its future blocks."""
    records.remove(current_actor(), task_id)
    return Nothing()


@api.operation("POST", "/schedule/events")
def add_event(body: NewEvent) -> EventOut:
    """Add an event. With `task_id` it is a block for one of the caller's open tasks."""
    actor = current_actor()
    if body.task_id and body.repeat:
        raise BadInput(_("A task's block cannot repeat."), field="repeat")
    if body.task_id:
        event = records.place(actor, body.task_id, body)
    else:
        event = events.create(actor, body, body.repeat)
    return EventOut.model_validate(occurrences.find(actor, event.id))


def _shown(task: Task) -> TaskOut:
    return TaskOut.all_of(current_actor(), [task])[0]


class Authored(BaseModel, from_attributes=True):
    id: str
    user_id: str | None
    created_at: Instant


class CommentOut(Authored):
    text: str


class LinkOut(Authored):
    url: str
    title: str


class HistoryOut(Authored):
    status: Status
    status_before: Status | None = Field(description="Null when the task was created")
    owner_id: str | None
    owner_before_id: str | None
    deadline_at: Instant | None
    deadline_before: Instant | None
    blocked_reason: str


class WholeTask(TaskOut):
    comments: list[CommentOut]
    links: list[LinkOut]
    history: list[HistoryOut]


@api.operation("GET", "/task/<task_id>")
def one_task(task_id: str) -> WholeTask:
    """A task with its comments, links and history, oldest first."""
    actor = current_actor()
    task = records.get(actor, task_id)
    more = {
        "comments": comments.listed(actor, Comment, task),
        "links": comments.listed(actor, TaskLink, task),
        "history": comments.listed(actor, HistoryEntry, task),
    }
    return WholeTask.model_validate(dict(_shown(task)) | more)


@api.operation("POST", "/task/<task_id>/comments")
def comment(task_id: str, body: CommentFields) -> CommentOut:
    """Comment on a task. Addresses in the text become its links."""
    return CommentOut.model_validate(comments.add(current_actor(), task_id, body.text)[0])


@api.operation("POST", "/task/<task_id>/links")
def add_link(task_id: str, body: LinkFields) -> LinkOut:
    """Add a link to a task."""
    link = comments.add_link(current_actor(), task_id, str(body.url), body.title)
    return LinkOut.model_validate(link)


@api.operation("DELETE", "/task/comments/<comment_id>")
def remove_comment(comment_id: str) -> Nothing:
    """Delete one of the caller's comments. An admin can delete anyone's."""
    comments.remove(current_actor(), comment_id)
    return Nothing()


@api.operation("DELETE", "/task/links/<link_id>")
def remove_link(link_id: str) -> Nothing:
    """Take a link off its task."""
    comments.remove_link(current_actor(), link_id)
    return Nothing()


class PlanOut(BaseModel):
    id: str
    title: str
    deadline_at: Instant | None
    project_id: str | None
    source_message_ids: list[str]
    finished: int = Field(description="How many of `items` are completed")
    items: list[TaskOut]

    @classmethod
    def all_of(cls, found: list[plans.PlanProgress]) -> list["PlanOut"]:
        items = TaskOut.all_of(current_actor(), [item for each in found for item in each.items])
        by_id = {item.id: item for item in items}
        return [
            cls(
                id=each.plan.id,
                title=each.plan.title,
                deadline_at=each.plan.deadline_at,
                project_id=each.plan.project_id,
                source_message_ids=each.plan.source_message_ids,
                finished=each.finished,
                items=[by_id[item.id] for item in each.items],
            )
            for each in found
        ]


@api.operation("GET", "/plans")
def list_plans(query: Paged) -> Page[PlanOut]:
    """The caller's plans and their projects', oldest first."""
    found = plans.listed(current_actor(), after=query.cursor, limit=PAGE_SIZE + 1)
    return page_of(PlanOut.all_of(found), lambda plan: plan.id)


@api.operation("GET", "/plans/<plan_id>")
def one_plan(plan_id: str) -> PlanOut:
    """A plan with its items, in order."""
    return PlanOut.all_of([plans.progress(current_actor(), plan_id)])[0]
