"""A person's tasks and calendar as the planner's problem."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.profile import profile_of
from app.agenda.spans import Busy, Span
from app.core import clock
from app.core.db import db
from app.scheduling.shapes import Change
from app.scheduling.week.board import Board
from app.scheduling.week.problem import Block, Job, Problem, Solution
from app.tasks.models import Task
from app.tasks.workload import open_tasks_of


@dataclass(frozen=True)
class Wishes:
    """What a person asked of this one plan."""

    keep_free: tuple[Span, ...] = ()
    first_ids: tuple[str, ...] = ()
    """The tasks to do before any other, in order."""
    only_ids: frozenset[str] | None = None
    """Plan these tasks, dated or not, and no others."""


NO_WISHES = Wishes()


def problem_of(actor: Actor, days: int, wishes: Wishes = NO_WISHES) -> Problem:
    """Its jobs are the person's open tasks and work items that have a deadline, or are wished."""
    now, profile = clock.now(), profile_of(actor)
    window = Span(now, now + timedelta(days=days))
    is_wanted = Task.deadline_at.is_not(None) | Task.id.in_(wishes.first_ids)
    if wishes.only_ids is not None:
        is_wanted = Task.id.in_(wishes.only_ids)
    due = select(Task).where(open_tasks_of(actor), is_wanted)
    tasks = {task.id: task for task in db.session.scalars(due.order_by(Task.id))}
    blocks: dict[str | None, list[Block]] = defaultdict(list)
    resumed = set()
    theirs = select(Event).where(Event.space_id == actor.user_id, Event.task_id.in_(tasks))
    for event in db.session.scalars(theirs.order_by(Event.start)):
        span = Span(event.start, event.end)
        # Nothing is known of the calendar beyond the window, so a block out there stays.
        stays = event.pinned or event.all_day or event.end > window.end
        blocks[event.task_id].append(Block(span, profile.sections_in(span), event.id, stays))
        if event.makeup_for_event_id:
            resumed.add(event.task_id)
    nearby = occurrences.between(actor, window.widened(timedelta(days=1)))
    others = [each for each in nearby if each.busy and each.task_id not in tasks]
    taken = [*(other.span for other in others), *wishes.keep_free]
    return Problem(
        window=window,
        profile=profile,
        busy=Busy(taken, (o.span for o in others if o.task_id)),
        jobs=tuple(_job(t, blocks[t.id], window, t.id in resumed) for t in tasks.values()),
    )


def with_first(problem: Problem, task_ids: Sequence[str]) -> Problem:
    """With each of these jobs pinned to the earliest time that it fits, in their order."""
    for task_id in task_ids:
        board = Board(problem)
        job = next((job for job in board.jobs if job.id == task_id), None)
        if job and (done := board.completed(job)):
            blocks = tuple(replace(block, pinned=True) for block in done.solution().blocks[job.id])
            jobs = (replace(job, blocks=blocks) if one is job else one for one in problem.jobs)
            problem = replace(problem, jobs=tuple(jobs))
    return problem


def changes_of(problem: Problem, solution: Solution) -> list[Change]:
    """What turns the calendar into the solution, earliest first."""
    changes = []
    for job in problem.jobs:
        before = {block.id: block.span for block in job.blocks}
        for block in solution.blocks[job.id]:
            if before.pop(block.id, None) != block.span:
                op: Literal["move", "add"] = "move" if block.id else "add"
                changes.append(Change(op=op, task_id=job.id, event_id=block.id, **vars(block.span)))
        changes += [
            Change(op="remove", task_id=job.id, event_id=event_id, **vars(span))
            for event_id, span in before.items()
        ]
    return sorted(changes, key=lambda change: change.span)


def _job(task: Task, blocks: Sequence[Block], window: Span, has_makeup: bool) -> Job:
    # A make-up shows that the estimate was short, so it is work to keep and not time to spare.
    booked = sum(block.sections for block in blocks) if has_makeup else 0
    return Job(
        id=task.id,
        priority=task.priority,
        sections=max(task.estimated_sections, booked),
        deadline=task.deadline_at or window.end,
        splittable=task.splittable,
        blocks=tuple(blocks),
        plan=task.plan_id,
        position=task.position,
    )
