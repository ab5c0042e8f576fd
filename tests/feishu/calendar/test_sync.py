from datetime import date, timedelta

import pytest
from sqlalchemy import select

from app.agenda import events, series
from app.agenda.fields import EventFields, SeriesScope
from app.agenda.models import Event
from app.agenda.spans import Span
from app.conversations.models import Conversation
from app.core.db import db
from app.core.errors import BadInput
from app.core.models import Work, WorkStatus
from app.feishu import quota
from app.feishu.calendar.remote import occurrence_id
from app.proposals import offers
from app.scheduling.models import Trigger
from tests.desk import at, count, moment
from tests.fake_feishu import Reply
from tests.feishu.calendar.synced import work
from tests.people import refusal

LIST = "/calendar/v4/calendars/feishu"


def hour(text):
    return moment(text), moment(text) + timedelta(hours=1)


def on(series_id, text):
    return occurrence_id(series_id, int(moment(text).timestamp()))


def repeating(sync, rule, title="Stand-up"):
    start, end = hour("Mon 10:00")
    events.create(sync.person.actor, EventFields(title=title, start=start, end=end), rule)
    sync.settle()
    return next(id_ for id_, each in sync.feishu.events.items() if each.get("recurrence"))


def move(sync, event, to, scope=SeriesScope.THIS):
    fields = events.fields_of(event, Span(*hour(to)))
    return series.edit(sync.person.actor, event.id, scope, fields)[1]


def test_feishus_events_come_with_series_exceptions_and_cancellations(each_database, sync):
    sync.lark.calendars.page_length = 2
    daily = sync.feishu.invite("Stand-up", *hour("Mon 10:00"), recurrence="FREQ=DAILY;COUNT=4")
    sync.feishu.move(on(daily, "Tue 10:00"), *hour("Tue 15:00"))
    sync.feishu.cancel(on(daily, "Wed 10:00"))
    sync.feishu.edit(daily, location={"name": "3F"})
    sync.feishu.add("Away", date(2026, 3, 6), date(2026, 3, 8), free_busy_status="free")
    sync.feishu.add("Maybe", *hour("Fri 10:00"), free_busy_status="free")
    sync.settle()
    assert sync.here() == sync.there()
    assert [o.start for o in sync.occurrences() if o.busy] == [
        moment(each) for each in ("Mon 10:00", "Tue 15:00", "Thu 10:00")
    ]
    sync.feishu.cancel(daily)
    sync.settle()
    assert [o.start for o in sync.occurrences() if o.busy] == [moment("Tue 15:00")]
    assert sync.writes() == sync.told() == []


def test_an_exception_may_come_before_its_series(sync):
    daily = sync.feishu.invite("Stand-up", *hour("Mon 10:00"), recurrence="FREQ=DAILY;COUNT=3")
    sync.feishu.move(on(daily, "Tue 10:00"), *hour("Tue 15:00"))
    sync.feishu.cancel(on(daily, "Wed 10:00"))
    hidden = sync.feishu.events.pop(daily)
    sync.settle()
    sync.feishu.events[daily] = hidden
    sync.feishu.edit(daily)
    sync.settle()
    assert [o.start for o in sync.occurrences()] == [moment("Mon 10:00"), moment("Tue 15:00")]
    assert sync.writes() == []


def test_a_declined_event_is_not_busy_and_an_unreadable_one_is_named(sync):
    review = sync.feishu.invite("Review", *hour("Tue 10:00"))
    sync.feishu.invite("Party", *hour("Wed 10:00"), self_rsvp_status="decline")
    sync.feishu.add("Odd", *hour("Thu 10:00"), recurrence="FREQ=SOMETIMES")
    sync.settle()
    assert [o.busy for o in sync.occurrences()] == [True, False]
    sync.feishu.answer(review, "decline")
    sync.settle()
    assert not sync.named("Review").busy
    assert "could not be read: 1." in sync.person.pages.get("/settings").text


def test_a_block_reaches_feishu_privately_and_so_does_its_undo(sync, desk):
    preview = desk.offer()
    sync.settle()
    assert sync.there() == []
    desk.confirm(preview)
    note = f"/feishu/unsent/{preview['preview_id']}"
    assert "has not reached Feishu yet" in desk.pages.get(note).text
    sync.settle()
    assert desk.pages.get(note).text.strip() == ""
    assert sync.here() == sync.there()
    assert sync.feishu.named("Lab report")["visibility"] == "private"
    desk.api.data("POST", f"/proposals/{preview['preview_id']}/undo")
    sync.settle()
    assert (sync.there(), sync.writes()) == ([], ["POST", "DELETE"])


