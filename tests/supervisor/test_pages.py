import html
import re
from datetime import timedelta

import pytest
import time_machine
from playwright.sync_api import expect
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.core import clock
from app.core.db import db, transaction
from app.story.models import Evidence
from app.supervisor import scopes, settings
from app.supervisor.models import Review
from app.supervisor.reviews import activity, results
from app.supervisor.reviews import service as reviews
from app.tasks import records
from app.tasks.fields import TaskFields
from tests.supervisor import reviewing
from tests.supervisor.reviewing import chat
from tests.working import drain

SCOPE = {"reach": "global", "sources": "conversations", "period": "all"}
FIRST, SECOND = "数据库就用 MySQL，定了", "数据库不用 MySQL 了，改用 PostgreSQL"


@pytest.fixture
def mei(owner):
    settings.switch(owner.actor, on=True)
    return owner


def say(person, text):
    team = log.start(person.actor, "Team chat", channel_ref="team")
    return chat(person, f"Lin: {text}", conversation=team)[0].id


def start(person, **scope):
    person.pages.post("/supervisor", data=SCOPE | scope | {"review": ""})
    return db.session.scalars(select(Review.id).order_by(Review.id.desc())).first()


def review(person, **scope):
    review_id = start(person, **scope)
    drain()
    return review_id


def read(person, path="", **options):
    response = person.pages.get(f"/supervisor{path}", **options)
    assert response.status_code == 200
    return html.unescape(response.text)


def test_it_is_off_until_switched_on_and_then_asks_what_to_watch(owner):
    assert "The supervisor is switched off." in read(owner)
    for tab in ("graph", "activity", "settings"):
        assert owner.pages.get(f"/supervisor/{tab}").location == "/supervisor"
    assert owner.pages.post("/supervisor", data=SCOPE).status_code == 409

    owner.pages.post("/supervisor/switch", data={"on": "true"})
    assert "Choose what to watch" in read(owner)
    assert "No stories yet" in read(owner, "/graph")
    assert "No activity yet" in read(owner, "/activity")


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"sources": []}, "sources"),
        ({"reach": []}, "reach"),
        ({"reach": "projects"}, "project_ids"),
        ({"reach": "projects", "project_ids": "prj_other"}, "project_ids"),
        ({"period": "dates", "since": "2026-03-02", "until": "2026-03-01"}, "until"),
    ],
)
def test_an_unfinished_scope_starts_nothing_and_marks_its_field(mei, wrong, field):
    refused = mei.pages.post("/supervisor", data=SCOPE | wrong | {"review": ""})
    assert refused.status_code == 400
    assert re.findall(r'id="(\w+)-note" role="alert" ?>', refused.text) == [field]
    assert (scopes.saved(mei.actor), db.session.scalar(select(Review))) == (None, None)


def test_a_saved_scope_outlasts_a_suggestion_and_an_archived_project(mei):
    saved, other = (projects.create(mei.actor, name).id for name in ("Shop", "Course"))
    ticked = r'name="project_ids" value="(\w+)"[^>]*checked'
    assert re.findall(ticked, read(mei, f"?project={other}")) == [other]

    mei.pages.post("/supervisor", data=SCOPE | {"reach": "projects", "project_ids": saved})
    projects.set_archived(mei.actor, saved, archived=True)
    page = read(mei, f"?project={other}")
    assert re.findall(ticked, page) == [saved]
    assert "Shop (archived, unavailable)" in page


def test_a_replacement_shows_in_the_new_result_and_not_in_the_old(mei, outsider, each_database):
    say(mei, FIRST)
    old = review(mei)
    say(mei, SECOND)
    review(mei)

    page = read(mei)
    assert re.search(r"<del>[^<]*MySQL[^<]*</del> →[^<]*PostgreSQL", page)
    assert "By the built-in reader" in page
    before = read(mei, f"?review={old}")
    assert "Decided, progress unknown" in before
    assert "PostgreSQL" not in before
    graph = re.search(r'href="/supervisor(/graph\?[^"#]*select=ent\w+)', before)[1]
    assert f"<blockquote>{FIRST}</blockquote>" in read(mei, graph)

    settings.switch(outsider.actor, on=True)
    quote = db.session.scalars(select(Evidence.id)).first()
    for path in (f"?review={old}", graph, f"/activity/{old}/facts", f"/sources/{quote}"):
        assert outsider.pages.get(f"/supervisor{path}").status_code == 403


