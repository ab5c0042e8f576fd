"""The commands that give a work item an owner, a status or a comment."""

from collections.abc import Sequence

from flask import url_for
from pydantic import BaseModel
from sqlalchemy import delete

from app.accounts.actor import Actor, load
from app.accounts.models import User
from app.core.db import Json, db
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.shapes import Key
from app.core.text import clip_line
from app.language.scene import Scene
from app.proposals.commands import CommandCall, Lacking, Stale, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.tasks import ownership
from app.tasks.commands import ChangedTask, ChangesTask, OneTask, known_task, open_task
from app.tasks.fields import Reason
from app.tasks.items import comments
from app.tasks.models import Comment, Status, Task, TaskLink


class Assignment(OneTask):
    owner_id: Key


class StatusChange(OneTask):
    status: Status
    blocked_reason: Reason = ""

    @property
    def reason(self) -> str:
        return self.blocked_reason if self.status is Status.BLOCKED else ""


class NewComment(OneTask):
    text: comments.Text


class Commented(BaseModel):
    comment_id: str
    link_ids: list[str]


class Ownership(BaseModel):
    title: str
    owner_id: str | None
    members: list[tuple[str, str]]
    """Ids and names, for the edit form."""


class ShownStatus(BaseModel, from_attributes=True):
    title: str
    status: Status


class AssignTask(ChangesTask[Assignment]):
    name = "assign_task"
    description = "Give a work item to a member."
    args_type = Assignment
    form = "tasks/_owner_field.html"
    editable = ("owner_id",)

    @property
    def label(self) -> str:
        return _("Assign task")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        task = load(actor, Task, super().fill(actor, given, earlier)["task_id"])
        members = ownership.candidates(actor, task)
        if not given.get("owner_id"):
            raise Lacking("owner_id", _("Who should take it?"), _by_name(members))
        return given

    def observe(self, actor: Actor, args: Assignment) -> Ownership:
        task = load(actor, Task, args.task_id)
        members = [(user.id, user.display_name) for user in ownership.candidates(actor, task)]
        return Ownership(title=task.title, owner_id=task.owner_id, members=members)

    def check(self, actor: Actor, args: Assignment, proposal: Proposal) -> None:
        task = open_task(actor, args, proposal)
        if task.owner_id != Ownership.model_validate(proposal.seen).owner_id:
            raise Stale(_("This task has changed hands since."), reason="task_changed")
        ownership.check_owner(actor, task, args.owner_id)

    def write(self, actor: Actor, task: Task, args: Assignment) -> str | None:
        return ownership.assign_and_notify(actor, task.id, args.owner_id)

    def describe(self, actor: Actor, args: Assignment, proposal: Proposal) -> Summary:
        seen = Ownership.model_validate(proposal.seen)
        owner = Fact(
            _("Owner"), ownership.owner_name(args.owner_id), ownership.owner_name(seen.owner_id)
        )
        note = _("Its coming blocks are freed. The new owner decides when to work on it.")
        waits = proposal.waits_on(actor)
        return Summary(self.label, seen.title, [owner], note if waits else None)

    def ask(self, actor: Actor, args: Assignment) -> str:
        title, name = load(actor, Task, args.task_id).title, ownership.owner_name(args.owner_id)
        return _("Assign “%(title)s” to %(name)s?", title=title, name=name)

    def told(self, actor: Actor, args: Assignment, result: ChangedTask) -> str:
        name = ownership.owner_name(args.owner_id)
        return _("Assigned “%(title)s” to %(name)s.", title=result.before.title, name=name)


