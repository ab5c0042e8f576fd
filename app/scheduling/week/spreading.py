"""Spreading the sittings of long work and habits over the days, once the plan is settled.

Only new blocks move, each into free time or the place of another of its size, so every goal that
the solver reached still holds.
"""

from app.scheduling.week.board import Board
from app.scheduling.week.problem import Block, Job, Tier

PASSES = 2


def spread(plan: Board) -> Board:
    board = plan.copy()
    for _ in range(PASSES):
        for job in (job for job in board.jobs if job.sitting):
            for block in reversed(_new(board, job)):
                _improve(board, job, block)
    return board


def _improve(board: Board, job: Job, block: Block) -> None:
    crowding = _crowding(board, job, block, without=block)
    if not crowding:
        return
    board.lift(job, block)
    costs = {
        place: (_crowding(board, job, place), board.taken.load[board.day(place)], place.span)
        for place in board.places(job, block.sections)
    }
    better = sorted((place for place in costs if costs[place][0] < crowding), key=costs.__getitem__)
    holders = {
        held: other for other in board.jobs if other is not job for held in _new(board, other)
    }
    for place in better:
        other = holders.get(place)
        if other is None and board.fits(job, place):
            board.put(job, place)
            return
        if other and _trade(board, job, block, other, place, crowding - costs[place][0]):
            return
    board.put(job, block)


def _trade(board: Board, job: Job, left: Block, other: Job, held: Block, gain: int) -> bool:
    """Give `job`, which has just left a place, the one that `other` holds."""
    loss = _crowding(board, other, left, without=held) - _crowding(board, other, held, without=held)
    if loss >= gain or left not in board.places(other, left.sections):
        return False
    board.lift(other, held)
    if board.fits(other, left):
        board.put(other, left)
        if board.fits(job, held):
            board.put(job, held)
            return True
        board.lift(other, left)
    board.put(other, held)
    return False


def _crowding(board: Board, job: Job, block: Block, without: Block | None = None) -> int:
    """How close its other sittings are: on that day or, for a habit, within two."""
    if not job.sitting:
        return 0
    by_gap, day = {1: 4, 2: 1} if job.tier is Tier.HABIT else {0: 1}, board.day(block)
    own = (each for each in board.blocks(job) if each != without)
    return sum(by_gap.get(abs((board.day(each) - day).days), 0) for each in own)


def _new(board: Board, job: Job) -> list[Block]:
    blocks = (block for block in board.placed.get(job.id, ()) if block.id is None)
    return sorted(blocks, key=lambda block: block.span)
