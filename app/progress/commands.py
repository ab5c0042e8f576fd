"""What a message can ask for: a forecast, a report, chasing owners, and a project's follow-up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from flask import url_for
from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor, load
from app.accounts.models import Project
from app.agenda.wording import listed, weekdays
from app.assistant.agents import executor
from app.assistant.models import Mode
from app.assistant.moves import Action, Move, Turn
from app.assistant.traces import Agent
from app.conversations import log, provenance
from app.conversations.models import Message
from app.core import clock, dates, outbox
from app.core.db import Json, db
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.queues import Queue
from app.core.shapes import Blank, Deadline, Key, Shape
from app.core.web.pages import path_to
from app.knowledge.entries import PlainBreaks, Words
from app.language.answer import Change
from app.language.scene import Scene
from app.meetings import guests
from app.progress import chases, follow_ups, forecast, reports
from app.progress.follow_ups import FollowUpSettings
from app.progress.forecast import Forecast, remedy_lines
from app.progress.models import Chase, ChaseAnswer
from app.progress.reports import Period
from app.progress.simulation import NEVER
from app.proposals import offers
from app.proposals.commands import CommandCall, Lacking, Stale
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.proposals.rewind import changed_since
from app.tasks import ownership, records
from app.tasks.models import Status, Task
from app.tasks.wording import will_it_fit

MOST_CHASED = 50
AGAIN_AFTER = timedelta(hours=24)
"""Before this, an unanswered question is not repeated and the same report is not posted."""

ReportText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=log.MAX_MESSAGE_CHARACTERS),
    PlainBreaks,
]


def project_named(actor: Actor, name: object) -> Project:
    """The one that is named, or the only one. In a project's conversation, always that one."""
    known = projects.active(actor) if actor.user_id in actor.spaces else projects.listed(actor)
    if not known:
        raise BadInput(_("You are in no project yet."), reason="no_project")
    said = str(name or "").strip().casefold()
    found = [one for one in known if said in (one.id.casefold(), one.name.casefold())]
    found = found or [p for p in known if said in p.name.casefold() or p.name.casefold() in said]
    if actor.user_id not in actor.spaces:
        return known[0]
    if len(found) != 1:
        raise Lacking("project", _("Which project?"), {one.name: one.id for one in found or known})
    return found[0]


class ChaseRequest(Shape):
    owner_id: Annotated[Key | None, Blank] = None
    task_ids: list[Key] = Field([], max_length=MOST_CHASED)


class ChasedItem(BaseModel):
    title: str
    owner: str


class ChasedItems(BaseModel):
    items: list[ChasedItem]

    @property
    def owners(self) -> str:
        return guests.in_words(dict.fromkeys(item.owner for item in self.items))


class ChasesSent(BaseModel):
    batch_ids: list[str]
    owners: list[str]


