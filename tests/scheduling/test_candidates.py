from datetime import UTC, datetime, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo, available_timezones

from hypothesis import given, settings
from hypothesis import strategies as st

from app.accounts.models import DayKind
from app.agenda.day import DEFAULT_BELLS, DEFAULT_HOURS, DayProfile, Hours
from app.agenda.spans import Busy, Span
from app.scheduling.graph import SlotSearch, best_slots
from tests.desk import moment

SHANGHAI = ZoneInfo("Asia/Shanghai")
CLOCK_CHANGES = [
    ("America/New_York", datetime(2026, 3, 8, 7, tzinfo=UTC)),
    ("America/New_York", datetime(2026, 11, 1, 6, tzinfo=UTC)),
    ("Europe/Berlin", datetime(2026, 3, 29, 1, tzinfo=UTC)),
    ("Europe/Berlin", datetime(2026, 10, 25, 1, tzinfo=UTC)),
    ("Australia/Lord_Howe", datetime(2026, 10, 3, 15, 30, tzinfo=UTC)),
    ("America/Santiago", datetime(2026, 9, 6, 4, tzinfo=UTC)),
    ("Pacific/Apia", datetime(2011, 12, 30, 10, tzinfo=UTC)),
]
ANYWHERE = st.tuples(
    st.sampled_from(sorted(available_timezones())),
    st.integers(0, 365).map(lambda days: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days)),
)
NIGHT_BELLS = (Hours.read_all("00:30-01:15 01:30-02:15 02:30-03:15 03:20-04:05"),)


def minutes(low, high):
    return st.integers(low, high).map(lambda count: timedelta(minutes=count))


@st.composite
def situations(draw):
    zone, around = draw(st.sampled_from(CLOCK_CHANGES) | ANYWHERE)
    now = around - draw(minutes(0, 1500))
    profile = DayProfile(
        draw(st.sampled_from(DayKind)),
        ZoneInfo(zone),
        bells=draw(st.sampled_from([DEFAULT_BELLS, NIGHT_BELLS])),
        hours=draw(st.sampled_from([DEFAULT_HOURS, Hours.read_all("21:00-06:00")])),
        workdays=frozenset(range(7)),
    )
    events = draw(st.lists(st.tuples(minutes(-300, 1500), minutes(1, 300)), max_size=10))
    taken = [Span(now + offset, now + offset + length) for offset, length in events]
    deadline = draw(st.none() | minutes(-60, 2000).map(lambda delay: now + delay))
    return SlotSearch(now, draw(st.integers(1, 4)), deadline, profile, Busy(taken), Busy()), taken


@settings(max_examples=600)
@given(situations())
def test_no_candidate_overlaps_busy_time_or_passes_the_deadline(situation):
    request, taken = situation
    spans = best_slots(request)

    def allowed(span):
        return (
            request.now <= span.start < span.end <= request.now + timedelta(hours=24)
            and (request.deadline is None or span.end <= request.deadline)
            and not any(span.start < other.end and other.start < span.end for other in taken)
        )

    assert len(spans) <= 3
    assert all(map(allowed, spans))
    assert all(a.end <= b.start or b.end <= a.start for a, b in combinations(spans, 2))
    around = Span(request.now - timedelta(days=2), request.now + timedelta(days=2))
    any_room = any(allowed(slot.span) for slot in request.profile.slots(request.sections, around))
    assert bool(spans) == any_room
    if request.profile.kind is DayKind.OFFICE:
        assert all(span.length == timedelta(hours=request.sections) for span in spans)


def starts(kind=DayKind.CAMPUS, now="Mon 09:00", due="Tue 18:00", taken=(), offered=()):
    def busy(pairs):
        return Busy(Span(moment(start), moment(end)) for start, end in pairs)

    profile = DayProfile(kind, SHANGHAI)
    options = best_slots(
        SlotSearch(moment(now), 1, moment(due), profile, busy(taken), busy(offered))
    )
    return [f"{option.start.astimezone(SHANGHAI):%a %H:%M}" for option in options]


def test_candidates_lie_in_different_parts_of_the_day():
    assert starts() == ["Mon 10:15", "Mon 14:00", "Mon 19:00"]


def test_one_free_afternoon_gives_candidates_spread_across_it():
    found = starts(DayKind.OFFICE, now="Mon 12:00", due="Mon 18:00")
    assert found == ["Mon 13:30", "Mon 15:15", "Mon 17:00"]


def test_a_slot_that_starts_at_once_is_offered_when_nothing_else_is_left():
    assert starts(now="Mon 11:00", due="Mon 12:00") == ["Mon 11:10"]


def test_a_breather_after_a_meeting_is_preferred():
    assert starts(DayKind.OFFICE, taken=[("Mon 09:00", "Mon 10:00")])[0] == "Mon 10:15"


def test_time_on_another_card_is_the_last_choice():
    assert starts(offered=[("Mon 10:15", "Mon 11:55")])[0] == "Mon 14:00"
