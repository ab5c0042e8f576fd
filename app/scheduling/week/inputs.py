"""A person's tasks, habits and calendar as the planner's problem."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda.day import DAY, DayProfile
from app.agenda.models import Event, Habit
from app.agenda.spans import Busy, Span
from app.core.db import db
from app.scheduling.block_changes import BlockChange
from app.scheduling.habits import records as habits
from app.scheduling.week.board import Block, Board, Job, Solution, Tier, WeekProblem
from app.tasks.models import Priority, Status, Task
from app.tasks.schedule import workload
from app.tasks.schedule.workload import Workload


@dataclass(frozen=True)
class Wishes:
    """What a person asked of this one plan."""

    keep_free: tuple[Span, ...] = ()
    first_ids: tuple[str, ...] = ()
    """The tasks to do before any other, in order."""
    only_ids: frozenset[str] | None = None
    """Plan these tasks, dated or not, or these habits, and no others."""


NO_WISHES = Wishes()


def problem_of(work: Workload, days: int, wishes: Wishes = NO_WISHES) -> WeekProblem:
    """Its jobs are the person's open tasks and work items, and each week of each habit."""
    window = Span(work.now, work.now + timedelta(days=days))
    dues = [due for task in work.tasks.values() if task.is_long and (due := work.due(task))]
    nearby = [each for each in workload.calendar(work, max([window.end, *dues])) if each.busy]
    appointments = Busy(each.span for each in nearby if not (each.task_id or each.habit_id))
    jobs = [
        *_TaskJobs(work, window, appointments, wishes).jobs(),
        *_habit_jobs(work.actor, work.profile, window, wishes),
    ]
    ours = {block.id for job in jobs for block in (*job.blocks, *job.surplus)}
    others = [o for o in nearby if o.id not in ours and o.start < window.end + DAY]
    taken = [*(other.span for other in others), *wishes.keep_free]
    busy = Busy(taken, (other.span for other in others if other.task_id))
    return WeekProblem(window, work.profile, busy, tuple(jobs))


def with_first(problem: WeekProblem, task_ids: Sequence[str]) -> WeekProblem:
    """With each of these jobs pinned to the earliest time that it fits, in their order.

    Of long work only the next sitting is, or it would crowd out whatever is due sooner.
    """
    for task_id in task_ids:
        board = Board(problem)
        job = next((job for job in board.jobs if job.id == task_id), None)
        if job and (done := board.completed(job)):
            placed = [b for b in done.solution().blocks[job.id] if b not in board.fixed[job.id]]
            first = [replace(block, pinned=True) for block in placed[: 1 if job.sitting else None]]
            moved = {block.id for block in first}
            others = job.blocks if job.sitting else board.fixed[job.id]
            blocks = (*(block for block in others if block.id not in moved), *first)
            jobs = (replace(job, blocks=blocks) if one is job else one for one in problem.jobs)
            problem = replace(problem, jobs=tuple(jobs))
    return problem


def changes_of(problem: WeekProblem, solution: Solution) -> list[BlockChange]:
    """What turns the calendar into the solution, earliest first."""
    changes = []
    for job in problem.jobs:
        whose = {"habit_id" if job.habit_id else "task_id": job.subject_id}
        before = {block.id: block for block in (*job.blocks, *job.surplus)}
        for block in solution.blocks[job.id]:
            old, span = before.pop(block.id, None), block.span
            if old and old.span == span:
                continue
            if old and old.sections == block.sections and not job.habit_id:
                span = problem.profile.moved(old.span, span)
            op: Literal["move", "add"] = "move" if old else "add"
            changes.append(BlockChange(op=op, event_id=block.id, **whose, **vars(span)))
        changes += [
            BlockChange(op="remove", event_id=event_id, **whose, **vars(block.span))
            for event_id, block in before.items()
        ]
    return sorted(changes, key=lambda change: change.span)


