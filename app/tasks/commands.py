"""The commands that add, change, finish and delete a task."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from datetime import time
from typing import Annotated, TypeVar

from flask import url_for
from pydantic import BaseModel

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.accounts.models import Project
from app.agenda.changes import announce, changing
from app.agenda.models import Event
from app.agenda.profile import section_of
from app.agenda.spans import at
from app.agenda.wording import listed
from app.core import dates
from app.core.db import Json, db
from app.core.i18n import _
from app.core.shapes import Key, Name, Shape, parse
from app.notifications import notices
from app.proposals import offers
from app.proposals.commands import IF_GIVEN, CommandCall, Lacking, Result, Stale, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.proposals.rewind import RowChange, RowSnapshot, changed_since
from app.tasks import blocks, ownership, records, reminders, wording
from app.tasks.events.base import CalendarChange, CalendarSnapshot
from app.tasks.fields import (
    TaskChanges,
    TaskFields,
    TaskState,
    Total,
    from_hours,
    in_hours,
    with_one_length,
)
from app.tasks.models import Priority, Status, Task
from app.tasks.schedule import urgency

MORNING_REMINDER = time(9)
_EDITABLE = ("title", "priority", "deadline_at", "remind_at", "estimated_sections", "description")
_UNLISTED = ("estimated_sections", "owner", "status", "blocked_reason")


class NewTask(TaskState):
    owner_id: Annotated[Key | None, IF_GIVEN] = None
    """Set when the task is for someone other than the proposer."""
    project: Annotated[Name | None, IF_GIVEN] = None
    """The project's name, when a work item is asked for in a private conversation."""


class OneTask(Shape):
    task_id: Key


class TaskUpdate(TaskState, OneTask):
    left_sections: Total = None


class AddedTask(BaseModel):
    task_id: str
    version: int
    notice_about: str | None = None


class TaskChange(BaseModel):
    steps: list[RowChange]
    calendar: CalendarChange | None = None


class ChangedTask(BaseModel):
    task_id: str
    before: TaskState
    undo: TaskChange
    notice_about: str | None = None


Args = TypeVar("Args", bound=OneTask)
State = TypeVar("State", bound=TaskState)


class HasTaskForm(ShownCommand[State, Result]):
    """Its edit form has a task's fields, with the effort in hours and not in sections."""

    form = "tasks/_state_fields.html"
    editable = _EDITABLE
    pickable = ("deadline_at", "remind_at")

    def form_values(self, args: State, proposal: Proposal) -> Json:
        section = section_of(current_actor())
        return super().form_values(args, proposal) | {
            "total_hours": in_hours(args.total_sections, section),
            "left_hours": in_hours(getattr(args, "left_sections", None), section),
        }

    def read_form(self, posted: Mapping[str, str], args: State) -> Json:
        hours = {name: posted[name] for name in ("total_hours", "left_hours") if name in posted}
        return super().read_form(posted, args) | from_hours(hours, section_of(current_actor()))


