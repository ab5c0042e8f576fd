import json
import subprocess
import sys
from dataclasses import replace
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner

from app.accounts.models import DayKind
from app.agenda.day import DayProfile, Hours, KeptFree
from app.agenda.spans import Busy, Span, at
from app.cli import main
from app.scheduling.week.board import Block, Job, Reason, Unplaced, WeekProblem
from app.scheduling.week.solver import solve
from bench.planner import generated

ZONE = ZoneInfo("Asia/Shanghai")
MONDAY = date(2031, 3, 10)
OFFICE = DayProfile(DayKind.OFFICE, ZONE)


def moment(hour, day=0):
    return at(MONDAY, time.min, ZONE) + timedelta(days=day, hours=hour)


def hours(start, end, day=0):
    return Span(moment(start, day), moment(end, day))


def week(*jobs, busy=(), **settings):
    return WeekProblem(Span.of_days(MONDAY, 7, ZONE), replace(OFFICE, **settings), Busy(busy), jobs)


def spans(solution, job_id):
    return [block.span for block in solution.blocks[job_id]]


# The earliest place for either short task spoils the only one for the long task.
TRAP = week(
    Job("short", 1, 2, moment(16)),
    Job("long", 2, 3, moment(16)),
)


def test_it_fits_what_both_greedy_rules_leave_out():
    solution = solve(TRAP)
    assert (spans(solution, "long"), spans(solution, "short")) == (
        [hours(9, 12)],
        [hours(13.5, 15.5)],
    )
    assert solution.proved


def test_out_of_time_it_gives_the_greedy_plan_and_says_so():
    solution = solve(TRAP, 0)
    assert (solution.on_time, solution.proved) == ((1, 0, 0, 0), False)


def test_an_empty_week_is_proved():
    assert solve(week()).proved


def test_equal_input_gives_an_equal_plan():
    problem = generated(1, DayKind.CAMPUS, 30, 7)
    assert solve(problem, 60) == solve(problem, 60)


def test_work_is_spread_over_the_days_and_starts_early():
    solution = solve(week(*(Job(str(n), 2, 2, moment(18, 4), splittable=True) for n in range(3))))
    assert [spans(solution, str(n)) for n in range(3)] == [[hours(9, 11, day)] for day in range(3)]


def test_a_plans_items_keep_their_order_across_one_that_does_not_fit():
    solution = solve(
        week(
            Job("last", 1, 1, moment(12), plan="p", position=2),
            Job("huge", 1, 9, moment(18), plan="p", position=1),
            Job("first", 4, 2, moment(18, 4), plan="p", position=0),
        )
    )
    assert (spans(solution, "first"), spans(solution, "last")) == ([hours(9, 11)], [hours(11, 12)])


def test_only_the_remainder_is_added():
    held = Block(hours(20, 22, 1), 2, "evening")
    solution = solve(week(Job("a", 1, 3, moment(18, 4), blocks=(held,))))
    assert (solution.blocks["a"], solution.moved) == ((Block(hours(9, 10), 1), held), 0)


def test_a_repair_moves_only_the_job_that_may_move():
    hit = Job("hit", 1, 2, moment(18), blocks=(Block(hours(9, 11), 2, "e1"),))
    other = Job("other", 4, 9, moment(18), blocks=(Block(hours(13.5, 15), 2, "e2"),), movable=False)
    solution = solve(week(hit, other, busy=[hours(10, 11)]))
    assert solution.blocks == {"hit": (Block(hours(15, 17), 2, "e1"),), "other": other.blocks}
    assert (solution.moved, solution.unplaced) == (1, ())


def test_a_displaced_block_moves_even_if_the_rest_cannot_fit():
    job = Job("a", 1, 9, moment(18), blocks=(Block(hours(9, 11), 2, "e"),))
    solution = solve(week(job, busy=[hours(9, 12)]))
    assert solution.blocks["a"] == (Block(hours(13.5, 15.5), 2, "e"),)


def test_an_overdue_job_keeps_its_make_up_block():
    job = Job("a", 1, 2, moment(-5), blocks=(Block(hours(9, 11), 2, "e"),))
    solution = solve(week(job))
    assert solution.blocks["a"] == job.blocks
    assert solution.unplaced == (Unplaced("a", Reason.OVERDUE, later_deadline=moment(11)),)


MORNING = Job("a", 2, 3, moment(12))
LUNCH = KeptFree("lunch", frozenset({0}), Hours(time(11), time(13)))
NIGHT = KeptFree("night", frozenset({0}), Hours(time(20), time(23)))


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (week(MORNING, busy=[hours(9, 10)]), Unplaced("a", Reason.NO_FREE_TIME, moment(16.5), 2)),
        (week(Job("a", 1, 6, moment(18))), Unplaced("a", Reason.TOO_LONG, None, 4, split=True)),
        (week(MORNING, daily_limit=2), Unplaced("a", Reason.DAILY_LIMIT, None, 2, daily_limit=3)),
        (
            week(MORNING, busy=[hours(8, 9)], buffer=timedelta(minutes=10)),
            Unplaced("a", Reason.BUFFER, moment(16.5), 2),
        ),
        (
            week(MORNING, kept_free=(LUNCH, NIGHT)),
            Unplaced("a", Reason.PREFERENCE, moment(16.5), 2, preference_ids=("lunch",)),
        ),
        (
            week(MORNING, Job("b", 1, 1, moment(12)), Job("c", 1, 1, moment(18, 1))),
            Unplaced("a", Reason.CROWDED, moment(16.5), 2, in_the_way=("b",)),
        ),
        (
            week(
                replace(MORNING, plan="p", position=1),
                Job("b", 1, 1, moment(18), blocks=(Block(hours(14, 15), 1, "e", True),), plan="p"),
            ),
            Unplaced("a", Reason.ORDER, moment(18)),
        ),
    ],
)
def test_what_does_not_fit_says_why_and_what_would_help(problem, expected):
    assert solve(problem).unplaced == (expected,)


def test_a_process_that_does_not_plan_does_not_load_highs():
    code = "import sys, app.factory, jobs.worker; exit(len({'highspy', 'numpy'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_eval_counts_the_weeks_that_reach_their_optimum(tmp_path):
    tasks = [
        {"priority": j.priority, "estimated_sections": j.sections, "deadline_at": str(j.deadline)}
        for j in TRAP.jobs
    ]
    line = {"now": str(moment(0)), "profile": "office", "busy": [], "tasks": tasks}
    path = tmp_path / "weeks.jsonl"
    path.write_text(json.dumps({**line, "optimum": [1, 1, 0, 0]}))
    assert CliRunner().invoke(main, ["eval", "weeks", str(path)]).output.splitlines()[1:] == [
        "planner: the optimum in 1 of 1 weeks",
        "priority first: the optimum in 0 of 1 weeks",
        "deadline first: the optimum in 0 of 1 weeks",
    ]
    path.write_text(json.dumps(line))
    refused = CliRunner().invoke(main, ["eval", "weeks", str(path)])
    assert refused.output == f"Error: {path}:1 optimum: Field required\n"
    assert "needs a file" in CliRunner().invoke(main, ["eval", "weeks"]).output
