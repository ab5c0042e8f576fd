"""Comparing what was acknowledged with the database and with what the outside servers received."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from app.agenda.models import Event
from app.assistant.models import Run, RunStatus
from app.conversations.models import Message, MessageKind
from app.core import clock
from app.core.db import db
from app.core.models import Work, WorkStatus
from app.feishu.models import Person
from app.notifications import notices
from app.notifications.models import NoticeStatus as Delivery
from app.notifications.models import Notification
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling.models import Preview, Trigger, TriggerStatus
from app.story import models as story
from app.supervisor import models as supervisor
from app.tasks.models import Task
from bench.faults.load import Ledger
from bench.faults.outside import Outside

SOON = timedelta(seconds=2)


def unfinished() -> list[Work]:
    """Work that is running, due or to be tried again. A timer for later is none of these."""
    begun = (Work.attempts > 0) | (Work.run_at <= clock.real_now() + SOON)
    is_open = Work.status.in_([WorkStatus.WAITING, WorkStatus.RUNNING])
    return list(db.session.scalars(select(Work).where(is_open, begun)))


def problems(ledger: Ledger, outside: Outside) -> list[str]:
    found = [*ledger.errors, *_stuck(), *_double_bookings(), *_webhooks(outside)]
    found += _reviews(outside)
    for what, counted, expected in _effects(ledger, outside):
        if counted != expected:
            found.append(f"{what}: {counted}, not {expected}")
    return found


def _count(model: Any, *conditions: Any, **columns: object) -> int:
    query = select(func.count()).select_from(model).where(*conditions).filter_by(**columns)
    return db.session.scalars(query).one()


def _effects(ledger: Ledger, outside: Outside) -> Iterator[tuple[str, object, object]]:
    for id in ledger.chats + ledger.mentions + ledger.remarks:
        yield f"copies of message {id}", _count(Message, source_message_id=id), 1
    for id in ledger.chats + ledger.mentions:
        turns = select(Run).join(Message, Message.id == Run.message_id)
        runs = db.session.scalars(turns.where(Message.source_message_id == id)).all()
        yield f"turns for {id}", [run.status for run in runs], [RunStatus.DONE]
        traced = Message.trace_id.in_([run.trace_id for run in runs])
        cards = int(id in ledger.chats)
        texts = _count(Message, traced, kind=MessageKind.ASSISTANT_TEXT)
        yield f"replies and receipts for {id}", texts, 1 + cards
        yield f"cards for {id}", _count(Message, traced, kind=MessageKind.BUSINESS_CARD), cards
    answered = Counter(sent.reply_to for sent in outside.lark.sent)
    for id in ledger.mentions + ledger.remarks:
        yield f"replies in Feishu to {id}", answered[id], int(id in ledger.mentions)
    direct = Counter(sent.text for sent in outside.lark.sent if sent.receive_id_type == "open_id")
    by_bot = select(Trigger).join(Notification, Notification.subject_id == Trigger.id)
    by_bot = by_bot.join(Person, Person.user_id == Notification.user_id)
    told_of = db.session.scalars(by_bot.where(Notification.status == Delivery.SENT))
    # Adding a task takes no key, so a call that was sent again leaves two tasks of one title.
    titles = Counter(db.session.get_one(Task, trigger.task_id).title for trigger in told_of)
    for title, tasks in titles.items():
        copies = sum(times for text, times in direct.items() if title in text)
        yield f"direct messages about {title}", copies, tasks
    for id in ledger.heartbeats:
        yield f"runs of heartbeat {id}", _count(supervisor.Review, heartbeat_id=id), 1
    for said in ledger.decisions:
        yield (
            f"story events for {said}",
            _count(story.StoryEvent, story.StoryEvent.text.contains(said)),
            1,
        )
    for key, ids in ledger.triggers.items():
        yield f"triggers for key {key}", len(ids), 1
        trigger = db.session.get_one(Trigger, min(ids))
        offered = int(trigger.preview_id is not None)
        yield f"previews of {trigger.id}", _count(Preview, trigger_id=trigger.id), offered
        if offered:
            yield f"triggers for {trigger.task_id}", _count(Trigger, task_id=trigger.task_id), 1
            yield f"notices of {trigger.id}", _count(Notification, subject_id=trigger.id), 1
    for id, told in ledger.applies.items():
        proposal = db.session.get_one(Proposal, id)
        stored = {proposal.apply_id} if proposal.status is ProposalStatus.APPLIED else set()
        yield f"applies acknowledged for {id}", told, stored
        if words := ledger.titles.get(id):
            made = [_count(Task, Task.title.contains(word)) for word in words]
            yield f"tasks from {id}", made, [1] * len(words)
        else:
            yield f"blocks from {id}", _count(Event, active_preview_id=id), len(stored)


def _stuck() -> Iterator[str]:
    for work in [*unfinished(), *db.session.scalars(select(Work).filter_by(status="dead"))]:
        yield f"{work.topic} is {work.status} after {work.attempts} attempts: {work.last_error}"
    ends: list[tuple[Any, list[object]]] = [
        (Run, [RunStatus.DONE]),
        (Trigger, [TriggerStatus.PREVIEW_GENERATED, TriggerStatus.CLOSED]),
        (Notification, [Delivery.SENT, Delivery.SKIPPED]),
    ]
    for model, good in ends:
        for row in db.session.scalars(select(model).where(model.status.not_in(good))):
            yield f"{row.id} is {row.status}"


def _reviews(outside: Outside) -> Iterator[str]:
    """No rules stand in for a review's model, so each fault that met a review may fail one."""
    good = [supervisor.ReviewStatus.COMPLETED, supervisor.ReviewStatus.NO_CHANGE]
    others = select(supervisor.Review).where(supervisor.Review.status.not_in(good))
    excuses = outside.reviews_let_down
    for review in db.session.scalars(others):
        if review.status is supervisor.ReviewStatus.FAILED and review.error_detail and excuses:
            excuses -= 1
        else:
            yield f"{review.id} is {review.status}: {review.error}"


def _double_bookings() -> Iterator[str]:
    other = aliased(Event)
    overlapping = select(Event.id, other.id).where(
        Event.space_id == other.space_id,
        Event.id < other.id,
        Event.start < other.end,
        other.start < Event.end,
    )
    for first, second in db.session.execute(overlapping):
        yield f"{first} overlaps {second}"


def _webhooks(outside: Outside) -> Iterator[str]:
    """A repeat needs a reason: an attempt that got no answer, or that recorded no outcome."""
    deliveries = db.session.scalars(select(Work).filter_by(topic=notices.REQUESTED.name))
    attempts = {work.payload["notification_id"]: work.attempts for work in deliveries}
    in_feishu = select(Person.user_id).where(Person.user_id.is_not(None))
    by_webhook = select(Notification).where(Notification.user_id.not_in(in_feishu))
    for notice in db.session.scalars(by_webhook):
        unrecorded = attempts.get(notice.id, 0) - notice.attempt_count
        least = int(notice.status is Delivery.SENT)
        most = least + outside.webhooks.unanswered[notice.id] + unrecorded
        if not least <= (taken := outside.webhooks.taken[notice.id]) <= most:
            yield f"{notice.id} is {notice.status} and arrived {taken} times"
