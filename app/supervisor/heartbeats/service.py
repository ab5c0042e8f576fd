"""Heartbeat plans, their timers in the outbox, and the record of their runs."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from pydantic import Field, field_validator

from app.accounts import projects
from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.conversations.models import Conversation
from app.core import clock, dates, outbox
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Conflict, Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Key, Name, Shape, ZoneName, parse
from app.story.history import StageSummary, StoryPoint
from app.supervisor import scopes, settings
from app.supervisor.heartbeats import suggestions
from app.supervisor.models import (
    Cause,
    Heartbeat,
    HeartbeatMode,
    Review,
    ReviewStatus,
    Suggestion,
    SuggestionKind,
    SuggestionVerdict,
)
from app.supervisor.reviews import results
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews.batches import Backlog
from app.supervisor.scopes import ChosenScope, ReviewSource

DUE = outbox.JobTopic("heartbeat.due")
TALK_PAUSED = outbox.JobTopic("heartbeat.talk_paused")

WAIT = timedelta(minutes=1)
MOST_WAITS = 30

TREND_DAYS = 14
MOST_POINTS = 50

_REPORTED = Review.status.in_((ReviewStatus.COMPLETED, ReviewStatus.PARTIAL))


class HeartbeatFields(Shape):
    name: Name
    project_ids: list[Key] = Field([], max_length=200, description="Empty means global")
    weekday: Annotated[int, Field(ge=0, le=6)] | None = Field(
        None, description="Null means daily, and Monday is 0"
    )
    at: time = Field(description="On the clock of `timezone`")
    timezone: ZoneName
    quiet_minutes: Annotated[Annotated[int, Field(ge=1, le=1440)] | None, Blank] = Field(
        None, description="Also run once a project's talk has paused for this long"
    )
    window_days: int = Field(7, ge=1, le=365)
    retention_days: int = Field(90, ge=1, le=3650)
    mode: HeartbeatMode = HeartbeatMode.SUGGEST

    @field_validator("project_ids")
    @classmethod
    def _each_once(cls, ids: list[str]) -> list[str]:
        return list(dict.fromkeys(ids))

    @field_validator("at")
    @classmethod
    def _on_the_wall(cls, at: time) -> time:
        if at.tzinfo:
            raise ValueError(_("Enter a time, such as 14:30."))
        return time(at.hour, at.minute)

    @classmethod
    def of(cls, plan: Heartbeat) -> "HeartbeatFields":
        return cls.model_validate(plan, from_attributes=True)

    def form_values(self) -> dict[str, Any]:
        return self.model_dump() | {
            "at": f"{self.at:%H:%M}",
            "scope": "projects" if self.project_ids else "global",
            "frequency": "daily" if self.weekday is None else "weekly",
        }


def from_form(typed: dict[str, Any]) -> HeartbeatFields:
    """A form also sends the fields that it hides, and those count for nothing."""
    is_global = typed.get("scope") == "global"
    if not is_global and not typed["project_ids"]:
        raise BadInput(_("Choose at least one project."), field="project_ids")
    chosen = {
        "project_ids": [] if is_global else typed["project_ids"],
        "weekday": typed.get("weekday", "") if typed.get("frequency") == "weekly" else None,
    }
    return parse(HeartbeatFields, typed | chosen)


def listed(actor: Actor) -> list[Heartbeat]:
    own = sa.select(Heartbeat).filter_by(space_id=actor.space())
    return list(db.session.scalars(own.order_by(Heartbeat.id)))


def get(actor: Actor, heartbeat_id: str) -> Heartbeat:
    return load(actor, Heartbeat, heartbeat_id)


def unavailable(actor: Actor, plan: Heartbeat) -> list[str]:
    """Its projects that are archived, or are no longer the person's."""
    active = {project.id for project in projects.active(actor)}
    return [project_id for project_id in plan.project_ids if project_id not in active]


def create(actor: Actor, fields: HeartbeatFields) -> Heartbeat:
    with transaction():
        settings.require_on(actor)
        _check_projects(actor, fields, kept=[])
        here = {"workspace_id": actor.workspace_id, "space_id": actor.space()}
        insert(plan := Heartbeat(id=new_id("hbt"), **here, **fields.model_dump()))
        _schedule(plan)
    return plan