class SetTaskStatus(ChangesTask[StatusChange]):
    name = "set_task_status"
    description = "to_do, in_progress or blocked."
    args_type = StatusChange
    form = "tasks/_status_field.html"
    editable = ("status", "blocked_reason")

    @property
    def label(self) -> str:
        return _("Change status")

    def observe(self, actor: Actor, args: StatusChange) -> ShownStatus:
        return ShownStatus.model_validate(load(actor, Task, args.task_id))

    def target(self, actor: Actor, args: StatusChange, proposal: Proposal) -> Task:
        """A finished task is allowed only if it was already finished when the card was made."""
        reopens = ShownStatus.model_validate(proposal.seen).status is Status.DONE
        return (known_task if reopens else open_task)(actor, args, proposal)

    def check(self, actor: Actor, args: StatusChange, proposal: Proposal) -> None:
        if self.target(actor, args, proposal).status is args.status and not args.reason:
            raise Conflict(_("It has that status already."), reason="same_status")

    def write(self, actor: Actor, task: Task, args: StatusChange) -> None:
        ownership.set_status(actor, task.id, args.status, args.blocked_reason)

    def frees_blocks(self, args: StatusChange) -> bool:
        return args.status is Status.DONE

    def describe(self, actor: Actor, args: StatusChange, proposal: Proposal) -> Summary:
        seen, names = ShownStatus.model_validate(proposal.seen), ownership.status_names()
        status = Fact(_("Status"), names[args.status], names[seen.status])
        why = [Fact(_("Blocked by"), args.blocked_reason)] if args.reason else []
        return Summary(self.label, seen.title, [status, *why])

    def ask(self, actor: Actor, args: StatusChange) -> str:
        title, status = self.observe(actor, args).title, ownership.status_names()[args.status]
        return _("Mark “%(title)s” as “%(status)s”?", title=title, status=status)

    def told(self, actor: Actor, args: StatusChange, result: ChangedTask) -> str:
        title, status = result.before.title, ownership.status_names()[args.status]
        return _("Marked “%(title)s” as “%(status)s”.", title=title, status=status)


class CommentOnTask(ShownCommand[NewComment, Commented]):
    name = "comment_on_task"
    description = "Add a remark or a link to a work item."
    args_type = NewComment
    result_type = Commented
    form = "tasks/_comment_field.html"
    editable = ("text",)

    @property
    def label(self) -> str:
        return _("Add comment")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "task_id", _("Which one do you mean?"))
        required(given, "text", _("What should the comment say?"))
        return given

    def is_for_proposer_alone(self, args: NewComment) -> bool:
        return True  # It goes out under their name.

    def observe(self, actor: Actor, args: NewComment) -> ShownStatus:
        return ShownStatus.model_validate(load(actor, Task, args.task_id))

    def check(self, actor: Actor, args: NewComment, proposal: Proposal) -> None:
        known_task(actor, args, proposal)

    def apply(self, actor: Actor, args: NewComment, proposal: Proposal) -> Commented:
        comment, links = comments.add(actor, args.task_id, args.text)
        return Commented(comment_id=comment.id, link_ids=[link.id for link in links])

    def undo(self, actor: Actor, result: Commented) -> None:
        db.session.execute(delete(Comment).filter_by(id=result.comment_id))
        db.session.execute(delete(TaskLink).where(TaskLink.id.in_(result.link_ids)))

    def describe(self, actor: Actor, args: NewComment, proposal: Proposal) -> Summary:
        said = Fact(_("Comment"), args.text, is_text=True)
        return Summary(self.label, ShownStatus.model_validate(proposal.seen).title, [said])

    def ask(self, actor: Actor, args: NewComment) -> str:
        question = _("Add this comment to “%(title)s”?", title=self.observe(actor, args).title)
        return f"{question}\n\n{clip_line(args.text, 200)}"

    def told(self, actor: Actor, args: NewComment, result: Commented) -> str:
        return _("Added the comment to “%(title)s”.", title=self.observe(actor, args).title)

    def link(self, actor: Actor, args: NewComment, result: Commented) -> CardLink:
        return CardLink(_("See the item"), url_for("item.show", task_id=args.task_id))


ASSIGN_TASK, SET_TASK_STATUS, COMMENT_ON_TASK = AssignTask(), SetTaskStatus(), CommentOnTask()


def _by_name(users: Sequence[User]) -> Json:
    names = [user.display_name for user in users]
    return {
        f"{name} ({user.name})" if names.count(name) > 1 else name: user.id
        for name, user in zip(names, users, strict=True)
    }
