from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.language.when import When

NOW = datetime(2026, 3, 11, 10, 0, tzinfo=ZoneInfo("America/New_York"))


@pytest.mark.parametrize(("said", "meant"), [(4, 16), (8, 20), (11, 11)])
def test_an_open_hour_is_the_next_waking_one(said, meant):
    assert When(clock=time(said), either_half=True).moment(NOW) == NOW.replace(hour=meant)


def test_an_hour_that_has_passed_is_tomorrow():
    assert When(clock=time(9)).moment(NOW) == NOW.replace(day=12, hour=9)


def test_an_amendment_stays_near_the_time_it_amends():
    near = NOW.replace(day=13, hour=19)
    assert When(clock=time(8), either_half=True).moment(NOW, near) == near.replace(hour=20)


def test_a_day_alone_is_no_moment():
    assert When(day=date(2026, 3, 12)).moment(NOW) is None


def test_the_second_pass_of_a_repeated_hour_is_still_to_come():
    now = NOW.replace(month=11, day=1, hour=1, minute=45)
    assert When(clock=time(1, 15, fold=1)).moment(now).timestamp() - now.timestamp() == 1800


def test_a_range_may_cross_noon_or_midnight():
    assert When(clock=time(9), end_clock=time(5), either_half=True).length == timedelta(hours=8)
    assert When(clock=time(23), end_clock=time(1)).length == timedelta(hours=2)


def test_a_whole_hour_points_at_what_starts_soon_after_it():
    when = When(clock=time(3), either_half=True)
    assert when.admits(time(15, 20))
    assert not when.admits(time(15, 45))
