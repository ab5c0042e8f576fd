"""The pages and JSON routes of forecasts and reports, and the cards that chase and warn."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Annotated

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from werkzeug import Response

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load, lock_calendar
from app.agenda.wording import weekdays
from app.assistant.change_set import CHANGE_SET
from app.conversations import cards, provenance
from app.core import dates, installation, markdown
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.shapes import Blank, Deadline, Instant, Moment, Shape, parse
from app.core.web.api import Api
from app.core.web.pages import Form, go, path_to
from app.knowledge import entries
from app.llm import port
from app.progress import chases, follow_ups, reports
from app.progress.commands import CHASE, POST_REPORT
from app.progress.forecast import (
    Forecast,
    Prediction,
    assumptions,
    decided_dates,
    explanation,
    path_of,
    plain,
    remedy_lines,
)
from app.progress.models import Chase
from app.progress.reports import Period, Report
from app.progress.simulation import NEVER
from app.proposals import gate, offers
from app.proposals.cards import (
    Button,
    ButtonInput,
    Card,
    CardRow,
    Decision,
    Remark,
    conversation_url,
    redraw,
)
from app.story.models import Entity
from app.supervisor.reviews.api import ReviewItem, item_of
from app.tasks import records
from app.tasks.api import TaskOut
from app.tasks.models import Status, Task
from app.tasks.wording import due_text

api = Api("progress")

views = Blueprint("progress", __name__)


class ReportWindow(Period):
    start: Annotated[Moment | None, Blank] = Field(None, alias="from")
    end: Annotated[Deadline | None, Blank] = Field(None, alias="to")


class TargetDate(Shape):
    by: Annotated[Deadline | None, Blank] = None


class ChainLink(BaseModel):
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
    chain: list[ChainLink] = Field(description="What decides the date, first to last")
    remedy: list[Remedy]
    assumptions: list[str]
    text: str = Field(description="Markdown")

    @classmethod
    def of(cls, forecast: Forecast, verdict: Prediction) -> "ForecastOut":
        names: dict[str | None, str] = {id_: user.name for id_, user in forecast.people.items()}
        return cls(
            target_at=verdict.goal.due,
            holds=verdict.holds,
            finish_on=_day(verdict.finish or NEVER) if verdict.chain else None,
            chain=[
                ChainLink(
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
            assumptions=list(map(plain, assumptions(forecast, verdict))),
            text=explanation(forecast, verdict),
        )


class ReportOut(BaseModel):
    done: list[TaskOut] = Field(description="In the period")
    in_progress: list[TaskOut]
    blocked: list[TaskOut]
    overdue: list[TaskOut]
    at_risk: list[TaskOut] = Field(description="Not yet overdue, and forecast to be late")
    slipped_ids: list[str] = Field(description="Overdue, or put off in the period")
    decided: list[ReviewItem] = Field(description="In the period, replaced ones too")
    open_items: list[ReviewItem] = Field(description="Questions from the story that are still open")
    forecast: ForecastOut | None
    text: str = Field(description="Markdown")


@api.operation("GET", "/projects/<project_id>/report")
def get_report(project_id: str, query: ReportWindow) -> ReportOut:
    """How a project stands, and what happened in a period: by default, this week."""
    actor = current_actor()
    found = reports.of_project(actor, project_id, query.span(actor))
    lists: dict[str, Sequence[Task]] = {
        "done": found.done,
        "in_progress": found.with_status(Status.IN_PROGRESS),
        "blocked": found.with_status(Status.BLOCKED),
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
def get_forecast(project_id: str, query: TargetDate) -> ForecastOut:
    """When a project's work will be done, and whether a date holds."""
    outlook = Forecast(current_actor(), project_id)
    return ForecastOut.of(outlook, outlook.verdict(outlook.goal(query.by)))


def _day(moment: datetime) -> date | None:
    return dates.local(moment).date() if moment < NEVER else None


@views.app_template_global()
def dated_decisions(project_id: str) -> list[tuple[datetime, str]]:
    return [(one.due_at, one.text) for one in decided_dates(project_id) if one.due_at]


@views.get("/projects/<project_id>/forecast")
def forecast(project_id: str) -> ResponseReturnValue:
    return _forecast_page(project_id)


@views.post("/projects/<project_id>/forecast")
def offer_remedy(project_id: str) -> ResponseReturnValue:
    actor = current_actor()
    outlook = Forecast(actor, project_id)
    verdict = outlook.verdict(outlook.goal(parse(TargetDate, request.form).by))
    lines: list[Json] = [
        {"name": name, "args": offers.shown(name).fill(actor, given, [])}
        for name, given in remedy_lines(verdict)
    ]
    if not lines:
        if not verdict.holds:
            flash(_("I found no small change of owners or order that is enough."), "error")
        day = dates.field_value(verdict.goal.due)[:10]
        return go(url_for(".forecast", project_id=project_id, by=day))
    card: Json = (
        lines[0] if len(lines) == 1 else {"name": CHANGE_SET.name, "args": {"changes": lines}}
    )
    return _offer(actor, card["name"], card["args"])


