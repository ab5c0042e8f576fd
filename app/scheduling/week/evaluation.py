"""`canmou eval weeks`: the planner on weeks whose best result is known."""

from collections.abc import Iterator, Sequence
from datetime import UTC, timedelta
from pathlib import Path
from time import perf_counter
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from app.accounts.models import DayKind
from app.agenda.day import DayProfile
from app.agenda.spans import Busy, Span
from app.core.errors import BadInput
from app.scheduling.week import solver
from app.scheduling.week.board import Board, Job, WeekProblem
from app.scheduling.week.solver import solve


class _Task(BaseModel):
    priority: int = Field(ge=1, le=4)
    estimated_sections: int = Field(ge=1)
    deadline_at: AwareDatetime


class _Week(BaseModel):
    now: AwareDatetime
    zone: ZoneInfo = ZoneInfo("Asia/Shanghai")
    profile: DayKind = DayKind.CAMPUS
    busy: list[tuple[AwareDatetime, AwareDatetime]]
    tasks: list[_Task]
    optimum: tuple[int, int, int, int]

    def problem(self) -> WeekProblem:
        jobs = tuple(
            Job(str(n), task.priority, task.estimated_sections, task.deadline_at.astimezone(UTC))
            for n, task in enumerate(self.tasks)
        )
        now = self.now.astimezone(UTC)
        end = max([now + timedelta(days=7), *(job.deadline for job in jobs)])
        busy = Busy(Span(a.astimezone(UTC), b.astimezone(UTC)) for a, b in self.busy)
        return WeekProblem(Span(now, end), DayProfile(self.profile, self.zone), busy, jobs)


def report(paths: Sequence[Path]) -> Iterator[str]:
    weeks = [week for path in paths for week in _read(path)]
    reached = dict.fromkeys(["planner", *solver.RULES], 0)
    for place, week in weeks:
        problem, began = week.problem(), perf_counter()
        solution = solve(problem)
        yield (
            f"{place}: on time {solution.on_time}, optimum {week.optimum}, "
            f"{'proved' if solution.proved else 'unproved'}, {perf_counter() - began:.2f} s"
        )
        reached["planner"] += solution.on_time >= week.optimum
        for name, rule in solver.RULES.items():
            reached[name] += solver.fill(Board(problem), rule).solution().on_time >= week.optimum
    for name, count in reached.items():
        yield f"{name}: the optimum in {count} of {len(weeks)} weeks"


def _read(path: Path) -> Iterator[tuple[str, _Week]]:
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if line.strip():
            try:
                yield f"{path.name}:{number}", _Week.model_validate_json(line)
            except ValidationError as error:
                fault = error.errors()[0]
                where = " ".join([f"{path}:{number}", *map(str, fault["loc"])])
                raise BadInput(f"{where}: {fault['msg']}") from error
