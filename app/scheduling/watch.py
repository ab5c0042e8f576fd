"""Watching a person's tasks, so that triggers are raised with nobody asking.

It looks whenever their tasks, events or profile change, and otherwise sleeps until the next
moment at which something could be due.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import ColumnElement, and_, func, select, update

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.accounts.models import User
from app.agenda import changes
from app.agenda.day import DayProfile
from app.agenda.models import Event
from app.agenda.spans import Span
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock, outbox
from app.core.db import db, transaction
from app.core.i18n import _, ngettext
from app.core.logs import trace_id
from app.core.queues import Queue
from app.notifications import notices
from app.notifications.notices import Notice
from app.proposals import gate, offers
from app.proposals.models import Proposal
from app.scheduling import erasure, graph, triggers
from app.scheduling.graph import HORIZON, PREVIEW_LASTS
from app.scheduling.models import (
    REPAIRS,
    RUNNABLE,
    UNASKED,
    Trigger,
    TriggerFinding,
    TriggerSource,
    TriggerStatus,
)
from app.scheduling.repair import damage
from app.scheduling.repair import service as repair
from app.scheduling.triggers import Target
from app.scheduling.week import planning
from app.scheduling.week.command import named
from app.scheduling.week.inputs import Wishes
from app.tasks.models import IMPORTANT, Priority, Task
from app.tasks.schedule import urgency, workload
from app.tasks.schedule.urgency import Outlook
from app.tasks.schedule.workload import LOOK_AHEAD, Placer, open_tasks_of

WATCH = outbox.JobTopic("scheduling.watch")
BURST = outbox.JobTopic("scheduling.burst", Queue.PLAN)
MOST_CARDS = 4
GAP = timedelta(minutes=15)
"""A burst is more unanswered tasks than `MOST_CARDS` in this time, and ends with such a gap."""
SETTLE = timedelta(seconds=5)
"""Tasks that arrive one after another are planned when they stop, and not once each."""

_CHANNEL = {"source_system": "scheduling", "channel_ref": "urgent-tasks"}


@dataclass(frozen=True)
class Due:
    at: datetime
    source: TriggerSource | None = TriggerSource.WORKER
    """None when there is nothing to raise yet, and that is only the time to look again."""


def look_at(actor: Actor, moment: datetime, *, timer: str) -> None:
    outbox.send(WATCH, actor.workspace_id, at=moment, timer=timer, user_id=actor.user_id)


def wake(user_id: str) -> None:
    """The timer's job. It only queues `look`, as a change does, so that looks never overlap."""
    with transaction():
        if user := db.session.get(User, user_id):
            changes.announce(user.workspace_id, user_id)


def look(user_id: str) -> None:
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor:
        outlook = urgency.outlook(actor)
        _close_what_is_over(actor, outlook)
        tasks, profile = _watched(actor, outlook), outlook.work.profile
        # A late block is moved by a repair, and must not get a second block.
        late = {block.task_id for block in damage.coming_blocks(actor) if block.is_late}
        unplaced = {task for task in workload.unplaced(actor, tasks) if task.id not in late}
        histories, offered = _histories(actor, tasks), gate.placing(user_id)
        later, to_raise = (
            [*repair.update_cards(actor), *_next_urgency_changes(actor, outlook, tasks)],
            [],
        )
        placer = cache(lambda: Placer.of(actor, tasks, outlook.now + LOOK_AHEAD))
        for task in tasks:
            history = histories[task.id]
            if history and history[-1].is_on_another_clock:
                continue
            deadline, due = task.deadline_at, None
            if deadline and deadline <= outlook.now:
                due = Due(deadline) if _asks_for_new_deadline(task, deadline, history) else None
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
            raise_all(actor, [each[1:] for each in sorted(to_raise)])
            if later:
                look_at(actor, min(later), timer=timer)
            else:
                outbox.cancel(timer)


def _watched(actor: Actor, outlook: Outlook) -> list[Task]:
    """The open important tasks that are urgent or have been raised before, placed or not."""
    was_raised = select(Trigger.id).where(Trigger.task_id == Task.id).exists()
    presses = (Task.priority == Priority.IMPORTANT_URGENT) | outlook.urgent_now() | was_raised
    tasks = select(Task).where(open_tasks_of(actor), Task.priority.in_(IMPORTANT), presses)
    return list(db.session.scalars(tasks.order_by(Task.id)))


def _next_urgency_changes(actor: Actor, outlook: Outlook, watched: list[Task]) -> list[datetime]:
    """When the first of the other important tasks turns urgent, comes within sight or falls due."""
    ids, now, profile = {task.id for task in watched}, outlook.now, outlook.work.profile
    first = func.min(Task.deadline_at)
    others = select(first, first.filter(Task.deadline_at > now + LOOK_AHEAD)).where(
        open_tasks_of(actor), Task.priority.in_(IMPORTANT), Task.id.not_in(ids)
    )
    deadline, far = db.session.execute(others).one()
    turns = [moment for id_, moment in outlook.times.items() if id_ not in ids]
    turn = min([*turns, far - LOOK_AHEAD] if far else turns, default=None)
    return list(filter(None, [deadline, turn and _after_quiet_hours(profile, turn)]))


