import io
import zipfile
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.agenda import recurrence
from app.agenda.ics import parser
from app.agenda.recurrence import expand, find
from app.core.errors import BadInput, Refusal, TooLarge
from tests.agenda.calendars import calendar, custom_zone, event

SHANGHAI = ZoneInfo("Asia/Shanghai")
START = "DTSTART:20260302T080000"


def read(*parts):
    return parser.read(calendar(*parts).encode(), SHANGHAI)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def starts(entry):
    found = expand(entry.series, utc("2026-01-01"), utc("2027-01-01"), SHANGHAI)
    return [f"{each.start:%m-%d %H:%M}" for each in found]


LECTURE = calendar("X-WR-CALNAME:课表", event("UID:a", "SUMMARY:高等数学\\, 习题课", START))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk"])
@pytest.mark.parametrize("newline", ["\r\n", "\n", "\r", "\r\n\r\n"])
def test_encodings_and_line_ends_read_alike(encoding, newline):
    reading = parser.read(LECTURE.replace("\r\n", newline).encode(encoding), SHANGHAI)
    assert reading.name == "课表"
    assert [(each.title, each.start) for each in reading.entries] == [
        ("高等数学, 习题课", utc("2026-03-02T00:00"))
    ]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Größe café", "cp1252"),
        *((title, "gbk") for title in ("陶喆演唱会", "体育", "开会", "會議")),
    ],
)
def test_short_titles_in_legacy_encodings(title, encoding):
    data = calendar(event(f"SUMMARY:{title}", START)).encode(encoding)
    assert parser.read(data, SHANGHAI).entries[0].title == title


def test_an_accent_is_the_same_however_it_is_composed():
    data = calendar(event("SUMMARY:Cafe\u0301", START)).encode()
    assert parser.read(data, SHANGHAI).entries[0].title == "Caf\xe9"


def test_a_character_that_is_cut_short_spoils_no_other():
    data = LECTURE.encode().replace("题课".encode(), "题课".encode()[:-1])
    assert parser.read(data, SHANGHAI).entries[0].title == "高等数学, 习题\ufffd"


def test_a_fold_may_split_a_character():
    whole = "数".encode()
    data = LECTURE.encode().replace(whole, whole[:1] + b"\r\n " + whole[1:])
    assert parser.read(data, SHANGHAI).entries[0].title == "高等数学, 习题课"


def test_several_calendars_in_one_file():
    data = LECTURE.strip() + calendar(event("SUMMARY:Gym", START))
    assert len(parser.read(data.encode(), SHANGHAI).entries) == 2


def test_titles_are_tidied():
    long, bare = read(event("SUMMARY:a\0b\\nc" + "x" * 400, START), event(START)).entries
    assert long.title == "ab c" + "x" * 296
    assert bare.title == "Untitled event"


@pytest.mark.parametrize(
    ("lines", "length", "all_day", "busy"),
    [
        ([START], timedelta(), False, True),
        ([START, "DURATION:PT90M"], timedelta(minutes=90), False, True),
        ([START, "TRANSP:TRANSPARENT"], timedelta(), False, False),
        ([START, "X-MICROSOFT-CDO-BUSYSTATUS:FREE"], timedelta(), False, False),
        (["DTSTART;VALUE=DATE:20260302"], timedelta(days=1), True, False),
        (["DTSTART:20260302", "DTEND:20260302"], timedelta(days=1), True, False),
        (["DTSTART;TZID=Europe/London;VALUE=DATE:20260302"], timedelta(days=1), False, False),
        (["DTSTART:20260302", "DURATION:P1W"], timedelta(days=7), True, False),
    ],
)
def test_length_and_busyness(lines, length, all_day, busy):
    [entry] = read(event(*lines)).entries
    assert (entry.start, entry.end - entry.start) == (utc("2026-03-02"), length)
    assert (entry.all_day, entry.busy, entry.series) == (all_day, busy, None)


