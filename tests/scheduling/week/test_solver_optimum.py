"""The solver against brute force, under rules that are written out again here."""

from collections import Counter
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import combinations, product
from random import Random
from zoneinfo import ZoneInfo

import pytest

from app.accounts.models import DayKind
from app.agenda.day import DayProfile, Hours, KeptFree
from app.agenda.spans import Busy, Span, at
from app.scheduling.week.board import Block, Job, Tier, WeekProblem
from app.scheduling.week.solver import solve

ZONE = ZoneInfo("Asia/Shanghai")
MONDAY = date(2031, 3, 10)
CAMPUS = DayProfile(
    DayKind.CAMPUS, ZONE, bells=(Hours.read_all("08:00-08:45 08:55-09:40 10:15-11:00 11:10-11:55"),)
)
OFFICE = DayProfile(DayKind.OFFICE, ZONE, hours=Hours.read_all("08:00-10:30"))
SEEDS = range(150)


def small_week(seed):
    random = Random(seed)
    profile, days = random.choice([CAMPUS, CAMPUS, OFFICE]), Span.of_days(MONDAY, 2, ZONE)
    places = {n: [slot.span for slot in profile.slots(n, days)] for n in (1, 2)}
    jobs, plans = [], random.choice([[None], [None, "plan"], ["plan"], ["plan"]])
    for number in range(random.randint(2, 4)):
        blocks = []
        for index in range(random.choice([0, 0, 1, 1, 2])):
            size = random.choice([1, 1, 2])
            span = random.choice(places[size])
            blocks.append(Block(span, size, f"{number}.{index}", pinned=random.random() < 0.15))
        job = Job(
            str(number),
            priority=random.randint(1, 4),
            sections=random.randint(1, 3),
            deadline=random.choice([days.end, days.end, random.choice(places[1]).end]),
            splittable=random.random() < 0.4,
            blocks=tuple(blocks),
            plan=random.choice(plans),
            position=random.randrange(6),
            movable=random.random() < 0.9,
        )
        jobs.append(job)
    profile = replace(
        profile,
        buffer=timedelta(minutes=random.choice([0, 0, 10, 15])),
        daily_limit=random.choice([None, None, 2, 3]),
        kept_free=random.choice([(), (), (KeptFree("p", {1}, Hours(time(8), time(9))),)]),
    )
    taken = random.sample(places[1], random.choice([0, 1, 1]))
    now = at(MONDAY, random.choice([time(7), time(7), time(8, 30)]), ZONE)
    busy = Busy(taken, taken if random.random() < 0.5 else ())
    return WeekProblem(Span(now, days.end), profile, busy, tuple(jobs))


def with_new_rules(seed):
    """The same week with long work, a share, a habit, spare work and waiting mixed in."""
    problem, random = small_week(seed), Random(-seed)
    jobs = []
    for job in problem.jobs[:3]:
        tier = random.choice([Tier.DUE, Tier.DUE, Tier.SHARE, Tier.HABIT, Tier.SPARE])
        sitting = random.choice([1, 2] if tier is Tier.SHARE else [None, 1, 2])
        job = replace(job, tier=tier, sitting=sitting, plan=None)
        if tier is Tier.HABIT:
            places = [slot.span for slot in problem.profile.slots(1, problem.window)]
            job = replace(
                job,
                sitting=1,
                splittable=False,
                blocks=tuple(block for block in job.blocks if block.sections == 1),
                places=tuple(sorted(random.sample(places, min(4, len(places))))),
            )
        elif (tasks := [j for j in jobs if j.tier is not Tier.HABIT]) and random.random() < 0.5:
            other = random.choice(tasks)
            job = replace(job, waits_for=other.waits_for | {other.id})
        elif random.random() < 0.2:
            job = replace(job, not_before=at(MONDAY, time(9), ZONE))
        jobs.append(job)
    return replace(problem, jobs=tuple(jobs))


def day_of(block):
    return block.span.start.astimezone(ZONE).date()


def fixed(problem, job):
    now = problem.window.start
    if not job.movable or job.deadline <= now:
        return list(job.blocks)
    return [block for block in job.blocks if block.pinned or block.span.start < now]


