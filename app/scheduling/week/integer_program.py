"""The week as a time-indexed integer program, solved by HiGHS.

A variable says that a slot is used, but not by which job. Jobs that differ only in their deadline
share a lane of slots, and it is enough that before each deadline the lane has as many slots of each
size as are due. So the program barely grows with the jobs, and has no equal plans that merely swap
them. An item of a plan has a lane to itself, since its order needs to know where it is.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import accumulate, pairwise, zip_longest
from math import inf

from app.scheduling.week.board import GAINS, Block, Board, Job, Layout, Tier

Terms = Mapping[int, float]
"""Coefficients by variable."""
Values = dict[int, float]


# The last goal's weights. A day with n sections costs n², so these are in squared sections.
PIECE_COST = 3
DAY_LATER_COST = 0.1
SECTION_GAIN = 200
"""So that a job which stays unfinished has a displaced block moved rather than removed."""


@dataclass
class Lane:
    jobs: list[Job]
    """Earliest deadline first."""
    slots: dict[Block, int]
    """Earliest end first."""


class WeekModel:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.program = Program()
        self.on_time = {job.id: self.program.variable() for job in board.jobs}
        self.kept: dict[str, dict[Block, int]] = {}
        self.counts: dict[str, dict[int, int]] = {}
        """How many new blocks of each size a job gets."""
        self.gains: list[dict[int, float]] = [{} for _ in range(GAINS)]
        self.most_gains = [0] * GAINS
        """What each would be if all the work were placed."""
        for job in board.jobs:
            self._add_job(job)
        own = {job.id: self._lane([job]) for job in board.jobs if self._is_particular(job)}
        shared = [job for job in board.jobs if job.id not in own]
        self.lanes = [*own.values(), *([self._lane(shared)] if shared else [])]
        self.blocks = {
            variable: block
            for group in (*self.kept.values(), *(lane.slots for lane in self.lanes))
            for block, variable in group.items()
        }
        self.days: dict[date, dict[int, float]] = defaultdict(dict)
        variables = {
            id_: [*lane.slots.values(), *self.kept[id_].values()] for id_, lane in own.items()
        }
        habits = [variables[job.id] for job in board.jobs if job.tier is Tier.HABIT]
        unloaded = {variable for habit in habits for variable in habit}
        for variable, block in self.blocks.items():
            if variable not in unloaded:
                self.days[board.day(block)][variable] = block.sections
        for habit in habits:
            self._once_a_day(habit)
        for sharing in self._by_moment(self.blocks, self._starts(self.blocks)):
            self.program.require(dict.fromkeys(sharing, 1), most=1)
        if board.taken.limit is not None:
            for day, load in self.days.items():
                self.program.require(load, most=max(0, board.taken.limit - board.taken.load[day]))
        plans: dict[str | None, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for job_id, lane in own.items():
            (job,) = lane.jobs
            if job.plan is not None:
                plans[job.plan][job.position] += variables[job_id]
            for other in board.awaited(job):
                if other.movable:
                    self._keep_order([variables[other.id], variables[job_id]])
        for items in plans.values():
            self._keep_order([items[position] for position in sorted(items)])

    def comfort(self, values: Values) -> Terms:
        """Add the last goal: an even load, few pieces, early. `values` gains its variables."""
        now = self.board.problem.window.start
        gain = {
            variable: SECTION_GAIN * block.sections
            - PIECE_COST
            - DAY_LATER_COST * ((block.span.start - now) / timedelta(days=1))
            for variable, block in self.blocks.items()
        }
        profile = self.board.problem.profile
        for day, load in self.days.items():
            # A day holds no more than its working time and the blocks that people put outside it.
            most = sum(period.length // profile.section for period in profile.periods_on(day))
            most += sum(self.blocks[v].sections for v in load if self.blocks[v].id is not None)
            used = total(load, values)
            steps = [self.program.variable(whole=False) for _ in range(max(most, int(used)))]
            for index, step in enumerate(steps):
                gain[step] = -(2 * (self.board.taken.load[day] + index) + 1)
                values[step] = index < used
            self.program.require({**load, **dict.fromkeys(steps, -1)}, most=0)
        return gain

    def values(self, board: Board) -> Values:
        values: Values = defaultdict(int)
        for lane in self.lanes:
            for job in lane.jobs:
                values[self.on_time[job.id]] = not board.missing(job)
                for block in board.placed.get(job.id, ()):
                    if block in self.kept[job.id]:
                        values[self.kept[job.id][block]] = 1
                    else:
                        values[lane.slots[block]] = 1
                        values[self.counts[job.id][block.sections]] += 1
        return values

    def layout(self, values: Values) -> Layout:
        layout = {
            job_id: [block for block, variable in kept.items() if values.get(variable)]
            for job_id, kept in self.kept.items()
        }
        for lane in self.lanes:
            used: dict[int, list[Block]] = defaultdict(list)
            for block, variable in lane.slots.items():
                if values.get(variable):
                    used[block.sections].append(block)
            for job in lane.jobs:
                for size, count in self.counts[job.id].items():
                    layout[job.id] += [used[size].pop(0) for _ in range(int(values.get(count, 0)))]
        return layout

    def _add_job(self, job: Job) -> None:
        board, program, on_time = self.board, self.program, self.on_time[job.id]
        loose, pieces = board.loose(job), board.pieces(job)
        whole = sum(size * count for size, count in pieces.items())
        longest = min(whole, job.sitting or whole)
        most = {size: whole // size for size in range(1, longest + 1)} if job.splittable else pieces
        kept = {block: program.variable() for block in loose if board.fits(job, block)}
        counts = {size: program.variable(n) for size, n in most.items() if board.places(job, size)}
        self.kept[job.id], self.counts[job.id] = kept, counts
        sizes = {v: block.sections for block, v in kept.items()} | {v: s for s, v in counts.items()}
        program.require({**sizes, on_time: -board.need(job)}, least=0)
        for variable, size in sizes.items():
            if goal := job.goal(size):
                self.gains[goal[0]][variable] = goal[1]
        for goal in filter(None, map(job.goal, pieces.elements())):
            self.most_gains[goal[0]] += goal[1]
        # It gets more work placed than it has now only once what it waits for has all of its own,
        # and work of one sitting only if it will be on time.
        gates = [self.on_time[other.id] for other in board.awaited(job) if other.movable]
        gates += [] if job.sitting else [on_time]
        if job.splittable:
            self._at_most(sizes, sum(block.sections for block in loose), whole, gates)
            return
        for size, count in pieces.items():
            alike = {variable: 1 for variable in sizes if sizes[variable] == size}
            self._at_most(alike, sum(block.sections == size for block in loose), count, gates)

    def _at_most(self, terms: Terms, held: int, whole: int, gates: list[int]) -> None:
        """`whole` if every gate is open, and else `held`."""
        for gate in gates:
            self.program.require({**terms, gate: held - whole}, most=held)
        if not gates:
            self.program.require(terms, most=whole)

    def _is_particular(self, job: Job) -> bool:
        """Whether it matters which blocks are its own, beyond their ending by its deadline."""
        is_ordered = self.board.before(job) or self.board.after(job) or job.not_before
        return bool(is_ordered) or job.places is not None or job.tier is Tier.HABIT

    def _once_a_day(self, variables: list[int]) -> None:
        days: dict[date, dict[int, float]] = defaultdict(dict)
        for variable in variables:
            days[self.board.day(self.blocks[variable])][variable] = 1
        for terms in days.values():
            self.program.require(terms, most=1)

    def _lane(self, jobs: list[Job]) -> Lane:
        jobs = sorted(jobs, key=lambda job: (job.deadline, job.priority, job.position))
        slots: dict[Block, int] = {}
        for size in sorted({size for job in jobs for size in self.counts[job.id]}):
            takers = [job for job in jobs if size in self.counts[job.id]]
            places = [
                b for b in self.board.places(takers[-1], size) if self.board.fits(takers[-1], b)
            ]
            places.sort(key=lambda block: block.span.end)
            slots |= {block: self.program.variable() for block in places}
            due: dict[int, float] = {}
            for job, following in zip_longest(takers, takers[1:]):
                due[self.counts[job.id][size]] = -1
                if following is None or following.deadline > job.deadline:
                    ready = {slots[b]: 1 for b in places if b.span.end <= job.deadline}
                    self.program.require(due | ready, least=0, most=len(places) if following else 0)
        return Lane(jobs, slots)

    def _keep_order(self, items: list[list[int]]) -> None:
        """At each moment the plan has reached one item, and it never goes back."""
        starts = self._starts(variable for item in items for variable in item)
        passed = [[self.program.variable(whole=False) for _ in starts] for _ in items[1:]]
        for boundary in passed:
            for earlier, later in pairwise(boundary):
                self.program.require({earlier: 1, later: -1}, most=0)
        for index, item in enumerate(items):
            for moment, running in enumerate(self._by_moment(item, starts)):
                terms = dict.fromkeys(running, 1)
                if index > 0:
                    terms[passed[index - 1][moment]] = -1
                if index < len(passed):
                    terms[passed[index][moment]] = 1
                self.program.require(terms, most=0 if index else 1)

    def _starts(self, variables: Iterable[int]) -> list[datetime]:
        return sorted({self.blocks[variable].span.start for variable in variables})

    def _by_moment(self, variables: Iterable[int], starts: list[datetime]) -> list[list[int]]:
        """For each moment, the blocks that are running or within their buffer."""
        running: list[list[int]] = [[] for _ in starts]
        for variable in variables:
            span = self.blocks[variable].span
            end = span.end + self.board.problem.profile.buffer
            for moment in range(bisect_left(starts, span.start), bisect_left(starts, end)):
                running[moment].append(variable)
        return running


@dataclass
class Program:
    """An integer program in plain lists, and the only place that calls HiGHS."""

    uppers: list[float] = field(default_factory=list)
    whole: list[bool] = field(default_factory=list)
    rows: list[tuple[Terms, float, float]] = field(default_factory=list)

    def variable(self, upper: float = 1, *, whole: bool = True) -> int:
        self.uppers.append(upper)
        self.whole.append(whole)
        return len(self.uppers) - 1

    def require(self, terms: Terms, *, least: float = -inf, most: float = inf) -> None:
        self.rows.append((terms, least, most))

    def maximise(
        self, gain: Terms, start: Values, seconds: float, nodes: int | None = None
    ) -> tuple[Values, bool]:
        """The best values found, and whether they are proved best.

        `start` is feasible and gives at least the whole variables that are not zero.
        """
        if seconds <= 0:
            return start, False
        # With numpy it weighs tens of megabytes, which only a process that plans should pay.
        import highspy

        columns = range(len(self.uppers))
        model = highspy.HighsLp()
        model.sense_ = highspy.ObjSense.kMaximize
        model.num_col_, model.num_row_ = len(columns), len(self.rows)
        model.col_cost_ = [gain.get(column, 0) for column in columns]
        model.col_lower_, model.col_upper_ = [0] * len(columns), self.uppers
        kinds = highspy.HighsVarType
        model.integrality_ = [kinds.kInteger if w else kinds.kContinuous for w in self.whole]
        model.row_lower_ = [least for _, least, _ in self.rows]
        model.row_upper_ = [most for _, _, most in self.rows]
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = [0, *accumulate(len(terms) for terms, _, _ in self.rows)]
        matrix.index_ = [column for terms, _, _ in self.rows for column in terms]
        matrix.value_ = [value for terms, _, _ in self.rows for value in terms.values()]

        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("time_limit", float(seconds))
        if nodes is not None:
            highs.setOptionValue("mip_max_nodes", nodes)
        highs.passModel(model)
        first = highspy.HighsSolution()
        first.col_value = [start.get(column, 0) for column in columns]
        highs.setSolution(first)
        highs.run()
        if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return start, False
        found: Values = {
            column: round(value) if self.whole[column] else value
            for column, value in enumerate(highs.getSolution().col_value)
        }
        proved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return (found if proved or total(gain, found) >= total(gain, start) else start), proved


def total(terms: Terms, values: Values) -> float:
    return sum(weight * values.get(column, 0) for column, weight in terms.items())
