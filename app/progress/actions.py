"""The forecast and the report, as a message can ask for them."""

from dataclasses import replace
from typing import Annotated

from pydantic import StringConstraints

from app.assistant.agents import executor
from app.assistant.models import Mode
from app.assistant.moves import Action, Move, Turn
from app.assistant.traces import Agent
from app.conversations import provenance
from app.core import dates, outbox
from app.core.db import Json
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.queues import Queue
from app.core.shapes import Blank, Deadline, Key, Shape
from app.core.web.pages import path_to
from app.language.answer import Change
from app.language.scene import Scene
from app.progress import reports, wording
from app.progress.commands import POST_REPORT, project_called
from app.progress.forecast import Forecast, remedy_lines
from app.progress.reports import Period
from app.proposals import offers
from app.proposals.commands import Lacking
from app.tasks import records
from app.tasks import wording as task_wording

Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class Question(Shape):
    by: Annotated[Deadline | None, Blank] = None
    task_id: Key | None = None
    project: Words = ""


class TellForecast(Action[Question]):
    name = "forecast"
    description = "When will a project's work be done, or can it be by a date?"
    args_type = Question
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Forecast")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members)

    def run(self, turn: Turn, args: Question) -> Move:
        actor = turn.actor
        task = records.get(actor, args.task_id) if args.task_id else None
        if task and not task.is_open:
            raise BadInput(_("This task is already done."))
        if task and not task.project_id:
            return Move(task_wording.will_it_fit(actor, task), intent=self.name)
        try:
            project_id = task.space_id if task else project_called(actor, args.project).id
        except Lacking as lacking:
            return _which_project(turn, self.name, args, lacking)
        with turn.trace.step(Agent.INQUIRER, self.name):
            outlook = Forecast(actor, project_id)
            verdict = outlook.verdict(outlook.goal(args.by, task))
        provenance.quoted(wording.source_ids(verdict))
        text = wording.told(outlook, verdict)
        changes = [Change(name=name, args=given) for name, given in remedy_lines(verdict)]
        if not changes:
            turn.memory.leaves.focus = (task.id,) if task else ()
            return Move(text, intent=self.name)
        card, *refused = executor.propose(turn, changes)
        text = "\n\n".join([text, card.text, *(move.text for move in refused)])
        return replace(card, text=text, intent=self.name)


class Wish(Period):
    project: Words = ""
    mine: bool = False
    post: bool = False
    style: Words = ""


class WriteReport(Action[Wish]):
    name = "write_report"
    description = "A work report, now."
    args_type = Wish
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Writing a report")

    def is_personal(self, given: Json) -> bool:
        return bool(given.get("mine"))

    def run(self, turn: Turn, args: Wish) -> Move:
        actor, period = turn.actor, args.span(turn.actor)
        is_own = args.mine or not (turn.is_shared or args.project or args.post)
        try:
            needs_project = args.post or not is_own
            project_id = project_called(actor, args.project).id if needs_project else None
        except Lacking as lacking:
            return _which_project(turn, self.name, args, lacking)
        if args.style and turn.connection:
            outbox.hand_over(Queue.MODEL)
        with turn.trace.step(Agent.INQUIRER, self.name):
            # What may be posted holds nothing from beyond the project.
            reader = actor.within(project_id) if project_id else actor
            if project_id and not is_own:
                report = reports.of_project(reader, project_id, period)
            else:
                report = reports.of_person(reader, period)
            provenance.quoted(report.source_ids)
            sections = reports.reworded(actor, report, args.style) if args.style else None
        text = report.text(sections)
        if args.post:
            given = {"project_id": project_id, "body": text}
            question = offers.vet(actor, turn.conversation, POST_REPORT.name, given).question

            def write() -> str:
                name, said = POST_REPORT.name, [turn.message.id]
                return offers.offer(actor, turn.conversation, name, given, said).id

            return Move(question, Mode.EXECUTE, POST_REPORT.name, write)
        start, end = (f"{dates.local(moment):%F}" for moment in (period.start, period.end))
        whose = {} if is_own else {"project_id": project_id}
        page = path_to(
            "progress.own_report" if is_own else "progress.report", start=start, end=end, **whose
        )
        more = wording.link(_("Edit, copy, keep or post it"), page)
        return Move(f"{text}\n\n{more}", intent=self.name)


FORECAST, WRITE_REPORT = TellForecast(), WriteReport()


def _which_project(turn: Turn, name: str, args: Shape, lacking: Lacking) -> Move:
    given = args.model_dump(mode="json", exclude_defaults=True)
    return executor.ask_for(turn, Change(name=name, args=given), lacking)