class CreateTask(HasTaskForm[NewTask, AddedTask]):
    name = "create_task"
    description = (
        "Work due by a time, or a reminder. "
        "priority: 1 important and urgent, 2 important, 3 urgent, 4 neither."
    )
    args_type: type[NewTask] = NewTask
    result_type = AddedTask
    unlisted = (*_UNLISTED, "project")

    @property
    def label(self) -> str:
        return _("New task")

    def is_personal(self, given: Json) -> bool:
        return "remind_at" in given and not given.get("owner_id")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        reminds = "remind_at" in given
        question = _("What should I remind you of?") if reminds else _("What should it be called?")
        required(given, "title", question)
        # A bare reminder is not marked important, so that no working time is suggested for it.
        given = with_one_length(given)
        is_errand = reminds and not given.keys() & {"deadline_at", "estimated_sections"}
        usual = {"priority": Priority.URGENT} if is_errand else {}
        return usual | given | _reminder(actor, given) | _project_for(actor, given, earlier)

    def check(self, actor: Actor, args: NewTask, proposal: Proposal) -> None:
        _refuse_past_times(args)
        proposer, project_id = offers.proposer(proposal), _project_id(args, proposal)
        records.check_dependencies(proposer.space(project_id), args.depends_on)
        ownership.owner_id_for(proposer, project_id, args.owner)
        if args.owner_id not in (None, proposal.decider_id):
            ownership.check_member(actor, project_id, args.owner_id)

    def apply(self, actor: Actor, args: NewTask, proposal: Proposal) -> AddedTask:
        proposer = offers.proposer(proposal)
        fields = TaskFields(**dict(args), project_id=_project_id(args, proposal))
        task = records.add(proposer, fields, source_message_ids=proposal.source_message_ids)
        notice_about = ownership.apply_owner_and_status(proposer, task, args, args.owner_id)
        return AddedTask(task_id=task.id, version=task.version, notice_about=notice_about)

    def undo(self, actor: Actor, result: AddedTask) -> None:
        task = load(actor, Task, result.task_id)
        if task.deleted_at:
            return
        if task.version != result.version or records.is_placed(task):
            raise changed_since()
        records.remove(actor, task.id)
        if result.notice_about:
            notices.withdraw(result.notice_about)

    def describe(self, actor: Actor, args: NewTask, proposal: Proposal) -> Summary:
        waits = proposal.waits_on(actor) and args.owner_id in (None, actor.user_id)
        note, is_urgent = wording.scheduling_note(actor, args) if waits else (None, None)
        owner = [Fact(_("Owner"), ownership.owner_name(args.owner_id))] if args.owner_id else []
        if not proposal.is_shared and args.project:
            owner.append(Fact(_("Project"), args.project))
        facts = [*owner, *wording.facts(actor, args, is_urgent=is_urgent)]
        warning = (
            wording.shortfall_if_saved(actor, args) if waits and not proposal.is_shared else None
        )
        return Summary(self.label, args.title, facts, note, warning)

    def ask(self, actor: Actor, args: NewTask) -> str:
        gist = _gist(actor, args)
        return _("Add the task “%(title)s”? %(gist)s.", title=args.title, gist=gist)

    def told(self, actor: Actor, args: NewTask, result: AddedTask) -> str:
        gist = _gist(actor, args)
        return _("Added the task “%(title)s”. %(gist)s.", title=args.title, gist=gist)

    def link(self, actor: Actor, args: NewTask, result: AddedTask) -> CardLink:
        return _next_step(actor, result.task_id)


class ChangesTask(ShownCommand[Args, ChangedTask]):
    """A command that changes one task, and can undo that with the blocks that it freed."""

    result_type = ChangedTask

    @abstractmethod
    def write(self, actor: Actor, task: Task, args: Args) -> str | None:
        """Change the task, and perhaps free the blocks that are still to come.

        Returns the subject of the notice to its new owner, if it has one.
        """

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "task_id", _("Which one do you mean?"))
        return given

    def frees_blocks(self, args: Args) -> bool:
        return True

    def touched_blocks(self, args: Args) -> list[Event]:
        return blocks.coming(args.task_id) if self.frees_blocks(args) else []

    def observe(self, actor: Actor, args: Args) -> BaseModel:
        return _current(actor, args.task_id)

    def target(self, actor: Actor, args: Args, proposal: Proposal) -> Task:
        return open_task(actor, args, proposal)

    def check(self, actor: Actor, args: Args, proposal: Proposal) -> None:
        self.target(actor, args, proposal)

    def apply(self, actor: Actor, args: Args, proposal: Proposal) -> ChangedTask:
        task = self.target(actor, args, proposal)
        with changing(task.workspace_id, task.owner_id or actor.user_id):
            before, snapshot = state_of(task), RowSnapshot(Task, [task.id])
            coming = self.touched_blocks(args)
            recording = (
                CalendarSnapshot(coming[0].space_id, [b.id for b in coming]) if coming else None
            )
            notice_about = self.write(actor, task, args)
        calendar = recording.finish() if recording else None
        undo = TaskChange(steps=snapshot.steps(), calendar=calendar)
        return ChangedTask(task_id=task.id, before=before, undo=undo, notice_about=notice_about)

    def undo(self, actor: Actor, result: ChangedTask) -> None:
        task = load(actor, Task, result.task_id)
        before = {name: was for s in result.undo.steps for name, was in (s.before or {}).items()}
        with changing(task.workspace_id, task.owner_id or actor.user_id):
            if "owner_id" in before and blocks.coming(task.id):
                # The new owner has made time for it, and their calendar is theirs to change.
                raise changed_since()
            if "title" in before:
                records.rename_blocks(task, result.before.title)
            records.restore(actor, task.id, result.undo.steps)
            if result.undo.calendar:
                result.undo.calendar.undo(actor)
            if "owner_id" in before:
                reminders.sync_with_task(task, moved=True)
            if before.get("owner_id"):
                announce(task.workspace_id, before["owner_id"])
            if result.notice_about:
                notices.withdraw(result.notice_about)
            if task.completed_at:
                # Reopening brought back the blocks that finishing had freed.
                records.free_future_blocks(task)

    def link(self, actor: Actor, args: Args, result: ChangedTask) -> CardLink | None:
        return task_link(actor, result.task_id)


