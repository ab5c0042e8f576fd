"""Which decisions a work item rests on.

An item is tied to the decisions whose evidence shares a message with it, and people's own ties
and unties overrule that. A tie follows a decision to whatever replaces it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.accounts.actor import Actor, load
from app.core import audit, clock, dates
from app.core.db import chunks, db, insert, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.story import fold, store
from app.story.fold import Cut, Thing, ThingState
from app.story.models import Entity, EntityKind, EventKind, Evidence, StoryEvent, Tie
from app.tasks import records
from app.tasks.models import Task

_OFFERED = 100


@dataclass(frozen=True)
class TiedDecision:
    task: Task
    decision: Thing
    """The one that stands today."""
    planned_for: Thing
    """The one that the item's dates were set by, which may since have been replaced."""


def of(tasks: Iterable[Task]) -> list[TiedDecision]:
    """For tasks that the caller may read. Only a project's have ties."""
    by_space: dict[str, list[Task]] = defaultdict(list)
    for task in tasks:
        if task.project_id:
            by_space[task.space_id].append(task)
    return [tied for space_id, own in by_space.items() for tied in _in_space(space_id, own)]


def decided_dates(tasks: Iterable[Task]) -> dict[str, datetime]:
    """By task, the nearest future date of its decisions, unless the task is due on a later day."""
    found: dict[str, datetime] = {}
    for tied in of(tasks):
        due, task = tied.decision.due_at, tied.task
        if due is None or due <= clock.now() or tied.decision.is_recalled:
            continue
        last_day = dates.local(max(due, tied.planned_for.due_at or due)).date()
        if task.deadline_at is None or dates.local(task.deadline_at).date() <= last_day:
            found[task.id] = min(due, found.get(task.id, due))
    return found


def items_of(decision: Thing) -> list[Task]:
    """Those tied to it, or through it to what replaced it."""
    cut = Cut.of([decision.space_id])
    chain = _replacement_chain(decision.id, _with_replacements(cut, [decision.id]))
    work = sa.select(Task).filter_by(space_id=decision.space_id, deleted_at=None).order_by(Task.id)
    return [tied.task for tied in of(db.session.scalars(work)) if tied.decision in chain[-1:]]


def choices(task: Task) -> list[Thing]:
    """The newest standing decisions of its project that it is not tied to."""
    cut = Cut.of([task.space_id])
    stated = sa.select(StoryEvent.entity_id).filter_by(
        space_id=task.space_id, kind=EventKind.DECISION
    )
    newest = (
        stated.where(cut.shows(StoryEvent)).order_by(StoryEvent.occurred_at.desc()).limit(_OFFERED)
    )
    taken = {tied.decision.id for tied in of([task])}
    found = fold.things(cut, db.session.scalars(newest), brief=True).values()
    free = (one for one in found if one.state is ThingState.STANDING and one.id not in taken)
    return sorted(free, key=lambda one: (one.first_at, one.id), reverse=True)


def choose(actor: Actor, task_id: str, decision_id: str, *, tied: bool) -> None:
    """Any member may tie or untie any of the project's items."""
    task, entity = records.get(actor, task_id), load(actor, Entity, decision_id)
    if entity.kind is not EntityKind.DECISION or entity.space_id != task.project_id:
        raise BadInput(_("Choose a decision of the item's own project."), field="decision_id")
    with transaction():
        store.lock(task.space_id)
        put(task, entity.id, tied=tied)
        action = "story.tie" if tied else "story.untie"
        audit.record(actor.workspace_id, actor.user_id, action, entity.id, task=task.id)
        store.announce(task.workspace_id, task.space_id)


def put(task: Task, decision_id: str, *, tied: bool) -> None:
    if known := db.session.get(Tie, (task.id, decision_id)):
        known.is_tied = tied
    else:
        ids = {"task_id": task.id, "decision_id": decision_id}
        insert(Tie(workspace_id=task.workspace_id, is_tied=tied, **ids))


def take_back(task_id: str, decision_id: str) -> None:
    """Undo `put(tied=True)`. An untie that was made since stands."""
    ids = {"task_id": task_id, "decision_id": decision_id}
    db.session.execute(sa.delete(Tie).filter_by(is_tied=True, **ids))


def statement(decision: Thing) -> Evidence | None:
    """The words that made it, unless they were recalled."""
    quotes = fold.evidence(event.id for event in decision.events[:1]).values()
    return next((said[0] for said in quotes if said[0].quote), None)


def _in_space(space_id: str, tasks: Sequence[Task]) -> list[TiedDecision]:
    cut = Cut.of([space_id])
    if not cut.marks[space_id]:
        return []
    citing = _entities_by_message(cut, {id_ for task in tasks for id_ in task.source_message_ids})
    marks = {
        task.id: {id_: True for said in task.source_message_ids for id_ in citing[said]}
        for task in tasks
    }
    for ids in chunks(marks):
        rows = sa.select(Tie).where(Tie.task_id.in_(ids)).order_by(Tie.is_tied.desc())
        for row in db.session.scalars(rows):
            marks[row.task_id][cut.root(row.decision_id)] = row.is_tied
    known = _with_replacements(cut, {id_ for own in marks.values() for id_ in own})
    found: list[TiedDecision] = []
    for task in tasks:
        own, tied = marks[task.id], {}
        for chain in (_replacement_chain(id_, known) for id_ in sorted(own)):
            # The tie or untie of the newest decision in the chain that has one counts.
            last = next((one for one in reversed(chain) if one.id in own), None)
            if last and own[last.id] and chain[-1].state is ThingState.STANDING:
                tied[chain[-1].id] = TiedDecision(task, chain[-1], last)
        found += tied.values()
    return found


def _entities_by_message(cut: Cut, message_ids: set[str]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for ids in chunks(message_ids):
        rows = sa.select(Evidence.source_id, StoryEvent.entity_id).join(StoryEvent)
        rows = rows.where(Evidence.source_id.in_(ids), cut.shows(StoryEvent))
        for message_id, entity_id in db.session.execute(rows):
            found[message_id].add(cut.root(entity_id))
    return found


def _with_replacements(cut: Cut, ids: Iterable[str]) -> dict[str, Thing]:
    known: dict[str, Thing] = {}
    while fresh := fold.things(cut, ids, brief=True):
        known |= fresh
        ids = {one.replaced_by for one in fresh.values() if one.replaced_by} - known.keys()
    return {id_: one for id_, one in known.items() if one.kind is EntityKind.DECISION}


def _replacement_chain(decision_id: str, known: dict[str, Thing]) -> list[Thing]:
    """A decision, and each that replaced the one before."""
    chain: list[Thing] = []
    one = known.get(decision_id)
    while one and one not in chain:
        chain.append(one)
        one = known.get(one.replaced_by or "")
    return chain
