"""What Canmou does for a project by itself: warn its lead, chase owners and post reports.

A project is checked when a member's work or calendar changes, or its story does. In between,
one timer waits for the moment at which the mere passing of time would make something late.
"""

from datetime import datetime, time, timedelta
from typing import Annotated

from pydantic import Field
from sqlalchemy import ColumnElement, exists, select

from app.accounts import projects
from app.accounts.actor import Actor, acting_for, actor_of, lock_calendar
from app.accounts.models import Membership, Project, User
from app.agenda.day import DAY, DayProfile
from app.agenda.fields import ClockTime
from app.agenda.profile import profiles_of
from app.agenda.spans import Span, at
from app.conversations import cards, log, provenance
from app.conversations.models import FEISHU, Conversation, Message, MessageKind
from app.core import audit, clock, dates, outbox
from app.core.db import db, insert, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.models import AuditEntry
from app.core.queues import Queue
from app.core.shapes import Blank, Key, Shape
from app.core.web.pages import path_to
from app.notifications import notices
from app.notifications.notices import Notice
from app.progress import chases, forecast, reports
from app.progress.forecast import Forecast, Goal
from app.progress.models import FollowUp
from app.progress.reports import WEEK
from app.story.models import Entity, EntityKind
from app.tasks import ownership
from app.tasks.models import Plan, Status, Task

CHECK_PROJECT = outbox.JobTopic("progress.look", Queue.PLAN)
REPORT_DUE = outbox.JobTopic("progress.report", Queue.PLAN)
WARNING_CARD = "date_warning"
WARNING_REF = "warning:"
"""A warning card's `card_ref` is this, followed by the decision's id."""
NEXT_WORKDAY_WITHIN = timedelta(days=60)


class FollowUpSettings(Shape):
    """What is left out stays as it is."""

    chase: bool | None = None
    report_day: Annotated[int, Field(ge=0, le=7)] | None = None
    report_time: ClockTime | None = None
    lead_id: Annotated[Key | None, Blank] = None


def settings_of(actor: Actor, project_id: str) -> FollowUpSettings:
    saved = db.session.get(FollowUp, actor.space(project_id))
    if saved is None:
        return FollowUpSettings(chase=False, report_day=0, report_time=time(17))
    choices = FollowUpSettings.model_validate(saved, from_attributes=True)
    return choices.model_copy(update={"report_day": _report_day(saved)})


def save_settings(actor: Actor, project_id: str, choices: FollowUpSettings) -> None:
    with transaction():
        project = projects.find(actor, project_id)
        if choices.lead_id:
            ownership.check_member(actor, project.id, choices.lead_id)
        saved = _lock_follow_up(project)
        saved.report_day = _report_day(saved)
        schedule = saved.report_day, saved.report_time
        for name, value in choices.model_dump(exclude_none=True).items():
            setattr(saved, name, value)
        if (saved.report_day, saved.report_time) != schedule:
            saved.report_by = actor.user_id
            _set_report_timer(actor, saved)
        audit.record(actor.workspace_id, actor.user_id, "project.follow_up_set", project.id)
        _check_soon(project)


def lead_of(project_id: str) -> str | None:
    """The chosen member, or else whoever created the project, kicked off a plan, or came first."""
    members = select(Membership.user_id).filter_by(project_id=project_id)
    ids = db.session.scalars(members.order_by(Membership.user_id)).all()
    for likely in (
        select(FollowUp.lead_id).filter_by(space_id=project_id),
        select(AuditEntry.user_id).filter_by(subject_id=project_id, action="project.created"),
        select(Plan.owner_id).filter_by(space_id=project_id).order_by(Plan.id),
    ):
        if found := next((id_ for id_ in db.session.scalars(likely).all() if id_ in ids), None):
            return found
    return next(iter(ids), None)


def agenda_changed(user_id: str) -> None:
    chases.close_outdated(user_id)
    _close_warnings(user_id)
    _check_watched(Project.id.in_(select(Membership.project_id).filter_by(user_id=user_id)))


def story_changed(space_id: str) -> None:
    _check_watched(Project.id == space_id)


