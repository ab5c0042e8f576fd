"""One person's open work: its blocks, its order and its due times, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from flask import current_app
from sqlalchemy import ColumnElement, and_, select

from app.accounts.actor import Actor
from app.agenda.models import BlockOutcome, Event
from app.agenda.profile import profile_of
from app.core import clock
from app.core.db import db
from app.tasks import records
from app.tasks.models import Task

DecidedDates = Callable[[Iterable[Task]], Mapping[str, datetime]]
"""By task, the decided date that rests on it. Decisions live in a package above this one."""


def open_tasks_of(actor: Actor) -> ColumnElement[bool]:
    return and_(
        Task.owner_id == actor.user_id,
        Task.space_id.in_(actor.spaces),
        Task.completed_at.is_(None),
        Task.deleted_at.is_(None),
        records.not_archived(),
    )


class Workload:
    def __init__(self, actor: Actor, tasks: Sequence[Task], events: Iterable[Event] = ()) -> None:
        self.actor, self.now, self.profile = actor, clock.now(), profile_of(actor)
        self.tasks = {task.id: task for task in tasks}
        self.blocks: dict[str, list[Event]] = defaultdict(list)
        """By task, those whose time is neither counted as done nor missed. Earliest first."""
        events = sorted(events, key=lambda event: (event.start, event.id))
        made_up = {event.makeup_for_event_id for event in events}
        for event in events:
            task = self.tasks[event.task_id or ""]
            is_counted = task.counted_until is not None and event.start <= task.counted_until
            is_missed = event.outcome is BlockOutcome.MISSED and event.start <= self.now
            is_answered = is_missed or event.outcome is BlockOutcome.DONE
            if not (is_answered or is_counted or event.id in made_up):
                self.blocks[task.id].append(event)
        decided_dates: DecidedDates = current_app.extensions["decided_dates"]
        self.decided = decided_dates(tasks)
        self._awaited = _open({id_ for t in tasks for id_ in t.depends_on} - self.tasks.keys())
        self.waits_for = self._waiting()
        """By task, the person's own tasks that must be finished first, directly or not."""
        self.plans, self.earlier = self._in_order()
        """The plans whose order holds, and by task all that come before it for either reason."""
        self.later: dict[str, set[str]] = {id_: set() for id_ in self.tasks}
        for id_, earlier in self.earlier.items():
            for other in earlier:
                self.later[other].add(id_)

    @classmethod
    def of(cls, actor: Actor, draft: Task | None = None) -> "Workload":
        """With a `draft`, as it would be if that task were saved."""
        tasks = db.session.scalars(select(Task).where(open_tasks_of(actor)).order_by(Task.id)).all()
        blocks = select(Event).where(Event.task_id.in_([task.id for task in tasks]))
        # Not in SQL, where SQLite would go through the person's whole calendar for it.
        theirs = [block for block in db.session.scalars(blocks) if block.space_id == actor.user_id]
        if draft:
            tasks = [*(task for task in tasks if task.id != draft.id), draft]
        return cls(actor, tasks, theirs)

    def due(self, task: Task) -> datetime | None:
        """Its deadline, or the decided date that rests on it if that is sooner."""
        return min(filter(None, (task.deadline_at, self.decided.get(task.id))), default=None)

    def is_late(self, task: Task, block: Event) -> bool:
        """It is still to come, and ends after a due time that is too."""
        due = self.due(task)
        return due is not None and self.now < due < block.end and block.start > self.now

    def colleagues_work(self, task: Task) -> list[Task]:
        """Other people's open tasks that it waits for, directly or through the person's own."""
        chain = [task, *(self.tasks[id_] for id_ in sorted(self.waits_for.get(task.id, ())))]
        ids = dict.fromkeys(id_ for each in chain for id_ in each.depends_on)
        found = (self._awaited[id_] for id_ in ids if id_ in self._awaited)
        return [other for other in found if other.space_id == task.space_id]

    def not_before(self, task: Task) -> datetime | None:
        """When colleagues' work is due. Their calendars are private, so None if no date tells."""
        deadlines = [other.deadline_at or self.now for other in self.colleagues_work(task)]
        if any(deadline <= self.now for deadline in deadlines):
            return None
        return max(deadlines, default=self.now)

    def _waiting(self) -> dict[str, set[str]]:
        graph = {task.id: self._own_needs(task) for task in self.tasks.values()}
        while True:
            try:
                return _closure(graph)
            except CycleError as cycle:
                # Saving refuses a cycle, but an undo can still close one.
                first, second = cycle.args[1][:2]
                graph[second].discard(first)

    def _own_needs(self, task: Task) -> set[str]:
        own = (self.tasks[id_] for id_ in task.depends_on if id_ in self.tasks)
        return {other.id for other in own if other.space_id == task.space_id}

    def _in_order(self) -> tuple[set[str], dict[str, set[str]]]:
        """Where a plan's order contradicts what its items wait for, the waiting wins."""
        items: dict[str, list[Task]] = defaultdict(list)
        for task in sorted(self.tasks.values(), key=lambda task: task.position):
            if task.plan_id:
                items[task.plan_id].append(task)
        while True:
            graph = {id_: set(ids) for id_, ids in self.waits_for.items()}
            for own in items.values():
                for first, second in pairwise(own):
                    graph[second.id].add(first.id)
            try:
                return set(items), _closure(graph)
            except CycleError as cycle:
                for id_ in cycle.args[1]:
                    items.pop(self.tasks[id_].plan_id or "", None)


def _open(ids: set[str]) -> dict[str, Task]:
    if not ids:
        return {}
    found = select(Task).where(Task.id.in_(ids)).filter_by(completed_at=None, deleted_at=None)
    return {task.id: task for task in db.session.scalars(found)}


def _closure(graph: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """With all that each reaches. A key comes after everything in its set."""
    reached: dict[str, set[str]] = {}
    for id_ in TopologicalSorter({id_: sorted(ids) for id_, ids in graph.items()}).static_order():
        reached[id_] = graph[id_].union(*(reached[each] for each in graph[id_]))
    return reached
