"""When an important task turns urgent.

That is a lead time (24 hours by default) before its deadline. It comes earlier when the last
free slot that could hold the task ends well before the deadline, as with a weekend or a full day
in between: then the lead is counted from the end of that slot.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import ColumnElement, false, select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DayProfile, Occupancy
from app.agenda.spans import Busy, Span
from app.core.db import db
from app.tasks import records
from app.tasks.models import IMPORTANT, Priority, Task
from app.tasks.schedule.workload import LOOK_AHEAD, OpenPlaces, Placer, Workload, open_tasks_of

TIME_TO_ANSWER = timedelta(hours=1)


class TimeNeed(NamedTuple):
    deadline: datetime
    task_id: str
    sections: int


class Outlook:
    """When each of one person's important tasks turns urgent."""

    def __init__(self, work: Workload, draft: Task | None = None) -> None:
        """`work` need not hold all their tasks.

        `draft` is the unsaved task that it includes, if any.
        """
        self.work, self._draft = work, draft
        self.now, self.lead = work.now, work.profile.urgent_lead

    @cached_property
    def times(self) -> dict[str, datetime]:
        """By task, for those that still need a block in the coming weeks."""
        needs, now = self._needs(), self.now
        near = [need.deadline for need in needs if now < need.deadline <= now + LOOK_AHEAD]
        busy = occurrences.busy_around(self.work.actor, Span(now, max(near))) if near else Busy()
        return urgent_times(needs, self.work.profile, busy, now)

    def urgent_at(self, task: Task) -> datetime | None:
        """None for a task that time does not make urgent."""
        if not (task.is_open and task.is_important) or task.deadline_at is None:
            return None
        # A task that has its block, is far off or is someone else's goes by its deadline alone.
        return self.times.get(task.id, task.deadline_at - self.lead)

    def is_urgent(self, task: Task) -> bool:
        if task.priority in (Priority.IMPORTANT_URGENT, Priority.URGENT):
            return True
        moment = self.urgent_at(task)
        return moment is not None and moment <= self.now

    def quadrant(self, task: Task) -> Priority:
        raised = task.is_important and self.is_urgent(task)
        return Priority.IMPORTANT_URGENT if raised else Priority(task.priority)

    def urgent_now(self) -> ColumnElement[bool]:
        """In SQL, whether time has made a task urgent, supposing that it is important."""
        early = [id_ for id_, moment in self.times.items() if moment <= self.now]
        return (Task.deadline_at <= self.now + self.lead) | Task.id.in_(early)

    def _needs(self) -> list[TimeNeed]:
        work, draft, placer = self.work, self._draft, Placer(self.work, ())
        # Work that comes after a task, or a decided date, may leave less time than its deadline.
        linked = (work.tasks[id_] for id_ in work.tasks if work.later[id_] or id_ in work.decided)
        sooner = {task.id: placer.last_moment(task) for task in linked}
        is_near = Task.deadline_at.between(self.now, self.now + LOOK_AHEAD)
        rows = select(Task.deadline_at, Task.id, Task.estimated_sections).where(
            open_tasks_of(work.actor),
            Task.priority.in_(IMPORTANT),
            is_near | (Task.id.in_(sooner) & Task.deadline_at.is_not(None)),
            ~records.has_block(),
        )
        needs = {
            id_: TimeNeed(sooner.get(id_, due), id_, min(sitting, max(left, 1)))
            for due, id_, sitting, left in db.session.execute(
                rows.add_columns(Task.total_sections - Task.done_sections)
            )
        }
        if draft:
            needs.pop(draft.id, None)
            if draft.is_important and draft.deadline_at:
                needs[draft.id] = TimeNeed(placer.last_moment(draft), draft.id, draft.next_sitting)
        return list(needs.values())


def outlook(actor: Actor, draft: Task | None = None) -> Outlook:
    """With a `draft`, as it would be if that task were saved."""
    return Outlook(Workload.of(actor, false(), draft), draft)


def urgent_times(
    needs: Iterable[TimeNeed], profile: DayProfile, busy: Busy, now: datetime
) -> dict[str, datetime]:
    """Tasks share the free time: each takes the last slot that later deadlines have left."""
    times, taken = {}, Occupancy(profile, busy)
    places = OpenPlaces(taken, now)
    # By block size, the time from which no slot is left. Deadlines are taken latest first, so it
    # holds for the following tasks too.
    full_from: dict[int, datetime] = {}
    for deadline, task_id, sections in sorted(needs, reverse=True):
        by_deadline = deadline - profile.urgent_lead
        until = min(deadline, full_from.get(sections, deadline))
        if deadline > now + LOOK_AHEAD:
            times[task_id] = by_deadline
        elif until > now and (last := places.last(sections, Span(now, until))):
            taken.add(last, sections)
            full_from[sections] = last.end
            lead = Span(last.end - profile.urgent_lead, last.end)
            by_room = profile.next_working_moment(lead) or lead.start
            times[task_id] = min(by_deadline, by_room, last.start - TIME_TO_ANSWER)
        else:
            full_from[sections] = now
            times[task_id] = min(by_deadline, now)
    return times