class UpdateTask(HasTaskForm[TaskUpdate, ChangedTask], ChangesTask[TaskUpdate]):
    name = "update_task"
    description = "null clears a time."
    args_type = TaskUpdate
    changes_in_place = True
    unlisted = (*_UNLISTED, "description")

    @property
    def label(self) -> str:
        return _("Change task")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        """A deadline that is given as a day keeps its present hour."""
        before = _current(actor, super().fill(actor, given, earlier)["task_id"])
        given = with_one_length(given, before.estimated_sections if before.total_sections else None)
        args = dict(before) | given | _reminder(actor, given)
        if before.deadline_at and (day := bare_day(given.get("deadline_at"))):
            args["deadline_at"] = at(day, dates.local(before.deadline_at).time(), actor.zone)
        if dict(parse(TaskState, args)) == dict(before) and not args.get("left_sections"):
            raise Lacking("deadline_at", _("What should change?"))
        return args

    def observe(self, actor: Actor, args: TaskUpdate) -> TaskState:
        task = load(actor, Task, args.task_id)
        return state_of(task).model_copy(update={"status": None if task.is_open else Status.DONE})

    def target(self, actor: Actor, args: TaskUpdate, proposal: Proposal) -> Task:
        """It reopens only what was already finished when the card was made."""
        was_done = seen_state(proposal).status is Status.DONE
        reopens = was_done and args.status not in (None, Status.DONE)
        return (known_task if reopens else open_task)(actor, args, proposal)

    def check(self, actor: Actor, args: TaskUpdate, proposal: Proposal) -> None:
        task = self.target(actor, args, proposal)
        before, shown = state_of(task), seen_state(proposal).model_copy(update={"status": None})
        if before.model_dump(mode="json") != shown.model_dump(mode="json"):
            raise Stale(_("This task has been edited since."), reason="task_changed")
        _refuse_past_times(args, before)
        records.check_dependencies(task.space_id, args.depends_on, task.id)
        ownership.owner_id_for(actor, task.project_id, args.owner)

    def frees_blocks(self, args: TaskUpdate) -> bool:
        return bool(args.owner) or args.status is Status.DONE

    def write(self, actor: Actor, task: Task, args: TaskUpdate) -> str | None:
        records.change(actor, task.id, TaskChanges(**dict(args)))
        return ownership.apply_owner_and_status(actor, task, args)

    def describe(self, actor: Actor, args: TaskUpdate, proposal: Proposal) -> Summary:
        note = warning = is_urgent = None
        task = db.session.get(Task, args.task_id) if proposal.waits_on(actor) else None
        if task and task.owner_id == actor.user_id:
            if not records.is_placed(task):
                note, is_urgent = wording.scheduling_note(actor, args, task.id)
            if not proposal.is_shared:
                warning = wording.shortfall_if_saved(actor, args, task.id)
            if args.deadline_at and any(b.end > args.deadline_at for b in blocks.coming(task.id)):
                warning = _("One of its blocks ends after this deadline.")
        facts = wording.facts(actor, args, seen_state(proposal), is_urgent=is_urgent)
        return Summary(self.label, seen_state(proposal).title, facts, note, warning)

    def link(self, actor: Actor, args: TaskUpdate, result: ChangedTask) -> CardLink:
        return _next_step(actor, result.task_id)

    def ask(self, actor: Actor, args: TaskUpdate) -> str:
        before = _current(actor, args.task_id)
        gist = wording.changes(actor, args, before)
        return _("Change “%(title)s”? %(gist)s.", title=before.title, gist=gist)

    def told(self, actor: Actor, args: TaskUpdate, result: ChangedTask) -> str:
        gist = wording.changes(actor, args, result.before)
        return _("Changed “%(title)s”: %(gist)s.", title=result.before.title, gist=gist)