class ChaseOwners(ShownCommand[ChaseRequest, ChasesSent]):
    name = "chase"
    description = "Ask owners how items stand. No task_ids: the late ones."
    args_type = ChaseRequest
    result_type = ChasesSent

    @property
    def label(self) -> str:
        return _("Chase")

    def suits(self, scene: Scene) -> bool:
        return len(scene.members) > 1

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        """Choose the late items. A named owner with none is asked about their next one."""
        if given.get("task_ids"):
            return given
        owner_id, theirs, late = given.get("owner_id"), [], []
        if owner_id == actor.user_id:
            raise BadInput(_("That work is your own."), reason="own_work")
        for project in projects.active(actor):
            outlook = Forecast(actor, project.id)
            risky = {*outlook.at_risk, *(task.id for task in outlook.overdue)}
            for task in outlook.tasks.values():
                if task.owner_id not in (None, actor.user_id) and owner_id in (None, task.owner_id):
                    theirs.append(task)
                    is_stuck = owner_id and task.status is Status.BLOCKED
                    late += [task] if task.id in risky or is_stuck else []
        if not owner_id and not late:
            raise BadInput(_("Nobody else has work that is overdue or at risk."), reason="no_work")
        if not theirs:
            message = _("%(name)s has no open work items.", name=ownership.owner_name(owner_id))
            raise BadInput(message, reason="no_work")
        ahead = [min(theirs, key=lambda task: (task.deadline_at or NEVER, task.id))]
        # Those that nobody has asked about yet come first, so that asking again reaches the rest.
        fresh = _unasked(late) or late or ahead
        return given | {"task_ids": [task.id for task in fresh[:MOST_CHASED]]}

    def observe(self, actor: Actor, args: ChaseRequest) -> ChasedItems:
        tasks = (records.get(actor, id_) for id_ in args.task_ids)
        items = [ChasedItem(title=t.title, owner=ownership.owner_name(t.owner_id)) for t in tasks]
        return ChasedItems(items=items)

    def check(self, actor: Actor, args: ChaseRequest, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "task_ids")
        self._to_ask(actor, args, proposal)

    def apply(self, actor: Actor, args: ChaseRequest, proposal: Proposal) -> ChasesSent:
        tasks = self._to_ask(actor, args, proposal)
        owners = list(dict.fromkeys(ownership.owner_name(task.owner_id) for task in tasks))
        return ChasesSent(batch_ids=chases.ask(tasks, offers.proposer(proposal)), owners=owners)

    def undo(self, actor: Actor, result: ChasesSent) -> None:
        sent = db.session.scalars(select(Chase).where(Chase.batch_id.in_(result.batch_ids))).all()
        if any(chase.answer not in (None, ChaseAnswer.OBSOLETE) for chase in sent):
            raise Conflict(_("It has been answered already."), reason="changed_since")
        chases.close(sent)

    def describe(self, actor: Actor, args: ChaseRequest, proposal: Proposal) -> Summary:
        seen = ChasedItems.model_validate(proposal.seen)
        facts = [Fact(item.owner, item.title) for item in seen.items]
        note = _("Each owner gets one private message, with Done, Blocked and New date.")
        return Summary(self.label, seen.owners, facts, note)

    def ask(self, actor: Actor, args: ChaseRequest) -> str:
        seen = self.observe(actor, args)
        titles = forecast.first_few([f"“{item.title}”" for item in seen.items])
        return _("Ask %(names)s in private about %(titles)s?", names=seen.owners, titles=titles)

    def told(self, actor: Actor, args: ChaseRequest, result: ChasesSent) -> str:
        return _("I have asked %(names)s in private.", names=guests.in_words(result.owners))

    def _to_ask(self, actor: Actor, args: ChaseRequest, proposal: Proposal) -> list[Task]:
        """The tasks to ask about, less any that were finished or reassigned since the offer."""
        seen, tasks = ChasedItems.model_validate(proposal.seen).items, []
        for task_id, item in dict(zip(args.task_ids, seen, strict=True)).items():
            task = load(actor, Task, task_id)
            if task.space_id != proposal.space_id:
                offers.require_private(proposal)
            if records.is_archived(task):
                raise Stale(_("This project is archived."), reason="archived")
            if task.is_open and item.owner == ownership.owner_name(task.owner_id):
                tasks.append(task)
        if not tasks:
            raise Stale(_("This work is done or has changed hands."), reason="task_changed")
        if any(task.owner_id is None for task in tasks):
            raise BadInput(_("Nobody owns that yet, so there is nobody to ask."), reason="no_owner")
        if not (others := [task for task in tasks if task.owner_id != proposal.decider_id]):
            raise BadInput(_("That work is your own."), reason="own_work")
        if not (fresh := _unasked(others)):
            message = _("They were asked within the last day, and have not answered yet.")
            raise Stale(message, reason="already_asked")
        return fresh


def _unasked(tasks: list[Task]) -> list[Task]:
    recent = Chase.created_at > clock.now() - AGAIN_AFTER
    waiting = chases.unanswered(Chase.task_id.in_([task.id for task in tasks]), recent)
    asked = {(chase.task_id, chase.space_id) for chase in waiting}
    return [task for task in tasks if (task.id, task.owner_id) not in asked]


class ReportPost(Shape):
    project_id: Key
    body: ReportText


class ShownProject(BaseModel):
    title: str


class PostedReport(BaseModel):
    message_id: str
    conversation_id: str


