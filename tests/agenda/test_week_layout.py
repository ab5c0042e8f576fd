from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from app.accounts.models import DayKind
from app.agenda.day import DayProfile, Hours
from app.agenda.occurrences import Occurrence
from app.agenda.week import DAY_MINUTES, MinuteRange, lay_out
from tests.agenda.calendars import NOW

CAMPUS = DayProfile(DayKind.CAMPUS, ZoneInfo("Asia/Shanghai"))
WEDNESDAY = date(2026, 3, 4)


def event(start, end, zone=CAMPUS.zone, all_day=False):
    start, end = (
        datetime.fromisoformat(f"2026-03-{text}").replace(tzinfo=zone).astimezone(UTC)
        for text in (start, end)
    )
    return Occurrence("evt", "Event", "", start, end, all_day, True, False, None, None, None, None)


def heights(week):
    return [[(piece.top, piece.bottom) for piece in column.pieces] for column in week.days]


def test_a_week_runs_from_monday_and_knows_now_and_the_term():
    week = lay_out(replace(CAMPUS, term_start=date(2026, 2, 25)), date(2026, 3, 8), NOW, [])
    assert (week.monday, week.sunday) == (date(2026, 3, 2), date(2026, 3, 8))
    assert [column.now for column in week.days] == [None, None, 630, None, None, None, None]
    assert (week.term_week, week.opens_at, week.is_empty) == (2, 480, True)
    assert week.bells[1][0] == MinuteRange(840, 885)


def test_only_overlapping_events_share_the_width():
    spans = [("09:00", "12:00"), ("09:00", "10:00"), ("10:00", "11:00"), ("12:00", "13:00")]
    week = lay_out(CAMPUS, WEDNESDAY, NOW, [event(f"02T{a}", f"02T{b}") for a, b in spans])
    lanes = [(piece.lane, piece.lanes) for piece in week.days[0].pieces]
    assert lanes == [(0, 2), (1, 2), (1, 2), (0, 1)]


def test_an_event_is_split_at_midnight_and_one_that_ends_there_is_not():
    found = [event("01T23:00", "02T01:00"), event("03T22:00", "05T00:00")]
    week = lay_out(CAMPUS, WEDNESDAY, NOW, found)
    assert heights(week) == [[(0, 60)], [(1320, 1440)], [(0, 1440)], [], [], [], []]
    ends = [(p.is_first, p.is_last) for column in week.days for p in column.pieces]
    assert ends == [(False, True), (True, False), (False, True)]


def test_an_all_day_event_is_in_the_row_of_each_of_its_days():
    week = lay_out(CAMPUS, WEDNESDAY, NOW, [event("03", "05", all_day=True)])
    assert [len(column.all_day) for column in week.days] == [0, 1, 1, 0, 0, 0, 0]
    assert not any(heights(week))


def test_the_wall_clock_places_events_on_the_day_that_clocks_change():
    zone = ZoneInfo("America/New_York")
    week = lay_out(replace(CAMPUS, zone=zone), WEDNESDAY, NOW, [event("08T09", "08T10", zone)])
    assert heights(week)[6] == [(540, 600)]


def test_a_night_shift_is_shaded_on_both_of_its_days():
    nights = replace(CAMPUS, kind=DayKind.OFFICE, hours=Hours.read_all("22:00-06:00"))
    week = lay_out(nights, WEDNESDAY, NOW, [])
    evening, morning = MinuteRange(1320, 1440), MinuteRange(0, 360)
    periods = [column.periods for column in week.days]
    assert periods == [[evening], *[[morning, evening]] * 4, [morning], []]
    assert week.bells == []


@given(st.lists(st.tuples(st.integers(0, DAY_MINUTES - 1), st.integers(0, 600)), max_size=12))
def test_every_event_is_drawn_and_none_covers_another(minutes):
    base = event("02", "02")
    moments = [[base.start + timedelta(minutes=m) for m in (a, a + n)] for a, n in minutes]
    found = [replace(base, start=start, end=end) for start, end in moments]
    pieces = lay_out(CAMPUS, WEDNESDAY, NOW, found).days[0].pieces
    assert len(pieces) == len(found)
    assert all(0 <= p.top < p.bottom <= DAY_MINUTES and p.lane < p.lanes for p in pieces)
    for one, other in combinations(pieces, 2):
        if one.top < other.bottom and other.top < one.bottom:
            assert one.lane != other.lane
            assert one.lanes == other.lanes