def test_a_result_names_the_project_that_it_can_no_longer_cover(mei, admin):
    shop = projects.create(mei.actor, "Shop").id
    say(mei, FIRST)
    review(mei)
    projects.remove_member(admin.actor, shop, mei.actor.user_id)
    assert re.search(r"Covered: Your own space\.\s*<span>No permission to read: Shop", read(mei))


def test_only_the_run_just_started_is_announced_and_only_once(mei):
    say(mei, FIRST)
    start(mei)
    assert "The review has started" in read(mei)
    assert mei.pages.get("/supervisor/ending").status_code == 204
    drain()
    assert "The review is ready." in read(mei, "/ending")
    assert read(mei, "/ending") == ""

    review(mei)
    assert "Nothing new since the last review." in read(mei, "/ending")
    review(mei)
    with time_machine.travel(clock.now() + timedelta(minutes=5)):
        assert "/supervisor/ending" not in read(mei)


def test_activity_polls_only_while_a_review_runs(mei):
    say(mei, FIRST)
    run = start(mei)
    assert "every 1s" in read(mei, "/activity", htmx=True)
    mei.pages.post(f"/supervisor/activity/{run}/pause")
    drain()
    paused = read(mei, "/activity", htmx=True)
    assert "Paused" in paused
    assert "Find what is new · Stopped here" in paused
    assert "every 1s" not in paused

    mei.pages.post(f"/supervisor/activity/{run}/resume")
    drain()
    assert f"/supervisor?review={run}" in read(mei, f"/activity/{run}", htmx=True)
    assert "Team chat · On this page: 1" in read(mei, f"/activity/{run}/facts")
    assert "This plan has not run yet" in read(mei, "/activity?plan=hbt_other")


def test_long_lists_come_in_parts(mei, monkeypatch):
    monkeypatch.setattr(results, "FIRST", 1)
    monkeypatch.setattr(activity, "PAGE", 1)
    say(mei, FIRST)
    say(mei, "前端决定用 Vue")
    first, second = review(mei), review(mei)

    assert "decisions=2" in read(mei)
    assert "MySQL" not in read(mei)
    assert "MySQL" in read(mei, "?decisions=2")
    assert first not in read(mei, "/activity")
    assert first in read(mei, f"/activity?before={second}")
    assert "Vue" not in read(mei, f"/activity/{first}/facts")
    assert "Vue" in read(mei, f"/activity/{first}/facts?page=2")


def test_a_deleted_connection_fails_visibly_and_keeps_the_last_result(mei):
    say(mei, FIRST)
    review(mei)
    with transaction():
        settings.require_on(mei.actor).connection_id = "mdl_gone"
    assert "An unavailable connection" in read(mei, "/settings")
    say(mei, SECOND)
    review(mei)
    assert "The review failed." in read(mei, "/ending")
    assert "Decided, progress unknown" in read(mei)
    assert "Retry as a new run" in read(mei, "/activity")

    chosen = {"batch_lines": 33, "batch_characters": 2000, "feedback": "panel"}
    refused = mei.pages.post("/supervisor/settings", data=chosen | {"connection_id": "mdl_gone"})
    assert refused.status_code == 400
    assert 'value="33"' in refused.text
    mei.pages.post("/supervisor/settings", data=chosen | {"connection_id": "rules"})
    review(mei)
    assert "PostgreSQL" in read(mei)


def test_a_source_says_what_became_of_the_quote(mei):
    message = say(mei, FIRST)
    review(mei)
    path = f"/sources/{db.session.scalar(select(Evidence.id))}"
    assert f'<mark id="quoted">{FIRST}</mark>' in read(mei, path)

    log.edit(mei.actor, message, "再想想")
    edited = read(mei, path)
    assert "The source has changed since it was read." in edited
    assert edited.index(FIRST) < edited.index("As it is now") < edited.index("再想想")

    log.recall(mei.actor, message)
    assert "This message was recalled." in read(mei, path)
    assert "MySQL" not in read(mei, path)


