"""When an important task turns urgent.

That is a lead time (24 hours by default) before its deadline. It comes earlier when the last
free slot that could hold the task ends well before the deadline, as with a weekend or a full day
in between: then the lead is counted from the end of that slot.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DayProfile, Occupancy
from app.agenda.spans import Busy, Span
from app.tasks import records
from app.tasks.models import Priority, Task
from app.tasks.schedule.workload import Placer, Workload

LOOK_AHEAD = timedelta(days=45)
"""A deadline further off than this is judged without reading the calendar."""
TIME_TO_ANSWER = timedelta(hours=1)


@dataclass(frozen=True)
class TimeNeed:
    task_id: str
    deadline: datetime
    sections: int


def urgent_times(
    needs: Iterable[TimeNeed], profile: DayProfile, busy: Busy, now: datetime
) -> dict[str, datetime]:
    """Tasks share the free time: each takes the last slot that later deadlines have left."""
    times, taken = {}, Occupancy(profile, busy)
    full_from: dict[int, datetime] = {}  # By length, so that no full day is searched twice.
    no_room_for = set()  # Deadlines only get earlier, so a length that has not fitted never will.
    for need in sorted(needs, key=lambda need: (need.deadline, need.task_id), reverse=True):
        by_deadline = need.deadline - profile.urgent_lead
        until = min(need.deadline, full_from.get(need.sections, need.deadline))
        if need.deadline > now + LOOK_AHEAD:
            times[need.task_id] = by_deadline
        elif need.sections in no_room_for:
            times[need.task_id] = min(by_deadline, now)
        elif last := last_slot(profile, taken, need.sections, Span(now, until)):
            taken.add(last, need.sections)
            full_from[need.sections] = last.end
            lead = Span(last.end - profile.urgent_lead, last.end)
            by_room = profile.next_working_moment(lead) or lead.start
            times[need.task_id] = min(by_deadline, by_room, last.start - TIME_TO_ANSWER)
        else:
            no_room_for.add(need.sections)
            times[need.task_id] = min(by_deadline, now)
    return times


def last_slot(
    profile: DayProfile, busy: Busy | Occupancy, sections: int, window: Span
) -> Span | None:
    # The answer is nearly always in the last day or two, so look there first.
    near = Span(max(window.start, window.end - timedelta(days=2)), window.end)
    slots = profile.slots(sections, near, busy) or profile.slots(sections, window, busy)
    return slots[-1].span if slots else None


@dataclass(frozen=True)
class Outlook:
    """When each of one person's important tasks turns urgent."""

    now: datetime
    lead: timedelta
    times: dict[str, datetime]

    def urgent_at(self, task: Task) -> datetime | None:
        """None for a task that time does not make urgent."""
        if not (task.is_open and task.is_important) or task.deadline_at is None:
            return None
        # A task that has its block, or is someone else's, goes by its deadline alone.
        return self.times.get(task.id, task.deadline_at - self.lead)

    def is_urgent(self, task: Task) -> bool:
        if task.priority in (Priority.IMPORTANT_URGENT, Priority.URGENT):
            return True
        moment = self.urgent_at(task)
        return moment is not None and moment <= self.now

    def quadrant(self, task: Task) -> Priority:
        raised = task.is_important and self.is_urgent(task)
        return Priority.IMPORTANT_URGENT if raised else Priority(task.priority)


def outlook(actor: Actor, draft: Task | None = None) -> Outlook:
    """With a `draft`, as it would be if that task were saved."""
    work = Workload.of(actor, draft)
    now, profile, placer = work.now, work.profile, Placer(work, ())
    tasks = records.unplaced(actor)
    if draft:
        tasks = [*(task for task in tasks if task.id != draft.id), draft]
    # Work that comes after it, or a decided date, may leave it less time than its deadline does.
    needs = [
        TimeNeed(task.id, placer.last_moment(task), task.next_sitting)
        for task in tasks
        if task.is_important and task.deadline_at
    ]
    near = [need.deadline for need in needs if now < need.deadline <= now + LOOK_AHEAD]
    busy = occurrences.around(actor, Span(now, max(near))) if near else Busy()
    return Outlook(now, profile.urgent_lead, urgent_times(needs, profile, busy, now))
