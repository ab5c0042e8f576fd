"""The best week: each goal in turn is made as good as it can be, and then held there."""

from dataclasses import replace
from time import monotonic

from app.scheduling.week import greedy
from app.scheduling.week.board import Board
from app.scheduling.week.model import Model
from app.scheduling.week.problem import HABITS, PRIORITIES, Problem, Solution, Tier
from app.scheduling.week.program import Terms, total
from app.scheduling.week.reasons import explain
from app.scheduling.week.spreading import spread

SECONDS = 10.0
COMFORT_NODES = 1
"""Comfort is not worth a proof. Counting nodes, not seconds, keeps equal input's plans equal."""


def solve(problem: Problem, seconds: float = SECONDS) -> Solution:
    """Never worse than either greedy rule. Equal input gives an equal plan unless time runs out."""
    stop = monotonic() + seconds
    empty = Board(problem)
    plans = (greedy.fill(empty, rule) for rule in greedy.RULES.values())
    plan, proved = max(plans, key=lambda board: board.solution().rank), True
    if empty.jobs:
        plan, proved = _improve(empty, plan, stop)
    plan = spread(plan)
    return replace(plan.solution(), unplaced=explain(empty, plan), proved=proved)


def _improve(empty: Board, first: Board, stop: float) -> tuple[Board, bool]:
    model = Model(empty)
    program, values, proved = model.program, model.values(first), True
    due = [job for job in empty.jobs if job.tier is Tier.DUE]
    on_time = ({model.on_time[j.id]: 1 for j in due if j.priority == p} for p in PRIORITIES)
    kept = {variable: 1 for own in model.kept.values() for variable in own.values()}
    goals: list[tuple[Terms, int]] = [(goal, len(goal)) for goal in on_time]
    gains = list(zip(model.gains, model.most_gains, strict=True))
    for goal, most in (*goals, *gains[: HABITS + 1], (kept, len(kept)), *gains[HABITS + 1 :]):
        if goal and total(goal, values) < most:
            values, best = program.maximise(goal, values, stop - monotonic())
            proved &= best
        program.require(goal, least=total(goal, values))
    for variable in (model.on_time[job.id] for job in due):
        program.require({variable: 1}, least=values[variable], most=values[variable])
    values, _ = program.maximise(model.comfort(values), values, stop - monotonic(), COMFORT_NODES)
    return empty.filled(model.layout(values)), proved
