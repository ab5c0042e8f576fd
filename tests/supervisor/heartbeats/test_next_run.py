from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil import tz
from hypothesis import given
from hypothesis import strategies as st

from app.supervisor.heartbeats.service import next_run

CHANGES = [
    ("America/New_York", "2026-03-08"),
    ("America/New_York", "2026-11-01"),
    ("Europe/Berlin", "2026-03-29"),
    ("Australia/Lord_Howe", "2026-04-05"),
    ("Australia/Lord_Howe", "2026-10-04"),
    ("America/Santiago", "2026-04-05"),
    ("America/Santiago", "2026-09-06"),
    ("America/Nuuk", "2026-03-28"),
    ("Asia/Shanghai", "2026-12-31"),
]


@pytest.mark.parametrize(
    ("after", "at", "weekday", "expected"),
    [
        ("2026-03-07T09:00-05:00", time(9), None, "2026-03-08T09:00-04:00"),
        ("2026-03-08T00:00-05:00", time(2, 30), None, "2026-03-08T03:30-04:00"),
        ("2026-11-01T00:00-04:00", time(1, 30), None, "2026-11-01T01:30-04:00"),
        ("2026-11-01T01:10-05:00", time(1, 30), None, "2026-11-02T01:30-05:00"),
        ("2026-03-02T22:00-05:00", time(22), 0, "2026-03-09T22:00-04:00"),
    ],
)
def test_a_plan_keeps_to_the_clock_of_its_zone(after, at, weekday, expected):
    run = next_run(datetime.fromisoformat(after), at, weekday, ZoneInfo("America/New_York"))
    assert run == datetime.fromisoformat(expected)


@given(
    change=st.sampled_from(CHANGES),
    at=st.builds(time, st.sampled_from([0, 1, 2, 3, 9, 23]), st.sampled_from([0, 15, 30, 59])),
    weekday=st.none() | st.integers(0, 6),
    minutes=st.integers(-3000, 3000),
)
def test_each_day_has_one_run_around_a_clock_change(change, at, weekday, minutes):
    zone, middle = tz.gettz(change[0]), datetime.fromisoformat(change[1])
    days = [middle + timedelta(days=n) for n in range(-5, 40)]
    walls = [datetime.combine(day, at, zone) for day in days if weekday in (None, day.weekday())]
    runs = [tz.resolve_imaginary(wall).astimezone(UTC) for wall in walls]
    after = middle.replace(tzinfo=UTC) + timedelta(minutes=minutes)

    for expected in [run for run in runs if run > after][:4]:
        after = next_run(after, at, weekday, ZoneInfo(change[0]))
        assert after == expected
