"""The forecast's arithmetic. Everyone is free from 09:00 to 13:00 each day, from day 0."""

from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from app.agenda.spans import Span
from app.progress.simulation import (
    NEVER,
    SimulatedItem,
    Simulation,
    in_order,
    with_needed_by,
    with_needs,
)
from app.tasks.schedule.capacity import Capacity

NOW = datetime(2026, 3, 2, tzinfo=UTC)
HOUR = timedelta(hours=1)
PEOPLE = ["ann", "bob", "cy"]


def at(day, hour=23):
    return NOW + timedelta(days=day, hours=hour)


def free(days=range(60), **options):
    starts = (at(day, hour) for day in days for hour in range(9, 13))
    return Capacity((Span(start, start + HOUR) for start in starts), **options)


def simulate(*items, goal=None, by=None, **capacities):
    known = in_order(items)
    if by:
        known = with_needed_by(known, with_needs(known, goal or known), by)
    return Simulation(known, {name: free() for name in PEOPLE} | capacities, NOW)


def remedy(run, by, goal=None):
    ids = with_needs(run.items, goal or run.items)
    return [(change.item_id, change.owner_id) for change in run.remedy(ids, by, PEOPLE)]


def test_work_waits_for_what_it_needs_and_for_its_owners_free_time():
    run = simulate(
        SimulatedItem("page", "bob", 3, needs=("api", "finished")),
        SimulatedItem("api", "ann", 6),
        SimulatedItem("logo", "cy", 2),
        bob=free(range(3, 60)),
    )
    assert {id_: step.finish for id_, step in run.steps.items()} == {
        "api": at(1, 11),
        "page": at(3, 12),
        "logo": at(0, 11),
    }
    assert run.chain(run.items) == ["api", "page"]


def test_what_others_wait_for_goes_before_an_earlier_deadline():
    run = simulate(
        SimulatedItem("notes", "ann", 4, at(2)),
        SimulatedItem("api", "ann", 4),
        SimulatedItem("page", "bob", 12, at(3), needs=("api",)),
    )
    assert run.late() == set()


def test_the_chain_runs_through_an_owners_other_work():
    run = simulate(
        SimulatedItem("first", "ann", 4, at(0)), SimulatedItem("second", "ann", 4, at(5))
    )
    assert run.chain(["second"]) == ["first", "second"]


def test_a_hopeless_item_does_not_drag_its_owners_other_work_down():
    run = simulate(
        SimulatedItem("huge", "ann", 100, at(1)), SimulatedItem("small", "ann", 1, at(4))
    )
    assert (run.late(), run.short("huge", at(1))) == ({"huge"}, 92)


def test_someone_with_no_free_time_never_finishes_and_nor_does_what_waits():
    run = simulate(
        SimulatedItem("a", "ann", 1), SimulatedItem("b", "bob", 1, needs=("a",)), ann=free([])
    )
    assert (run.finish(["b"]), run.chain(["b"])) == (NEVER, ["a", "b"])


def test_a_cycle_is_broken():
    run = simulate(
        SimulatedItem("a", "ann", 1, needs=("b",)), SimulatedItem("b", "ann", 1, needs=("a",))
    )
    assert run.finish(run.items) == at(0, 11)


def test_the_remedy_moves_the_least_work_to_someone_known_to_be_free():
    items = [
        SimulatedItem("big", "ann", 6),
        SimulatedItem("fits", "ann", 3),
        SimulatedItem("tiny", "ann", 1),
    ]
    run = simulate(*items, by=at(1), bob=free(is_seen=False), cy=free(range(1, 60)))
    assert remedy(run, at(1)) == [("fits", "cy")]


def test_the_remedy_makes_nothing_else_late():
    full = [SimulatedItem(name, name, 12, at(2)) for name in ("bob", "cy")]
    items = [SimulatedItem("a", "ann", 8), SimulatedItem("b", "ann", 2), *full]
    assert remedy(simulate(*items, goal=["a", "b"], by=at(1)), at(1), ["a", "b"]) == []


def test_the_remedy_may_put_off_other_work():
    items = [SimulatedItem("other", "ann", 2, at(0)), SimulatedItem("goal", "ann", 8)]
    run = simulate(*items, goal=["goal"], by=at(1), bob=free([]), cy=free([]))
    [change] = run.remedy(["goal"], at(1), PEOPLE)
    assert (change.item_id, change.owner_id, change.finish) == ("other", None, at(2, 11))


def test_the_remedy_may_take_several_changes():
    run = simulate(*(SimulatedItem(f"t{n}", "ann", 2) for n in range(4)), by=at(0))
    assert len(remedy(run, at(0))) == 2


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(PEOPLE),
            st.integers(1, 6),
            st.integers(-1, 6),
            st.sets(st.integers(0, 7), max_size=2),
        ),
        max_size=8,
    )
)
def test_no_hour_is_used_twice_or_before_what_an_item_needs(drawn):
    run = simulate(
        *(
            SimulatedItem(str(n), owner, sections, at(day), needs=tuple(map(str, needs)))
            for n, (owner, sections, day, needs) in enumerate(drawn)
        )
    )
    used = [(run.items[id_].owner_id, n) for id_, step in run.steps.items() for n in step.numbers]
    assert len(set(used)) == sum(sections for _owner, sections, *_rest in drawn)
    for id_, item in run.items.items():
        start = run.capacities[item.owner_id].end_of(min(run.steps[id_].numbers)) - HOUR
        assert start >= run.finish(item.needs)


def test_the_chain_keeps_what_held_an_item_up_before_it_gave_way():
    items = [SimulatedItem("late", "ann", 1, at(-1)), SimulatedItem("api", "ann", 5, at(1, 10))]
    run = simulate(*items, SimulatedItem("page", "ann", 4, at(1, 13)), by=at(1))
    assert run.chain(run.items) == ["api", "late", "page"]