class PostReport(ShownCommand[ReportPost, PostedReport]):
    name = "post_report"
    args_type = ReportPost
    result_type = PostedReport
    card = "progress/_post.html"
    form = "knowledge/_insight.html"
    editable = ("body",)

    @property
    def label(self) -> str:
        return _("Post to the group")

    def observe(self, actor: Actor, args: ReportPost) -> ShownProject:
        return ShownProject(title=projects.find(actor, args.project_id).name)

    def check(self, actor: Actor, args: ReportPost, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "project_id")
        project = projects.find(actor, args.project_id)
        same = select(Message.id).filter_by(space_id=project.id, text=args.body)
        if db.session.scalar(same.where(Message.sent_at > clock.now() - AGAIN_AFTER).limit(1)):
            raise Conflict(_("This very report has just been posted."), reason="already_posted")

    def apply(self, actor: Actor, args: ReportPost, proposal: Proposal) -> PostedReport:
        posted = follow_ups.post(actor, args.project_id, args.body, [proposal.id])
        return PostedReport(message_id=posted.id, conversation_id=posted.conversation_id)

    def undo(self, actor: Actor, result: PostedReport) -> None:
        if posted := db.session.get(Message, result.message_id):
            log.recall(actor, posted.id)

    def describe(self, actor: Actor, args: ReportPost, proposal: Proposal) -> Summary:
        text = Fact(_("Text"), forecast.plain(args.body), is_text=True)
        note = _("Everyone in the project can read it.")
        return Summary(self.label, ShownProject.model_validate(proposal.seen).title, [text], note)

    def ask(self, actor: Actor, args: ReportPost) -> str:
        return _("Post this report to “%(name)s”?", name=self.observe(actor, args).title)

    def told(self, actor: Actor, args: ReportPost, result: PostedReport) -> str:
        return _("The report is posted.")

    def link(self, actor: Actor, args: ReportPost, result: PostedReport) -> CardLink:
        url = url_for("assistant.conversation", conversation_id=result.conversation_id)
        return CardLink(_("See the post"), f"{url}#entry-{result.message_id}")


class FollowUpChange(FollowUpSettings):
    project: Key | None = None
    """The reader gives a name, and `fill` replaces it with the id."""


class ShownFollowUp(ShownProject):
    choices: FollowUpSettings
    zone: str


class FollowUpChanged(BaseModel):
    project_id: str
    before: FollowUpSettings
    after: FollowUpSettings


class SetFollowUp(ShownCommand[FollowUpChange, FollowUpChanged]):
    name = "set_follow_up"
    description = "Chase late owners unasked; post a weekly report (report_day 1-7, 0 stops)."
    args_type = FollowUpChange
    result_type = FollowUpChanged
    unasked = ("lead_id",)

    @property
    def label(self) -> str:
        return _("Follow-up")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        project = project_named(actor, given.get("project"))
        has_day = "report_day" in given or follow_ups.settings_of(actor, project.id).report_day
        if not has_day and ("report_time" in given or "chase" not in given):
            days = {weekdays()[day - 1]: day for day in (1, 5)}
            raise Lacking("report_day", _("On which day should I post the report?"), days)
        return given | {"project": project.id}

    def observe(self, actor: Actor, args: FollowUpChange) -> ShownFollowUp:
        project = projects.find(actor, args.project or "")
        choices = follow_ups.settings_of(actor, project.id)
        return ShownFollowUp(title=project.name, choices=choices, zone=actor.zone.key)

    def check(self, actor: Actor, args: FollowUpChange, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "project")
        before = self.observe(actor, args).choices
        if _after(before, args) == before:
            raise Conflict(_("It is set that way already."), reason="no_change")

    def apply(self, actor: Actor, args: FollowUpChange, proposal: Proposal) -> FollowUpChanged:
        before, project_id = self.observe(actor, args).choices, args.project or ""
        follow_ups.save_settings(offers.proposer(proposal), project_id, _after(before, args))
        return FollowUpChanged(project_id=project_id, before=before, after=_after(before, args))

    def undo(self, actor: Actor, result: FollowUpChanged) -> None:
        if follow_ups.settings_of(actor, result.project_id) != result.after:
            raise changed_since()
        follow_ups.save_settings(actor, result.project_id, result.before)

    def describe(self, actor: Actor, args: FollowUpChange, proposal: Proposal) -> Summary:
        seen = ShownFollowUp.model_validate(proposal.seen)
        now, then = _in_words(_after(seen.choices, args)), _in_words(seen.choices)
        facts = [Fact(label, value, then[label]) for label, value in now.items()]
        note = _("In your time zone, %(zone)s.", zone=seen.zone) if args.report_day else None
        return Summary(self.label, seen.title, facts, note)

    def ask(self, actor: Actor, args: FollowUpChange) -> str:
        seen = self.observe(actor, args)
        gist = _gist(seen.choices, _after(seen.choices, args))
        return _("Change “%(title)s”? %(gist)s.", title=seen.title, gist=gist)

    def told(self, actor: Actor, args: FollowUpChange, result: FollowUpChanged) -> str:
        title, gist = self.observe(actor, args).title, _gist(result.before, result.after)
        return _("Changed “%(title)s”: %(gist)s.", title=title, gist=gist)


