"""Many tasks that need time at once get one plan and one notice, in place of a card each."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, select, update

from app.accounts.actor import Actor, acting_for, take_turn
from app.accounts.models import User
from app.agenda import changes
from app.conversations import log
from app.conversations.models import Conversation
from app.core import audit, clock, outbox
from app.core.db import db, transaction
from app.core.i18n import _, ngettext
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.queues import Queue
from app.notifications import notices
from app.notifications.notices import Notice
from app.proposals import gate, offers
from app.scheduling import erasure, triggers
from app.scheduling.models import REPAIRS, Finding, Source, Trigger, TriggerStatus
from app.scheduling.targets import Target
from app.scheduling.week import planning
from app.scheduling.week.context import Wishes
from app.scheduling.week.findings import named
from app.tasks import records
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of

PLAN = outbox.Topic("scheduling.burst", Queue.PLAN)
MOST_CARDS = 4
GAP = timedelta(minutes=15)
"""A burst is more unanswered tasks than `MOST_CARDS` in this time, and ends with such a gap."""
SETTLE = timedelta(seconds=5)
"""Tasks that arrive one after another are planned when they stop, and not once each."""

_UNPLANNED = (TriggerStatus.PENDING, TriggerStatus.FAILED)
_CHANNEL = {"source_system": "scheduling", "channel_ref": "urgent-tasks"}


def raise_all(actor: Actor, due: Sequence[tuple[str, Task, Source]]) -> None:
    """Each is an idempotency key, a task and why it is raised. Call it in a transaction."""
    if not due:
        return
    take_turn(actor.user_id)
    lately = select(Trigger).where(_unanswered(actor), Trigger.created_at > clock.now() - GAP)
    recent = db.session.scalars(lately).all()
    if len(recent) + len(due) <= MOST_CARDS and not any(each.is_gathered for each in recent):
        for key, task, source in due:
            triggers.request(actor, Target(task), source, key)
        return
    joining = {task.id: (task, source) for _key, task, source in due}
    for earlier in recent:
        if earlier.open_for and earlier.source is Source.WORKER:
            joining.setdefault(earlier.open_for, (Target.of(earlier).task, earlier.source))
    for task, source in joining.values():
        _gather(actor, Target(task), source)
    _queue(actor, SETTLE if recent else timedelta(0))


def plan(user_id: str) -> None:
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor:
        # Earlier tasks are planned again, since this card replaces theirs.
        lately = Trigger.created_at > clock.now() - offers.LASTS
        theirs = select(Trigger).where(
            _unanswered(actor),
            Trigger.finding == Finding.GATHERED,
            lately | Trigger.status.in_(_UNPLANNED),
        )
        gathered = db.session.scalars(theirs.order_by(Trigger.id)).all()
        new = [each for each in gathered if each.status in _UNPLANNED]
        if not new:
            return
        ids, since = [each.id for each in new], new[0].created_at - GAP
        was_told = any(e.status not in _UNPLANNED and e.created_at > since for e in gathered)
        task_ids = {each.task_id for each in gathered}
        coming, overdue = _in_need(actor, task_ids)
        wishes = Wishes(planning.offered_to_others(actor, coming), only_ids=frozenset(coming))
        made = planning.work_out(actor, wishes=wishes)
        with transaction():
            take_turn(user_id)
            if not coming <= _in_need(actor, task_ids)[0]:
                _queue(actor, SETTLE)  # One has had a card or a block meanwhile.
                return
            conversation_id = None
            if coming or overdue:
                conversation = log.start(actor, _("Urgent tasks"), **_CHANNEL)
                conversation_id = conversation.id
                notice = _tell(actor, conversation, made if coming else None, overdue, task_ids)
                if not was_told:
                    sent = notices.notify(actor, ids[0], notice)
                    erasure.track(sent, notice.summary, task_ids)
            done = update(Trigger).where(Trigger.id.in_(ids))
            db.session.execute(
                done.values(status=TriggerStatus.CLOSED, conversation_id=conversation_id)
            )
            changes.announce(actor.workspace_id, user_id)  # The watcher sets its next timer.


def give_up(user_id: str) -> None:
    waiting = update(Trigger).filter_by(
        space_id=user_id, finding=Finding.GATHERED, status=TriggerStatus.PENDING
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
        Trigger.source.in_((Source.WORKER, Source.REMINDER)),
        Trigger.trigger_type.not_in(REPAIRS),
        Trigger.mocked == (clock.mocked() is not None),
        ~Trigger.answered,
    )


def _gather(actor: Actor, target: Target, source: Source) -> None:
    """The row keeps the watcher from raising the task again. It holds no card of its own."""
    if standing := triggers.claim(actor, target.task.id):
        if standing.status is not TriggerStatus.PENDING:
            triggers.make_way(standing, target)
        elif standing.source is Source.WORKER:
            standing.status, standing.open_for = TriggerStatus.CLOSED, None
        else:
            return
    trigger = triggers.about(target, source)
    trigger.id, trigger.trace_id = new_id("trg"), trace_id()
    trigger.workspace_id, trigger.space_id = actor.workspace_id, actor.user_id
    trigger.finding = Finding.GATHERED
    db.session.add(trigger)
    audit.record(actor.workspace_id, actor.user_id, "trigger.created", trigger.id, source=source)


def _queue(actor: Actor, wait: timedelta) -> None:
    name, at = f"burst:{actor.user_id}", clock.now() + wait
    outbox.send(
        PLAN, actor.workspace_id, at=at, timer=name, ordering_key=name, user_id=actor.user_id
    )


def _in_need(actor: Actor, task_ids: set[str | None]) -> tuple[set[str], list[str]]:
    """The ids of those to plan, and the titles of the overdue. One with another card keeps it."""
    ours = db.session.scalar(select(Conversation.id).filter_by(space_id=actor.user_id, **_CHANNEL))
    taken = {id for id, card in gate.placing(actor.user_id).items() if card.conversation_id != ours}
    taken.update(
        filter(None, db.session.scalars(select(Trigger.open_for).filter_by(space_id=actor.user_id)))
    )
    theirs = select(Task).where(open_tasks_of(actor), Task.id.in_(task_ids - taken))
    tasks = db.session.scalars(theirs.order_by(Task.id)).all()
    unplaced = set(records.unplaced(actor))
    coming = {task.id for task in tasks if task in unplaced and not Target(task).is_overdue}
    return coming, [task.title for task in tasks if Target(task).is_overdue]


def _tell(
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