def change(actor: Actor, heartbeat_id: str, fields: HeartbeatFields) -> Heartbeat:
    """A paused plan stays paused, and a run that is due stays due unless its time changes."""
    with transaction():
        plan = _locked(actor, heartbeat_id)
        _check_projects(actor, fields, kept=plan.project_ids)
        before = (plan.at, plan.weekday, plan.timezone)
        for name, value in fields:
            setattr(plan, name, value)
        if plan.next_run_at and before != (plan.at, plan.weekday, plan.timezone):
            _schedule(plan)
    return plan


def pause(actor: Actor, heartbeat_id: str) -> Heartbeat:
    with transaction():
        plan = _locked(actor, heartbeat_id)
        plan.next_run_at = None
        outbox.cancel(_timer(plan))
    return plan


def resume(actor: Actor, heartbeat_id: str) -> Heartbeat:
    with transaction():
        plan = _locked(actor, heartbeat_id)
        if plan.next_run_at is None:
            _schedule(plan)
    return plan


def remove(actor: Actor, heartbeat_id: str) -> None:
    """Its runs, reports and suggestions stay."""
    with transaction():
        plan = _locked(actor, heartbeat_id)
        outbox.cancel(_timer(plan))
        db.session.delete(plan)


def run_now(actor: Actor, heartbeat_id: str) -> Review:
    with transaction():
        plan = _locked(actor, heartbeat_id)
        _prune(plan)
        return _start(actor, plan, Cause.RUN_NOW)


def wake(user_id: str, heartbeat_id: str, waits: str) -> None:
    """The run and the next timer commit together, so a second worker finds nothing due."""
    with acting_for(user_id) as actor, transaction():
        plan = _due(user_id, heartbeat_id)
        if plan is None:
            return
        # While the switch is off the timer keeps going, and so has nothing to catch up on.
        if settings.is_on(actor):
            if reviews.busy(actor) is None:
                try:
                    _start(actor, plan, Cause.SCHEDULED)
                except Refusal as refusal:
                    _record(actor, plan, ReviewStatus.FAILED, refusal.message)
            elif int(waits) < MOST_WAITS:
                _set_timer(plan, clock.now() + WAIT, int(waits) + 1)
                return
            else:
                _record(
                    actor, plan, ReviewStatus.SKIPPED, _("Another review was running at the time.")
                )
            _prune(plan)
        _schedule(plan)


# Every message in a project runs this, so it is built once.
_AWAITING_PAUSE = (
    sa.select(Heartbeat)
    .filter_by(workspace_id=sa.bindparam("id"))
    .where(Heartbeat.quiet_minutes.is_not(None), Heartbeat.next_run_at.is_not(None))
    .order_by(Heartbeat.id)
)


def restart_pause_timers(conversation: Conversation) -> None:
    """Restart the timer of each plan that runs once this project's talk has paused."""
    for plan in db.session.scalars(_AWAITING_PAUSE, {"id": conversation.workspace_id}).all():
        if not plan.project_ids or conversation.space_id in plan.project_ids:
            _await_pause(plan, conversation.space_id, timedelta(minutes=plan.quiet_minutes or 0))


def talk_paused(user_id: str, heartbeat_id: str, project_id: str) -> None:
    if db.session.get(Heartbeat, heartbeat_id) is None:
        return
    with acting_for(user_id) as actor, transaction():
        lock_calendar(user_id)
        plan = db.session.get(Heartbeat, heartbeat_id)
        if not (plan and plan.next_run_at and plan.quiet_minutes and settings.is_on(actor)):
            return
        scope = scopes.freeze(actor, _watched(plan))
        if project_id not in scope.readable(actor) or project_id in scope.archived:
            return
        if reviews.busy(actor):
            _await_pause(plan, project_id, WAIT)
        elif Backlog(scope, project_id, ReviewSource.CONVERSATIONS).count():
            _prune(plan)
            _start(actor, plan, Cause.TALK_PAUSED)


