import html
import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from app.accounts import projects
from app.core import clock
from app.supervisor import settings
from app.supervisor.graph import pictures, queries
from app.supervisor.graph.pictures import DrawingLimits
from tests.browser import PHONE
from tests.supervisor.reviewing import chat, marked, review
from tests.working import drain

OLD, NEW = "Use MySQL", "Use PostgreSQL"
LINK = "#graph-list [aria-labelledby=list-entities] a"


def ago(days):
    return clock.now().replace(hour=4, minute=0, microsecond=0) - timedelta(days=days)


@pytest.fixture
def told(owner, reader):
    chat(owner, f"Li: [db] {OLD}.", at=ago(9))
    chat(owner, f"Wu: [db!] {NEW}.", "Wu: [launch] Ship in May.", at=ago(3))
    return owner


def graph(person, **query):
    return person.api.get("/story/graph", query_string=query).json["data"]


def nodes(data, kind="entity"):
    return {
        n["data"]["text"]: n for n in data["elements"]["nodes"] if n["data"].get("type") == kind
    }


def test_a_replay_hides_the_future_and_moves_nothing(told):
    review(told)
    now, then = graph(told), graph(told, as_of=ago(5).isoformat())
    assert set(nodes(now)) == {"db", OLD, NEW, "launch", "Ship in May"}
    assert set(nodes(then)) == {"db", OLD}
    assert [nodes(at)[OLD]["data"]["state"] for at in (then, now)] == ["standing", "replaced"]
    assert nodes(then)[OLD]["position"] == nodes(now)[OLD]["position"]
    labels = {edge["data"]["label"] for edge in now["elements"]["edges"]}
    assert labels == {"replaces", "is about", "affects"}
    assert graph(told, known_at=ago(1).isoformat())["elements"] == {"nodes": [], "edges": []}
    assert set(nodes(graph(told, **{"from": ago(5).isoformat()}, to=ago(4).isoformat()))) == set()


def test_projects_can_be_repeated_and_must_be_yours(told):
    ids = [projects.create(told.actor, name).id for name in ("One", "Two")]
    for id_, name in zip(ids, ("one", "two"), strict=True):
        chat(told, f"Li: [{name}] Do {name}.", project_id=id_)
    review(told)
    assert set(nodes(graph(told, project_id=ids))) == {"one", "Do one", "two", "Do two"}
    assert told.api.get("/story/graph?project_id=another").status_code == 403
    assert told.api.get("/story/graph?as_of=soon").status_code == 400
    settings.switch(told.actor, on=False)
    assert told.api.get("/story/graph").status_code == 409


def test_the_list_leads_to_every_relation(owner, reader, monkeypatch):
    monkeypatch.setattr(queries, "RELATIONS_PAGE", 2)
    monkeypatch.setattr(pictures, "PAGE", replace(pictures.PAGE, events=4))
    chat(owner, *(f"Li: [db!] Choice {number}." for number in range(7)), at=ago(2))
    review(owner)
    url, pages = "/supervisor/graph", []
    while url:
        listed = owner.pages.get(url).text.split('id="list-relations"')[1]
        pages.append(re.findall(r'id="pick-(rel\w+)"', listed))
        older = re.search(r'id="relations-older" href="([^"#]+)', listed)
        url = older and html.unescape(older[1])
    assert [len(page) for page in pages] == [2, 2, 2, 1]
    assert len({id_ for page in pages for id_ in page}) == 6


def test_what_does_not_fit_is_folded_and_a_selection_is_drawn(owner, reader, monkeypatch):
    monkeypatch.setattr(pictures, "API", DrawingLimits(events=8, marks=4, cards=4, dots=4))
    for day in (3, 2):
        chat(owner, *(f"Li: [s{day}{n}] Do {day}{n}." for n in range(5)), at=ago(day))
    review(owner)
    data = graph(owner)
    assert data["folded"] == {"earlier_events": 2, "entities": 12}
    (dense,) = nodes(data, "fold").values()
    assert len(dense["data"]["events"]) == 5
    assert "Do 20" not in nodes(data)
    assert "Do 20" in nodes(graph(owner, select=dense["data"]["events"][0]))


def test_the_api_gives_a_mentioned_subject_if_it_has_room(owner, reader, monkeypatch):
    reader.otherwise = lambda request: {
        "findings": [found | {"names": ["Redis"]} for found in marked(request)["findings"]]
    }
    chat(owner, "Li: [cache] Use Redis.")
    review(owner)
    data = graph(owner)
    assert (set(nodes(data)), data["folded"]["entities"]) == ({"cache", "Use Redis", "Redis"}, 0)
    assert "mentions" in {edge["data"]["label"] for edge in data["elements"]["edges"]}
    monkeypatch.setattr(pictures, "API", replace(pictures.API, cards=2))
    data = graph(owner)
    assert (set(nodes(data)), data["folded"]["entities"]) == ({"cache", "Use Redis"}, 1)