def broken_rule(problem, chosen):
    """`chosen` pairs each block that is not fixed with its job."""
    profile = problem.profile
    everything = [*chosen, *((job, b) for job in problem.jobs for b in fixed(problem, job))]
    load = Counter()
    for span in problem.busy.work:
        load[span.start.astimezone(ZONE).date()] += 1
    for job, block in everything:
        load[day_of(block)] += 0 if job.tier is Tier.HABIT else block.sections
    for index, (job, block) in enumerate(chosen):
        start, end = block.span.start, block.span.end
        others = everything[:index] + everything[index + 1 :]
        if start < max(problem.window.start, job.not_before or start) or end > job.deadline:
            return "deadline"
        for span in (*problem.busy.spans, *(other.span for _, other in others)):
            if max(span.start - end, start - span.end) < profile.buffer:
                return "clash"
        if job.tier is Tier.HABIT:
            if any(mate is job and day_of(other) == day_of(block) for mate, other in others):
                return "twice a day"
        elif profile.daily_limit and load[day_of(block)] > profile.daily_limit:
            return "limit"
        for mate, other in others:
            is_ahead_of_it = problem.window.start < other.span.start < end
            if mate.id in job.waits_for and other.span.end > start:
                return "waiting"
            if job.id in mate.waits_for and is_ahead_of_it:
                return "waiting"
            if job.plan and mate.plan == job.plan:
                if mate.position < job.position and other.span.end > start:
                    return "order"
                if mate.position > job.position and is_ahead_of_it:
                    return "order"
    return None


def is_done(problem, job, blocks):
    blocks = [*fixed(problem, job), *blocks]
    return sum(b.sections for b in blocks if b.span.end <= job.deadline) >= job.sections


