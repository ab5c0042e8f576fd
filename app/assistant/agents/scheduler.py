"""What a message can ask of the scheduler, the supervisor and the timetable importer."""

from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from app.agenda.imports import service as imports
from app.agenda.spans import Span
from app.agenda.timetables import lists
from app.agenda.timetables.cells import Cell, Timetable, Worksheet
from app.agenda.wording import listed
from app.assistant.agents import executor
from app.assistant.models import Mode
from app.assistant.moves import Action, LoggedReply, Move, Turn, confirm_choice
from app.assistant.reading import attachments, scenes
from app.assistant.traces import Agent
from app.conversations import extras, log
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _, ngettext, reader
from app.core.shapes import Blank, Day, Deadline, Key, Moment, Shape
from app.core.web.pages import path_to
from app.language.answer import Change
from app.language.languages import sentences
from app.language.scene import Scene
from app.meetings.arrange import ARRANGE_MEETING, NewMeeting
from app.proposals import gate, offers
from app.proposals.commands import Example
from app.scheduling import block_changes, previews, trigger_job, unfinished
from app.scheduling.previews import PLACE_PREVIEW
from app.scheduling.unfinished import Clues
from app.scheduling.week import planning
from app.scheduling.week.inputs import Wishes
from app.story import fold
from app.story.corrections import RECORD_DECISION
from app.story.fold import Cut, Thing
from app.story.models import EntityKind
from app.supervisor.reviews import service as reviews
from app.tasks import records
from app.tasks import wording as task_wording
from app.tasks.events.block_commands import PLACE_TASK

MOST_CLASSES = 200
MOST_NAMED = 3

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class FreeStretch(Shape):
    start: Moment
    end: Deadline


class WeekWishes(Shape):
    days: Annotated[int, Field(ge=1)] = planning.DAYS
    keep_free: list[FreeStretch] = Field([], max_length=100)
    first_ids: list[Key] = Field([], max_length=20)


class PlanTheWeek(Action[WeekWishes]):
    name = "plan_week"
    description = "Find time for all tasks and habits. first_ids are done first."
    examples = (
        Example(
            "Plan my week, not Monday morning, t2 first",
            {
                "keep_free": [{"start": "2030-05-06T00:00", "end": "2030-05-06T12:00"}],
                "first_ids": ["t2"],
            },
        ),
    )
    args_type = WeekWishes
    personal = True
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Planning the week")

    def run(self, turn: Turn, args: WeekWishes) -> Move:
        free = [Span(one.start, one.end) for one in args.keep_free if one.start < one.end]
        first = [records.get(turn.actor, task_id) for task_id in args.first_ids]
        wishes = Wishes(tuple(free), tuple(task.id for task in first))
        with turn.trace.step(Agent.EXECUTOR, self.name) as step:
            made = planning.make_plan(turn.actor, min(args.days, planning.MOST_DAYS), wishes)
            step.output = "proposed" if made.changes else "nothing_to_do"

        def says() -> LoggedReply:
            offered = planning.offer(turn.actor, made, turn.conversation, [turn.message.id])
            return LoggedReply(offered.reply, offered.proposal_id)

        spans = listed([dates.span(span.start, span.end) for span in free])
        kept = [_("Kept free: %(times)s.", times=spans)] if free else []
        kept += [_("First: %(tasks)s.", tasks=listed([t.title for t in first]))] if first else []
        return Move(sentences(kept, reader()), Mode.EXECUTE, self.name, says=says)


class FitArgs(Shape):
    task_id: Key | None = None


class CheckFit(Action[FitArgs]):
    name = "check_fit"
    description = "Will work fit in time?"
    args_type = FitArgs
    personal = True

    @property
    def label(self) -> str:
        return _("Will it fit?")

    def suits(self, scene: Scene) -> bool:
        return super().suits(scene) and any(task.deadline for task in scene.tasks)

    def run(self, turn: Turn, args: FitArgs) -> Move:
        task = records.get(turn.actor, args.task_id) if args.task_id else None
        with turn.trace.step(Agent.INQUIRER, self.name):
            text = task_wording.will_it_fit(turn.actor, task)
        turn.memory.leaves.focus = (task.id,) if task else ()
        return Move(text, Mode.CHAT, self.name)


class MakeUpArgs(Shape):
    event_id: Key | None = None
    task_id: Key | None = None