def test_tasks_and_entries_are_sources_too(mei):
    records.add(mei.actor, TaskFields(title="Write the report"))
    mei.pages.post("/knowledge/new", data={"title": "Notes", "body": "背景如下。\n前端决定用 Vue"})
    review(mei, sources=["tasks", "knowledge"])
    quotes = {quote.source_kind: quote.id for quote in db.session.scalars(select(Evidence))}
    assert re.search("<mark[^<]*Write the report", read(mei, f"/sources/{quotes['task']}"))
    assert '背景如下。\n<mark id="quoted">前端决定用 Vue</mark>' in read(
        mei, f"/sources/{quotes['knowledge']}"
    )


def test_a_review_arrives_by_itself_and_a_failed_refresh_keeps_the_list(mei, visit):
    say(mei, FIRST)
    page = visit(mei, "/supervisor")
    button = page.get_by_role("button", name="Review now")
    expect(button).to_be_disabled()
    page.get_by_label("Global").check()
    button.click()
    expect(page.locator("#toasts")).to_contain_text("The review has started")
    drain()
    expect(page.locator("#toasts")).to_contain_text("The review is ready.")
    expect(page.locator("#decisions")).to_contain_text("MySQL")
    page.set_viewport_size({"width": 390, "height": 300})
    page.locator("#changes").scroll_into_view_if_needed()
    expect(page.locator(".chooser .scope")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Activity", exact=True).click()
    page.wait_for_load_state()
    page.route("**/supervisor/activity", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Refresh").click()
    expect(page.locator("[data-failed]")).to_be_visible()
    expect(page.locator("#runs")).to_contain_text("Manual review")
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("[data-failed]")).to_be_hidden()


def test_a_teammate_whose_supervisor_is_off_opens_a_source(mei, teammate, reader):
    shop = projects.create(mei.actor, "Shop").id
    projects.add_member(mei.actor, shop, teammate.id)
    chat(mei, "Ann: [db] Use MySQL.", project_id=shop)
    review(mei)
    quote = db.session.scalar(select(Evidence.id))
    assert "Use MySQL</mark>" in teammate.pages.get(f"/supervisor/sources/{quote}").text


def test_a_cancelled_run_is_not_shown_above_a_result_that_came_after_it(mei):
    say(mei, FIRST)
    older = start(mei)
    reviews.pause(mei.actor, older)
    reviews.cancel(mei.actor, start(mei))
    assert "Cancelled" in mei.pages.get("/supervisor").text
    reviews.resume(mei.actor, older)
    drain()
    assert "Cancelled" not in mei.pages.get("/supervisor").text


def test_a_manual_review_reads_no_archived_project(mei, reader):
    shop, blog = (projects.create(mei.actor, name).id for name in ("Shop", "Blog"))
    chat(mei, "Ann: [db] Use MySQL.", project_id=shop)
    chat(mei, "Ann: [db] Use Hugo.", project_id=blog)
    projects.set_archived(mei.actor, shop, archived=True)
    assert reviewing.review(mei, project_ids=(shop, blog)).scope["archived"] == {shop: "Shop"}
    assert reviewing.standing(mei, reviewing.review(mei)) == ["Use Hugo"]
    answer = mei.api.post("/supervisor/reviews", json={"scope": {"project_ids": [shop]}})
    assert (answer.status_code, "archived" in answer.json["message"]) == (409, True)


def test_stories_of_one_name_say_their_space(mei, reader):
    shop = projects.create(mei.actor, "Shop").id
    chat(mei, "Ann: [db] Use MySQL.", "Ann: [host] Rent one.", project_id=shop)
    chat(mei, "Ann: [db] Use SQLite.")
    review(mei)
    page = mei.pages.get("/supervisor/graph").text
    assert ">db · Shop<" in page
    assert ">db · Your own space<" in page
    assert "host · Shop" not in page


def test_a_projects_review_is_given_only_its_own_and_shareable_preferences(mei, reader):
    shop, blog = (projects.create(mei.actor, name).id for name in ("Shop", "Blog"))
    for text, reach in {"Secret": "", "Tabs": "shareable", "Cash": shop, "Prose": blog}.items():
        mei.pages.post("/settings/preferences/new", data={"text": text, "reach": reach})
    for project_id, given in ((shop, ["Tabs", "Cash"]), (None, ["Secret", "Tabs"])):
        chat(mei, "Ann: Hello", project_id=project_id)
        review(mei)
        assert re.findall("Secret|Tabs|Cash|Prose", reader.requests[-1].text) == given
    refused = mei.pages.post("/settings/preferences/new", data={"text": "x", "reach": "prj_none"})
    assert refused.status_code == 400