def ways(problem, job):
    """Every valid set of blocks for the job alone."""
    loose = [block for block in job.blocks if block not in fixed(problem, job)]
    held = [block.sections for block in loose]
    done = sum(b.sections for b in fixed(problem, job) if b.span.end <= job.deadline)
    rest = max(0, job.sections - done - sum(held))
    slots = [
        Block(slot.span, size)
        for size in range(1, 5)
        for slot in problem.profile.slots(size, problem.window)
    ]
    if job.places is not None:
        slots = [Block(span, 1) for span in job.places]
    if job.sitting and job.splittable:
        slots = [block for block in slots if block.sections <= job.sitting]
    more = [job.sitting] * (rest // job.sitting) + [rest % job.sitting] if job.sitting else [rest]
    places = [block for block in (*loose, *slots) if not broken_rule(problem, [(job, block)])]
    for count in range(sum(held) + rest + 1):
        for blocks in combinations(places, count):
            sizes = [block.sections for block in blocks]
            allowed = [*held, *more] if job.sitting or is_done(problem, job, blocks) else held
            if sum(sizes) > sum(allowed) or (
                not job.splittable and Counter(sizes) - Counter(allowed)
            ):
                continue
            if not broken_rule(problem, [(job, block) for block in blocks]):
                yield blocks


def outcome(problem, job, blocks):
    """Whether it is done, how many blocks moved, its sections, and whether it got more work."""
    loose = [block for block in job.blocks if block not in fixed(problem, job)]
    sizes, held = (Counter(block.sections for block in each) for each in (blocks, loose))
    total = sum(sizes.elements())
    grew = total > sum(held.elements()) if job.splittable else bool(sizes - held)
    return is_done(problem, job, blocks), sum(b not in blocks for b in loose), total, grew


def rank_of(jobs, outcomes):
    on_time, spare, long_work, habits, moved = Counter(), Counter(), 0, 0, 0
    for job, (done, gone, sections, _) in zip(jobs, outcomes, strict=True):
        moved += gone
        if job.tier is Tier.HABIT:
            habits += sections
        elif job.tier is Tier.SPARE:
            spare[job.priority] += sections
        else:
            on_time[job.priority] += done and job.tier is Tier.DUE
            long_work += sections * (5 - job.priority) if job.sitting else 0
    by_priority = [[counts[p] for p in (1, 2, 3, 4)] for counts in (on_time, spare)]
    return (*by_priority[0], long_work, habits, -moved, *by_priority[1])


def jumps_the_queue(jobs, outcomes):
    unfinished = {job.id for job, each in zip(jobs, outcomes, strict=True) if not each[0]}
    return any(e[3] and job.waits_for & unfinished for job, e in zip(jobs, outcomes, strict=True))


def best_rank(problem):
    jobs = [job for job in problem.jobs if job.movable]
    by_rank = []
    for job in jobs:
        groups = {}
        for blocks in ways(problem, job):
            groups.setdefault(outcome(problem, job, blocks), []).append(blocks)
        by_rank.append(groups)

    def rank(outcomes):
        return rank_of(jobs, outcomes)

    def possible(outcomes, chosen=(), depth=0):
        if broken_rule(problem, chosen):
            return False
        return depth == len(jobs) or any(
            possible(outcomes, [*chosen, *((jobs[depth], b) for b in blocks)], depth + 1)
            for blocks in by_rank[depth][outcomes[depth]]
        )

    fair = (outcomes for outcomes in product(*by_rank) if not jumps_the_queue(jobs, outcomes))
    return rank(next(filter(possible, sorted(fair, key=rank, reverse=True))))


def check(problem, solution):
    chosen, jobs, outcomes = [], [], []
    for job in problem.jobs:
        blocks, stay = solution.blocks[job.id], fixed(problem, job)
        assert set(stay) <= set(blocks)
        ids = [block.id for block in blocks if block.id]
        assert len(ids) == len(set(ids))
        own = [block for block in blocks if block not in stay]
        if not job.movable:
            assert not own
            continue
        places = [(b.span, b.sections) for b in own]
        assert any(
            sorted((b.span, b.sections) for b in way) == places for way in ways(problem, job)
        )
        chosen += [(job, block) for block in own]
        jobs.append(job)
        outcomes.append(outcome(problem, job, own))
        assert is_done(problem, job, own) != any(u.job_id == job.id for u in solution.unplaced)
    assert broken_rule(problem, chosen) is None
    assert not jumps_the_queue(jobs, outcomes)
    assert solution.rank == rank_of(jobs, outcomes)


@pytest.mark.parametrize("week", [small_week, with_new_rules])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_plan_is_valid_and_as_good_as_brute_force(seed, week):
    problem = week(seed)
    solution = solve(problem)
    check(problem, solution)
    assert solution.proved
    assert solution.rank == best_rank(problem)


@pytest.mark.parametrize("week", [small_week, with_new_rules])
@pytest.mark.parametrize("seed", SEEDS[:40])
def test_with_no_time_the_plan_is_still_valid(seed, week):
    problem = week(seed)
    check(problem, solve(problem, 0))


@pytest.mark.parametrize("seed", SEEDS[:60])
def test_each_remedy_makes_room_without_moving_the_others(seed):
    problem = small_week(seed)
    solution = solve(problem)
    for unplaced in solution.unplaced:
        job = next(job for job in problem.jobs if job.id == unplaced.job_id)
        profile, trials = problem.profile, []
        if unplaced.later_deadline:
            trials.append((replace(job, deadline=unplaced.later_deadline), profile, ()))
        if unplaced.fewer_sections:
            trials.append((replace(job, sections=unplaced.fewer_sections), profile, ()))
        if unplaced.split:
            trials.append((replace(job, splittable=True), profile, ()))
        if unplaced.daily_limit:
            trials.append((job, replace(profile, daily_limit=unplaced.daily_limit), ()))
        if unplaced.preference_ids:
            trials.append((job, replace(profile, kept_free=()), ()))
        if unplaced.in_the_way:
            trials.append((job, profile, unplaced.in_the_way))
        for eased, profile, gone in trials:
            others = [
                replace(
                    other,
                    movable=False,
                    blocks=tuple(fixed(problem, other))
                    if other.id in gone
                    else solution.blocks[other.id],
                )
                for other in problem.jobs
                if other is not job
            ]
            assert not solve(replace(problem, profile=profile, jobs=(eased, *others))).unplaced