class MakeUp(Action[MakeUpArgs]):
    name = "make_up"
    reported_as = "unfinished_feedback"
    description = "A block that has begun was not finished: find time to make it up."
    args_type = MakeUpArgs
    personal = True
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Unfinished work")

    def run(self, turn: Turn, args: MakeUpArgs) -> Move:
        # A suggestion's conversation is about its task until it turns to another.
        focus_id = trigger_job.task_in(turn.conversation)
        if not (focus_id and scenes.follows_suggestion(turn)):
            focus_id = next(iter(turn.memory.left.focus), focus_id)
        clues = Clues(args.event_id or args.task_id, focus_id, scenes.offered_blocks(turn))
        with turn.trace.step(Agent.EXECUTOR, self.reported_as) as step:
            found = unfinished.prepare(
                turn.actor,
                turn.conversation,
                clues,
                holds_session=turn.holds_session,
                connection=turn.connection,
            )
            step.output = "asked" if found.asks else "located"
            step.fall_back(found.failure)
        if args.task_id and not (found.located.found or turn.holds_session):
            # It never had a block, so it simply needs one.
            placing = Change(name=PLACE_TASK.name, args={"task_id": args.task_id})
            return executor.propose(turn, [placing])[0]
        turn.memory.leaves.asked = found.asks
        mode = Mode.CLARIFY if found.asks else Mode.EXECUTE
        return Move("", mode, self.reported_as, says=lambda: LoggedReply(*found.commit()))


class NewTime(Shape):
    start: Moment
    end: Annotated[Moment | None, Blank] = None


class ChooseTime(Action[NewTime]):
    name = "choose_time"
    description = "Pick one of the waiting card's times, or another."
    args_type = NewTime

    @property
    def label(self) -> str:
        return _("Choose a time")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.card and scene.card.times)

    def run(self, turn: Turn, args: NewTime) -> Move:
        """Words move a preview's draft, as dragging does."""
        actor, card = turn.actor, scenes.waiting_card(turn)
        if card and card.command == ARRANGE_MEETING.name:
            meeting = NewMeeting.model_validate(card.args)
            times = {"start": args.start, "end": args.end or args.start + meeting.span.length}
            given = {name: dates.field_value(moment) for name, moment in times.items()}
            given |= meeting.model_dump(include={"title", "people"})
            change = Change(name=card.command, args=given)
            return executor.propose(turn, [change], replaces=True)[0]
        if card is None or card.command != PLACE_PREVIEW.name:
            raise BadInput(_("No card is waiting here. What would you like to do?"))
        offer = previews.get(actor, card.id)
        moved = Span(args.start, args.end or _end_for(offer, args.start))
        with turn.trace.step(Agent.EXECUTOR, card.id) as step:
            if objection := offer.objection(actor, moved):
                step.failure, turn.memory.leaves.asked = objection.reason, True
                text = _("%(why)s What should I change it to?", why=objection.plain)
                return Move(text, Mode.CLARIFY, card.command, card_id=card.id)
            gate.save_draft(actor, card.id, offer.at(moved))
            step.output = "moved"
        text = _(
            "Moved to %(slot)s. Shall I confirm that?", slot=dates.span(moved.start, moved.end)
        )
        text = sentences(
            [block_changes.limit_warning(actor, offer.at(moved).changes) or "", text], reader()
        )
        return Move(text, Mode.EXECUTE, card.command, card_id=card.id, choices=(confirm_choice(),))


class Subject(Shape):
    subject: str = ""


class DecisionChanged(Action[Subject]):
    name = "decision_changed"
    description = (
        "A date that the project had decided on (a launch, a review) has moved. "
        "Use it, not update_task, for a task that follows a decision."
    )
    args_type = Subject

    @property
    def label(self) -> str:
        return _("A decision has changed")

    def suits(self, scene: Scene) -> bool:
        return scene.project is not None

    def run(self, turn: Turn, args: Subject) -> Move:
        if decisions := _carried_decisions(turn):
            return _record(turn, decisions)
        if not turn.is_shared:
            raise BadInput(_("Which task or event should I change?"))
        with turn.trace.step(Agent.EXECUTOR, self.name) as step:
            step.output = "review_started"
        text = _(
            "Noted. I am reviewing this project's new messages now. "
            "If a decision's date has changed, owners of work tied to it each get a card."
        )
        space_id = turn.conversation.space_id
        return Move(text, Mode.EXECUTE, self.name, lambda: reviews.ask(turn.actor, space_id))


PLAN_THE_WEEK, MAKE_UP, CHOOSE_TIME = PlanTheWeek(), MakeUp(), ChooseTime()
DECISION_CHANGED, CHECK_FIT = DecisionChanged(), CheckFit()