def test_a_decision_is_drawn_before_a_later_option(owner, monkeypatch):
    monkeypatch.setattr(pictures, "API", DrawingLimits(events=8, marks=4, cards=2, dots=2))
    chat(owner, "小陈: 我们决定博客用 Hugo", at=ago(3))
    chat(owner, "小张: 数据库也可以考虑 TiDB")
    review(owner)
    data = graph(owner)
    drawn = [node["data"] for node in data["elements"]["nodes"]]
    assert {one["kind"] for one in drawn if one["type"] == "entity"} == {"subject", "decision"}
    assert data["folded"]["entities"] >= 2


def test_a_phone_gets_a_picture_that_fits_it_and_keeps_the_address(owner, reader):
    for day in range(12):
        chat(owner, f"Li: [s{day}] Do {day}.", at=ago(day + 1))
    review(owner)

    def across(page):
        return 2 * json.loads(re.search(r'id="graph-drawing"[^>]*>(.*?)</', page)[1])["reach"][0]

    wide, narrow = (owner.pages.get(f"/supervisor/graph{q}").text for q in ("", "?narrow=true"))
    assert across(narrow) < 400 < across(wide)
    assert "narrow=" not in narrow


def test_a_result_opens_the_graph_at_its_own_stage(told):
    review(told)
    run = review(told, days=6)
    for path in ("/supervisor", "/supervisor/activity"):
        link = re.search(
            rf'"([^"]*review={run.id}&amp;select=stage[^"]*)"', told.pages.get(path).text
        )
        stage = told.pages.get(html.unescape(link[1])).text.partition('id="selected"')[2]
        assert ("Stage summary" in stage, "Events: 2" in stage) == (True, True)


def click_node(page, text):
    find = """text => {
      const cy = document.getElementById("graph-canvas")._cyreg?.cy;
      return cy?.nodes().filter((node) => node.data("text") === text)[0]?.renderedPosition();
    }"""
    at = page.wait_for_function(find, arg=text).json_value()
    page.locator("#graph-canvas").click(position=at)


def test_the_first_path_by_mouse(told, visit):
    page = visit(told, "/supervisor")
    page.locator("main button[type=submit]").click()
    page.get_by_label("Global").check()
    page.get_by_role("button", name="Review now").click()
    expect(page.locator("#toasts")).to_contain_text("The review has started")
    drain()
    expect(page.locator("#decisions")).to_contain_text(NEW)
    page.get_by_role("link", name="Story graph").click()
    click_node(page, "db")
    details = page.locator("#selected")
    expect(details).to_contain_text(NEW)
    lit = "document.getElementById('graph-canvas')._cyreg.cy.nodes('.mark.lit').length"
    assert page.evaluate(lit) == 2
    page.locator("#replay").click(position={"x": 2, "y": 8})
    expect(details).not_to_contain_text(NEW)
    expect(page.locator("#graph-as-of .is-past")).to_contain_text("As of")
    page.get_by_role("link", name="Circular").click()
    expect(page.locator("#view-circle")).to_have_attribute("aria-current", "true")
    expect(details).to_contain_text(OLD)
    page.go_back()
    page.go_back()
    expect(details).to_contain_text(NEW)
    details.get_by_role("link", name="Evolution").click()
    expect(details).to_contain_text("Revised")
    details.get_by_role("link", name="Open the source").first.click()
    expect(page.locator("mark")).to_contain_text("Use")
    page.go_back()
    details.get_by_role("link", name="Continue discussion").click()
    page.get_by_role("button", name="Open the conversation").click()
    page.wait_for_url("**/assistant/**")
    expect(page.locator("main")).to_contain_text(NEW)


def test_a_merge_and_its_undoing_redraw_the_picture_round_the_selection(told, visit):
    review(told)
    ids = {text: node["data"]["id"] for text, node in nodes(graph(told)).items()}
    page = visit(told, f"/supervisor/graph?select={ids['launch']}")
    chosen = """text => document.getElementById("graph-canvas")._cyreg?.cy
      .$(".chosen").data("text") === text"""
    page.get_by_text("Merge it into another").click()
    expect(page.locator("#merge-into")).to_have_value("")
    page.locator("#merge-into").select_option(label="db")
    page.get_by_role("button", name="Merge", exact=True).click()
    page.wait_for_function(chosen, arg="db")
    expect(page.locator(f"{LINK}[aria-current]")).to_contain_text("db")
    undo = page.locator("#detail .alert-success").get_by_role("button", name="Undo")
    expect(undo).to_be_in_viewport()
    undo.click()
    page.wait_for_function(chosen, arg="launch")
    expect(page.locator("#selected")).to_be_in_viewport(ratio=1)


