"""What is wrong with a person's plans now, leaving out what they have already answered."""

from collections import defaultdict
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db
from app.scheduling.models import TargetType, Trigger, TriggerType
from app.scheduling.repair import deadlines
from app.story import ties
from app.tasks.models import Task
from app.tasks.workload import open_tasks_of

FARTHEST = timedelta(days=365)


class Planned(BaseModel, frozen=True):
    """A block that has not begun."""

    id: str
    task_id: str
    span: Span
    deadline: datetime | None
    pinned: bool


class Clash(BaseModel):
    block: Planned
    event_id: str
    title: str
    span: Span

    @property
    def key(self) -> str:
        # An import may give the same event a new id, so it is known by its time.
        return f"{self.block.id} {self.block.span.start} {self.span.start} {self.span.end}"


class Shift(BaseModel):
    """A work item's deadline, following its decision."""

    task_id: str
    old_decision_id: str
    decision_id: str
    before: datetime | None
    after: datetime
    blocks: list[Planned]

    @property
    def key(self) -> str:
        return f"{self.task_id} {self.decision_id}"


class Damage(BaseModel):
    """All that one card is about: the calendar's clashes, or one decision's shifts."""

    target_id: str
    clashes: list[Clash] = []
    shifts: list[Shift] = []

    @classmethod
    def of(cls, trigger: Trigger) -> "Damage":
        return cls.model_validate(trigger.facts)

    @property
    def trigger_type(self) -> TriggerType:
        return TriggerType.DECISION_CHANGED if self.shifts else TriggerType.BLOCK_CLASH

    @property
    def target_type(self) -> TargetType:
        return TargetType.DECISION if self.shifts else TargetType.CALENDAR

    @property
    def keys(self) -> set[str]:
        """A "no" holds for each of these."""
        return {clash.key for clash in self.clashes} | {shift.key for shift in self.shifts}

    @property
    def task_ids(self) -> list[str]:
        ids = [c.block.task_id for c in self.clashes] + [s.task_id for s in self.shifts]
        return list(dict.fromkeys(ids))

    @property
    def blocks(self) -> list[Planned]:
        found = [c.block for c in self.clashes] + [b for s in self.shifts for b in s.blocks]
        return list(dict.fromkeys(found))

    @property
    def homeless(self) -> list[Planned]:
        """The blocks that cannot stay: an event is on them, or they would end too late."""
        late = [b for shift in self.shifts for b in shift.blocks if b.span.end > shift.after]
        return list(dict.fromkeys([clash.block for clash in self.clashes] + late))

    @property
    def pinned(self) -> list[Planned]:
        return [block for block in self.homeless if block.pinned]

    @property
    def deadlines(self) -> dict[str, datetime]:
        return {shift.task_id: shift.after for shift in self.shifts}


def survey(actor: Actor) -> dict[str, Damage]:
    """By target: the person's own id for their calendar, or a decision's."""
    blocks = coming_blocks(actor)
    clashes, shifts = _clashes(actor, blocks), _shifts(actor, blocks)
    if not clashes and not shifts:
        return {}
    answered = select(Trigger).where(Trigger.space_id == actor.user_id, Trigger.answered)
    repairs = (trigger for trigger in db.session.scalars(answered) if trigger.is_repair)
    settled = {key for trigger in repairs for key in Damage.of(trigger).keys}
    found = {}
    if clashes := [clash for clash in clashes if clash.key not in settled]:
        found[actor.user_id] = Damage(target_id=actor.user_id, clashes=clashes)
    for shift in shifts:
        if shift.key not in settled:
            damage = found.setdefault(shift.decision_id, Damage(target_id=shift.decision_id))
            damage.shifts.append(shift)
    return found


def behind(actor: Actor, trigger: Trigger) -> Damage | None:
    """What the trigger's target needs today."""
    return survey(actor).get(trigger.target_id or "")


def coming_blocks(actor: Actor) -> list[Planned]:
    now = clock.now()
    rows = select(Event, Task).join(Task, Task.id == Event.task_id).where(open_tasks_of(actor))
    rows = rows.where(
        Event.space_id == actor.user_id,
        Event.start > now,
        Event.end < now + FARTHEST,
        Event.all_day.is_(False),
    )
    return [
        Planned(
            id=event.id,
            task_id=task.id,
            span=Span(event.start, event.end),
            deadline=task.deadline_at,
            pinned=event.pinned,
        )
        for event, task in db.session.execute(rows.order_by(Event.start, Event.id))
    ]


def _clashes(actor: Actor, blocks: list[Planned]) -> list[Clash]:
    if not blocks:
        return []
    window = Span(blocks[0].span.start, max(block.span.end for block in blocks))
    around = occurrences.between(actor, window)
    events = [one for one in around if one.busy and not one.task_id and one.start < one.end]
    return [
        Clash(block=block, event_id=event.id, title=event.title, span=event.span)
        for block in blocks
        for event in events
        if event.span.overlaps(block.span)
    ]


def _shifts(actor: Actor, blocks: list[Planned]) -> list[Shift]:
    work = select(Task).where(open_tasks_of(actor), Task.space_id != actor.user_id)
    own = defaultdict(list)
    for block in blocks:
        own[block.task_id].append(block)
    shifts = []
    for tied in ties.of(db.session.scalars(work.order_by(Task.id))):
        if tied.decision.id == tied.planned_for.id:
            continue
        if after := deadlines.following(tied, profile_of(actor), clock.now()):
            shift = Shift(
                task_id=tied.task.id,
                old_decision_id=tied.planned_for.id,
                decision_id=tied.decision.id,
                before=tied.task.deadline_at,
                after=after,
                blocks=own[tied.task.id],
            )
            shifts.append(shift)
    return shifts
