from io import BytesIO

import pytest
from sqlalchemy import select

from app.core.db import db
from app.feeds.models import Subscription
from tests.agenda.calendars import listed
from tests.agenda.test_importing_again import delete, edit
from tests.people import refusal

PATH = "/schedule/subscriptions"
BOTH = {"Choir": "03T10:00", "Chess": "04T10:00"}


def starts(person):
    return {each["title"]: each["start"][8:16] for each in listed(person)}


def subscribe(person, source):
    return person.api.data("POST", PATH, url=source.url)["id"]


def refresh(person, subscription_id):
    return person.api.data("POST", f"{PATH}/{subscription_id}/refresh")


def test_the_timer_follows_the_source_until_unsubscribed(each_database, desk, source):
    subscription_id = subscribe(desk.person, source)
    assert starts(desk.person) == BOTH
    desk.wait_until("Mon 10:00")
    source.offer(Chess="04T0300", Yoga="05T0200")
    desk.wait_until("Mon 11:00")
    assert starts(desk.person) == {"Chess": "04T11:00", "Yoga": "05T10:00"}

    desk.api.data("DELETE", f"{PATH}/{subscription_id}")
    desk.wait_until("Mon 13:00")
    assert (starts(desk.person), source.answers) == ({}, [200, 304, 200])


@pytest.mark.parametrize(
    ("status", "body", "why"),
    [
        (500, b"", "answered 500"),
        (404, b"", "revoked"),
        (200, b"", "empty"),
        (200, b"<html>Sign in</html>", "web page"),
        (200, b"BEGIN:VCALENDAR\nBEGIN:VEVENT\n", "cut short"),
        (200, b"BEGIN:VCALENDAR\nEND:VCALENDAR\n", "no event"),
    ],
)
def test_a_failed_refresh_keeps_the_events_and_says_so(desk, source, status, body, why):
    subscribe(desk.person, source)
    good, source.status, source.body = source.body, status, body
    desk.wait_until("Mon 10:00")
    assert starts(desk.person) == BOTH
    assert why in desk.pages.get("/calendar/feeds").text
    assert "“Club” could not be refreshed" in desk.pages.get("/calendar").text

    source.status, source.body = 200, good
    desk.wait_until("Mon 11:00")
    assert desk.api.data("GET", PATH)["items"][0]["problem"] is None


def test_one_garbled_event_keeps_its_earlier_version(owner, source):
    subscription_id = subscribe(owner, source)
    source.offer(Choir="03T0500", Chess="garbled")
    assert refresh(owner, subscription_id)["unread"] == 1
    assert starts(owner) == BOTH | {"Choir": "03T13:00"}


def test_an_upload_of_the_same_events_leaves_the_subscription_alone(owner, source):
    subscription_id = subscribe(owner, source)
    sent = owner.api.post("/schedule/import", data={"file": (BytesIO(source.body), "Club")})
    assert sent.json["data"]["added"] == 2
    source.offer(Choir="03T0200")
    assert refresh(owner, subscription_id)["events"] == 1
    assert len(listed(owner)) == 3


def test_the_address_is_encrypted_masked_and_its_owners(owner, teammate, source, caplog):
    caplog.set_level("INFO")
    subscription_id = subscribe(owner, source)
    assert refresh(owner, subscription_id)["url"] == "http://127.0.0.1/****"
    stored = str(db.session.execute(select(Subscription.__table__)).all())
    assert "s3cret" not in stored + owner.pages.get("/calendar/feeds").text + caplog.text
    assert teammate.api.post(f"{PATH}/{subscription_id}/refresh").status_code == 403
    assert teammate.api.delete(f"{PATH}/{subscription_id}").status_code == 403


def test_an_address_that_gives_no_calendar_is_not_saved(owner, source, feishu):
    def reason(url):
        return refusal(owner.api.post(PATH, json={"url": url}))[1]

    subscribe(owner, source)
    assert reason(source.url) == "already_subscribed"
    assert reason("my calendar") == "bad_url"
    assert reason(f"http://{feishu.host}/unlisted.ics") == "not_allowed"
    assert reason(owner.api.data("POST", "/schedule/feed")["url"]) == "own_feed"
    source.status = 403
    assert reason(f"{source.url}?other") == "source_refused"
    assert len(owner.api.data("GET", PATH)["items"]) == 1


def test_webcal_is_dialled_as_https(owner, source):
    answer = owner.api.post(PATH, json={"url": f"webcal://{source.host}/basic.ics"})
    assert (refusal(answer), source.answers) == ((400, "bad_tls"), [])


def test_a_persons_changes_outlast_refreshes(owner, source):
    subscription_id = subscribe(owner, source)
    choir, chess = listed(owner)
    edit(owner, choir, title="Solo")
    delete(owner, chess)
    source.offer(Choir="03T0500", Chess="05T0200", Yoga="06T0200")
    refresh(owner, subscription_id)
    assert starts(owner) == {"Solo": "03T13:00", "Yoga": "06T10:00"}


def test_a_source_that_stays_empty_for_a_day_is_believed(desk, source):
    subscribe(desk.person, source)
    source.offer()
    desk.wait_until("Mon 10:00")
    assert starts(desk.person) == BOTH
    desk.wait_until("Tue 10:00")
    assert starts(desk.person) == {}