def test_a_block_follows_feishu_and_a_meeting_on_it_starts_a_repair(sync, desk):
    desk.confirm(desk.offer())
    sync.settle()
    block = sync.feishu.named("Lab report")["event_id"]
    sync.feishu.move(block, *hour("Tue 10:00"))
    sync.settle()
    assert [each["start"] for each in desk.blocks()] == [at("Tue 10:00")]
    sync.feishu.invite("Review", *hour("Tue 10:00"))
    sync.settle()
    assert any(trigger.is_repair for trigger in db.session.scalars(select(Trigger)))
    sync.feishu.edit(block, recurrence="FREQ=DAILY")
    sync.settle()
    assert sync.feishu.events[block]["recurrence"] == ""
    assert any("has put it back" in text for text in sync.told())
    sync.feishu.cancel(block)
    sync.settle()
    assert desk.blocks() == []


def test_a_card_changes_only_an_event_that_the_person_organises(sync, desk):
    sync.feishu.add("Design review", *hour("Tue 10:00"), description="<b>Agenda</b>")
    sync.feishu.invite("Board meeting", *hour("Wed 10:00"), recurrence="FREQ=WEEKLY")
    sync.settle()
    actor, theirs = sync.person.actor, sync.named("Board meeting")

    def card(event):
        started = db.session.get(Conversation, desk.api.data("POST", "/conversations")["id"])
        args = {"event_id": event.id, "start": at("Thu 15:00"), "end": at("Thu 16:00")}
        return offers.offer(actor, started, "move_event", args, [])

    desk.api.data(
        "POST", f"/proposals/{card(sync.named('Design review')).id}/decide", type="approve"
    )
    sync.settle()
    assert sync.named("Design review").start == moment("Thu 15:00")
    assert sync.feishu.named("Design review")["description"] == "<b>Agenda</b>"
    with pytest.raises(BadInput, match="read-only"):
        card(theirs)
    for scope in SeriesScope:
        gone = desk.api.delete(f"/schedule/events/{theirs.id}", query_string={"scope": scope.value})
        assert refusal(gone) == (400, "read_only")
        with pytest.raises(BadInput, match="read-only"):
            move(sync, theirs, "Wed 15:00", scope)
    assert "it is read-only" in desk.pages.get(f"/calendar/events/{theirs.id}").text
    assert (sync.here(), sync.writes()) == (sync.there(), ["PATCH"])


def test_a_series_goes_as_one_and_its_changes_and_their_undoing_follow(sync):
    repeating(sync, "FREQ=DAILY;COUNT=5")
    actor, (monday, tuesday, wednesday, *_rest) = sync.person.actor, sync.occurrences()
    for change in (
        lambda: move(sync, tuesday, "Tue 15:00"),
        lambda: series.edit(actor, wednesday.id, SeriesScope.THIS)[1],
        lambda: move(sync, tuesday, "Tue 16:00", SeriesScope.FOLLOWING),
        lambda: series.edit(actor, wednesday.id, SeriesScope.FOLLOWING)[1],
        lambda: series.edit(actor, monday.id, SeriesScope.THIS, whole_series=True)[1],
    ):
        before, undo = sync.there(), change()
        sync.settle()
        assert sync.here() == sync.there() != before
        series.undo(actor, undo)
        sync.settle()
        assert sync.here() == sync.there() == before
    assert sync.told() == []


def test_deleting_an_event_from_feishu_here_can_be_undone(sync):
    sync.feishu.add("Dentist", *hour("Tue 10:00"))
    sync.settle()
    before, [event] = sync.there(), sync.occurrences()
    deleted = sync.person.api.data("DELETE", f"/schedule/events/{event.id}")
    sync.settle()
    assert sync.here() == sync.there() != before
    sync.person.pages.post(f"/calendar/undo/{deleted['proposal_id']}")
    sync.settle()
    assert sync.here() == sync.there() == before


def test_a_series_on_working_days_keeps_its_holidays_in_feishu(sync):
    made = repeating(sync, "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;X-WORKDAYS=1;UNTIL=20260510")
    days = {each[1].date() for each in sync.there()}
    assert (date(2026, 4, 6) in days, date(2026, 5, 9) in days) == (False, True)
    sync.feishu.move(on(made, "Tue 10:00"), *hour("Tue 15:00"))
    sync.settle()
    assert sync.occurrences()[1].start == moment("Tue 15:00")
    assert sync.here() == sync.there()


