"""What is wrong with a person's plans now: clashes, late blocks and deadlines that should move."""

from collections import defaultdict
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DAY, DayProfile
from app.agenda.models import ENDLESS, Event, Rsvp
from app.agenda.profile import profile_of
from app.agenda.spans import Span, at
from app.core import clock
from app.core.db import db
from app.scheduling.models import TargetType, Trigger, TriggerType
from app.story import ties
from app.story.ties import TiedDecision
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of

_LONGEST_BREAK = 10

FARTHEST = timedelta(days=365)


class ComingBlock(BaseModel, frozen=True):
    """A block that has not begun."""

    id: str
    task_id: str | None
    span: Span
    deadline: datetime | None
    pinned: bool
    habit_id: str | None = None

    @property
    def subject_id(self) -> str:
        return self.task_id or self.habit_id or ""

    @property
    def is_late(self) -> bool:
        """Once the deadline has passed, a block after it is a make-up and no mistake."""
        return self.deadline is not None and clock.now() < self.deadline < self.span.end

    @property
    def late_key(self) -> str:
        return f"{self.id} {self.span.end} after {self.deadline}"


class Clash(BaseModel):
    block: ComingBlock
    event_id: str
    title: str
    span: Span
    task_id: str | None = None
    """Set where the event is another task's block."""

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
    blocks: list[ComingBlock]

    @property
    def key(self) -> str:
        return f"{self.task_id} {self.decision_id}"


class Damage(BaseModel):
    """What one card is about: the calendar's clashes and late blocks, or one decision's shifts."""

    target_id: str
    clashes: list[Clash] = []
    shifts: list[Shift] = []
    late: list[ComingBlock] = []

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
        """One for each problem. A problem whose card was answered is not raised again."""
        keys = {clash.key for clash in self.clashes} | {shift.key for shift in self.shifts}
        return keys | {block.late_key for block in self.late}

    @property
    def task_ids(self) -> list[str]:
        ids = [block.task_id for block in self.blocks if not self.shifts]
        return list(dict.fromkeys(filter(None, [*ids, *(s.task_id for s in self.shifts)])))

    @property
    def named_ids(self) -> list[str | None]:
        """Of the tasks whose titles its card may show."""
        return [*self.task_ids, *(clash.task_id for clash in self.clashes)]

    @property
    def blocks(self) -> list[ComingBlock]:
        found = [c.block for c in self.clashes] + [b for s in self.shifts for b in s.blocks]
        return list(dict.fromkeys(found + self.late))

    @property
    def displaced(self) -> list[ComingBlock]:
        """The blocks that cannot stay: an event is on them, or they would end too late."""
        late = [b for shift in self.shifts for b in shift.blocks if b.span.end > shift.after]
        return list(dict.fromkeys([clash.block for clash in self.clashes] + late + self.late))

    @property
    def pinned(self) -> list[ComingBlock]:
        return [block for block in self.displaced if block.pinned]

    @property
    def deadlines(self) -> dict[str, datetime]:
        return {shift.task_id: shift.after for shift in self.shifts}


def survey(actor: Actor) -> dict[str, Damage]:
    """By target: the person's own id for their calendar, or a decision's."""
    blocks = coming_blocks(actor)
    clashes, shifts = _clashes(actor, blocks), _shifts(actor, blocks)
    shifting = {shift.task_id for shift in shifts}
    late = [block for block in blocks if block.is_late and block.task_id not in shifting]
    if not (clashes or shifts or late):
        return {}
    answered = select(Trigger).where(Trigger.space_id == actor.user_id, Trigger.answered)
    repairs = (trigger for trigger in db.session.scalars(answered) if trigger.is_repair)
    settled = {key for trigger in repairs for key in Damage.of(trigger).keys}
    found = {}
    clashes = [clash for clash in clashes if clash.key not in settled]
    late = [block for block in late if block.late_key not in settled]
    if clashes or late:
        found[actor.user_id] = Damage(target_id=actor.user_id, clashes=clashes, late=late)
    for shift in shifts:
        if shift.key not in settled:
            damage = found.setdefault(shift.decision_id, Damage(target_id=shift.decision_id))
            damage.shifts.append(shift)
    return found


