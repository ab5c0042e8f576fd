"""The week planner beside both greedy rules, on generated weeks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from random import Random
from statistics import median
from time import perf_counter
from zoneinfo import ZoneInfo

from app.accounts.models import DayKind
from app.agenda.day import DayProfile
from app.agenda.models import Habit
from app.agenda.spans import Busy, Span, at
from app.scheduling.week import solver
from app.scheduling.week.board import PRIORITIES, Board, Job, Solution, Tier, WeekProblem
from app.scheduling.week.inputs import habit_job
from app.scheduling.week.solver import solve

ZONE = ZoneInfo("Asia/Shanghai")
MONDAY = date(2031, 3, 10)
BUSY_SHARE = 0.3


def measure() -> Iterator[str]:
    solve(generated(0, DayKind.CAMPUS, 40, 7))
    for kind, tasks in ((DayKind.CAMPUS, 30), (DayKind.OFFICE, 15)):
        weeks = [generated(seed, kind, tasks, 7) for seed in range(20)]
        yield from _compared(f"{kind}, {tasks} tasks, 7 days", weeks)
    for kind in DayKind:
        weeks = [with_long_work(seed, kind) for seed in range(10)]
        yield from _compared(f"{kind}, 30 tasks of which 3 long, 3 habits, 14 days", weeks)
    for kind in DayKind:
        weeks = [generated(seed, kind, 200, 14) for seed in range(3)]
        yield from _compared(f"{kind}, 200 tasks, 14 days", weeks)
        yield from _compared(f"{kind}, 200 tasks, 14 days, every rule", [*map(_ruled, weeks)])


def generated(seed: int, kind: DayKind, tasks: int, days: int) -> WeekProblem:
    random, profile = Random(seed), DayProfile(kind, ZONE)
    window = Span.of_days(MONDAY, days, ZONE)
    busy, sections = Busy(), 2 if kind is DayKind.CAMPUS else 1
    for _ in range(int(_capacity(profile, days) * BUSY_SHARE / sections)):
        busy = Busy([*busy.spans, random.choice(profile.slots(sections, window, busy)).span])
    jobs = []
    for number in range(tasks):
        day = MONDAY + timedelta(days=random.randrange(1, days))
        deadline = at(day, time(random.choice((12, 18, 23))), ZONE)
        jobs.append(Job(str(number), random.choice(PRIORITIES), random.randint(1, 4), deadline))
    return WeekProblem(window, profile, busy, tuple(jobs))


def with_long_work(seed: int, kind: DayKind) -> WeekProblem:
    """Two long tasks are due within the fortnight, and the third has its share of it."""
    problem = generated(seed, kind, 30, 14)
    window, profile, jobs = problem.window, problem.profile, list(problem.jobs)
    if seed % 2:  # Every other fortnight has room for most of it.
        jobs = [replace(job, sections=1 + job.sections // 4) for job in jobs]
    for index, (sections, days) in enumerate(((12, 9), (20, 14), (16, 40))):
        tier, due = Tier.DUE if days <= 14 else Tier.SHARE, window.start + timedelta(days=days)
        jobs[index] = replace(jobs[index], sections=sections, sitting=2, deadline=due, tier=tier)
    habits = (
        Habit(id="gym", times_per_week=3, sections=2, earliest="17:00", latest="21:00"),
        Habit(id="reading", times_per_week=7, sections=1),
        Habit(id="review", times_per_week=1, sections=2, weekdays="34"),
    )
    for habit in habits:
        habit.created_at = window.start
        for first in (MONDAY, MONDAY + timedelta(days=7)):
            jobs.append(habit_job(habit, profile, Span.of_days(first, 7, ZONE), window, ()))
    return replace(problem, jobs=tuple(jobs))


def _capacity(profile: DayProfile, days: int) -> int:
    periods = (p for n in range(days) for p in profile.periods_on(MONDAY + timedelta(days=n)))
    return sum(period.length // profile.section for period in periods)


def _ruled(problem: WeekProblem) -> WeekProblem:
    """With a buffer, a daily limit, five plans of four items, splitting and existing blocks."""
    before = solver.fill(Board(problem), solver.RULES["deadline first"]).solution().blocks
    jobs = [
        replace(
            job,
            splittable=number % 3 == 0,
            plan=str(number // 4) if number < 20 else None,
            position=number % 4,
            blocks=tuple(replace(block, id=job.id) for block in before[job.id] if number % 2),
        )
        for number, job in enumerate(problem.jobs)
    ]
    profile = replace(problem.profile, buffer=timedelta(minutes=10), daily_limit=6)
    return replace(problem, profile=profile, jobs=tuple(jobs))


def _compared(name: str, weeks: Sequence[WeekProblem]) -> Iterator[str]:
    best = [_timed(week, None) for week in weeks]
    rules = solver.RULES.values()
    worse = sum(
        any(plan.rank < _timed(week, rule)[0].rank for rule in rules)
        for week, (plan, _) in zip(weeks, best, strict=True)
    )
    proved = sum(plan.proved for plan, _ in best)
    yield f"{name}: {proved} of {len(weeks)} proved, {worse} worse than a greedy rule"
    for method in ("planner", *solver.RULES):
        rule = solver.RULES.get(method)
        runs = [_timed(week, rule) for week in weeks] if rule else best
        placed = [sum(counts) for counts in zip(*(plan.on_time for plan, _ in runs), strict=True)]
        equal = sum(a.on_time == b.on_time for (a, _), (b, _) in zip(runs, best, strict=True))
        times = [seconds * 1000 for _, seconds in runs]
        yield (
            f"  {method}: on time {'/'.join(map(str, placed))}, as good in {equal}; "
            f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
        )


def _timed(week: WeekProblem, rule: solver.Rule | None) -> tuple[Solution, float]:
    began = perf_counter()
    solution = solver.fill(Board(week), rule).solution() if rule else solve(week)
    return solution, perf_counter() - began
