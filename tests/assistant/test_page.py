"""The page's side of a turn. No worker runs here, so the test gives the reply."""

import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from playwright.sync_api import expect
from sqlalchemy import select

from app.assistant import turns
from app.assistant.models import Mode, Run, RunStatus
from app.assistant.traces import Agent, RunStep
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core import clock
from app.core.db import db, transaction
from app.scheduling import unfinished
from app.scheduling.models import Trigger, TriggerSource, TriggerStatus
from tests.browser import PHONE
from tests.desk import count


@pytest.fixture
def conversation(owner):
    return log.start(owner.actor, "Thesis")


def send(person, text, to="new", message_id="one", **options):
    fields = {"message": text, "message_id": message_id}
    return person.pages.post(f"/assistant/{to}", data=fields, **options)


def queued():
    return db.session.scalars(select(Run).filter_by(status=RunStatus.QUEUED)).one()


def answer(text):
    with transaction():
        run = queued()
        run.reply_id = log.say(db.session.get(Conversation, run.conversation_id), text).id
        run.status, run.mode, run.answered_by = RunStatus.DONE, Mode.CHAT, "rules"
        run.steps = [RunStep(agent=Agent.ORCHESTRATOR, input="message").model_dump(mode="json")]
    turns.publish_end(run.id)
    return run


def link(html, pattern):
    return unescape(re.search(f'hx-get="([^"]*{pattern}[^"]*)"', html)[1])


def notes(html):
    return [int(number) for number in re.findall(r"<p>note (\d+)</p>", html)]


@pytest.mark.usefixtures("each_database")
def test_a_first_message_sent_twice_starts_one_conversation(owner):
    first, again = send(owner, "**hello**"), send(owner, "**hello**")
    assert first.location == again.location
    assert (count(Conversation), count(Message), count(Run)) == (1, 1, 1)
    assert '<p class="entry-text">**hello**</p>' in owner.pages.get(first.location).text


def test_a_refused_message_is_kept_in_the_composer_and_starts_nothing(owner):
    assert send(owner, "  ").status_code == 400
    refused = send(owner, "长" * 20_001)
    assert refused.status_code == 413
    assert "长" * 20_001 in refused.text
    assert count(Conversation) == 0


def test_a_reply_is_markdown_with_a_mark_that_opens_its_steps(owner, teammate):
    path = send(owner, "hello").location
    run = answer("**注意：**明天")
    page = owner.pages.get(path).text
    assert "<strong>注意：</strong>明天" in page
    assert "data-stream" not in page
    assert "Orchestrator" in owner.pages.get(link(page, run.id), htmx=True).text
    for private in (f"/assistant/runs/{run.id}", f"/assistant/runs/{run.id}/stream"):
        assert teammate.pages.get(private).status_code == 403


def test_the_page_says_when_no_worker_takes_a_turn(owner):
    updates = link(owner.pages.get(send(owner, "hello").location).text, "updates")
    assert owner.pages.get(updates).status_code == 204
    with time_machine.travel(clock.now() + timedelta(minutes=1)):
        assert "no worker has picked it up" in owner.pages.get(updates).text


def test_a_long_conversation_opens_at_its_end_or_at_a_hit(owner, conversation):
    with transaction():
        said = [log.say(conversation, f"note {number}") for number in range(130)]
    page = owner.pages.get(f"/assistant/{conversation.id}").text
    assert notes(page) == list(range(80, 130))
    assert notes(owner.pages.get(link(page, "entries")).text) == list(range(30, 80))

    page = owner.pages.get(f"/assistant/{conversation.id}?at={said[8].id}").text
    assert notes(page) == [*range(3, 58), *range(80, 130)]
    assert notes(owner.pages.get(link(page, "after=")).text) == list(range(58, 80))


def test_search_results_are_highlighted_and_lead_to_their_entry(owner, conversation):
    message = log.say(conversation, "周五交实验报告")
    page = owner.pages.get("/assistant?q=实验").text
    assert "周五交<mark>实验</mark>报告" in page
    assert f"at={message.id}#entry-{message.id}" in page


def test_renaming_archiving_and_deleting_work_without_scripts(owner, conversation):
    path = f"/assistant/{conversation.id}"
    assert "This is required." in owner.pages.post(f"{path}/change", data={"title": ""}).text
    owner.pages.post(f"{path}/change", data={"title": "Viva", "archived": "True"})
    assert "Viva" not in owner.pages.get("/assistant").text
    assert "Viva" in owner.pages.get("/assistant?archived=1").text
    assert "cannot be undone" in owner.pages.get(f"{path}/delete").text
    owner.pages.post(f"{path}/delete")
    assert count(Conversation) == 0


@pytest.mark.usefixtures("each_database")
def test_a_question_that_holds_a_conversation_is_shown_and_goes_with_it(owner, conversation):
    path = f"/assistant/{conversation.id}"
    with transaction():
        trigger = unfinished.begin(owner.actor, conversation, TriggerSource.CHAT)
        unfinished.ask(trigger, conversation, ())
    assert "which block was left unfinished" in owner.pages.get(path).text
    owner.pages.post(f"{path}/delete")
    assert db.session.scalars(select(Trigger.status)).all() == [TriggerStatus.CLOSED]


def test_a_message_shows_at_once_and_its_reply_streams_in(owner, conversation, visit):
    page = visit(owner, f"/assistant/{conversation.id}", **PHONE)
    box = page.get_by_label("Your message")
    box.fill("ni")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.press("Shift+Enter")
    box.press_sequentially("hao")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(f"**/assistant/{conversation.id}", lose_the_answer, times=1)
    box.press("Enter")
    expect(page.locator(".toast-error")).to_be_visible()
    expect(box).to_have_value("ni\nhao")
    with page.expect_response(lambda response: response.request.method == "POST"):
        box.press("Enter")
    expect(page.locator("#timeline .entry-mine")).to_have_count(1)
    expect(page.locator(".typing")).to_be_visible()

    for _try in range(200):
        turns.publish_reply(queued().id, "**Hel**")
        if page.locator("#reply .entry-prose strong").count():
            break
        page.wait_for_timeout(100)
    expect(page.locator("#reply .entry-prose strong")).to_have_text("Hel")
    answer("Hello")
    expect(page.locator("#timeline .entry-prose")).to_have_text("Hello")
    expect(page.locator("#reply")).to_be_hidden()
    expect(box).to_have_value("")
    assert count(Message) == 2
