"""The two greedy rules, which give the solver its first plan."""

from collections.abc import Callable
from typing import Any

from app.scheduling.week.board import Board, by_deadline, by_priority
from app.scheduling.week.problem import Job, Tier

Rule = Callable[[Job], tuple[Any, ...]]
RULES: dict[str, Rule] = {"priority first": by_priority, "deadline first": by_deadline}


def fill(empty: Board, rule: Rule) -> Board:
    """Keep every block that can stay, then give each job in turn its earliest place."""
    board, jobs = empty.copy(), _in_order(empty, rule)
    for job in jobs:
        for block in board.loose(job):
            if board.fits(job, block):
                board.put(job, block)
    for job in jobs:
        if job.tier is Tier.DUE:
            board = board.completed(job) or board
    # Work that cannot be finished gets what the rest has left.
    for job in jobs:
        if job.sitting:
            board = board.advanced(job)
        elif job.tier is not Tier.DUE:
            board = board.completed(job) or board
    return board


def _in_order(board: Board, rule: Rule) -> list[Job]:
    """By the rule, with what a job waits for brought in front of it."""
    ordered: dict[str, Job] = {}
    for job in sorted(board.jobs, key=rule):
        for each in (*sorted(board.awaited(job), key=lambda other: len(other.waits_for)), job):
            if each.movable:
                ordered.setdefault(each.id, each)
    return list(ordered.values())
