from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.accounts.models import DayKind
from app.agenda.day import DayProfile, Hours
from app.agenda.spans import Busy, Span, at

SHANGHAI, BERLIN = ZoneInfo("Asia/Shanghai"), ZoneInfo("Europe/Berlin")
CAMPUS = DayProfile(DayKind.CAMPUS, SHANGHAI, holidays="CN")
OFFICE = DayProfile(DayKind.OFFICE, SHANGHAI, holidays="CN")
FRIDAY, SATURDAY = date(2026, 3, 6), date(2026, 3, 7)


def slots(profile, sections, day, busy=None):
    found = profile.slots(sections, Span.of_days(day, 1, profile.zone), busy)
    spans = [slot.span for slot in found]
    zone = profile.zone
    return [f"{s.start.astimezone(zone):%H:%M}-{s.end.astimezone(zone):%H:%M}" for s in spans]


def test_campus_blocks_run_from_bell_to_bell_within_a_part_of_the_day():
    assert slots(CAMPUS, 4, SATURDAY) == ["08:00-11:55", "14:00-17:55", "19:00-22:30"]
    assert slots(CAMPUS, 2, FRIDAY)[:4] == [
        "08:00-09:40",
        "08:55-11:00",
        "10:15-11:55",
        "14:00-15:40",
    ]


def test_office_blocks_start_on_quarter_hours_and_never_span_lunch():
    assert slots(OFFICE, 4, FRIDAY) == ["13:30-17:30", "13:45-17:45", "14:00-18:00"]
    late = DayProfile(DayKind.OFFICE, SHANGHAI, hours=Hours.read_all("09:10-10:30"))
    assert slots(late, 1, FRIDAY) == ["09:15-10:15", "09:30-10:30"]


def test_a_block_may_touch_busy_time_but_not_overlap_it():
    busy = Busy([Span(at(FRIDAY, time(10), SHANGHAI), at(FRIDAY, time(17), SHANGHAI))])
    assert slots(OFFICE, 1, FRIDAY, busy) == ["09:00-10:00", "17:00-18:00"]


def test_fridays_night_shift_runs_into_saturday():
    night = DayProfile(DayKind.OFFICE, SHANGHAI, hours=Hours.read_all("22:00-02:00"))
    assert slots(night, 2, SATURDAY) == ["00:00-02:00"]
    assert slots(night, 1, date(2026, 3, 8)) == []


@pytest.mark.parametrize(
    ("day", "sections", "expected"),
    [(date(2026, 3, 29), 2, "01:00-04:00"), (date(2026, 10, 25), 4, "01:00-04:00")],
)
def test_a_section_is_sixty_real_minutes_when_the_clocks_change(day, sections, expected):
    hours, every_day = Hours.read_all("01:00-04:00"), frozenset(range(7))
    profile = DayProfile(DayKind.OFFICE, BERLIN, hours=hours, workdays=every_day)
    assert slots(profile, sections, day) == [expected]


def test_bells_keep_their_wall_time_when_the_clocks_change():
    profile = DayProfile(DayKind.CAMPUS, BERLIN)
    assert slots(profile, 1, date(2026, 3, 29)) == slots(CAMPUS, 1, FRIDAY)


@pytest.mark.parametrize(
    ("day", "works"),
    [(SATURDAY, False), (date(2025, 10, 1), False), (date(2025, 10, 11), True)],
    ids=["weekend", "holiday", "make-up Saturday"],
)
def test_the_office_keeps_holidays_and_make_up_days_and_the_campus_does_not(day, works):
    assert bool(slots(OFFICE, 1, day)) is works
    assert len(slots(CAMPUS, 1, day)) == 12


def test_quiet_hours_span_midnight():
    profile = DayProfile(DayKind.CAMPUS, SHANGHAI, quiet=Hours(time(22), time(7)))
    morning = at(SATURDAY, time(7), SHANGHAI)
    assert profile.quiet_spell(morning - timedelta(minutes=1)).end == morning
    assert profile.quiet_spell(morning) is None


def test_term_weeks_count_from_the_monday_of_the_first_week():
    profile = DayProfile(DayKind.CAMPUS, SHANGHAI, term_start=date(2026, 3, 4))
    assert [profile.term_week(date(2026, 3, day)) for day in (1, 2, 8, 9)] == [None, 1, 1, 2]