def _carried_decisions(turn: Turn) -> list[Thing]:
    """What stands today in place of the decisions that this discussion continues from."""
    briefings = extras.briefings([turn.conversation.id])
    cut = Cut.of([turn.conversation.space_id])
    held = fold.things(cut, (id_ for one in briefings for id_ in extras.of(one).entity_ids))
    latest = (fold.latest(cut, t) for t in held.values() if t.kind is EntityKind.DECISION)
    return list({thing.id: thing for thing in latest if not thing.is_void}.values())


def _record(turn: Turn, decisions: list[Thing]) -> Move:
    message, name = turn.message, RECORD_DECISION.name
    if len(decisions) > 1:
        url = path_to("story_details.mark", message_id=message.id)
        text = _(
            "Several decisions were carried here. [Choose the one that this changes](%(url)s)."
        )
        return Move(text % {"url": url}, Mode.CLARIFY, name)
    args = {"message_id": message.id, "replaces_id": decisions[0].id}
    with turn.trace.step(Agent.EXECUTOR, name):
        question = offers.vet(turn.actor, turn.conversation, name, args).question
    return Move(question, Mode.EXECUTE, name, turn.offer(name, args, [message.id]))


def _end_for(offer: previews.LoadedPreview, start: datetime) -> datetime:
    ends = (one.span.end for one in offer.candidates if one.span.start == start)
    return next(ends, start + offer.starting_point().length)


class CopiedClass(Shape):
    """Each field's name is a heading that the importer of course lists knows."""

    model_config = ConfigDict(coerce_numbers_to_str=True, extra="forbid")

    title: Text = ""
    weekday: Text = ""
    sections: Text = ""
    start: Text = ""
    end: Text = ""
    weeks: Text = ""
    place: Text = ""


class CopiedTimetable(Shape):
    classes: list[CopiedClass] = Field(min_length=1, max_length=MOST_CLASSES)
    term_start: Annotated[Day | None, Blank] = None


class ImportTimetable(Action[CopiedTimetable]):
    name = "import_timetable"
    description = (
        "The picture is a weekly timetable of classes: copy each meeting, and make no events. "
        "Give sections, or start and end (HH:MM), or both. If neither the picture nor the person "
        "says in which weeks of term they meet, ask first. term_start only if it is stated."
    )
    examples = (
        Example(
            "Import this",
            {
                "classes": [
                    {
                        "title": "Optics",
                        "weekday": "Tue",
                        "sections": "3-4",
                        "weeks": "1-15 odd",
                        "place": "B204",
                    }
                ]
            },
        ),
    )
    args_type = CopiedTimetable
    personal = True

    @property
    def label(self) -> str:
        return _("Importing a timetable")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.pictures) and super().suits(scene)

    def run(self, turn: Turn, args: CopiedTimetable) -> Move:
        if not attachments.stored_pictures(turn):
            raise BadInput(_("Send a picture of the timetable, and I will read it."))
        with turn.trace.step(Agent.EXECUTOR, self.name) as step:
            timetable = _timetable_of(args.classes)
            step.output = "proposed" if timetable.courses else "nothing_to_do"
        if not timetable.courses:
            turn.memory.leaves.asked = True
            text = _("I could not place any class from the picture. Tell me what is missing.")
            lines = [f"- {one.where}: {one.reason}" for one in timetable.skipped[:MOST_NAMED]]
            return Move("\n".join([text, *lines]), Mode.CLARIFY, self.name)
        content = imports.ImportedFile(name=_("Timetable from a picture"), timetable=timetable)

        def says() -> LoggedReply:
            options = imports.Options.model_construct(term_start=args.term_start)
            proposal = imports.propose(turn.actor, content, options)
            # The reply names no card: this proposal is decided on the import page alone.
            return LoggedReply(log.say(turn.conversation, _import_reply(timetable, proposal.id)))

        return Move("", Mode.EXECUTE, self.name, says=says)


IMPORT_TIMETABLE = ImportTimetable()


def _timetable_of(classes: list[CopiedClass]) -> Timetable:
    rows = [list(CopiedClass.model_fields), *(list(one.model_dump().values()) for one in classes)]
    timetable = Timetable()
    lists.read_headed(Worksheet.of([list(map(Cell.of, row)) for row in rows]), timetable)
    return timetable


def _import_reply(timetable: Timetable, proposal_id: str) -> str:
    read, skipped = len(timetable.courses), len(timetable.skipped)
    parts = [
        ngettext(
            "I read %(num)d class from the picture.",
            "I read %(num)d classes from the picture.",
            read,
        ),
        _("%(count)d more could not be read; the preview says why.", count=skipped) * bool(skipped),
        _(
            "Nothing is saved yet: [check the preview and import it](%(url)s) within an hour.",
            url=f"/calendar/import/{proposal_id}",
        ),
    ]
    return sentences(parts, reader())
