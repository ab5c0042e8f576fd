"""Watching a person's tasks, so that the graph runs with nobody asking.

It looks whenever their tasks, events or profile change, and otherwise sleeps until the next
moment at which something could be due.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import select

from app.accounts.actor import Actor, acting_for, take_turn
from app.accounts.models import User
from app.agenda import changes
from app.agenda.day import DayProfile
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.core import clock, outbox
from app.core.db import db, transaction
from app.proposals import gate, offers
from app.proposals.models import Proposal
from app.scheduling import bursts, graph, overdue, triggers
from app.scheduling.candidates import HORIZON, PREVIEW_LASTS
from app.scheduling.models import REPAIRS, Finding, Source, Trigger, TriggerStatus
from app.scheduling.repair import damage, raising
from app.scheduling.targets import Target
from app.tasks import records
from app.tasks.models import Priority, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.placer import Placer
from app.tasks.schedule.urgency import LOOK_AHEAD, Outlook

WATCH = outbox.Topic("scheduling.watch")


@dataclass(frozen=True)
class Due:
    at: datetime
    source: Source | None = Source.WORKER
    """None when there is nothing to raise yet, and that is only the time to look again."""


def look_at(actor: Actor, moment: datetime, *, timer: str) -> None:
    outbox.send(WATCH, actor.workspace_id, at=moment, timer=timer, user_id=actor.user_id)


def wake(user_id: str) -> None:
    """A timed look joins the line of looks that changes cause, so that they stay in order."""
    with transaction():
        if user := db.session.get(User, user_id):
            changes.announce(user.workspace_id, user_id)


def look(user_id: str) -> None:
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor:
        outlook, profile = urgency.outlook(actor), profile_of(actor)
        _close_what_is_over(actor, outlook)
        tasks = overdue.watched(actor)
        # A late block is moved by a repair, and must not be given a twin.
        late = {block.task_id for block in damage.coming_blocks(actor) if block.is_late}
        unplaced = {task for task in records.unplaced(actor) if task.id not in late}
        histories, offered = _histories(actor, tasks), gate.placing(user_id)
        later, to_raise = raising.look(actor), []
        placer = cache(lambda: Placer.of(actor, outlook.now + LOOK_AHEAD))
        for task in tasks:
            history = histories[task.id]
            if history and history[-1].is_on_another_clock:
                continue
            deadline, due = task.deadline_at, None
            if deadline and deadline <= outlook.now:
                due = Due(deadline) if overdue.should_ask(task, deadline, history) else None
            else:
                later += [deadline] if deadline else []
                card = offered.get(task.id)
                if card and not (history and history[-1].preview_id == card.id):
                    later.append(card.expires_at)  # Another kind of card offers it a time.
                elif task in unplaced:
                    due = _next_due(task, history, outlook, placer)
            if due is None:
                continue
            moment = _after_quiet_hours(profile, max(due.at, outlook.now))
            if moment > outlook.now:
                later.append(moment)
            elif due.source:
                key = f"watch:{task.id}:after:{history[-1].id if history else 'none'}"
                to_raise.append(
                    (task.deadline_at or outlook.now + LOOK_AHEAD, key, task, due.source)
                )
        timer = f"watch:{user_id}"
        with transaction():
            # The nearest deadline gets first pick of the free time.
            bursts.raise_all(actor, [each[1:] for each in sorted(to_raise)])
            if later:
                look_at(actor, min(later), timer=timer)
            else:
                outbox.cancel(timer)


def _close_what_is_over(actor: Actor, outlook: Outlook) -> None:
    standing = select(Trigger).where(
        Trigger.space_id == actor.user_id,
        Trigger.open_for.is_not(None),
        Trigger.trigger_type.not_in(REPAIRS),
        Trigger.status != TriggerStatus.PENDING,
    )
    for trigger in db.session.scalars(standing).all():
        if not trigger.is_on_another_clock and _why_over(actor, trigger, outlook):
            with transaction():
                take_turn(actor.user_id)
                if trigger.open_for and (finding := _why_over(actor, trigger, outlook)):
                    triggers.close(trigger, finding)


def _why_over(actor: Actor, trigger: Trigger, outlook: Outlook) -> Finding | None:
    target = Target.of(trigger)
    if settled := target.why_settled(actor):
        return settled
    calm = outlook.quadrant(target.task) is not Priority.IMPORTANT_URGENT
    # A card made under a later `mock_now` is not urgent yet by this clock, and never was.
    if calm and not target.makeup_for and trigger.created_at <= outlook.now:
        return Finding.NOT_URGENT
    return Finding.CHANGED if target.terms != trigger.task_terms else None


def _histories(actor: Actor, tasks: list[Task]) -> dict[str | None, list[Trigger]]:
    theirs = select(Trigger).where(
        Trigger.space_id == actor.user_id,
        Trigger.task_id.in_([task.id for task in tasks]),
        Trigger.trigger_type.not_in(REPAIRS),
    )
    histories = defaultdict(list)
    for trigger in db.session.scalars(theirs.order_by(Trigger.id)):
        histories[trigger.task_id].append(trigger)
    return histories


def _next_due(
    task: Task, history: list[Trigger], outlook: Outlook, placer: Callable[[], Placer]
) -> Due | None:
    last = history[-1] if history else None
    waits_in_plan = last and last.is_gathered and not last.answered
    if last and (last.open_for or (waits_in_plan and last.task_terms == Target(task).terms)):
        if last.status is TriggerStatus.PENDING:
            return None
        if last.preview_id is None and not last.is_gathered:
            return _when_room_comes(task, placer())
        terms = last.task_terms
        reminded = any(t.source is Source.REMINDER and t.task_terms == terms for t in history)
        return None if reminded else _last_call(task, last, placer())
    if task.set_aside_version == task.version:
        return None
    unchanged = last and last.task_version == task.version
    if last and unchanged and (last.answered or last.status is TriggerStatus.FAILED):
        return None
    if outlook.is_urgent(task):
        return Due(outlook.now)
    if task.deadline_at and task.deadline_at > outlook.now + LOOK_AHEAD:
        return Due(task.deadline_at - LOOK_AHEAD, source=None)
    moment = outlook.urgent_at(task)
    return Due(moment) if moment else None


def _when_room_comes(task: Task, placer: Placer) -> Due | None:
    """After "no room": when a free slot first lies within the horizon."""
    if room := graph.first_room(placer, task):
        return Due(room.end - HORIZON)
    searched_to = clock.now() + graph.ROOM_SEARCH
    if task.deadline_at and task.deadline_at <= searched_to:
        return None
    return Due(searched_to - 2 * HORIZON, source=None)


def _last_call(task: Task, trigger: Trigger, placer: Placer) -> Due | None:
    """When to repeat an unanswered card: a card's lifetime before the last usable slot."""
    now, profile = clock.now(), placer.profile
    end = task.deadline_at or trigger.created_at + HORIZON
    if end > now + LOOK_AHEAD:
        return Due(end - LOOK_AHEAD, source=None)
    if trigger.is_gathered:
        expired_at = trigger.created_at + offers.LASTS
    else:
        expired_at = db.session.get_one(Proposal, trigger.preview_id).expires_at
    window = Span(max(now, expired_at), end)
    if window.end <= window.start:
        return None
    slots = placer.slots(task, task.next_sitting, window)
    last = slots[-1].span if slots else None
    if last is None:
        # The room has gone since the card was sent, and the graph will say so.
        return Due(window.start, Source.REMINDER) if task.deadline_at else None
    moment = last.start - PREVIEW_LASTS
    if (quiet := profile.quiet_spell(moment)) and quiet.end >= last.start:
        moment = quiet.start - PREVIEW_LASTS
    moment = max(moment, window.start)
    return (
        Due(moment, Source.REMINDER) if _after_quiet_hours(profile, moment) <= last.start else None
    )


def _after_quiet_hours(profile: DayProfile, moment: datetime) -> datetime:
    quiet = profile.quiet_spell(moment)
    return quiet.end if quiet else moment
