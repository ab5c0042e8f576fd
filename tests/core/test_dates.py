from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.core import clock, dates
from app.core.i18n import Reader, addressing

# Already Monday 2 March in Shanghai.
NOW = datetime(2026, 3, 1, 17, 30, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _now():
    with clock.pretend(NOW):
        yield


def test_a_time_is_in_the_readers_zone_and_language():
    assert dates.when(NOW) == "Mon 2 Mar 01:30"
    assert dates.field_value(NOW) == "2026-03-02T01:30"
    with addressing(Reader("zh", ZoneInfo("America/New_York"))):
        assert dates.when(NOW) == "3月1日 周日 12:30"
        assert dates.today() == date(2026, 3, 1)


def test_another_year_is_named():
    assert dates.day(date(2027, 1, 1)) == "Fri 1 Jan 2027"
    with addressing(Reader("zh")):
        assert dates.day(date(2027, 1, 1)) == "2027年1月1日 周五"


def test_near_days_go_by_the_readers_midnight():
    names = [dates.near_day(NOW + timedelta(hours=hours)) for hours in (-2, 22, 23, 47)]
    assert names == ["Yesterday", "Today", "Tomorrow", "Wed 4 Mar"]


def test_a_span_names_its_last_day_only_when_it_is_long():
    assert dates.span(NOW, NOW + timedelta(minutes=90)) == "Mon 2 Mar 01:30–03:00"
    assert dates.span(NOW, NOW + timedelta(days=1)) == "Mon 2 Mar 01:30–Tue 3 Mar 01:30"


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(0, "0 minutes"), (1, "1 minute"), (59.9, "1 hour"), (150, "2 hours 30 minutes")],
)
def test_a_length_is_in_hours_and_minutes(minutes, words):
    assert dates.length(timedelta(minutes=minutes)) == words