def give_up(user_id: str, heartbeat_id: str, waits: str) -> None:
    """One run that cannot start must not end the plan."""
    with acting_for(user_id) as actor:
        if plan := _due(user_id, heartbeat_id):
            _record(actor, plan, ReviewStatus.FAILED, _("This run could not be started."))
            _schedule(plan)


def past_retention(plan: Heartbeat) -> sa.ColumnElement[bool]:
    old = Review.finished_at < clock.now() - timedelta(days=plan.retention_days)
    return old & _removable(Review.heartbeat_id == plan.id)


def orphaned_runs() -> sa.ColumnElement[bool]:
    """The runs of deleted plans that retention may remove."""
    return _removable(Review.heartbeat_id.is_(None) & (Review.cause != Cause.MANUAL))


def _locked(actor: Actor, heartbeat_id: str) -> Heartbeat:
    lock_calendar(actor.user_id)
    return get(actor, heartbeat_id)


def _due(user_id: str, heartbeat_id: str) -> Heartbeat | None:
    lock_calendar(user_id)
    plan = db.session.get(Heartbeat, heartbeat_id)
    return plan if plan and plan.next_run_at and plan.next_run_at <= clock.now() else None


def _check_projects(actor: Actor, fields: HeartbeatFields, kept: list[str]) -> None:
    allowed = {*kept, *(project.id for project in projects.active(actor))}
    if not allowed.issuperset(fields.project_ids):
        message = _("One of these projects is archived, or is not yours.")
        raise BadInput(message, reason="project_unavailable", field="project_ids")


def _start(actor: Actor, plan: Heartbeat, cause: Cause) -> Review:
    if plan.project_ids and unavailable(actor, plan) == plan.project_ids:
        message = _("None of this plan’s projects is available. Edit the plan to choose others.")
        raise Conflict(message, reason="project_unavailable")
    return reviews.start(actor, _watched(plan), cause=cause, heartbeat_id=plan.id)


def _watched(plan: Heartbeat) -> ChosenScope:
    chosen = tuple(plan.project_ids)
    return ChosenScope(project_ids=chosen, sources=tuple(ReviewSource), days=plan.window_days)


def _record(actor: Actor, plan: Heartbeat, status: ReviewStatus, why: str) -> None:
    """Record a scheduled run that was skipped, or could not start."""
    scope = scopes.freeze(actor, _watched(plan))
    insert(
        Review(
            id=new_id("rev"),
            workspace_id=plan.workspace_id,
            space_id=plan.space_id,
            cause=Cause.SCHEDULED,
            heartbeat_id=plan.id,
            scope=scope.model_dump(mode="json"),
            missed_spaces=sorted(scope.spaces.keys() - actor.spaces),
            status=status,
            error=why,
            finished_at=clock.now(),
        )
    )


def _prune(plan: Heartbeat) -> None:
    db.session.execute(sa.delete(Review).where(past_retention(plan)))