@pytest.mark.parametrize(
    "zone", ["Europe/Berlin", '"W. Europe Standard Time"', "/example.org/1/Europe/Berlin", "Custom"]
)
def test_a_series_follows_its_zone_across_dst(zone):
    weekly = event(f"DTSTART;TZID={zone}:20260323T090000", "RRULE:FREQ=WEEKLY;COUNT=2")
    [entry] = read(weekly, custom_zone("+0100", "+0200")).entries
    assert starts(entry) == ["03-23 08:00", "03-30 07:00"]


def test_a_defined_zone_agrees_with_the_real_one_hour_by_hour():
    def hourly(zone):
        text = event(f"DTSTART;TZID={zone}:20260101T003000", "RRULE:FREQ=HOURLY;BYMONTH=3,10")
        return starts(read(custom_zone("+0100", "+0200"), text).entries[0])

    assert hourly("Custom") == hourly("Europe/Berlin")


def test_an_unquoted_zone_name_may_hold_colons_and_commas():
    zone = custom_zone("+0100", "+0200").replace("Custom", "(UTC+01:00) Bern\\, Rome")
    weekly = event("DTSTART;TZID=(UTC+01:00) Bern, Rome:20260302T090000", "RDATE:20260702T090000")
    assert starts(read(zone, weekly).entries[0]) == ["03-02 08:00", "07-02 07:00"]


def test_a_zone_definition_stays_in_its_own_file():
    meeting = event("DTSTART;TZID=Custom:20260302T090000")
    assert read(custom_zone("+0100", "+0200"), meeting).entries[0].start.hour == 8
    assert read(custom_zone("+0500", "+0600"), meeting).entries[0].start.hour == 4
    assert read(meeting).skipped[0].reason == "Its time zone “Custom” is unknown."


def test_utc_series_follow_the_declared_zone():
    weekly = event("DTSTART:20260323T080000Z", "RRULE:FREQ=WEEKLY;COUNT=2")
    [entry] = read("X-WR-TIMEZONE:Europe/Berlin", weekly).entries
    assert starts(entry) == ["03-23 08:00", "03-30 07:00"]


def test_dates_in_until_and_exdate_mean_whole_days():
    daily = event("DTSTART:20260302T200000", "RRULE:FREQ=DAILY;UNTIL=20260304", "EXDATE:20260303")
    assert starts(read(daily).entries[0]) == ["03-02 12:00", "03-04 12:00"]


@pytest.mark.parametrize("until", ["20260302T160000Z", "20260303T155959Z", "20260303T235959Z"])
def test_an_all_day_series_may_end_at_a_time(until):
    [entry] = read(event("DTSTART:20260302", f"RRULE:FREQ=DAILY;UNTIL={until}")).entries
    assert starts(entry) == ["03-02 00:00", "03-03 00:00"]


EDITED = [
    custom_zone("+0100", "+0200"),
    event(
        "UID:a",
        "SUMMARY:Seminar",
        START,
        "DURATION:PT1H",
        "RRULE:FREQ=WEEKLY;COUNT=4;BYDAY=MO",
        "RDATE;VALUE=PERIOD:20260601T000000Z/PT3H",
        "ATTENDEE:mailto:someone@example.org",
        "BEGIN:VALARM\r\nSUMMARY:Ring\r\nEND:VALARM",
    ),
    event("UID:a", "RECURRENCE-ID:20260309T000000Z", "DTSTART;TZID=Custom:20260201T100000"),
    event("UID:a", "RECURRENCE-ID:20260316T080000", "STATUS:CANCELLED"),
    event("UID:b", "SUMMARY:假期", "DTSTART:20260501", "RRULE:FREQ=YEARLY;UNTIL=20300101"),
]