def check_project(project_id: str) -> None:
    project, lead_id = db.session.get(Project, project_id), lead_of(project_id)
    if project is None or project.archived_at or lead_id is None:
        return
    _close_warnings(lead_id)
    saved = db.session.get(FollowUp, project_id)
    warned, is_chasing = (saved.warned, saved.chase) if saved else ([], False)
    later: list[datetime | None] = []
    if is_chasing or any(one.id not in warned for one in forecast.decided_dates(project_id)):
        with acting_for(lead_id) as lead:
            outlook = Forecast(lead.within(project_id), project_id)
            profiles = profiles_of(outlook.people.values())
            goals = [g for g in outlook.goals if g.decision and g.decision.id not in warned]
            late = [goal for goal in goals if forecast.is_late(outlook.expected, goal)]
            calm = [goal for goal in goals if goal not in late]
            later.append(outlook.next_change(calm, of_items=is_chasing))
            if late and (quiet := profiles[lead_id].quiet_spell(outlook.now)):
                later.append(quiet.end)
            elif late:
                _warn(lead, outlook, late)
            later += _chase(outlook, profiles) if is_chasing else []
    timer = f"progress-later:{project_id}"
    with transaction():
        if moment := min(filter(None, later), default=None):
            _queue_check(project, timer, moment)
        else:
            outbox.cancel(timer)


def post_report(project_id: str) -> None:
    saved = db.session.get(FollowUp, project_id)
    due = saved and saved.report_due_at
    if not (saved and due and saved.report_by) or due > clock.now():
        return
    with acting_for(saved.report_by) as person:
        project = db.session.get_one(Project, project_id)
        report = None
        if project_id in person.spaces and not project.archived_at:
            report = reports.of_project(
                person.within(project_id), project_id, Span(due - WEEK, due)
            )
        text, digest = (report.text(), report.digest()) if report else ("", "")
        source_ids = report.source_ids if report else []
        with transaction():
            if _lock_follow_up(project).report_due_at != due:
                return
            has_moved = report and report.open and digest != saved.report_digest
            if report and (report.done or report.decided or has_moved):
                post(person, project_id, text, source_ids)
                saved.report_digest = digest
            saved.report_day = _report_day(saved)
            _set_report_timer(person, saved)


def group_of(project_id: str) -> Conversation | None:
    theirs = select(Conversation).filter_by(space_id=project_id, source_system=FEISHU)
    return db.session.scalar(theirs.order_by(Conversation.active_at.desc()).limit(1))


def post(actor: Actor, project_id: str, text: str, made_from: list[str]) -> Message:
    """To the project's Feishu group or, without one, to its conversation "Reports"."""
    conversation = group_of(project_id) or log.start(
        actor, _("Reports"), project_id=project_id, channel_ref="reports"
    )
    # A new trace: within a web message's trace this would count as a reply, and not reach Feishu.
    with tracing(new_id("trc")):
        return log.append(conversation, MessageKind.ASSISTANT_TEXT, text, made_from=made_from)


def _check_watched(which: ColumnElement[bool]) -> None:
    is_chasing = exists().where(FollowUp.space_id == Project.id, FollowUp.chase)
    has_date = exists().where(
        Entity.space_id == Project.id,
        Entity.due_at > clock.now(),
        Entity.kind == EntityKind.DECISION,
    )
    watched = select(Project).where(which, Project.archived_at.is_(None), is_chasing | has_date)
    if found := db.session.scalars(watched).all():
        with transaction():
            for project in found:
                _check_soon(project)


def _check_soon(project: Project) -> None:
    # It has its own timer name, since a check that is finishing cancels the delayed timer.
    _queue_check(project, f"progress:{project.id}", None)


def _queue_check(project: Project, timer: str, moment: datetime | None) -> None:
    outbox.send(
        CHECK_PROJECT,
        project.workspace_id,
        at=moment,
        owner=project.id,
        timer=timer,
        ordering_key=f"progress:{project.id}",
        project_id=project.id,
    )