class ClosesTask(ChangesTask[OneTask]):
    args_type = OneTask

    def describe(self, actor: Actor, args: OneTask, proposal: Proposal) -> Summary:
        state, note, warning = seen_state(proposal), None, None
        if proposal.waits_on(actor) and (task := db.session.get(Task, args.task_id)):
            if any(block.space_id == actor.user_id for block in blocks.coming(task.id)):
                note = _("Its coming blocks leave the calendar.")
            if task.left_sections > task.estimated_sections:
                left = wording.hours(actor, task.left_sections)
                warning = _("This is the whole task, which has %(length)s to go.", length=left)
        return Summary(self.label, state.title, deadline_facts(state), note, warning)


class CompleteTask(ClosesTask):
    name = "complete_task"
    description = "It is done."

    @property
    def label(self) -> str:
        return _("Finish task")

    def write(self, actor: Actor, task: Task, args: OneTask) -> None:
        records.complete(actor, task.id)

    def ask(self, actor: Actor, args: OneTask) -> str:
        return _("Mark “%(title)s” as done?", title=_current(actor, args.task_id).title)

    def told(self, actor: Actor, args: OneTask, result: ChangedTask) -> str:
        return _("Marked “%(title)s” as done.", title=result.before.title)


class DeleteTask(ClosesTask):
    name = "delete_task"
    description = "It is no longer needed."

    @property
    def label(self) -> str:
        return _("Delete task")

    def write(self, actor: Actor, task: Task, args: OneTask) -> None:
        records.remove(actor, task.id)

    def ask(self, actor: Actor, args: OneTask) -> str:
        return _("Delete the task “%(title)s”?", title=_current(actor, args.task_id).title)

    def told(self, actor: Actor, args: OneTask, result: ChangedTask) -> str:
        return _("Deleted the task “%(title)s”.", title=result.before.title)

    def link(self, actor: Actor, args: OneTask, result: ChangedTask) -> None:
        return None


CREATE_TASK, UPDATE_TASK = CreateTask(), UpdateTask()
COMPLETE_TASK, DELETE_TASK = CompleteTask(), DeleteTask()


def open_task(actor: Actor, args: BaseModel, proposal: Proposal) -> Task:
    """The card's task. Raises `Stale` if it has been finished or deleted."""
    task = known_task(actor, args, proposal)
    if task.completed_at:
        raise Stale(_("This task is already done."), reason="task_finished")
    return task


def known_task(actor: Actor, args: BaseModel, proposal: Proposal) -> Task:
    offers.require_same(args, proposal, "task_id")
    task = db.session.get(Task, proposal.args["task_id"])
    if task is None or task.deleted_at or task.space_id not in actor.spaces:
        raise Stale(_("This task is no longer there."), reason="task_deleted")
    if task.space_id != proposal.space_id:
        offers.require_private(proposal)
    return task


