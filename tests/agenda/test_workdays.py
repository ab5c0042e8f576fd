from datetime import date

import pytest

from app.agenda.day import country_of, is_workday

WEEKDAYS = set(range(5))


def test_spring_festival_2026_is_nine_days_off_between_two_working_saturdays():
    days = [day for day in range(13, 29) if is_workday(date(2026, 2, day), WEEKDAYS, "CN")]
    assert days == [13, 14, 24, 25, 26, 27, 28]


def test_with_no_country_only_the_weekday_counts():
    assert is_workday(date(2025, 10, 1), WEEKDAYS, "")
    assert not is_workday(date(2025, 10, 11), WEEKDAYS, "")


@pytest.mark.parametrize(
    ("zone", "country"), [("Asia/Shanghai", "CN"), ("Europe/Berlin", "DE"), ("UTC", "")]
)
def test_a_zone_names_its_country(zone, country):
    assert country_of(zone) == country