def test_overrides_and_added_dates_shape_a_series_and_its_bounds():
    entry = read(*EDITED).entries[0]
    assert starts(entry) == ["02-01 09:00", "03-02 00:00", "03-23 00:00", "06-01 00:00"]
    assert (entry.earliest, entry.latest) == (utc("2026-02-01T09:00"), utc("2026-06-01T03:00"))
    moved = find(entry.series, "20260309T000000Z")
    assert (moved.title, moved.start) == ("Seminar", utc("2026-02-01T09:00"))
    assert find(entry.series, "20260316T000000Z") is None
    assert "someone" not in entry.series
    assert "Ring" not in entry.series


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("DTSTART:20260303T100000", ["03-02 00:00", "03-03 02:00", "03-04 02:00"]),
        ("STATUS:CANCELLED", ["03-02 00:00"]),
    ],
)
def test_a_change_can_hold_from_one_occurrence_onward(change, expected):
    daily = event("UID:a", START, "RRULE:FREQ=DAILY;COUNT=3")
    onward = event("UID:a", "RECURRENCE-ID;RANGE=THISANDFUTURE:20260303T080000", change)
    assert starts(read(daily, onward).entries[0]) == expected


def test_the_latest_revision_wins():
    new, old = (event("UID:a", f"SEQUENCE:{n}", f"SUMMARY:v{n}", START) for n in (10, 9))
    assert [(each.uid, each.title) for each in read(new, old).entries] == [("a", "v10")]


def test_different_events_under_one_uid_are_all_kept_under_steady_uids():
    one, two = (event("UID:a", f"SUMMARY:{title}", START) for title in ("one", "two"))
    uids = {each.title: each.uid for each in read(one, two, two).entries}
    assert len(set(uids.values())) == 2
    assert uids == {each.title: each.uid for each in read(two, one).entries}


def test_overrides_without_a_master_stand_alone():
    days = [event("UID:a", f"RECURRENCE-ID:2026030{day}T080000", START) for day in (2, 3)]
    assert len({each.uid for each in read(*days).entries}) == 2


def test_the_fingerprint_ignores_the_uid_but_not_the_rule():
    first, again, other = (
        read(event(f"UID:{uid}", START, f"RRULE:FREQ={rule}")).entries[0].fingerprint
        for uid, rule in [("a", "DAILY"), ("b", "DAILY"), ("a", "WEEKLY")]
    )
    assert first == again != other


def test_cancelled_events_are_named_for_removal():
    reading = read(event("UID:a", "STATUS:CANCELLED"))
    assert (reading.entries, reading.cancelled_uids) == ([], {"a"})
    assert reading.skipped == [parser.Skipped("Line 3", "It is cancelled.")]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "no start time"),
        (["DTSTART:20260230T080000"], "DTSTART cannot be read"),
        ([START, "DTSTART:20260303T080000"], "more than one DTSTART"),
        ([START, "DTEND:20260302T070000"], "ends before it starts"),
        ([START, "DURATION:P99999999999D"], "DURATION cannot be read"),
        (["DTSTART:00010101T000000"], "too far"),
        (["DTSTART:99991231T235959Z"], "too far"),
        ([START, "RRULE:FREQ=SECONDLY"], "more often"),
        ([START, "RRULE:FREQ=DAILY;BYMINUTE=0,30"], "more often"),
        ([START, "RRULE:FREQ=DAILY;INTERVAL=0"], "RRULE cannot be read"),
        ([START, "RRULE:FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30"], "never gives a date"),
        ([START, "RRULE:FREQ=DAILY;UNTIL=20200101"], "never gives a date"),
        ([START, "RRULE:FREQ=DAILY;COUNT=999999999"], "more than 10000 times"),
        ([START, "RRULE:FREQ=YEARLY;RSCALE=HEBREW"], "Gregorian"),
        ([START, "RRULE:FREQ=WEEKLY;RSCALE=CHINESE"], "RRULE"),
        ([START, "RRULE:FREQ=HOURLY", "DURATION:P9000D"], "more than a year"),
    ],
)
def test_a_broken_event_is_skipped_and_the_rest_are_read(lines, cause):
    reading = read(event("SUMMARY:Bad", *lines), event("SUMMARY:Good", START))
    assert [each.title for each in reading.entries] == ["Good"]
    [skipped] = reading.skipped
    assert skipped.where == "Line 3, “Bad”"
    assert cause in skipped.reason


