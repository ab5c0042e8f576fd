"""The two greedy rules, which give the solver its first plan."""

from collections.abc import Callable
from typing import Any

from app.scheduling.week.board import Board, by_deadline, by_priority
from app.scheduling.week.problem import Job

Rule = Callable[[Job], tuple[Any, ...]]
RULES: dict[str, Rule] = {"priority first": by_priority, "deadline first": by_deadline}


def fill(empty: Board, rule: Rule) -> Board:
    """Keep every block that can stay, then give each job in turn its earliest place."""
    board, jobs = empty.copy(), sorted(empty.jobs, key=rule)
    for job in jobs:
        for block in board.loose(job):
            if board.fits(job, block):
                board.put(job.id, block)
    for job in jobs:
        board = board.completed(job) or board
    return board
