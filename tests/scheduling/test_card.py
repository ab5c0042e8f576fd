from app.assistant.models import Run
from app.conversations import log
from app.core.db import db
from app.scheduling.models import Trigger
from tests.chatting import Chat
from tests.desk import count
from tests.people import Pages
from tests.working import drain


def page_of(desk, offer):
    return desk.pages.get(f"/assistant/{offer['conversation_id']}").text


def test_the_link_leads_through_login(desk, app):
    path = f"/assistant/{desk.offer()['conversation_id']}"
    assert Pages(app).get(path).location == f"/login?next={path}"


def test_nobody_else_can_open_the_conversation_or_press_its_buttons(desk, teammate, admin):
    offer = desk.offer()
    for person in (teammate, admin):
        assert person.pages.get(f"/assistant/{offer['conversation_id']}").status_code == 403
        for action in ("confirm", "ignore", "undo", "renew", "tune", "tune/draft"):
            assert person.pages.post(f"/previews/{offer['preview_id']}/{action}").status_code == 403


def test_a_title_stays_text(desk):
    page = page_of(desk, desk.offer(title="<b>bold</b> 100%"))
    assert "&lt;b&gt;bold&lt;/b&gt; 100%" in page
    assert "<b>bold" not in page


def test_a_candidate_taken_since_says_so_and_another_is_chosen(desk):
    offer = desk.offer()
    desk.event("Mon 11:00", "Mon 12:00", title="Dentist")
    page = page_of(desk, offer)
    assert "taken by “Dentist”" in page
    assert 'checked data-option="2"' in " ".join(page.split())


def test_a_get_does_not_renew_and_two_posts_renew_once(desk):
    offer = desk.offer()
    desk.wait_until("Mon 11:00")
    assert "This suggestion has expired" in page_of(desk, offer)
    assert count(Trigger) == 1
    for _ in range(2):
        desk.pages.post(f"/previews/{offer['preview_id']}/renew")
        drain()
    assert count(Trigger) == 2


def test_a_bad_deadline_on_the_no_room_card_changes_nothing(desk):
    desk.task(due="Mon 11:00")
    drain()
    path = f"/triggers/{desk.triggers()[0]['trigger_id']}/adjust"
    answer = desk.pages.post(path, data={"deadline_at": "soon", "estimated_sections": 1}, htmx=True)
    assert answer.status_code == 400
    assert "Enter a date and time" in answer.text
    assert desk.api.data("GET", "/task/get")["items"][0]["estimated_sections"] == 2


def test_an_ignored_notice_stays_quiet_even_when_room_opens(desk):
    conference = desk.event("Mon 08:00", "Tue 20:00")
    desk.task()
    drain()
    desk.pages.post(f"/triggers/{desk.triggers()[0]['trigger_id']}/dismiss")
    desk.api.data("DELETE", f"/schedule/events/{conference}")
    drain()
    assert (count(Trigger), desk.waiting()) == (1, 0)


def test_a_pending_block_is_dashed_on_the_calendar_until_it_is_answered(desk):
    offer = desk.offer()
    assert "week-block is-pending" in desk.pages.get("/calendar").text
    desk.decide(offer, "reject")
    assert "week-block is-pending" not in desk.pages.get("/calendar").text


def test_a_preview_says_that_its_source_was_recalled(desk):
    chat = Chat(desk.person)
    run_id = chat.say("Add a task: lab report, due today at 10pm")["run_id"]
    chat.say("confirm")
    drain()
    notice = "A message that this came from has been recalled."
    assert notice not in page_of(desk, desk.preview())
    log.recall(desk.person.actor, db.session.get_one(Run, run_id).message_id)
    drain()
    assert notice in page_of(desk, desk.preview())


def test_fine_tuning_says_that_another_card_offers_the_time(desk):
    quiz, essay = desk.offer(title="Quiz"), desk.offer(title="Essay")
    url, taken = f"/previews/{essay['preview_id']}/tune", quiz["candidates"][0]["changes"][0]
    assert "Another card offers" not in desk.pages.get(url).text
    desk.pages.post(f"{url}/draft", data={"start": taken["start"], "end": taken["end"]})
    assert "Another card offers this time to “Quiz”" in desk.pages.get(url).text