def test_what_feishu_rewords_is_no_change(sync, desk):
    sync.lark.calendars.reword = lambda fields: fields | {"summary": fields["summary"].upper()}
    event_id = desk.event("Tue 10:00", "Tue 11:00")
    sync.settle()
    assert (db.session.get(Event, event_id).version, sync.writes()) == (1, ["POST"])


@pytest.mark.parametrize("last", ["Canmou", "Feishu"])
@pytest.mark.parametrize("deleter", [None, "Canmou", "Feishu"])
def test_the_newer_change_wins_and_the_person_is_told(sync, desk, last, deleter):
    task_id = desk.task(due=None, priority=4)
    desk.event("Tue 10:00", "Tue 11:00", "Draft", task_id=task_id)
    sync.settle()
    block, remote_id = sync.occurrences()[0], next(iter(sync.feishu.events))
    times = {"Canmou": "Wed 10:00", "Feishu": "Thu 10:00"}
    for side in sorted(times, key=lambda side: side == last):
        sync.wait(minutes=1)
        if side == deleter == "Canmou":
            events.remove(sync.person.actor, block.id)
        elif side == deleter:
            sync.feishu.cancel(remote_id)
        elif side == "Canmou":
            move(sync, block, times[side])
        else:
            sync.feishu.move(remote_id, *hour(times[side]))
    sync.wait(minutes=1)
    sync.settle()
    left = [(each["start"], each["task_id"]) for each in desk.blocks()]
    assert left == ([] if deleter == last else [(at(times[last]), task_id)])
    assert sync.here() == sync.there()
    assert [f"The change in {last} stands" in text for text in sync.told()] == [True]


def test_changes_to_different_fields_are_both_kept(sync, desk):
    desk.event("Tue 10:00", "Tue 11:00")
    sync.settle()
    sync.feishu.edit(sync.feishu.named("Lecture")["event_id"], summary="Seminar")
    sync.feishu.cues.clear()
    move(sync, sync.named("Lecture"), "Wed 10:00")
    sync.settle()
    assert sync.here() == sync.there() == [("Seminar", *hour("Wed 10:00"), "", True)]
    assert sync.told() == []


def test_only_a_whole_listing_deletes(sync):
    first = sync.feishu.add("First", *hour("Tue 10:00"))
    sync.feishu.add("Second", *hour("Wed 10:00"))
    sync.settle()
    sync.feishu.forget(first)
    sync.feishu.oldest_cursor = 10**6
    expired = Reply({"code": 190008}, 400)
    for broken in (
        [Reply({"code": 0, "data": {"has_more": True, "page_token": "1"}}), Reply(b"", 502)],
        [Reply({"code": 0, "data": {"has_more": True}})],
        [Reply({"code": 0, "data": {}})],
        [Reply({"code": 191002}, 403)],
        [],
    ):
        assert len(sync.here()) == 2
        sync.lark.script(expired, *broken, path=LIST)
        sync.feishu.edit(sync.feishu.named("Second")["event_id"])
        sync.settle()
    assert [each.title for each in sync.occurrences()] == ["Second"]


def test_a_refused_change_is_shown_and_holds_nothing_else_up(sync, desk):
    refused = desk.event("Tue 10:00", "Tue 11:00", "Secret")
    desk.event("Wed 10:00", "Wed 11:00")
    sync.lark.fail(190013, path=LIST)
    sync.settle()
    assert [each[0] for each in sync.there()] == ["Lecture"]
    assert (
        "not reached Feishu yet. Feishu refused"
        in desk.pages.get(f"/calendar/events/{refused}").text
    )
    assert "out of step with Feishu" in desk.pages.get("/calendar").text
    desk.pages.post("/feishu/sync")
    sync.settle()
    assert sync.here() == sync.there()


def test_disconnecting_removes_the_mirror_and_connecting_again_doubles_nothing(sync, desk):
    desk.event("Tue 10:00", "Tue 11:00")
    daily = sync.feishu.add("Stand-up", *hour("Mon 10:00"), recurrence="FREQ=DAILY;COUNT=3")
    sync.feishu.move(on(daily, "Tue 10:00"), *hour("Tue 15:00"))
    sync.settle()
    before, calls = sync.there(), len(sync.lark.calls)
    desk.pages.post("/feishu/disconnect")
    sync.feishu.edit(daily)
    sync.wait(days=2)
    sync.settle()
    assert (count(Event), len(sync.lark.calls)) == (1, calls)
    sync.connect()
    assert sync.here() == sync.there() == before