def _asks_for_new_deadline(task: Task, deadline: datetime, history: list[Trigger]) -> bool:
    if not history:
        return True
    last, target = history[-1], Target(task)
    if last.status is TriggerStatus.PENDING or _was_declined(task, last):
        return False
    return not any(
        target.has_deadline_of(trigger)
        and (trigger.created_at >= deadline or trigger.finding is TriggerFinding.OVERDUE)
        for trigger in history
    )


def _was_declined(task: Task, trigger: Trigger) -> bool:
    """Its card was answered and left no block, which promises silence until the task changes."""
    if trigger.is_gathered or not trigger.answered or trigger.task_version != task.version:
        return False
    block = select(Event.id).where(Event.active_preview_id == trigger.preview_id)
    return trigger.preview_id is None or db.session.scalar(block.limit(1)) is None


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
                lock_calendar(actor.user_id)
                finding = _why_over(actor, trigger, outlook) if trigger.open_for else None
                if finding is TriggerFinding.CHANGED and trigger.makeup_for:
                    # The task has had a block, so nothing else would raise it again.
                    triggers.look_again(actor, trigger.id)
                elif finding:
                    triggers.close(trigger, finding)


def _why_over(actor: Actor, trigger: Trigger, outlook: Outlook) -> TriggerFinding | None:
    target = Target.of(trigger)
    if settled := target.why_settled(actor):
        return settled
    calm = outlook.quadrant(target.task) is not Priority.IMPORTANT_URGENT
    # A card made under a later `mock_now` is not urgent yet by this clock, and never was.
    if calm and not target.makeup_for and trigger.created_at <= outlook.now:
        return TriggerFinding.NOT_URGENT
    return TriggerFinding.CHANGED if target.terms != trigger.task_terms else None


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
        reminded = any(
            t.source is TriggerSource.REMINDER and t.task_terms == terms for t in history
        )
        return None if reminded else _reminder_due(task, last, placer())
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


def _reminder_due(task: Task, trigger: Trigger, placer: Placer) -> Due | None:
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
    last = placer.last_slot(task, task.next_sitting, window)
    if last is None:
        # The room has gone since the card was sent, and the graph will say so.
        return Due(window.start, TriggerSource.REMINDER) if task.deadline_at else None
    moment = last.start - PREVIEW_LASTS
    if (quiet := profile.quiet_spell(moment)) and quiet.end >= last.start:
        moment = quiet.start - PREVIEW_LASTS
    moment = max(moment, window.start)
    is_in_time = _after_quiet_hours(profile, moment) <= last.start
    return Due(moment, TriggerSource.REMINDER) if is_in_time else None


def _after_quiet_hours(profile: DayProfile, moment: datetime) -> datetime:
    quiet = profile.quiet_spell(moment)
    return quiet.end if quiet else moment


def raise_all(actor: Actor, due: Sequence[tuple[str, Task, TriggerSource]]) -> None:
    """A trigger each or, in a burst of many, one plan and one notice for all of them.

    Each is an idempotency key, a task and why it is raised. Call it in a transaction.
    """
    if not due:
        return
    lock_calendar(actor.user_id)
    lately = select(Trigger).where(_unanswered(actor), Trigger.created_at > clock.now() - GAP)
    recent = db.session.scalars(lately).all()
    if len(recent) + len(due) <= MOST_CARDS and not any(each.is_gathered for each in recent):
        for key, task, source in due:
            triggers.request(actor, Target(task), source, key)
        return
    # The transaction has expired them, and one query reads them all again.
    db.session.scalars(select(Task).where(open_tasks_of(actor))).all()
    joining = {task.id: (task, source) for _key, task, source in due}
    for earlier in recent:
        if earlier.open_for and earlier.source is TriggerSource.WORKER:
            joining.setdefault(earlier.open_for, (Target.of(earlier).task, earlier.source))
    standing = triggers.open_triggers(actor, joining)
    for task, source in joining.values():
        _gather(actor, Target(task), source, standing.get(task.id))
    _queue_burst(actor, SETTLE if recent else timedelta(0))


