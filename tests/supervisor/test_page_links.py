"""Ways into the supervisor and back, and what its pages say of words that are gone."""

import html
import re

from playwright.sync_api import expect

from app.accounts import projects
from app.conversations import log
from app.core.db import db, transaction
from app.supervisor.models import Review
from tests.chat_import.files import import_on_page
from tests.supervisor import beating
from tests.supervisor.reviewing import chat, review
from tests.working import drain


def test_a_project_and_a_chat_imported_into_it_suggest_that_project(owner):
    shop = projects.create(owner.actor, "Shop").id
    link = f'href="/supervisor?project={shop}"'
    assert link in owner.pages.get(f"/projects/{shop}").text
    pasted = {"text": "Lin 2026-03-02 14:30 We launch on Friday", "project_id": shop}
    assert link in import_on_page(owner, pasted).text


def test_a_point_is_marked_once_a_message_behind_it_is_recalled(owner):
    _, assent = chat(owner, "小王: 明天上线吧", "小李: 行")
    run = review(owner).id
    assert "Source recalled" not in owner.pages.get("/supervisor").text
    log.recall(owner.actor, assent.id)
    drain()
    for path in ("/supervisor", f"/supervisor/activity/{run}/facts"):
        page = owner.pages.get(path).text
        assert re.search("明天上线.*Source recalled.*</summary>", page, re.DOTALL)


def test_a_decision_that_was_edited_away_is_named_among_the_saved_facts(owner):
    [said] = chat(owner, "小王: 前端决定用 Vue")
    review(owner)
    log.edit(owner.actor, said.id, "再想想")
    assert "Taken back" in owner.pages.get(f"/supervisor/activity/{review(owner).id}/facts").text


def test_retrying_suggestions_from_the_activity_stays_there(owner):
    plan = beating.plan(owner)
    run = beating.run(owner, plan)
    with transaction():
        db.session.get_one(Review, run).suggestion_error = "No answer."
    activity = f"/supervisor/activity?plan={plan}"
    action = re.search(r'action="([^"]*/suggest[^"]*)"', owner.pages.get(activity).text)[1]
    assert owner.pages.post(html.unescape(action)).location == activity


def test_a_failed_refresh_keeps_the_plans_and_offers_a_retry(owner, visit):
    beating.plan(owner)
    page = visit(owner, "/supervisor/automatic")
    page.route("**/supervisor/automatic", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Refresh").click()
    expect(page.locator("[data-failed]")).to_be_visible()
    expect(page.locator(".plan-card")).to_contain_text("Secret plan")
    beating.plan(owner, name="Second plan")
    page.get_by_role("link", name="Try again").click()
    expect(page.locator(".plan-card")).to_have_count(2)
    expect(page.locator("[data-failed]")).to_be_hidden()
    expect(page.locator("h1")).to_have_count(1)