def test_a_spent_quota_is_said_stops_the_calls_and_is_caught_up(sync, desk):
    sync.lark.quota = sync.lark.counted
    desk.event("Tue 10:00", "Tue 11:00")
    sync.settle()
    calls = sum("/calendar/" in call.path for call in sync.lark.calls)
    sync.feishu.add("Review", *hour("Wed 10:00"))
    assert "quota of calls to Feishu is spent" in desk.pages.get("/calendar").text
    for _days in range(5):
        sync.wait(days=5)
        sync.settle()
    assert sum("/calendar/" in call.path for call in sync.lark.calls) == calls
    assert not db.session.scalar(select(Work).filter_by(status=WorkStatus.DEAD))
    sync.lark.quota = None
    sync.traveller.move_to(quota.renews_at())
    sync.settle()
    assert sync.here() == sync.there()
    assert len(sync.here()) == 2


def test_an_idle_day_costs_two_calls_which_find_what_was_lost(sync):
    sync.feishu.add("Review", *hour("Fri 10:00"))
    sync.feishu.cues.clear()
    before = sync.lark.counted
    for _quarter in range(8):
        sync.wait(hours=6)
        work()
    assert (sync.lark.counted - before, len(sync.here())) == (4, 1)
    assert quota.usage(sync.bot.workspace_id).calls == sync.lark.counted


def test_an_event_whose_answer_was_lost_is_found_and_not_made_again(sync, desk):
    sync.lark.calendars.remembers_keys = False
    event_id = desk.event("Tue 10:00", "Tue 11:00")
    sync.lark.script(Reply(b"", 504), path=LIST)
    work()
    sync.feishu.create(sync.lark.calls[-1].json)
    move(sync, sync.named("Lecture"), "Wed 10:00")
    sync.settle()
    assert [each.id for each in sync.occurrences()] == [event_id]
    assert (sync.there(), sync.told()) == ([("Lecture", *hour("Wed 10:00"), "", True)], [])


def test_an_occurrence_that_feishu_does_not_find_gets_no_twin(sync):
    repeating(sync, "FREQ=DAILY;COUNT=2")
    before, (monday, tuesday) = sync.there(), sync.occurrences()
    move(sync, monday, "Mon 15:00")
    events.remove(sync.person.actor, tuesday.id)
    sync.lark.fail(
        193001, status=404, path=f"{LIST}.cn_ou_a@group.calendar.feishu.cn/events/", times=2
    )
    sync.settle()
    assert sync.there() == before
    assert "Changes that Feishu refused: 2." in sync.person.pages.get("/settings").text


def test_a_day_off_that_is_busy_in_feishu_is_busy_here_and_stays_so(sync, desk):
    desk.event("Tue 10:00", "Tue 11:00", "Draft", task_id=desk.task(due=None, priority=4))
    sync.feishu.add("Leave", date(2026, 3, 3), date(2026, 3, 4))
    sync.feishu.add("Birthday", date(2026, 3, 4), date(2026, 3, 5), free_busy_status="free")
    sync.settle()
    leave = sync.named("Leave")
    assert (leave.busy, sync.named("Birthday").busy) == (True, False)
    assert any(trigger.is_repair for trigger in db.session.scalars(select(Trigger)))
    retitled = EventFields(title="Away", start=leave.start, end=leave.end, all_day=True)
    series.edit(sync.person.actor, leave.id, SeriesScope.THIS, retitled)
    sync.settle()
    assert sync.feishu.named("Away")["free_busy_status"] == "busy"


def test_an_old_event_that_is_moved_ahead_is_not_missed_by_a_whole_listing(sync, desk):
    event_id = desk.event("Tue 10:00", "Tue 11:00")
    sync.settle()
    for _weeks in range(6):
        sync.wait(days=6)
        sync.settle()
    sync.feishu.oldest_cursor = 10**6
    ahead = Span(*(each + timedelta(days=45) for each in hour("Tue 10:00")))
    events.move(sync.person.actor, event_id, ahead)
    sync.settle()
    assert sync.here() == sync.there() == [("Lecture", ahead.start, ahead.end, "", True)]
    assert sync.told() == []


def test_sync_now_finds_that_the_quota_is_back(sync, desk):
    sync.lark.quota = sync.lark.counted
    desk.event("Tue 10:00", "Tue 11:00")
    for _press in range(2):
        sync.settle()
        assert "quota of calls to Feishu is spent" in desk.pages.get("/calendar").text
        desk.pages.post("/feishu/sync")
    sync.lark.quota = None
    sync.settle()
    assert len(sync.there()) == 1
