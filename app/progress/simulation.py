"""When work would be finished, what decides that, and what would bring it forward. No I/O.

Each owner works through their free sections, most pressing item first. An item is as pressing as
its own deadline, or as the latest start of what waits for it. It is a heuristic, so an order that
it does not try may do better.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from graphlib import TopologicalSorter
from heapq import heapify, heappop, heappush

from app.tasks.schedule.capacity import CALENDARS_READ, Capacity
from app.tasks.schedule.workload import without_cycles

NEVER = datetime(9000, 1, 1, tzinfo=UTC)
MOST_CHANGES = 5
ITEMS_TRIED = 3
"""Of each of: the smallest that might be enough, the largest, and those that could be put off."""
PEOPLE_TRIED = 2


@dataclass(frozen=True)
class SimulatedItem:
    id: str
    owner_id: str | None
    sections: int
    deadline: datetime = NEVER
    needed_by: datetime = NEVER
    """The date of a goal that needs it."""
    needs: tuple[str, ...] = ()
    priority: int = 2
    is_started: bool = False

    @property
    def due(self) -> datetime:
        return min(self.deadline, self.needed_by)


@dataclass
class ItemResult:
    """One item's outcome in a simulation."""

    left: int
    finish: datetime
    held_by: list[str] = field(default_factory=list)
    """In order: the last to finish of those that it needs, and what its owner did first."""
    numbers: list[int] = field(default_factory=list)
    """The indexes of the owner's free sections that it takes."""


@dataclass(frozen=True)
class Adjustment:
    """Give the item to someone else or, with no `owner_id`, put it off until `finish`."""

    item_id: str
    owner_id: str | None
    finish: datetime = NEVER