def test_unfinished_events_and_other_items_are_skipped():
    reading = read("BEGIN:VEVENT", START, "BEGIN:VTODO", "END:VTODO", event(START))
    assert len(reading.entries) == 1
    assert [each.reason for each in reading.skipped] == [
        "Its BEGIN:VEVENT or END:VEVENT line is missing.",
        "It is a to-do, not an event.",
    ]


def zipped(text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("calendar.ics"), text)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "empty"),
        (b"<!doctype html><title>Sign in</title>", "web page"),
        (zipped(LECTURE), "zip"),
        (b"Subject,Start,End\nGym,8:00,9:00", "CSV"),
        (b"hello", "no BEGIN:VCALENDAR"),
        (LECTURE.encode()[:-20], "cut short"),
    ],
    ids=["empty", "html", "zip", "csv", "text", "truncated"],
)
def test_a_file_that_is_no_whole_calendar_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        parser.read(data, SHANGHAI)


def test_too_much_is_refused(monkeypatch):
    with pytest.raises(TooLarge, match="10 MB"):
        parser.read(b"x" * (parser.MAX_BYTES + 1), SHANGHAI)
    monkeypatch.setattr(parser, "MAX_CPU_SECONDS", -1)
    with pytest.raises(TooLarge, match="too long"):
        parser.read(LECTURE.encode(), SHANGHAI)


SCRAPS = st.binary(max_size=3) | st.sampled_from(
    [b"\r\n", b"\r\n ", b";", b":", b",", b'"', b"\\", b"-", b"Z", b"0", b"9", b"9989", b"1500"]
)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.randoms(use_true_random=True), st.lists(SCRAPS, min_size=1, max_size=6))
def test_a_mangled_file_is_refused_or_gives_sound_entries(random, scraps):
    data = bytearray(calendar(*EDITED).encode())
    for scrap in scraps:
        at = random.randrange(len(data))
        data[at : at + random.choice([0, len(scrap), 9])] = scrap
    try:
        entries = parser.read(bytes(data), SHANGHAI).entries
    except Refusal:
        return
    for entry in entries:
        assert entry.earliest <= entry.start <= entry.end
        assert 0 < len(entry.title) <= 300
        if entry.series:
            for each in expand(entry.series, utc("2026-01-01"), utc("2027-01-01"), SHANGHAI):
                assert entry.earliest <= each.start <= each.end <= (entry.latest or each.end)
                assert find(entry.series, each.key) == each


@pytest.mark.parametrize(
    ("start", "rule", "later"),
    [
        ("20250531", "YEARLY;COUNT=3", ["2026-06-19", "2027-06-09"]),
        ("20250129", "YEARLY;INTERVAL=2;UNTIL=20290213", ["2027-02-06", "2029-02-13"]),
        ("20250625", "MONTHLY;COUNT=3", ["2025-07-25", "2025-08-23"]),
        ("20240209", "YEARLY;BYMONTH=12;BYMONTHDAY=-1;COUNT=2", ["2025-01-28"]),
        ("20240209", "YEARLY;SKIP=BACKWARD;COUNT=2", ["2025-01-28"]),
        ("20240209", "YEARLY;SKIP=FORWARD;COUNT=2", ["2025-01-29"]),
        ("20240209", "YEARLY;COUNT=2", ["2030-02-02"]),
        ("20250725", "YEARLY;SKIP=BACKWARD;COUNT=2", ["2026-07-14"]),
    ],
)
def test_repeats_by_the_lunar_calendar(start, rule, later):
    lines = f"DTSTART;VALUE=DATE:{start}", f"RRULE:RSCALE=CHINESE;FREQ={rule}"
    (entry,) = parser.read(calendar(event(*lines)).encode(), SHANGHAI).entries
    found = recurrence.expand(entry.series, entry.start, utc("2100-01-01T00:00"), SHANGHAI)
    assert [str(each.start.date()) for each in found[1:]] == later