def test_a_fold_opens_into_its_events(told, visit):
    for day in (7, 6):
        chat(
            told, *(f"Li: [s{day}] Do {day}{n}." for n in range(1 if day == 7 else 5)), at=ago(day)
        )
    review(told)
    (fold,) = nodes(graph(told), "fold")
    page = visit(told, "/supervisor/graph")
    click_node(page, fold)
    page.locator("#selected").get_by_role("link", name="Do 63").click()
    expect(page.locator("#selected h2")).to_have_text("Do 63")


def press_on(page, target, key="Enter"):
    target.first.wait_for()
    for _ in range(90):
        if target.evaluate_all("all => all.includes(document.activeElement)"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError("Tab does not reach it")


def test_the_first_path_by_keyboard_without_the_picture(told, visit):
    page = visit(told, "/supervisor")
    page.route("**/cytoscape.min.js", lambda route: route.abort())
    press_on(page, page.locator("main button[type=submit]"))
    press_on(page, page.get_by_label("Global"), "Space")
    press_on(page, page.get_by_role("button", name="Save and review"))
    expect(page.locator("#toasts")).to_contain_text("The review has started")
    drain()
    expect(page.locator("#decisions")).to_contain_text(NEW)
    press_on(page, page.get_by_role("link", name="Story graph"))
    expect(page.locator("#graph-unloaded")).to_be_visible()
    press_on(page, page.locator(LINK), "ArrowDown")
    page.keyboard.press("Enter")
    details = page.locator("#selected")
    expect(details).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(LINK).filter(has_text=OLD)).to_be_focused()
    page.keyboard.press("Enter")
    expect(details).to_be_focused()
    press_on(page, details.get_by_role("link", name="Evolution"))
    expect(details).to_contain_text("Revised")
    press_on(page, details.get_by_role("link", name="Open the source"))
    expect(page.locator("mark")).to_contain_text("Use")
    press_on(page, page.locator("main a[href*='/supervisor/graph?'][href*='select=']"))
    press_on(page, details.get_by_role("link", name="Continue discussion"))
    press_on(page, page.get_by_role("button", name="Open the conversation"))
    page.wait_for_url("**/assistant/**")
    expect(page.locator("main")).to_contain_text(OLD)


def test_a_phone_without_scripts_opens_the_details_and_comes_back(told, visit):
    review(told)
    page = visit(told, "/supervisor/graph", java_script_enabled=False, **PHONE)
    page.get_by_label("Story", exact=True).select_option(label="db")
    page.locator(".graph-chooser button").click()
    expect(page.locator(LINK)).to_have_count(3)
    page.locator(LINK).filter(has_text=NEW).press("Enter")
    expect(page.locator("#selected")).to_contain_text(NEW)
    expect(page.locator("#graph-list")).to_be_hidden()
    page.locator("#graph-back").press("Enter")
    expect(page.locator(LINK).filter(has_text=NEW)).to_be_focused()


def test_a_handle_or_a_drag_on_the_ring_chooses_a_range_for_the_stage_summary(told, visit):
    review(told)
    page = visit(told, "/supervisor/graph")
    expect(page.locator("#range-from")).to_have_attribute("max", "2")
    page.locator("#range-from").press("End")
    expect(page.locator(LINK)).to_have_count(2)
    page.get_by_role("link", name="Stage summary").click()
    expect(page.locator("#selected")).to_contain_text("Ship in May")
    expect(page.locator("#selected")).not_to_contain_text(NEW)

    page.goto("/supervisor/graph")
    marks = """() => {
      const canvas = document.getElementById("graph-canvas");
      const { x, y } = canvas.getBoundingClientRect();
      const at = canvas._cyreg?.cy.nodes(".mark").map((mark) => mark.renderedPosition());
      return at?.length && at.map((own) => [x + own.x, y + own.y]);
    }"""
    first, second, _third = page.wait_for_function(marks).json_value()
    page.mouse.move(*second)
    page.mouse.down()
    page.mouse.move(*first, steps=3)
    page.mouse.up()
    expect(page.locator(LINK)).to_have_text([re.compile(text) for text in ("db", OLD, NEW)])


def test_a_phone_comes_back_from_the_details_to_a_readable_picture(told, visit):
    review(told)
    page = visit(told, f"/supervisor/graph?select={nodes(graph(told))[NEW]['data']['id']}", **PHONE)
    page.locator("#graph-stage.is-narrow").wait_for(state="attached")
    page.locator("#graph-back").tap()
    page.wait_for_function("() => document.activeElement.closest('#graph-list')")
    expect(page.locator("#view-flat")).to_be_in_viewport()
    page.wait_for_function("() => document.getElementById('graph-canvas')._cyreg.cy.zoom() > 0.85")


def test_a_reversed_range_says_what_is_wrong(told, visit):
    review(told)
    page = visit(told, "/supervisor/graph")
    page.locator("#time-from").fill("2026-03-02T10:00")
    page.locator("#time-to").fill("2026-03-01T10:00")
    page.locator("#show-times").click()
    expect(page.locator("#graph-refused")).to_have_text("The range must begin before it ends.")
    expect(page.locator("#graph-failed")).to_be_hidden()