@views.post("/projects/<project_id>/follow-up")
def set_follow_up(project_id: str) -> ResponseReturnValue:
    actor = current_actor()
    projects.find(actor, project_id)
    try:
        choices = parse(follow_ups.FollowUpSettings, {"chase": False, **request.form.to_dict()})
        follow_ups.save_settings(actor, project_id, choices)
    except BadInput as refusal:
        return _forecast_page(project_id, Form.refused(refusal))
    flash(_("Saved."))
    return go(url_for(".forecast", project_id=project_id))


@views.route("/projects/<project_id>/report", methods=["GET", "POST"])
def report(project_id: str) -> ResponseReturnValue:
    return _report(projects.find(current_actor(), project_id).id)


@views.route("/tasks/report", methods=["GET", "POST"])
def own_report() -> ResponseReturnValue:
    return _report(None)


@views.post("/projects/items/<task_id>/chase")
def chase(task_id: str) -> ResponseReturnValue:
    actor = current_actor()
    task = records.get(actor, task_id)
    try:
        return _offer(actor, CHASE.name, {"task_ids": [task.id]})
    except (BadInput, Conflict) as refusal:
        flash(refusal.plain, "error")
        return go(path_of(task))


@views.post("/chases/<chase_id>/<answer>")
def answer_chase(chase_id: str, answer: str) -> Response:
    actor, refusal = current_actor(), None
    batch_id = load(actor, Chase, chase_id).batch_id
    typed = request.form.to_dict()
    try:
        chases.answer(actor, chase_id, parse(chases.ChaseReply, typed | {"answer": answer}))
    except BadInput as refused:
        refusal = refused
    return redraw(lambda: chase_card(actor, batch_id), url_for("inbox.index"), refusal)


@views.post("/date-warnings/<entity_id>/dismiss")
def dismiss_warning(entity_id: str) -> Response:
    actor = current_actor()
    ref = follow_ups.WARNING_REF + load(actor, Entity, entity_id).id
    with transaction():
        if _warning_waits(actor, ref):
            cards.refresh(ref, answered=True)
    return redraw(lambda: warning_card(actor, ref), url_for("inbox.index"))


def chase_card(actor: Actor, batch_id: str) -> Card:
    rows = chases.batch(actor, batch_id)
    asked = [chase for chase, _task in rows]
    status = "answered" if all(chase.answer for chase in asked) else "pending"
    heading = chases.heading(asked)
    card = Card(batch_id, status, heading, _("Follow-up"), icon="bell", headline=heading)
    card.rows, card.template = [_chase_row(*row) for row in rows], "proposals/_rows.html"
    return card


def _chase_row(chase: Chase, task: Task | None) -> CardRow:
    url = path_of(task) if task and not task.deleted_at else None
    row = CardRow(chase.id, task.title if task else "", url)
    if chase.answer:
        is_unexplained = chase.answer == "blocked" and task and not task.blocked_reason
        return replace(
            row,
            result=Remark(chases.outcome(chase), icon="circle-check", key=chase.answer),
            buttons=[Button(_("Say why"), url, does="link")] if url and is_unexplained else [],
        )

    def answer(label: str, decision: Decision, input: ButtonInput | None = None) -> Button:
        url = path_to("progress.answer_chase", chase_id=chase.id, answer=decision)
        return Button(label, url, decision, decision=decision, input=input)

    buttons = [
        replace(answer(_("Done"), "done"), look="primary", icon="check"),
        answer(_("Blocked"), "blocked", ButtonInput("reason", _("Blocked by"), "text")),
        answer(_("New date"), "new_date", ButtonInput("deadline_at", _("New date"), "date")),
    ]
    return replace(row, detail=due_text(task) if task else "", buttons=buttons)


