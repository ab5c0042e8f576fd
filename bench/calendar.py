"""The published feed, the week page and an import on ten times the calendar, against the usual.

The last line is the reason why `app.agenda.ics` expands series itself.
"""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from io import BytesIO
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from werkzeug.test import TestResponse

from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda import recurrence
from app.agenda.ics import parser
from app.agenda.imports import service as imports
from app.core.db import db
from app.feeds import export
from bench.measure import Ratio, interleaved
from bench.tools import NOW, WEEK, database
from tests.people import Person

SERIES = 200
A_TERM_HAS = 20
"""Weekly series of 16 weeks. A larger calendar has more terms behind it."""
IMPORTED = 50


def calendar_file(count: int) -> bytes:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
    for number in range(count):
        term, place = divmod(number, A_TERM_HAS)
        start = NOW - (8 + 17 * term) * WEEK + timedelta(days=place % 5, hours=8 + place // 5 * 2)
        lines += [
            "BEGIN:VEVENT",
            f"UID:{number}@example.org",
            f"SUMMARY:Course {number}",
            f"DTSTART;TZID=Asia/Shanghai:{start:%Y%m%dT%H%M%S}",
            "DURATION:PT90M",
            "RRULE:FREQ=WEEKLY;COUNT=16",
            f"EXDATE;TZID=Asia/Shanghai:{start + WEEK:%Y%m%dT%H%M%S}",
            "END:VEVENT",
        ]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


@dataclass(frozen=True)
class Subscriber:
    person: Person
    feed: str
    etag: str

    def unchanged_feed(self) -> float:
        known = {"If-None-Match": self.etag}
        return self._time(lambda: self.person.pages.get(self.feed, headers=known), 304)

    def week_page(self) -> float:
        return self._time(lambda: self.person.pages.get(f"/calendar?week={NOW.date()}"), 200)

    def import_file(self, count: int) -> float:
        """As a new calendar, which is then removed."""
        form = {"file": (BytesIO(calendar_file(count)), "terms.ics")}
        seconds = self._time(lambda: self.person.api.post("/schedule/import", data=form), 200)
        with self.person.app.app_context():
            imports.remove(self.person.actor, imports.listed(self.person.actor)[0].id)
        return seconds

    def _time(self, request: Callable[[], TestResponse], status: int) -> float:
        """The seconds of processor time, which other work on the machine hardly changes."""
        with self.person.app.app_context():
            started = time.process_time()
            response = request()
            seconds = time.process_time() - started
        if response.status_code != status:
            raise RuntimeError(f"{response.request.path} answered {response.status}")
        return seconds


def measure() -> Iterator[Ratio]:
    with _subscriber(SERIES) as small, _subscriber(10 * SERIES) as large:
        seconds, baseline = interleaved(large.unchanged_feed, small.unchanged_feed)
        yield Ratio("an unchanged feed (304) at 2,000 series", seconds, "at 200", baseline, 1.2)
        seconds, baseline = interleaved(large.week_page, small.week_page, 20)
        yield Ratio("the week page at 2,000 series", seconds, "at 200", baseline, 1.5)
    with _subscriber(0) as empty:
        many, few = (partial(empty.import_file, count) for count in (10 * IMPORTED, IMPORTED))
        seconds, baseline = interleaved(many, few, 3)
        yield Ratio("importing 500 series", seconds, "importing 50", baseline, 10)
    yield _against_the_library()


@contextmanager
def _subscriber(count: int) -> Iterator[Subscriber]:
    with database(_fill, count) as canmou:
        with canmou.app.app_context():
            person = Person(canmou.app, db.session.get_one(User, canmou.scope.actor.user_id))
            feed = export.publish(person.actor)
            etag = person.pages.get(feed).headers["ETag"]
        yield Subscriber(person, feed, etag)


def _fill(actor: Actor, count: int) -> None:
    file = imports.ImportedFile(
        name="terms.ics", calendar=parser.read(calendar_file(count), actor.zone)
    )
    imports.import_now(actor, file, imports.Options())


def _against_the_library() -> Ratio:
    """Both have the series parsed already, and neither has this week's occurrences cached."""
    began, zone = NOW - 260 * WEEK, ZoneInfo("Europe/Berlin")
    text = recurrence.repeat("Stand-up", "", began, began, zone, "FREQ=DAILY").series or ""
    series = recurrence.load(text)
    query = recurring_ical_events.of(icalendar.Calendar.from_ical(text))

    def timed(expand: Callable[[], object]) -> float:
        started = time.process_time()
        expand()
        return time.process_time() - started

    seconds, baseline = interleaved(
        partial(timed, lambda: list(series.near(NOW, NOW + WEEK))),
        partial(timed, lambda: query.between(NOW, NOW + WEEK)),
    )
    name = "a week of a daily series that began five years ago"
    return Ratio(name, seconds, "by recurring-ical-events", baseline, 0.2)
