"""The commands that start, change and stop a habit. A reader names one by its title."""

from collections.abc import Mapping, Sequence

from flask import url_for
from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda.changes import changing
from app.agenda.models import Habit
from app.core.db import Json, db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Shape, Title
from app.language.scene import Scene
from app.proposals.commands import Args, CommandCall, Stale, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary, require_private
from app.proposals.rewind import RowChange, RowSnapshot, changed_since, rewind
from app.scheduling.habits import records
from app.scheduling.habits.records import HabitFields
from app.scheduling.week import planning
from app.tasks.events.base import CalendarChange, CalendarSnapshot


class HabitTitle(Shape):
    title: Title


class SeenHabit(BaseModel):
    """The habit of that title, if there was one when the card was offered."""

    habit_id: str | None = None
    version: int | None = None
    before: HabitFields | None = None


class HabitChange(BaseModel):
    steps: list[RowChange]
    calendar: CalendarChange


class HabitWritten(BaseModel):
    habit_id: str
    undo: HabitChange


class WritesHabit(ShownCommand[Args, HabitWritten]):
    """`Args` has a `title`."""

    result_type = HabitWritten
    personal = True

    def observe(self, actor: Actor, args: Args) -> SeenHabit:
        habit = records.called(actor, dict(args)["title"])
        if habit is None:
            return SeenHabit()
        return SeenHabit(habit_id=habit.id, version=habit.version, before=HabitFields.of(habit))

    def check(self, actor: Actor, args: Args, proposal: Proposal) -> None:
        require_private(proposal)
        known = SeenHabit.model_validate(proposal.seen)
        habit = db.session.get(Habit, known.habit_id) if known.habit_id else None
        habit = habit or records.called(actor, dict(args)["title"])
        if (habit and habit.id, habit and habit.version) != (known.habit_id, known.version):
            raise Stale(_("This habit has been changed since."), reason="habit_changed")

    def apply(self, actor: Actor, args: Args, proposal: Proposal) -> HabitWritten:
        known = SeenHabit.model_validate(proposal.seen).habit_id
        blocks = records.coming_blocks(known) if known else []
        before = RowSnapshot(Habit, [known] if known else [])
        recording = CalendarSnapshot(actor.user_id, [block.id for block in blocks])
        habit_id = self.write(actor, args, known, proposal)
        undo = HabitChange(steps=before.steps(habit_id), calendar=recording.finish())
        return HabitWritten(habit_id=habit_id, undo=undo)

    def write(self, actor: Actor, args: Args, habit_id: str | None, proposal: Proposal) -> str:
        raise NotImplementedError

    def undo(self, actor: Actor, result: HabitWritten) -> None:
        with changing(actor.workspace_id, actor.user_id):
            is_new = any(step.before is None for step in result.undo.steps)
            if is_new and records.coming_blocks(result.habit_id):
                raise changed_since()
            habit = db.session.get(Habit, result.habit_id)
            for step in result.undo.steps:
                if habit and step.before and "title" in step.before:
                    records.rename_blocks(habit, step.before["title"])
            rewind(Habit, result.undo.steps)
            result.undo.calendar.undo(actor)

    def link(self, actor: Actor, args: Args, result: HabitWritten) -> CardLink:
        return CardLink(_("See the habits"), url_for("habits.index"))


class CreateHabit(WritesHabit[HabitFields]):
    name = "create_habit"
    description = "At no fixed hour. Day 0 is Monday."
    args_type = HabitFields
    form = "scheduling/_habit_fields.html"
    editable = tuple(HabitFields.model_fields)

    @property
    def label(self) -> str:
        return _("Habit")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        habit = records.called(actor, str(required(given, "title", _("What should it be called?"))))
        args = (dict(HabitFields.of(habit)) if habit else {}) | given
        if isinstance(args.get("days"), list) and args["days"]:
            args.setdefault("times_per_week", len(args["days"]))
        required(args, "times_per_week", _("How many times a week?"))
        return args

    def check(self, actor: Actor, args: HabitFields, proposal: Proposal) -> None:
        super().check(actor, args, proposal)
        records.check(actor, args, is_new=SeenHabit.model_validate(proposal.seen).habit_id is None)

    def write(
        self, actor: Actor, args: HabitFields, habit_id: str | None, proposal: Proposal
    ) -> str:
        whole = HabitFields(**dict(args))
        habit = records.change(actor, habit_id, whole) if habit_id else records.add(actor, whole)
        planning.ask_for_habits(actor, proposal.conversation_id)
        return habit.id

    def describe(self, actor: Actor, args: HabitFields, proposal: Proposal) -> Summary:
        before = SeenHabit.model_validate(proposal.seen).before
        fact = Fact(
            _("When"), records.in_words(actor, args), records.in_words(actor, before or args)
        )
        note = _("Once you approve, I will suggest times for the coming week.")
        if before and records.outdates_blocks(before, args):
            note = _("Its coming blocks leave the calendar, and I will suggest new times.")
        return Summary(self.label, args.title, [fact], note)

    def ask(self, actor: Actor, args: HabitFields) -> str:
        gist = records.in_words(actor, args)
        return _("Keep “%(title)s” as a habit? %(gist)s.", title=args.title, gist=gist)

    def told(self, actor: Actor, args: HabitFields, result: HabitWritten) -> str:
        gist = records.in_words(actor, args)
        return _("Saved the habit “%(title)s”. %(gist)s.", title=args.title, gist=gist)

    def form_values(self, args: HabitFields, proposal: Proposal) -> Json:
        return records.form_values(args)

    def read_form(self, posted: Mapping[str, str], args: HabitFields) -> Json:
        return super().read_form(posted, args) | {"days": records.read_form(posted)["days"]}


class DeleteHabit(WritesHabit[HabitTitle]):
    name = "delete_habit"
    description = "Stop it."
    args_type = HabitTitle

    @property
    def label(self) -> str:
        return _("Stop a habit")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.habits)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "title", _("Which one do you mean?"))
        return given

    def check(self, actor: Actor, args: HabitTitle, proposal: Proposal) -> None:
        super().check(actor, args, proposal)
        known = SeenHabit.model_validate(proposal.seen).before
        if known is None or known.title.casefold() != args.title.casefold():
            message = _("You have no habit called “%(title)s”.", title=args.title)
            raise BadInput(message, reason="unknown_habit")

    def write(
        self, actor: Actor, args: HabitTitle, habit_id: str | None, proposal: Proposal
    ) -> str:
        records.remove(actor, habit_id or "")
        return habit_id or ""

    def describe(self, actor: Actor, args: HabitTitle, proposal: Proposal) -> Summary:
        return Summary(self.label, args.title, note=_("Its coming blocks leave the calendar."))

    def ask(self, actor: Actor, args: HabitTitle) -> str:
        return _("Stop the habit “%(title)s”?", title=args.title)

    def told(self, actor: Actor, args: HabitTitle, result: HabitWritten) -> str:
        return _("Stopped the habit “%(title)s”.", title=args.title)


CREATE_HABIT, DELETE_HABIT = CreateHabit(), DeleteHabit()