def plan_burst(user_id: str) -> None:
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor:
        # Earlier tasks are planned again, since this card replaces theirs.
        lately = Trigger.created_at > clock.now() - offers.LASTS
        theirs = select(Trigger).where(
            _unanswered(actor),
            Trigger.finding == TriggerFinding.GATHERED,
            lately | Trigger.status.in_(RUNNABLE),
        )
        gathered = db.session.scalars(theirs.order_by(Trigger.id)).all()
        new = [each for each in gathered if each.status in RUNNABLE]
        if not new:
            return
        ids, since = [each.id for each in new], new[0].created_at - GAP
        was_told = any(e.status not in RUNNABLE and e.created_at > since for e in gathered)
        task_ids = {each.task_id for each in gathered}
        coming, overdue = _tasks_to_plan(actor, task_ids)
        wishes = Wishes(planning.offered_to_others(actor, coming), only_ids=frozenset(coming))
        made = planning.make_plan(actor, wishes=wishes)
        with transaction():
            lock_calendar(user_id)
            if not coming <= _tasks_to_plan(actor, task_ids)[0]:
                _queue_burst(actor, SETTLE)  # One has had a card or a block meanwhile.
                return
            conversation_id = None
            if coming or overdue:
                conversation = log.start(actor, _("Urgent tasks"), **_CHANNEL)
                conversation_id = conversation.id
                notice = _offer_burst(
                    actor, conversation, made if coming else None, overdue, task_ids
                )
                if not was_told:
                    sent = notices.notify(actor, ids[0], notice)
                    erasure.track(sent, notice.summary, task_ids)
            done = update(Trigger).where(Trigger.id.in_(ids))
            db.session.execute(
                done.values(status=TriggerStatus.CLOSED, conversation_id=conversation_id)
            )
            changes.announce(actor.workspace_id, user_id)  # The watcher sets its next timer.


def give_up_burst(user_id: str) -> None:
    waiting = update(Trigger).filter_by(
        space_id=user_id, finding=TriggerFinding.GATHERED, status=TriggerStatus.PENDING
    )
    if db.session.get(User, user_id):
        db.session.execute(waiting.values(status=TriggerStatus.FAILED))
        with acting_for(user_id) as actor:
            conversation = log.start(actor, _("Urgent tasks"), **_CHANNEL)
            log.say(conversation, _("I could not look for a time. The operator can retry this."))


def _unanswered(actor: Actor) -> ColumnElement[bool]:
    """What the watcher raised by this clock, and the person has not answered."""
    return and_(
        Trigger.space_id == actor.user_id,
        Trigger.source.in_(UNASKED),
        Trigger.trigger_type.not_in(REPAIRS),
        Trigger.mocked == (clock.mocked() is not None),
        ~Trigger.answered,
    )


def _gather(actor: Actor, target: Target, source: TriggerSource, standing: Trigger | None) -> None:
    """Add a task to the burst: a trigger with no card, which stops it being raised again."""
    if standing:
        if standing.status is not TriggerStatus.PENDING:
            triggers.close_for_newer(standing, target)
        elif standing.source is TriggerSource.WORKER:
            standing.status, standing.open_for = TriggerStatus.CLOSED, None
        else:
            return
    trigger = triggers.store(actor, triggers.for_target(target, source), trace_id())
    trigger.finding = TriggerFinding.GATHERED


def _queue_burst(actor: Actor, wait: timedelta) -> None:
    name, at = f"burst:{actor.user_id}", clock.now() + wait
    outbox.send(
        BURST, actor.workspace_id, at=at, timer=name, ordering_key=name, user_id=actor.user_id
    )


def _tasks_to_plan(actor: Actor, task_ids: set[str | None]) -> tuple[set[str], list[str]]:
    """The ids of those to plan, and the titles of the overdue. One with another card keeps it."""
    ours = db.session.scalar(select(Conversation.id).filter_by(space_id=actor.user_id, **_CHANNEL))
    taken = {id for id, card in gate.placing(actor.user_id).items() if card.conversation_id != ours}
    taken.update(
        filter(None, db.session.scalars(select(Trigger.open_for).filter_by(space_id=actor.user_id)))
    )
    theirs = select(Task).where(open_tasks_of(actor), Task.id.in_(task_ids - taken))
    tasks = db.session.scalars(theirs.order_by(Task.id)).all()
    unplaced = workload.unplaced(actor, tasks)
    coming = {task.id for task in tasks if task in unplaced and not Target(task).is_overdue}
    return coming, [task.title for task in tasks if Target(task).is_overdue]


def _offer_burst(
    actor: Actor,
    conversation: Conversation,
    made: planning.WeekPlan | None,
    overdue: list[str],
    task_ids: set[str | None],
) -> Notice:
    lines = []
    if made:
        count = sum(not task.habit_version for task in made.findings.tasks.values())
        lines.append(
            ngettext("%(num)d urgent task needs time.", "%(num)d urgent tasks need time.", count)
        )
    if overdue:
        text = _("Past the deadline: %(names)s. Finish them or set new deadlines under Tasks.")
        lines.append(text % {"names": named(overdue)})
    said = log.say(conversation, "\n".join(lines))
    erasure.track(said, said.text, task_ids)
    action = _("Adjust it")
    if made:
        offered = planning.offer(actor, made, conversation, unasked=True)
        lines.append(offered.reply.text)
        action = _("Review and confirm") if offered.proposal_id else action
    heading, path = _("Several tasks need time"), f"/assistant/{conversation.id}"
    return Notice("active_schedule.plan_ready", heading, "\n".join(lines), action, path)
