"""The forecast and report pages, and the cards that chase an owner and warn a lead."""

from datetime import datetime

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load, lock_calendar
from app.assistant.change_set import CHANGE_SET
from app.conversations import cards, provenance
from app.core import dates, installation, markdown
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict, Refusal
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.pages import Form, go
from app.knowledge import entries, insights
from app.llm import port
from app.progress import chasing, follow_ups, reports, wording
from app.progress.api import Target
from app.progress.commands import CHASE, POST_REPORT, weekdays
from app.progress.forecast import Forecast, decided_dates, remedy_lines
from app.progress.models import Chase
from app.progress.reports import Period, Report
from app.proposals import gate, offers
from app.proposals.cards import conversation_url, redraw
from app.story.models import Entity
from app.tasks import records

views = Blueprint("progress", __name__)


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
    verdict = outlook.verdict(outlook.goal(parse(Target, request.form).by))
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
        choices = parse(follow_ups.Choices, {"chase": False, **request.form.to_dict()})
        follow_ups.choose(actor, project_id, choices)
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
        return go(wording.path_of(task))


@views.post("/chases/<chase_id>/<answer>")
def answer_chase(chase_id: str, answer: str) -> Response:
    actor, refusal = current_actor(), None
    batch_id = load(actor, Chase, chase_id).batch_id
    typed = request.form.to_dict()
    try:
        chasing.answer(actor, chase_id, parse(chasing.Reply, typed | {"answer": answer}))
    except BadInput as refused:
        refusal = refused
    return redraw(lambda: chase_card(actor, batch_id, refusal), url_for("inbox.index"), refusal)


@views.post("/date-warnings/<entity_id>/dismiss")
def dismiss_warning(entity_id: str) -> Response:
    actor = current_actor()
    ref = follow_ups.WARNING_REF + load(actor, Entity, entity_id).id
    with transaction():
        if _warning_waits(actor, ref):
            cards.refresh(ref, answered=True)
    return redraw(lambda: warning_card(actor, ref), url_for("inbox.index"))


def chase_card(actor: Actor, batch_id: str, refusal: Refusal | None = None) -> str:
    rows = chasing.batch(actor, batch_id)
    return render_template(
        "progress/_chase.html",
        heading=chasing.heading([chase for chase, _task in rows]),
        rows=rows,
        chasing=chasing,
        path_of=wording.path_of,
        refusal=refusal,
    )


def warning_card(actor: Actor, ref: str) -> str:
    decision = db.session.get(Entity, ref.removeprefix(follow_ups.WARNING_REF))
    is_readable = decision and decision.space_id in actor.spaces
    return render_template(
        "progress/_warning.html",
        decision=decision if is_readable else None,
        project=projects.names(actor).get(decision.space_id) if decision else None,
        waits=_warning_waits(actor, ref),
    )


def _warning_waits(actor: Actor, ref: str) -> bool:
    return any(card.card_ref == ref for card, _where in cards.waiting(actor))


def _offer(actor: Actor, name: str, args: Json) -> ResponseReturnValue:
    stored = parse(offers.shown(name).args_type, args).model_dump(mode="json")
    with transaction():
        lock_calendar(actor.user_id)
        for older in gate.pending(actor):
            if (older.command, older.args) == (name, stored):  # A second click.
                return go(conversation_url(older))
        card = offers.offer(actor, chasing.follow_ups_of(actor), name, args, [])
    return go(conversation_url(card))


def _forecast_page(project_id: str, settings: Form | None = None) -> ResponseReturnValue:
    actor, asked = current_actor(), Form(request.args)
    outlook = Forecast(actor, project_id)
    try:
        goal = outlook.goal(parse(Target, request.args).by)
    except BadInput as refusal:
        goal, asked = outlook.goal(), Form(request.args, refusal)
    verdict, chosen = outlook.verdict(goal), follow_ups.chosen(actor, project_id)
    saved = dict(
        chosen, report_time=f"{chosen.report_time:%H:%M}", lead_id=follow_ups.lead_of(project_id)
    )
    page = render_template(
        "progress/forecast.html",
        outlook=outlook,
        verdict=verdict,
        path_of=wording.path_of,
        text=wording.told(outlook, verdict),
        asked=asked,
        settings=settings or Form(saved),
        members=[(id_, outlook.name(id_)) for id_ in outlook.members],
        days=[(0, _("Off")), *weekdays()],
    )
    return page, (settings or asked).status


def _report(project_id: str | None) -> ResponseReturnValue:
    """The address names the period, and a post says what to do with the text."""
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
    entry = insights.keep_echo(actor, parse(entries.NewEntry, typed))
    return go(url_for("knowledge.show", entry_id=entry.id))


def _post(actor: Actor, made: Report, project_id: str) -> ResponseReturnValue:
    """The page was the preview. Its card stays in a conversation of their own, with Undo."""
    args = {"project_id": project_id, "body": request.form.get("body")}
    with transaction():
        lock_calendar(actor.user_id)
        conversation = chasing.follow_ups_of(actor)
        card = offers.offer(actor, conversation, POST_REPORT.name, args, [])
        provenance.track(card, made_from=made.source_ids)
        gate.approve(actor, card.id)
    return go(conversation_url(card))