def _warn(lead: Actor, outlook: Forecast, goals: list[Goal]) -> None:
    project = outlook.project
    for goal in goals:
        verdict, decision_id = outlook.verdict(goal), goal.decision.id if goal.decision else ""
        text, sources = forecast.explanation(outlook, verdict), forecast.source_ids(verdict)
        named = [t.id for t in outlook.tasks.values() if t.id in text or t in verdict.chain]
        gist = [forecast.headline(outlook, verdict), *forecast.remedies(outlook, verdict)]
        summary = forecast.plain("\n".join(gist))
        due = goal.due or outlook.now
        title = _("“%(name)s”: %(day)s is in danger", name=project.name, day=dates.day(due))
        path = path_to("progress.forecast", project_id=project.id, by=f"{dates.local(due):%F}")
        notice = Notice("date.in_danger", title, summary, _("Details"), path, due)
        with transaction():
            lock_calendar(lead.user_id)
            saved = _lock_follow_up(project)
            if decision_id in saved.warned:
                continue
            saved.warned = [*saved.warned, decision_id]
            conversation = chases.follow_ups_of(lead)
            log.append(conversation, MessageKind.ASSISTANT_TEXT, text, made_from=[*sources, *named])
            ref, lead_id = WARNING_REF + decision_id, lead.user_id
            cards.show(conversation, WARNING_CARD, ref, title, waits_for=lead_id, waits_until=due)
            sent = notices.notify(lead, f"danger:{decision_id}", notice)
            provenance.track(sent, made_from=[*sources, *(one.item_id for one in verdict.remedy)])


def _close_warnings(user_id: str) -> None:
    """Close the person's warnings whose date is now safe, replaced or in a project they left."""
    theirs = select(Message.card_ref).filter_by(waits_for=user_id, card_type=WARNING_CARD)
    for ref in filter(None, db.session.scalars(theirs).all()):
        decision = db.session.get(Entity, ref.removeprefix(WARNING_REF))
        with acting_for(user_id) as lead:
            if decision is None or not _is_in_danger(lead, decision):
                with transaction():
                    cards.refresh(ref, answered=True)


def _is_in_danger(lead: Actor, decision: Entity) -> bool:
    if all(project.id != decision.space_id for project in projects.active(lead)):
        return False
    outlook = Forecast(lead.within(decision.space_id), decision.space_id)
    goals = (goal for goal in outlook.goals if goal.decision and goal.decision.id == decision.id)
    return any(forecast.is_late(outlook.expected, goal) for goal in goals)


def _chase(outlook: Forecast, profiles: dict[str, DayProfile]) -> list[datetime | None]:
    """Ask the owners who are at work. Returns when there may be more to ask."""
    risky = [outlook.tasks[id_] for id_ in outlook.at_risk]
    later: list[datetime | None] = [task.deadline_at for task in risky]
    # Whoever has said that they are blocked has answered already.
    late = [t for t in (*outlook.overdue, *risky) if t.status is not Status.BLOCKED and t.owner_id]
    starts = {id_: _next_at_work(profile, outlook.now) for id_, profile in profiles.items()}
    versions = {}
    for task in chases.not_yet_asked(late):
        if (start := starts[task.owner_id or ""]) == outlook.now:
            versions[task.id] = task.version
        else:
            later.append(start)
    if versions:
        with transaction():
            # Skip a task that has changed meanwhile: that change has queued another check.
            current = select(Task).where(Task.id.in_(versions))
            found = db.session.scalars(current.order_by(Task.deadline_at.nulls_last(), Task.id))
            chases.ask([task for task in found.all() if task.version == versions[task.id]], None)
    return later


def _next_at_work(profile: DayProfile, now: datetime) -> datetime:
    """The next working moment outside quiet hours or, if none is near, a time to check again."""
    end = now + NEXT_WORKDAY_WITHIN
    moment = profile.next_working_moment(Span(now, end)) or end
    return quiet.end if (quiet := profile.quiet_spell(moment)) else moment


def _report_day(saved: FollowUp) -> int:
    """The report's weekday, or 0 once its approver, in whose name it goes out, has left."""
    approver = db.session.get(User, saved.report_by) if saved.report_by else None
    return saved.report_day if approver and saved.space_id in actor_of(approver).spaces else 0


def _set_report_timer(actor: Actor, saved: FollowUp) -> None:
    timer, today = f"report:{saved.space_id}", clock.now().astimezone(actor.zone).date()
    days = (today + n * DAY for n in range(8))
    times = (
        at(d, saved.report_time, actor.zone) for d in days if d.isoweekday() == saved.report_day
    )
    saved.report_due_at = next((moment for moment in times if moment > clock.now()), None)
    if due := saved.report_due_at:
        outbox.send(REPORT_DUE, saved.workspace_id, at=due, timer=timer, project_id=saved.space_id)
    else:
        outbox.cancel(timer)


def _lock_follow_up(project: Project) -> FollowUp:
    db.session.get(Project, project.id, with_for_update={"key_share": True})
    saved = db.session.get(FollowUp, project.id, populate_existing=True)
    if saved is None:
        insert(saved := FollowUp(workspace_id=project.workspace_id, space_id=project.id))
    return saved