def for_trigger(actor: Actor, trigger: Trigger) -> Damage | None:
    """What the trigger's target needs today."""
    return survey(actor).get(trigger.target_id or "")


def coming_blocks(actor: Actor) -> list[ComingBlock]:
    now = clock.now()
    rows = select(Event, Task).outerjoin(Task, Task.id == Event.task_id)
    rows = rows.where(
        open_tasks_of(actor) | Event.habit_id.is_not(None),
        Event.latest > now,
        Event.space_id == actor.user_id,
        Event.start > now,
        Event.end < now + FARTHEST,
        Event.all_day.is_(False),
    )
    return [
        ComingBlock(
            id=event.id,
            task_id=event.task_id,
            habit_id=event.habit_id,
            span=Span(event.start, event.end),
            deadline=task.deadline_at if task else None,
            pinned=event.pinned,
        )
        for event, task in db.session.execute(rows.order_by(Event.start, Event.id))
    ]


def _clashes(actor: Actor, blocks: list[ComingBlock]) -> list[Clash]:
    if not blocks:
        return []
    window = Span(blocks[0].span.start, max(block.span.end for block in blocks))
    around = occurrences.between(actor, window)
    coming = {block.id: block for block in blocks}

    def gives_way(block: ComingBlock, other_id: str) -> bool:
        """Of two blocks, one moves: a habit's, or else the one with more time, or the newer."""
        other = coming.get(other_id)
        return other is None or _looseness(block) > _looseness(other)

    # An invitation that waits has the moves on its own card.
    events = [o for o in around if o.busy and o.start < o.end and o.rsvp is not Rsvp.PENDING]
    return [
        Clash(block=block, event_id=one.id, title=one.title, span=one.span, task_id=one.task_id)
        for block in blocks
        for one in events
        if one.span.overlaps(block.span) and gives_way(block, one.id)
    ]


def _looseness(block: ComingBlock) -> tuple[bool, bool, datetime, str]:
    return not block.pinned, block.habit_id is not None, block.deadline or ENDLESS, block.id


def _shifts(actor: Actor, blocks: list[ComingBlock]) -> list[Shift]:
    work = select(Task).where(open_tasks_of(actor), Task.space_id != actor.user_id)
    own = defaultdict(list)
    for block in blocks:
        own[block.task_id].append(block)
    shifts = []
    for tied in ties.of(db.session.scalars(work.order_by(Task.id))):
        if tied.decision.id == tied.planned_for.id:
            continue
        if after := new_deadline(tied, profile_of(actor), clock.now()):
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


def new_deadline(tied: TiedDecision, profile: DayProfile, now: datetime) -> datetime | None:
    """Where a work item's deadline goes when its decision's date changes. None if it stays."""
    old, new, deadline = tied.planned_for.due_at, tied.decision.due_at, tied.task.deadline_at
    if new is None or new <= now or new == old or tied.decision.is_recalled:
        return None
    if deadline is None or deadline == old:
        return new
    day, new_day = (moment.astimezone(profile.zone).date() for moment in (deadline, new))
    old_day = old.astimezone(profile.zone).date() if old else None
    knew_of_it = tied.task.created_at > tied.decision.first_at
    if old_day is None or (day == new_day and (knew_of_it or day >= old_day)):
        return new if deadline > new else None
    if day > old_day and knew_of_it:
        return None
    moved = _days_later(deadline, new_day - old_day, profile, new if day <= old_day else None)
    if day <= old_day:
        moved = min(moved, new)
    moved = moved if moved > now else new
    return moved if moved != deadline else None


def _days_later(
    deadline: datetime, days: timedelta, profile: DayProfile, limit: datetime | None
) -> datetime:
    """At the same hour. For a day off, the workday before with a `limit`, else after."""
    local = deadline.astimezone(profile.zone)
    day = local.date() + days
    is_the_day_itself = limit is not None and day == limit.astimezone(profile.zone).date()
    if profile.periods_on(local.date()) and not is_the_day_itself:
        step = -DAY if limit else DAY
        nearby = (day + step * count for count in range(_LONGEST_BREAK))
        day = next(filter(profile.periods_on, nearby), day)
    return at(day, local.time(), profile.zone)
