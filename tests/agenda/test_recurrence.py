from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
import recurring_ical_events
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.agenda.recurrence import expand, find, repeat
from app.core.errors import BadInput

BERLIN = ZoneInfo("Europe/Berlin")
SHANGHAI = ZoneInfo("Asia/Shanghai")
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
MONDAY = datetime(2026, 3, 23, 8, tzinfo=UTC)


def standup(rule, length=HOUR):
    return repeat("Stand-up; all, please", "Room 1", MONDAY, MONDAY + length, BERLIN, rule)


def test_a_series_keeps_its_wall_clock_across_dst():
    entry = standup("FREQ=WEEKLY;BYDAY=MO;UNTIL=20260330")
    found = expand(entry.series, MONDAY, MONDAY + 99 * DAY, SHANGHAI)
    assert [each.key for each in found] == ["20260323T080000Z", "20260330T070000Z"]
    assert (found[1].title, found[1].location) == ("Stand-up; all, please", "Room 1")
    assert entry.latest == found[1].end == datetime(2026, 3, 30, 8, tzinfo=UTC)


def test_the_window_is_half_open():
    series = standup("FREQ=DAILY").series
    assert expand(series, MONDAY + HOUR, MONDAY + DAY, BERLIN) == []
    assert len(expand(series, MONDAY + HOUR / 2, MONDAY + DAY + HOUR / 2, BERLIN)) == 2


def test_an_occurrence_without_length_counts_inside_the_window():
    series = standup("FREQ=DAILY", timedelta()).series
    assert [each.start for each in expand(series, MONDAY, MONDAY + DAY, BERLIN)] == [MONDAY]


def test_all_day_occurrences_are_judged_in_the_readers_zone():
    day = datetime(2026, 3, 23, tzinfo=UTC)
    series = repeat("Off", "", day, day + DAY, BERLIN, "FREQ=WEEKLY", all_day=True).series
    [off] = expand(series, day - 6 * HOUR, day - 5 * HOUR, SHANGHAI)
    assert (off.start, off.end, off.all_day, off.busy) == (day, day + DAY, True, False)
    assert expand(series, day - 6 * HOUR, day - 5 * HOUR, BERLIN) == []


def test_an_endless_series_reaches_the_far_future():
    entry, far = standup("FREQ=HOURLY"), datetime(9000, 1, 5, tzinfo=UTC)
    assert entry.latest is None
    assert len(expand(entry.series, far, far + DAY, BERLIN)) == 24


def test_the_widest_window_is_answered_or_refused():
    always = datetime.min.replace(tzinfo=SHANGHAI), datetime.max.replace(tzinfo=UTC)
    assert len(expand(standup("FREQ=DAILY;COUNT=3").series, *always, BERLIN)) == 3
    with pytest.raises(BadInput) as refusal:
        expand(standup("FREQ=HOURLY").series, *always, BERLIN)
    assert refusal.value.reason == "too_many_occurrences"


@pytest.mark.parametrize("key", ["20260324T080000Z", "20261399T000000Z", "00010101T000000Z", "x"])
def test_a_key_outside_the_series_finds_nothing(key):
    assert find(standup("FREQ=WEEKLY").series, key) is None


@pytest.mark.parametrize("rule", ["", "weekly", "FREQ=MINUTELY", "FREQ=DAILY\r\nSUMMARY:x"])
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(BadInput):
        standup(rule)


def test_threads_share_a_series():
    series = standup("FREQ=DAILY").series

    def count(week):
        return len(
            expand(
                series,
                MONDAY + week * 7 * DAY - 4 * HOUR,
                MONDAY + (week + 1) * 7 * DAY - 4 * HOUR,
                BERLIN,
            )
        )

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(count, range(200))) == {7}


PATTERNS = [
    "DAILY",
    "DAILY;BYHOUR=9,17",
    "WEEKLY",
    "WEEKLY;BYDAY=SU,TU;WKST=SU",
    "WEEKLY;BYDAY=MO,WE,FR;BYSETPOS=2",
    "MONTHLY",
    "MONTHLY;BYDAY=-1FR",
    "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
    "YEARLY",
    "YEARLY;BYWEEKNO=1,20;BYDAY=MO",
]


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(
    first=st.sampled_from([(2024, 1, 31), (2024, 2, 29), (2025, 10, 26), (2025, 12, 30)]),
    zone=st.sampled_from([BERLIN, SHANGHAI, ZoneInfo("America/Los_Angeles")]),
    pattern=st.sampled_from(PATTERNS),
    interval=st.integers(1, 5),
    ending=st.sampled_from(["", ";COUNT=40", ";UNTIL=20290615T120000Z"]),
    days=st.integers(0, 3000),
    length=st.sampled_from([7, 90, 800]),
)
def test_occurrences_agree_with_recurring_ical_events(
    first, zone, pattern, interval, ending, days, length
):
    start, rule = datetime(*first, 9, tzinfo=zone), f"FREQ={pattern};INTERVAL={interval}{ending}"
    window = [(start + n * DAY).astimezone(UTC) for n in (days, days + length)]
    reference = icalendar.Calendar()
    reference.add_component(event := icalendar.Event())
    event.add("DTSTART", start)
    event.add("DTEND", start + HOUR)
    event.add("RRULE", icalendar.vRecur.from_ical(rule))
    expected = recurring_ical_events.of(reference).between(*window)

    found = expand(repeat("x", "", start, start + HOUR, zone, rule).series, *window, zone)

    assert [each.start for each in found] == sorted(each.start.astimezone(UTC) for each in expected)
