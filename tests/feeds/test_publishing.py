from datetime import date
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from app.accounts import projects
from app.agenda import events
from app.agenda.fields import Repeat
from app.agenda.spans import Span
from app.core.db import db
from app.feeds.models import Feed
from app.tasks import ownership
from tests.agenda.calendars import calendar, custom_zone, event, fields, listed, put, put_series
from tests.feeds.reading import by_library, shown, upload
from tests.people import Client
from tests.working import drain

ZONE = ZoneInfo("America/New_York")
YEAR = Span.of_days(date(2026, 3, 1), 300, ZONE)


def export(person):
    return person.pages.get("/calendar/export.ics").data


def read_back(owner, teammate):
    """What the owner sees, after checking that both readers of the export see the same."""
    expected, data = shown(owner, YEAR), export(owner)
    assert upload(teammate, data)["skipped"] == []
    assert shown(teammate, YEAR) == expected
    assert by_library(data, YEAR, owner.actor.zone) == expected
    return expected


def test_read_again_it_gives_the_same_times_across_daylight_saving(owner, teammate):
    for person in (owner, teammate):
        person.set(timezone=ZONE.key)
    put_series(owner, Repeat.WEEKLY, "Seminar", "02T09:00", "02T10:30", location="B2")
    _first, skipped, moved, *_rest = (each["id"] for each in listed(owner))
    events.remove(owner.actor, skipped)
    events.change(owner.actor, moved, fields(owner, "Late seminar", "17T15:00", "17T16:00"))
    put(owner, "Trip", "07T00:00", "10T00:00", all_day=True)
    put(owner, "Maybe", "05T12:00", "05T13:00", busy=False)
    put_series(owner, Repeat.WEEKLY, "Bins", "03T00:00", "04T00:00", all_day=True)

    seminars = [
        start for start, _end, title, *_ in read_back(owner, teammate) if title == "Seminar"
    ]
    assert [f"{start:%d %H}" for start in seminars[:2]] == ["02 14", "23 13"]
    assert export(owner).count(b"BEGIN:VEVENT") == 5


def test_peoples_text_stays_text(owner, teammate):
    titles = ["a;b,c: C:\\New \\n 100%2C", "组会" * 100, "x\r\nEND:VEVENT\r\nBEGIN:VEVENT"]
    for day, title in enumerate(titles, 2):
        put(owner, title, f"0{day}T09:00", f"0{day}T10:00")
    data = export(owner)
    upload(teammate, data)
    expected = [*titles[:2], "x END:VEVENT BEGIN:VEVENT"]
    assert [each["title"] for each in listed(teammate)] == expected
    assert [each[2] for each in by_library(data, YEAR, ZONE)] == expected
    assert max(map(len, data.split(b"\r\n"))) <= 75


def test_the_address_works_without_signing_in_until_replaced_or_revoked(app, owner):
    put(owner, "Dentist", "03T09:00", "03T10:00")
    visitor, first = Client(app), owner.api.data("POST", "/schedule/feed")["url"]
    answer = visitor.get(first)
    assert (answer.mimetype, answer.data) == ("text/calendar", export(owner))
    assert visitor.get(first, headers={"If-None-Match": answer.headers["ETag"]}).status_code == 304
    assert first.partition("=")[2] not in str(db.session.execute(sa.select(Feed.__table__)).all())

    second = owner.api.data("POST", "/schedule/feed")["url"]
    assert [visitor.get(url).status_code for url in (first, second)] == [404, 200]
    owner.api.data("DELETE", "/schedule/feed")
    assert [visitor.get(url).status_code for url in (second, "/calendar/feed.ics")] == [404, 404]


def test_a_colleagues_feed_is_not_published_again(owner, teammate, source):
    put(teammate, "Theirs", "03T09:00", "03T10:00")
    owner.api.data("POST", "/schedule/subscriptions", url=source.url)
    source.body = export(teammate)
    owner.api.data("POST", "/schedule/subscriptions", url=f"{source.url}?tom")
    assert len(listed(owner)) == 3
    assert [each[2] for each in by_library(export(owner), YEAR, ZONE)] == ["Choir", "Chess"]


def test_days_off_and_swapped_days_are_published_as_they_are_shown(owner, teammate, source):
    source.offer(Exam="03T0600", Maths="02T0000")
    source.body = source.body.replace(b"UID:Maths", b"UID:Maths\nRRULE:FREQ=WEEKLY;COUNT=3")
    owner.api.data("POST", "/schedule/subscriptions", url=source.url, timetable=True)
    for day in ("2026-03-03", "2026-03-09"):
        owner.api.data("PUT", "/schedule/days", day=day)
    for day in ("2026-03-14", "2026-03-15"):
        owner.api.data("PUT", "/schedule/days", day=day, follows=0)
    events.remove(owner.actor, listed(owner)[2]["id"])
    assert [start.day for start, *_rest in read_back(owner, teammate)] == [2, 14, 16]


def test_a_subscriber_gets_every_change_and_an_unchanged_feed_reads_no_event(app, owner):
    put_series(owner, Repeat.WEEKLY, "Gym", "05T12:00", "05T13:00")
    visitor, url = Client(app), owner.api.data("POST", "/schedule/feed")["url"]
    known = {"If-None-Match": visitor.get(url).headers["ETag"]}

    def is_news():
        drain()
        answer = visitor.get(url, headers=known)
        known["If-None-Match"] = answer.headers["ETag"]
        return answer.status_code == 200

    first, second, *_rest = (each["id"] for each in listed(owner))
    deleted = owner.api.data("DELETE", f"/schedule/events/{first}")
    assert [is_news(), is_news()] == [True, False]
    # The series is then at the version that the subscriber saw, with another day left out.
    owner.api.data("POST", f"/proposals/{deleted['proposal_id']}/undo")
    owner.api.data("DELETE", f"/schedule/events/{second}")
    assert is_news()
    owner.api.data("PUT", "/schedule/days", day="2026-03-19")
    assert is_news()

    statements = []
    sa.event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert not is_news()
    assert statements
    assert not any("schedule_events" in each for each in statements)


def test_a_changed_series_in_a_zone_of_its_own_is_published_alike_each_time(owner, teammate):
    weekly = event("DTSTART;TZID=Custom:20260323T090000", "DURATION:PT1H", "RRULE:FREQ=WEEKLY")
    upload(owner, calendar(custom_zone("+0100", "+0200"), weekly).encode())
    second = listed(owner)[1]
    renamed = {"title": "Seminar", "start": second["start"], "end": second["end"]}
    owner.api.data("PUT", f"/schedule/events/{second['id']}", scope="following", **renamed)
    assert export(owner) == export(owner)
    assert [start.hour for start, *_rest in read_back(owner, teammate)[:2]] == [8, 7]


def test_a_subscriber_sees_a_past_block_renamed_by_its_tasks_next_owner(app, owner, teammate):
    project = projects.create(owner.actor, "Site")
    projects.add_member(owner.actor, project.id, teammate.id)
    task = owner.api.data("POST", "/task/create", title="Draft", project_id=project.id)
    past = {"start": "2026-02-20T09:00", "end": "2026-02-20T10:00"}
    owner.api.data("POST", "/schedule/events", title="Draft", task_id=task["id"], **past)
    ownership.assign(owner.actor, task["id"], teammate.id)
    drain()
    visitor, url = Client(app), owner.api.data("POST", "/schedule/feed")["url"]
    known = {"If-None-Match": visitor.get(url).headers["ETag"]}

    teammate.api.data("PUT", f"/task/{task['id']}", title="Final text")
    assert b"SUMMARY:Final text" in visitor.get(url, headers=known).data