CHASE, POST_REPORT, SET_FOLLOW_UP = ChaseOwners(), PostReport(), SetFollowUp()


def _after(before: FollowUpSettings, args: FollowUpChange) -> FollowUpSettings:
    given = args.model_dump(exclude_none=True, exclude={"project", "lead_id"})
    return before.model_copy(update=given)


def _in_words(choices: FollowUpSettings) -> Mapping[str, str]:
    day = choices.report_day and weekdays()[choices.report_day - 1]
    return {
        _("Ask owners about overdue and at-risk items"): _("On") if choices.chase else _("Off"),
        _("Weekly report"): f"{day} {choices.report_time:%H:%M}" if day else _("Off"),
    }


def _gist(before: FollowUpSettings, after: FollowUpSettings) -> str:
    changed = _in_words(after).items() - _in_words(before).items()
    return listed([f"{label} → {value}" for label, value in sorted(changed)])


class ForecastQuestion(Shape):
    by: Annotated[Deadline | None, Blank] = None
    task_id: Key | None = None
    project: Words = ""


class ShowForecast(Action[ForecastQuestion]):
    name = "forecast"
    description = "When will a project's work be done, or can it be by a date?"
    args_type = ForecastQuestion
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Forecast")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members)

    def run(self, turn: Turn, args: ForecastQuestion) -> Move:
        actor = turn.actor
        task = records.get(actor, args.task_id) if args.task_id else None
        if task and not task.is_open:
            raise BadInput(_("This task is already done."))
        if task and not task.project_id:
            return Move(will_it_fit(actor, task), intent=self.name)
        try:
            project_id = task.space_id if task else project_named(actor, args.project).id
        except Lacking as lacking:
            return _which_project(turn, self.name, args, lacking)
        with turn.trace.step(Agent.INQUIRER, self.name):
            outlook = Forecast(actor, project_id)
            verdict = outlook.verdict(outlook.goal(args.by, task))
        provenance.quoted(forecast.source_ids(verdict))
        text = forecast.explanation(outlook, verdict)
        changes = [Change(name=name, args=given) for name, given in remedy_lines(verdict)]
        if not changes:
            turn.memory.leaves.focus = (task.id,) if task else ()
            return Move(text, intent=self.name)
        card, *refused = executor.propose(turn, changes)
        text = "\n\n".join([text, card.text, *(move.text for move in refused)])
        return replace(card, text=text, intent=self.name)


class ReportRequest(Period):
    project: Words = ""
    mine: bool = False
    post: bool = False
    style: Words = ""


class WriteReport(Action[ReportRequest]):
    name = "write_report"
    description = "A work report, now."
    args_type = ReportRequest
    makes_a_card = True

    @property
    def label(self) -> str:
        return _("Writing a report")

    def is_personal(self, given: Json) -> bool:
        return bool(given.get("mine"))

    def run(self, turn: Turn, args: ReportRequest) -> Move:
        actor, period = turn.actor, args.span(turn.actor)
        is_own = args.mine or not (turn.is_shared or args.project or args.post)
        try:
            needs_project = args.post or not is_own
            project_id = project_named(actor, args.project).id if needs_project else None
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
        more = forecast.link(_("Edit, copy, keep or post it"), page)
        return Move(f"{text}\n\n{more}", intent=self.name)


FORECAST, WRITE_REPORT = ShowForecast(), WriteReport()


def _which_project(turn: Turn, name: str, args: Shape, lacking: Lacking) -> Move:
    given = args.model_dump(mode="json", exclude_defaults=True)
    return executor.ask_for(turn, Change(name=name, args=given), lacking)