def warning_card(actor: Actor, ref: str) -> Card:
    decision = db.session.get(Entity, ref.removeprefix(follow_ups.WARNING_REF))
    if decision is None or decision.due_at is None or decision.space_id not in actor.spaces:
        over = Remark(_("This no longer needs an answer."), icon="info-circle")
        return Card(ref, "dismissed", result=over)
    name, day = projects.names(actor).get(decision.space_id), dates.day(decision.due_at)
    title = _("“%(name)s”: %(day)s is in danger", name=name, day=day)
    card = Card(decision.id, "dismissed", title, _("Forecast"), icon="alert-triangle")
    to = partial(path_to, project_id=decision.space_id)
    card.buttons = [Button(_("Details"), to("progress.forecast"), does="link")]
    if _warning_waits(actor, ref):
        card.status, card.hidden = "pending", [("by", decision.due_at.isoformat())]
        remedy, dismiss = _("Find a change that saves it"), "progress.dismiss_warning"
        card.buttons = [
            Button(remedy, to("progress.offer_remedy"), does="post_and_leave", look="primary"),
            *card.buttons,
            Button(_("Dismiss"), path_to(dismiss, entity_id=decision.id), look="quiet"),
        ]
    return card


def _warning_waits(actor: Actor, ref: str) -> bool:
    return any(card.card_ref == ref for card, _where in cards.waiting(actor))


def _offer(actor: Actor, name: str, args: Json) -> ResponseReturnValue:
    stored = parse(offers.shown(name).args_type, args).model_dump(mode="json")
    with transaction():
        lock_calendar(actor.user_id)
        for older in gate.pending(actor):
            if (older.command, older.args) == (name, stored):  # A second click.
                return go(conversation_url(older))
        card = offers.offer(actor, chases.follow_ups_of(actor), name, args, [])
    return go(conversation_url(card))


def _forecast_page(project_id: str, settings: Form | None = None) -> ResponseReturnValue:
    actor, asked = current_actor(), Form(request.args)
    outlook = Forecast(actor, project_id)
    try:
        goal = outlook.goal(parse(TargetDate, request.args).by)
    except BadInput as refusal:
        goal, asked = outlook.goal(), Form(request.args, refusal)
    verdict, chosen = outlook.verdict(goal), follow_ups.settings_of(actor, project_id)
    saved = dict(
        chosen, report_time=f"{chosen.report_time:%H:%M}", lead_id=follow_ups.lead_of(project_id)
    )
    page = render_template(
        "progress/forecast.html",
        outlook=outlook,
        verdict=verdict,
        path_of=path_of,
        text=explanation(outlook, verdict),
        asked=asked,
        settings=settings or Form(saved),
        members=[(id_, outlook.name(id_)) for id_ in outlook.members],
        days=list(enumerate([_("Off"), *weekdays()])),
    )
    return page, (settings or asked).status


def _report(project_id: str | None) -> ResponseReturnValue:
    """The report page. The query gives the period, and a POST keeps, posts or rewords the text."""
    actor, refusal, sections = current_actor(), None, None
    try:
        period = parse(Period, request.args).span(actor)
    except BadInput as refused:
        period, refusal = Period().span(actor), refused
    if project_id:
        made = reports.of_project(actor.within(project_id), project_id, period)
    else:
        made = reports.of_person(actor, period)
    form, action = Form(), request.form.get("action")
    try:
        if action == "keep":
            return _keep(actor, made, project_id)
        if action == "post":
            return _post(actor, made, project_id or request.form.get("project_id", ""))
    except (BadInput, Conflict) as refused:
        form = Form.refused(refused)
    if action == "reword" and not (sections := reports.reworded(actor, made, "")):
        flash(_("The model gave no usable answer, so the words are as they were."), "error")
    text = made.text(sections)
    to_copy = markdown.with_base(text, installation.public_url())
    days = {name: f"{dates.local(moment):%F}" for name, moment in vars(period).items()}
    page = render_template(
        "progress/report.html",
        project=projects.find(actor, project_id) if project_id else None,
        projects=[(one.id, one.name) for one in projects.active(actor)],
        period=Form(request.args if refusal else days, refusal),
        text=text,
        form=form if form.refusal else Form({"body": to_copy}),
        has_model=port.connected(actor) is not None,
    )
    return page, refusal.status if refusal else form.status


def _keep(actor: Actor, made: Report, project_id: str | None) -> ResponseReturnValue:
    typed = {"title": made.title, "body": request.form.get("body"), "project_id": project_id}
    entry = entries.keep_echo(actor, parse(entries.NewEntry, typed))
    return go(url_for("knowledge.show", entry_id=entry.id))


def _post(actor: Actor, made: Report, project_id: str) -> ResponseReturnValue:
    """Post at once, as the page was the preview. A card with Undo is left in their conversation."""
    args = {"project_id": project_id, "body": request.form.get("body")}
    with transaction():
        lock_calendar(actor.user_id)
        conversation = chases.follow_ups_of(actor)
        card = offers.offer(actor, conversation, POST_REPORT.name, args, [])
        provenance.track(card, made_from=made.source_ids)
        gate.approve(actor, card.id)
    return go(conversation_url(card))
