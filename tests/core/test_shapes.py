from datetime import UTC, datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from app.core.errors import BadInput
from app.core.i18n import Reader, addressing
from app.core.shapes import Blank, Day, Deadline, Moment, Shape, Title, ZoneName, parse


class Part(Shape):
    title: Title


class Sample(Shape):
    title: Title = "x"
    start: Annotated[Moment | None, Blank] = None
    due: Deadline | None = None
    day: Day | None = None
    zone: ZoneName = "UTC"
    count: Annotated[int, Field(ge=1, le=4)] = 1
    kind: Literal["campus", "office"] = "campus"
    names: list[str] = Field(default_factory=list)
    parts: list[Part] = Field(default_factory=list)


def errors(**data):
    with pytest.raises(BadInput) as caught:
        parse(Sample, data)
    return caught.value.fields


@pytest.mark.parametrize(
    "text",
    ["2026-03-02T14:30", "2026-03-02 14:30:00", "2026-03-02T06:30Z", "2026-03-02T15:30 09:00"],
)
def test_a_time_is_read_in_its_own_offset_or_the_readers_zone(text):
    assert parse(Sample, {"start": text}).start == datetime(2026, 3, 2, 6, 30, tzinfo=UTC)


def test_a_day_alone_is_its_start_or_as_a_deadline_its_end():
    with addressing(Reader("en", ZoneInfo("America/New_York"))):
        sample = parse(Sample, {"start": "2026-03-08", "due": "2026-03-08"})
        written = sample.model_dump(mode="json")
    assert written["start"] == "2026-03-08T00:00:00-05:00"
    assert written["due"] == "2026-03-08T23:59:00-04:00"


def test_blank_means_none_and_titles_are_trimmed():
    sample = parse(Sample, {"start": " ", "title": " Report "})
    assert (sample.start, sample.title) == (None, "Report")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("title", " ", "required"),
        ("title", "x" * 301, "at most 300"),
        ("title", 7, "must be text"),
        ("title", "a\x00", "cannot be stored"),
        ("title", "\ud800", "cannot be stored"),
        ("names", ["a\x00"], "cannot be stored"),
        ("start", "tomorrow", "date and time"),
        ("start", "2026-02-30T10:00", "date and time"),
        ("start", 1772433000, "date and time"),
        ("start", "0001-01-01T00:00", "1900 to 2200"),
        ("day", "9999-12-31", "1900 to 2200"),
        ("day", "March", "Enter a date"),
        ("zone", "Mars/Base", "time zone"),
        ("zone", "Asia", "time zone"),
        ("zone", "../UTC", "time zone"),
        ("count", "two", "whole number"),
        ("count", 0, "smallest value is 1"),
        ("count", 5, "largest value is 4"),
        ("kind", "home", "'campus', 'office'"),
    ],
)
def test_a_bad_value_is_explained_beside_its_field(name, value, words):
    assert words in errors(**{name: value})[name]


def test_every_bad_field_is_named_in_the_readers_language():
    with addressing(Reader("zh")):
        fields = errors(count=None, parts=[{"title": "a"}, {}])
    assert list(fields) == ["count", "parts.1.title"]
    assert not any(message.isascii() for message in fields.values())


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.datetimes().map(str),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(list(Sample.model_fields)), JSON, max_size=2))
def test_any_json_is_taken_or_refused_by_field(data):
    try:
        parse(Sample, data).model_dump_json()
        blamed = set()
    except BadInput as refusal:
        blamed = {name.partition(".")[0] for name in refusal.fields} or {"nothing"}
    assert blamed <= data.keys()