def _removable(among: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """A person's latest result among these runs stays, since what is new is measured from it."""
    latest = sa.select(sa.func.max(Review.id)).where(among, _REPORTED).group_by(Review.space_id)
    over = Review.busy_for.is_(None) & (Review.status != ReviewStatus.PAUSED)
    return among & over & Review.id.not_in(latest.correlate(None))


def _schedule(plan: Heartbeat) -> None:
    """Counted from now, so however many times were missed, one run makes up for them."""
    run = next_run(clock.now(), plan.at, plan.weekday, ZoneInfo(plan.timezone))
    plan.next_run_at = run
    _set_timer(plan, run, waits=0)


def _set_timer(plan: Heartbeat, at: datetime, waits: int) -> None:
    ids = {"user_id": plan.space_id, "heartbeat_id": plan.id, "waits": str(waits)}
    outbox.send(DUE, plan.workspace_id, at=at, timer=_timer(plan), **ids)


def _await_pause(plan: Heartbeat, project_id: str, pause: timedelta) -> None:
    """A timer for each project, so that one busy group cannot put off the others."""
    ids = {"user_id": plan.space_id, "heartbeat_id": plan.id, "project_id": project_id}
    timer = f"{_timer(plan)}:{project_id}"
    outbox.send(TALK_PAUSED, plan.workspace_id, at=clock.now() + pause, timer=timer, **ids)


def _timer(plan: Heartbeat) -> str:
    return f"heartbeat:{plan.id}"


def next_run(after: datetime, at: time, weekday: int | None, zone: ZoneInfo) -> datetime:
    """The first run later than `after`, on every day or on one weekday of the zone.

    As in iCalendar, a time that the clocks skip comes later by the length of the gap, and a time
    that they repeat counts the first time only.
    """
    # A gap at midnight can push yesterday's run into today.
    day = after.astimezone(zone).date() - timedelta(days=1)
    while True:
        # Times in one zone compare by the wall clock, so compare in UTC.
        run = datetime.combine(day, at.replace(fold=0), zone).astimezone(UTC)
        if run > after and weekday in (None, day.weekday()):
            return run
        day += timedelta(days=1)


@dataclass(frozen=True)
class HeartbeatReport:
    review: Review
    news: StageSummary
    suggestions: int

    @property
    def highlights(self) -> list[StoryPoint]:
        points = (*self.news.decisions, *self.news.open_items, *self.news.changes)
        return list({point.event.id: point for point in points}.values())


@dataclass(frozen=True)
class HeartbeatOverview:
    runs: int
    failed: int
    pending: int
    remembered: int
    tasks: int
    tasks_done: int
    trend: dict[date, int]
    """How many things were found on each of the last days."""


def runs(actor: Actor, before: str | None, limit: int) -> list[Review]:
    return list(db.session.scalars(_newest(actor, before).limit(limit)))


def last_run(actor: Actor, heartbeat_id: str) -> Review | None:
    return db.session.scalar(_newest(actor).filter_by(heartbeat_id=heartbeat_id).limit(1))


def reports(actor: Actor, before: str | None, limit: int) -> list[HeartbeatReport]:
    return [
        HeartbeatReport(
            review,
            results.of(actor, review, only_new=True, limit=MOST_POINTS),
            _tally(actor, Suggestion.review_id == review.id).total(),
        )
        for review in db.session.scalars(_newest(actor, before).where(_REPORTED).limit(limit)).all()
    ]


def overview(actor: Actor) -> HeartbeatOverview:
    by_status = sa.select(Review.status, sa.func.count()).where(_automatic(actor))
    ended = Counter(dict(db.session.execute(by_status.group_by(Review.status)).all()))
    trend = {dates.today() - timedelta(days=n): 0 for n in reversed(range(TREND_DAYS))}
    lately = Review.created_at > clock.now() - timedelta(days=TREND_DAYS + 1)
    for review in db.session.scalars(_newest(actor).where(_REPORTED, lately)):
        if (day := dates.local(review.created_at).date()) in trend:
            trend[day] += review.found
    memories = _tally(actor, Suggestion.kind == SuggestionKind.MEMORY)
    tasks = _tally(actor, Suggestion.kind == SuggestionKind.TASK)
    return HeartbeatOverview(
        runs=ended.total(),
        failed=ended[ReviewStatus.FAILED],
        pending=(memories + tasks)[SuggestionVerdict.PENDING],
        remembered=memories[SuggestionVerdict.CONFIRMED],
        tasks=tasks.total(),
        tasks_done=tasks[SuggestionVerdict.DONE],
        trend=trend,
    )


def _automatic(actor: Actor) -> sa.ColumnElement[bool]:
    return (Review.space_id == actor.space()) & (Review.cause != Cause.MANUAL)


def _newest(actor: Actor, before: str | None = None) -> sa.Select[Review]:
    rows = sa.select(Review).where(_automatic(actor)).order_by(Review.id.desc())
    return rows.where(Review.id < before) if before else rows


def _tally(actor: Actor, where: sa.ColumnElement[bool]) -> Counter[SuggestionVerdict]:
    rows = suggestions.readable(actor).where(where).group_by(Suggestion.verdict)
    counts = rows.with_only_columns(Suggestion.verdict, sa.func.count())
    return Counter(dict(db.session.execute(counts).all()))