class _TaskJobs:
    def __init__(self, work: Workload, window: Span, appointments: Busy, wishes: Wishes) -> None:
        self.work, self.window, self.appointments = work, window, appointments
        self.named = {*wishes.first_ids, *(wishes.only_ids or ())} & work.tasks.keys()
        self.named |= {id_ for each in self.named for id_ in work.waits_for[each]}
        self.is_only_named = wishes.only_ids is not None

    def jobs(self) -> list[Job]:
        found: dict[str, Job] = {}
        goes_on: set[str] = set()  # Work that this plan does not see to its end.
        for id_, earlier in self.work.earlier.items():
            task = self.work.tasks[id_]
            job = self._job(task)
            is_held_up = earlier & goes_on or (job.not_before or self.work.now) >= self.window.end
            can_wait = (self.work.due(task) or self.window.end) >= self.window.end
            if not self._is_wanted(task) or (is_held_up and can_wait):
                job = replace(job, movable=False, surplus=(), blocks=(*job.blocks, *job.surplus))
            if job.sections < task.left_sections or (is_held_up and can_wait):
                goes_on.add(id_)
            if job.blocks or self._is_wanted(task):
                found[id_] = job
        return [found[id_] for id_ in sorted(found)]

    def _is_wanted(self, task: Task) -> bool:
        if task.id in self.named or self.is_only_named:
            return task.id in self.named
        # With no deadline, spare time is not for a reminder, or work blocked or set aside.
        is_set_aside = task.set_aside_version == task.version
        is_idle = task.remind_at is not None or task.status is Status.BLOCKED or is_set_aside
        return self._due(task) is not None or not is_idle

    def _due(self, task: Task) -> datetime | None:
        """Work that could be left for later cannot, when something that waits for it is due."""
        work, own = self.work, self.work.due(task)
        if own and (own <= self.window.end or not task.is_long):
            return own
        waiting = (work.tasks[i] for i in work.later[task.id] if task.id in work.waits_for[i])
        dues = (due for due in map(work.due, waiting) if due and due > work.now)
        return min([*dues, *filter(None, [own])], default=None)

    def _job(self, task: Task) -> Job:
        work, due, start = self.work, self._due(task), self.work.not_before(task)
        events, surplus = self._needed(task)
        blocks = tuple(self._block(task, event, stays=start is None) for event in events)
        # A block that was dragged off the bells may need a longer slot than the work that it holds.
        slack = sum(block.sections - work.profile.sections_in(block.span) for block in blocks)
        job = Job(
            id=task.id,
            priority=task.priority,
            sections=task.left_sections + slack,
            deadline=due or max([self.window.end, *(block.span.end for block in blocks)]),
            splittable=task.splittable,
            blocks=blocks,
            plan=task.plan_id if task.plan_id in work.plans else None,
            position=task.position,
            sitting=task.estimated_sections if task.is_long else None,
            tier=Tier.DUE if due or task.id in self.named else Tier.SPARE,
            waits_for=frozenset(work.waits_for[task.id]),
            not_before=None if start == work.now else start or self.window.end,
            surplus=tuple(self._block(task, event) for event in surplus),
        )
        if not task.is_long or (due and due <= self.window.end):
            return job
        return self._share(job, due)

    def _share(self, job: Job, due: datetime | None) -> Job:
        """Far work gets the window's part of the free time, and undated work a sitting a day."""
        sitting, window = job.sitting or 1, self.window
        window = Span(min(job.not_before or window.start, window.end), window.end)
        outside = sum(b.sections for b in job.blocks if not self.window.contains(b.span))
        rest = max(0, job.sections - outside)
        if due:
            whole = self._free(Span(window.start, min(due, window.start + workload.FARTHEST)))
            sittings = ceil(rest * (self._free(window) / whole if whole else 1) / sitting)
        else:
            days = {self.work.profile.day_of(s.span) for s in self.work.profile.slots(1, window)}
            sittings = min(len(days), window.length.days)
        tier = Tier.SHARE if job.tier is Tier.DUE else job.tier
        return replace(job, sections=outside + min(rest, sittings * sitting), tier=tier)

    def _free(self, window: Span) -> timedelta:
        """Working time, less appointments."""
        profile, first = self.work.profile, self.work.profile.day_of(window)
        days = (first + DAY * number for number in range(-1, window.length.days + 2))
        periods = (period for day in days for period in profile.periods_on(day))
        inside = (Span(max(p.start, window.start), min(p.end, window.end)) for p in periods)
        return sum(map(self.appointments.free_in, inside), timedelta(0))

    def _needed(self, task: Task) -> tuple[list[Event], list[Event]]:
        """Its blocks, less the last ones if its owner has said that less is left."""
        events, surplus = list(self.work.blocks[task.id]), []
        sizes = {e.id: self.work.profile.sections_in(Span(e.start, e.end)) for e in events}
        spare = sum(sizes.values()) - task.left_sections
        for event in events[::-1] if task.counted_until else ():
            if sizes[event.id] <= spare and event.start > self.work.now and not event.pinned:
                spare -= sizes[event.id]
                surplus.append(event)
        return [event for event in events if event not in surplus], surplus

    def _block(self, task: Task, event: Event, *, stays: bool = False) -> Block:
        span, profile = Span(event.start, event.end), self.work.profile
        # The plan does not reach beyond the window, so a block out there stays unless it is late.
        is_beyond = event.end > self.window.end and not self.work.is_late(task, event)
        stays = stays or _is_fixed(event, self.window) or is_beyond
        sections = profile.sections_in(span) if stays else profile.room_for(span)
        return Block(span, sections, event.id, stays)


def _is_fixed(event: Event, window: Span) -> bool:
    return event.pinned or event.all_day or event.start <= window.start


def _habit_jobs(actor: Actor, profile: DayProfile, window: Span, wishes: Wishes) -> Iterator[Job]:
    """A plan for some tasks alone may move a habit's blocks, and gives it no new ones."""
    weeks = [habits.week_of(window.start, profile)]
    while weeks[-1].end < window.end:
        weeks.append(habits.week_of(weeks[-1].end, profile))
    theirs = select(Event).where(
        Event.space_id == actor.user_id, Event.habit_id.is_not(None), Event.latest >= weeks[0].start
    )
    events = db.session.scalars(theirs.order_by(Event.start)).all()
    for habit in habits.all_of(actor):
        is_wanted = wishes.only_ids is None or habit.id in wishes.only_ids
        for week in weeks:
            own = [e for e in events if e.habit_id == habit.id and week.start <= e.start < week.end]
            job = habit_job(habit, profile, week, window, own)
            job = job if is_wanted else replace(job, sections=len(own) * habit.sections)
            if job.sections or job.blocks:
                yield job


def habit_job(
    habit: Habit, profile: DayProfile, week: Span, window: Span, events: Sequence[Event]
) -> Job:
    blocks = tuple(
        Block(
            Span(e.start, e.end), habit.sections, e.id, _is_fixed(e, window) or e.end > window.end
        )
        for e in events
    )
    used = {profile.day_of(block.span) for block in blocks}
    times = max(len(blocks), habits.blocks_owed(habit, profile, week, window, used))
    inside = Span(max(week.start, window.start), min(week.end, window.end))
    return Job(
        id=f"{habit.id}:{profile.day_of(week)}",
        priority=Priority.NEITHER,
        sections=times * habit.sections,
        deadline=max([week.end, *(block.span.end for block in blocks)]),
        blocks=blocks,
        sitting=habit.sections,
        tier=Tier.HABIT,
        places=tuple(habits.places_within(habit, profile, inside)),
        habit_id=habit.id,
    )
