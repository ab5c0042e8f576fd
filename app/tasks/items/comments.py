"""A task's comments and links. Anyone who can read the task can add them."""

import re
from datetime import timedelta
from typing import Annotated, TypeVar

from pydantic import Field, HttpUrl, StringConstraints
from sqlalchemy import select

from app.accounts.actor import Actor, load, lock_calendar
from app.core import clock
from app.core.db import Json, db, insert, transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Shape
from app.tasks import records
from app.tasks.models import AboutTask, Comment, Task, TaskLink

About = TypeVar("About", bound=AboutTask)

LONGEST_URL = 2000
DOUBLE_CLICK = timedelta(seconds=10)
_ADDRESS = re.compile(r"https?://[\w\-.~:/?#@!$&+,;=%]*[\w/=]", re.ASCII)

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class CommentFields(Shape):
    text: Text


class LinkFields(Shape):
    url: HttpUrl = Field(max_length=LONGEST_URL)
    title: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)] = ""


def listed(actor: Actor, model: type[About], task: Task) -> list[About]:
    """A task's comments, links or history, oldest first."""
    theirs = select(model).where(model.task_id == task.id, model.space_id.in_(actor.spaces))
    return list(db.session.scalars(theirs.order_by(model.id)))


def add(actor: Actor, task_id: str, text: str) -> tuple[Comment, list[TaskLink]]:
    """Add a comment. Each new URL in its text becomes one of the task's links."""
    with transaction():
        task = records.get(actor, task_id)
        comment = Comment(id=new_id("cmt"), text=text, **_about(actor, task))
        insert(comment)
        known = {link.url for link in listed(actor, TaskLink, task)}
        fresh = [url for url in dict.fromkeys(_ADDRESS.findall(text)) if url not in known]
        return comment, [add_link(actor, task.id, url) for url in fresh]


def add_once(actor: Actor, task_id: str, text: str) -> None:
    """`add`, unless the same comment has just been added, as by a double click."""
    with transaction():
        lock_calendar(actor.user_id)
        same = select(Comment.id).filter_by(task_id=task_id, user_id=actor.user_id, text=text)
        if not db.session.scalar(same.where(Comment.created_at > clock.now() - DOUBLE_CLICK)):
            add(actor, task_id, text)


def add_link(actor: Actor, task_id: str, url: str, title: str = "") -> TaskLink:
    """Add a link or, if the task has that URL already, retitle it."""
    with transaction():
        lock_calendar(actor.user_id)
        task = records.get(actor, task_id)
        for link in listed(actor, TaskLink, task):
            if link.url == url:
                link.title = title or link.title
                return link
        link = TaskLink(id=new_id("lnk"), url=url, title=title, **_about(actor, task))
        insert(link)
    return link


def remove(actor: Actor, comment_id: str) -> str:
    """Returns its task's id."""
    with transaction():
        comment = load(actor, Comment, comment_id)
        if comment.user_id != actor.user_id and not actor.is_admin:
            raise Forbidden(_("Only its author or an admin can delete a comment."))
        db.session.delete(comment)
        return comment.task_id


def remove_link(actor: Actor, link_id: str) -> str:
    """Returns its task's id."""
    with transaction():
        link = load(actor, TaskLink, link_id)
        db.session.delete(link)
        return link.task_id


def _about(actor: Actor, task: Task) -> Json:
    where = {"workspace_id": task.workspace_id, "space_id": task.space_id}
    return where | {"task_id": task.id, "user_id": actor.user_id}