class Simulation:
    def __init__(
        self,
        items: Mapping[str, SimulatedItem],
        capacities: Mapping[str | None, Capacity],
        now: datetime,
    ) -> None:
        """`items` is as `in_order` gives them."""
        self.items, self.capacities, self.now = items, capacities, now
        self.steps = {id_: ItemResult(item.sections, now) for id_, item in items.items()}
        self._taken: dict[str | None, dict[int, str]] = defaultdict(dict)
        self._next_free: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._run()

    def is_late(self, item_id: str) -> bool:
        return self.steps[item_id].finish > self.items[item_id].due

    def late(self) -> set[str]:
        return set(filter(self.is_late, self.items))

    def finish(self, ids: Collection[str]) -> datetime:
        return max((self.steps[id_].finish for id_ in ids), default=self.now)

    def short(self, item_id: str, due: datetime) -> int:
        """How many of its sections come after `due`."""
        step = self.steps[item_id]
        if step.finish <= due:
            return 0
        in_time = self.capacities[self.items[item_id].owner_id].count_by(due)
        return max(step.left + sum(number >= in_time for number in step.numbers), 1)

    def chain(self, ids: Collection[str]) -> list[str]:
        """The critical path: the last of `ids` to finish and all that delayed it, in order."""
        found: set[str] = set()
        ahead = sorted(ids, key=lambda id_: (self.steps[id_].finish, id_))[-1:]
        while ahead:
            if (last := ahead.pop()) not in found:
                found.add(last)
                ahead += self.steps[last].held_by
        causes = (id_ for id_ in self.items if id_ in found)
        return sorted(causes, key=lambda id_: self.steps[id_].finish)

    def awaited(self, item_id: str) -> str | None:
        """The last to finish of those that it needs."""
        first = self.steps[item_id].held_by[:1]
        return first[0] if first and first[0] in self.items[item_id].needs else None

    def remedy(
        self, ids: Collection[str], due: datetime, members: Sequence[str]
    ) -> list[Adjustment]:
        """The least work to move so that `ids` are done by `due` and nothing else becomes late.

        Each change is simulated before it is named. The list is empty if none was found.
        """
        current, late, changes = self, self.late(), list[Adjustment]()
        short = sum(self.short(id_, due) for id_ in ids)
        while short and len(changes) < MOST_CHANGES:
            trials = []
            moved = {change.item_id for change in changes}
            for change in current._candidates(ids, due, short, members, moved):
                item, trial = current.items[change.item_id], current._with(change, due)
                put_off = {one.item_id for one in (*changes, change) if not one.owner_id}
                if trial.late() <= late | put_off:
                    left = sum(trial.short(id_, due) for id_ in ids)
                    trials.append(((left, item.is_started, item.sections), change, trial))
            if not trials:
                return []
            (left, *_cost), change, current = min(trials, key=lambda each: each[0])
            changes.append(change)
            if left > (short - left) * (MOST_CHANGES - len(changes)):
                return []  # At this rate the changes would run out.
            short = left
        return [replace(one, finish=current.steps[one.item_id].finish) for one in changes]

    def _candidates(
        self, ids: Collection[str], due: datetime, short: int, members: Sequence[str], but: set[str]
    ) -> Iterator[Adjustment]:
        chain = [self.items[id_] for id_ in self.chain(ids) if id_ not in but]
        chain.sort(key=lambda item: item.sections)
        enough = [item for item in chain if item.sections >= short]
        people = sorted(members, key=lambda id_: self._spare_time(id_, due), reverse=True)
        for item in dict.fromkeys([*enough[:ITEMS_TRIED], *chain[-ITEMS_TRIED:]]):
            others = [id_ for id_ in people if id_ != item.owner_id]
            yield from (Adjustment(item.id, id_) for id_ in others[:PEOPLE_TRIED])
        loose = [item for item in chain if item.id not in ids and item.needed_by == NEVER]
        loose.sort(key=lambda item: item.sections < short)
        yield from (Adjustment(item.id, None) for item in loose[:ITEMS_TRIED])

    def _spare_time(self, user_id: str, due: datetime) -> tuple[bool, int]:
        """A sort key by spare time, in which a shared calendar beats assumed hours."""
        capacity = self.capacities[user_id]
        count = capacity.count_by(min(due, self.now + CALENDARS_READ))
        spare = count - sum(number < count for number in self._taken[user_id])
        return capacity.is_seen and spare > 0, spare

    def _with(self, change: Adjustment, due: datetime) -> "Simulation":
        item = self.items[change.item_id]
        if change.owner_id:
            item = replace(item, owner_id=change.owner_id)
        else:
            item = replace(item, deadline=NEVER, needed_by=due + timedelta(minutes=1))
        return Simulation({**self.items, item.id: item}, self.capacities, self.now)

    def _run(self) -> None:
        items, needed_by = self.items, self._needed_by()
        places = {id_: place for place, id_ in enumerate(items)}
        waiting = {id_: len(item.needs) for id_, item in items.items()}
        followers = defaultdict(list)
        for item in items.values():
            for id_ in item.needs:
                followers[id_].append(item)

        def entry(item: SimulatedItem, due: datetime) -> tuple[datetime, int, int, str]:
            return min(due, needed_by[item.id]), item.priority, places[item.id], item.id

        ready = [entry(item, item.deadline) for item in items.values() if not item.needs]
        heapify(ready)
        while ready:
            due, *_order, id_ = heappop(ready)
            # What has missed its own deadline gives way to work that can still meet one.
            if not self._work(items[id_], due if due < needed_by[id_] else NEVER):
                heappush(ready, entry(items[id_], NEVER))
                continue
            for item in followers[id_]:
                step, finish = self.steps[item.id], self.steps[id_].finish
                if finish > step.finish:
                    step.finish, step.held_by = finish, [id_]
                waiting[item.id] -= 1
                if not waiting[item.id]:
                    heappush(ready, entry(item, item.deadline))

    def _needed_by(self) -> dict[str, datetime]:
        found = {id_: item.needed_by for id_, item in self.items.items()}
        for item in reversed(list(self.items.values())):
            due = min(found[item.id], item.deadline if item.deadline > self.now else NEVER)
            if item.needs and due < self.now + CALENDARS_READ:
                due = self.capacities[item.owner_id].latest_start(item.sections, due) or self.now
            for id_ in item.needs:
                found[id_] = min(found[id_], due)
        return found

    def _work(self, item: SimulatedItem, until: datetime) -> bool:
        """Give it its owner's first free sections. False if `until` came before the end."""
        step, capacity = self.steps[item.id], self.capacities[item.owner_id]
        if step.finish == NEVER:
            return True
        taken, next_free = self._taken[item.owner_id], self._next_free[item.owner_id]
        wanted = capacity.first_from(step.finish)
        while step.left:
            number = _first_free(next_free, wanted)
            end = capacity.end_of(number) or NEVER
            if end > until:
                return False
            if number > wanted:
                step.held_by.append(taken[number - 1])
            step.finish = end
            if end == NEVER:
                break
            taken[number], next_free[number], wanted = item.id, number + 1, number + 1
            step.numbers.append(number)
            step.left -= 1
        return True


def in_order(items: Sequence[SimulatedItem]) -> dict[str, SimulatedItem]:
    """Each after those that it needs. What is not among them holds nothing up."""
    by_id = {item.id: item for item in items}
    graph = without_cycles({item.id: by_id.keys() & item.needs for item in items})
    needs = {id_: tuple(sorted(ids)) for id_, ids in graph.items()}
    order = TopologicalSorter(needs).static_order()
    return {id_: replace(by_id[id_], needs=needs[id_]) for id_ in order}


def with_needs(items: Mapping[str, SimulatedItem], ids: Collection[str]) -> frozenset[str]:
    """These, and all that they wait for."""
    found = set(ids)
    for item in reversed(list(items.values())):
        if item.id in found:
            found.update(item.needs)
    return frozenset(found)


def with_needed_by(
    items: Mapping[str, SimulatedItem], ids: Collection[str], by: datetime
) -> dict[str, SimulatedItem]:
    return {
        id_: replace(item, needed_by=by) if id_ in ids and by < item.needed_by else item
        for id_, item in items.items()
    }


def _first_free(next_free: dict[int, int], number: int) -> int:
    """The first free section from `number` on. Path compression keeps a long queue linear."""
    passed = []
    while number in next_free:
        passed.append(number)
        number = next_free[number]
    next_free.update(dict.fromkeys(passed, number))
    return number