def state_of(task: Task) -> TaskState:
    """The task's editable fields. Owner and status are left unset, meaning unchanged."""
    kept = {name: getattr(task, name) for name in (*_EDITABLE, "blocked_reason", "depends_on")}
    return TaskState(**kept, total_sections=task.total_sections if task.is_long else None)


def seen_state(proposal: Proposal) -> TaskState:
    return TaskState.model_validate(proposal.seen)


def deadline_facts(state: TaskState) -> list[Fact]:
    return [Fact(_("Deadline"), dates.when(state.deadline_at))] if state.deadline_at else []


def _current(actor: Actor, task_id: str) -> TaskState:
    return state_of(load(actor, Task, task_id))


def _gist(actor: Actor, args: NewTask) -> str:
    owner = (
        [_("owned by %(name)s", name=ownership.owner_name(args.owner_id))] if args.owner_id else []
    )
    return listed([wording.gist(actor, args), *owner])


def _project_for(actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
    """The project for a task asked for in private: the one named, or one shared with its owner."""
    if actor.user_id not in actor.spaces:
        return {"project": None}
    owner_id, said = given.get("owner_id"), str(given.get("project") or "").casefold()
    if not (owner_id or said):
        return {}
    names = [project.name for project in _shared_projects(actor, owner_id)]
    if said:
        found = [name for name in names if name.casefold() == said]
        found = found or [name for name in names if said in name.casefold()]
    else:
        found = [name for name in names if any(name == a.get("project") for _name, a in earlier)]
        found = found or ([] if owner_id == actor.user_id else names)
    if len(set(found)) > 1 or (said and names and not found):
        raise Lacking("project", _("In which project?"), {name: name for name in found or names})
    return {"project": found[0]} if found else {}


def _project_id(args: NewTask, proposal: Proposal) -> str | None:
    if proposal.is_shared or not args.project:
        return proposal.project_id
    for project in _shared_projects(offers.proposer(proposal), args.owner_id):
        if project.name == args.project:
            return project.id
    raise Stale(_("I cannot find that project with this owner in it."), reason="unknown_project")


def _shared_projects(actor: Actor, owner_id: str | None) -> list[Project]:
    members = projects.members(actor)
    active = projects.active(actor)
    return [p for p in active if not owner_id or any(m.id == owner_id for m in members[p.id])]


def _reminder(actor: Actor, given: Json) -> Json:
    """Ask for a missing reminder time. A day with no hour means the morning."""
    if given.get("remind_at") == "":
        raise Lacking("remind_at", _("When should I remind you?"))
    day = bare_day(given.get("remind_at"))
    return {"remind_at": at(day, MORNING_REMINDER, actor.zone)} if day else {}


def _refuse_past_times(state: TaskState, before: TaskState | None = None) -> None:
    """A time that the task already has may stay, even if it has passed."""
    for name in ("deadline_at", "remind_at"):
        moment = getattr(state, name)
        kept = before and dates.field_value(getattr(before, name)) == dates.field_value(moment)
        if moment and not kept:
            blocks.refuse_past(moment, name)


def _next_step(actor: Actor, task_id: str) -> CardLink:
    """For an urgent task, a link to the scheduler's card, which is in another conversation."""
    task = db.session.get(Task, task_id)
    if (
        task
        and task.owner_id == actor.user_id
        and task.is_open
        and task.is_important
        and not records.is_placed(task)
        and urgency.outlook(actor).is_urgent(task)
    ):
        return CardLink(_("Choose a time for it"), url_for("scheduling.proposed", task_id=task_id))
    return task_link(actor, task_id)


def task_link(actor: Actor, task_id: str) -> CardLink:
    task = db.session.get(Task, task_id)
    if task and task.project_id in actor.spaces and not task.deleted_at:
        return CardLink(_("See the item"), url_for("item.show", task_id=task.id))
    return CardLink(_("See the tasks"), url_for("tasks.index"))
