"""A task's comments, links and history."""

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.shapes import Instant
from app.core.web.api import Api, Nothing
from app.tasks import records
from app.tasks.api import TaskOut
from app.tasks.items import comments
from app.tasks.items.comments import CommentFields, LinkFields
from app.tasks.models import Comment, HistoryEntry, Status, TaskLink

api = Api("items")


class Written(BaseModel, from_attributes=True):
    id: str
    user_id: str | None
    created_at: Instant


class CommentOut(Written):
    text: str


class LinkOut(Written):
    url: str
    title: str


class HistoryOut(Written):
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
def one(task_id: str) -> WholeTask:
    """A task with its comments, links and history, oldest first."""
    actor = current_actor()
    task = records.get(actor, task_id)
    more = {
        "comments": comments.listed(actor, Comment, task),
        "links": comments.listed(actor, TaskLink, task),
        "history": comments.listed(actor, HistoryEntry, task),
    }
    return WholeTask.model_validate(dict(TaskOut.all_of(actor, [task])[0]) | more)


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
