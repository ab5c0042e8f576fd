"""The calendar and the grid's draft, in a browser whose own zone is not the person's."""

import re

import pytest
import time_machine
from flask import render_template_string
from playwright.sync_api import expect

from app.accounts.access import current_actor
from app.accounts.models import DayKind
from app.agenda import events, sketches
from app.agenda.fields import Repeat
from app.agenda.week import week_of
from tests.agenda.calendars import NOW, listed, pencil, put, put_block, put_series, times
from tests.browser import PHONE

CLASHING = re.compile("clashing")
DRAFT_DIALOG = """
{% from "agenda/grid.html" import grid %}
<div class="dialog-body dialog-wide">{{ grid(week, [draft]) }}</div>
"""


@pytest.fixture(autouse=True)
def _wednesday():
    with time_machine.travel(NOW):
        yield


@pytest.fixture
def calendar(owner, visit):
    return lambda **options: visit(owner, "/calendar", timezone_id="America/Denver", **options)


@pytest.fixture
def open_draft(app, calendar):
    """Swaps a grid with the pending block as its draft into the dialog, and notes its moves."""

    @app.get("/draft")
    def draft_dialog():
        [draft] = sketches.pending(current_actor())
        week = week_of(current_actor(), NOW.date(), without_proposal=draft.proposal_id)
        return render_template_string(DRAFT_DIALOG, week=week, draft=draft)

    def open_it(**options):
        page = calendar(**options)
        page.evaluate("""() => {
            window.moves = [];
            document.getElementById("dialog").addEventListener("week:move", (event) => {
                event.stopPropagation();
                moves.push([event.detail.start.slice(8), event.detail.end.slice(8)]);
            });
            return htmx.ajax("GET", "/draft", "#dialog");
        }""")
        draft = page.locator("[data-draft]")
        expect(draft).to_be_in_viewport(ratio=1)
        return page, draft

    return open_it


def block(page, title):
    return page.locator(".week-block", has_text=title)


def path(target, days, minutes):
    """From the middle of `target` to so many days and minutes further."""
    box = target.bounding_box()
    canvas = target.page.locator(".week-canvas").last.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return (x, y), (x + days * canvas["width"] / 7, y + minutes * canvas["height"] / 1440)


def drag(target, days, minutes):
    target.hover()
    mouse, (_start, end) = target.page.mouse, path(target, days, minutes)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()


def touch(page):
    session = page.context.new_cdp_session(page)

    def send(kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    return send


def saved(page, start, end):
    times = f'[data-start="2026-03-{start}"][data-end="2026-03-{end}"]'
    expect(page.locator(times).first).to_be_visible()


def test_the_mouse_moves_and_resizes_events_and_task_blocks_keep_to_bells(owner, calendar):
    put(owner, "Lunch", "03T12:00", "03T13:00")
    put_block(owner, "Essay", "05T08:00", "05T09:40")
    page = calendar()
    drag(block(page, "Lunch"), 1, 80)
    saved(page, "04T13:15", "04T14:15")
    drag(block(page, "Lunch").locator("[data-handle]"), 0, 30)
    saved(page, "04T13:15", "04T14:45")
    drag(block(page, "Essay"), 1, 190)
    saved(page, "06T10:15", "06T11:55")
    expect(page.locator("#dialog")).to_be_hidden()
    assert times(owner) == [("04T13:15", "04T14:45"), ("06T10:15", "06T11:55")]


def test_a_block_warns_while_it_is_dragged_onto_another_or_past_its_deadline(owner, calendar):
    put(owner, "Lecture", "06T08:00", "06T09:40")
    put(owner, "Time off", "03T00:00", "04T00:00")
    put_block(owner, "Essay", "05T08:00", "05T09:40")
    task_id = listed(owner, "2026-03-05")[0]["task_id"]
    owner.api.data("PUT", f"/task/{task_id}", deadline_at="2026-03-06T18:00")
    page = calendar()
    essay, title = block(page, "Essay"), block(page, "Time off").locator(".week-title")
    expect(title).to_be_in_viewport(ratio=1)
    essay.hover()
    ends = [path(essay, days, 0)[1] for days in (2, 1)]
    page.mouse.down()
    for end, warning in zip(ends, ("After its deadline", "Overlaps another"), strict=True):
        page.mouse.move(*end, steps=2)
        expect(essay).to_contain_text(warning)
    page.mouse.up()
    expect(page.locator("#toasts")).to_contain_text("It overlaps “Lecture”")


def test_a_refused_move_snaps_back_with_a_toast(owner, calendar):
    event_id = put(owner, "Lunch", "03T12:00", "03T13:00")
    page = calendar()
    events.remove(owner.actor, event_id)
    page.route("**/calendar", lambda route: route.fulfill(status=204))
    drag(block(page, "Lunch"), 1, 60)
    expect(page.locator(".toast-error")).to_contain_text("does not exist")
    expect(block(page, "Lunch")).to_contain_text("12:00–13:00")


def test_quick_keys_move_one_occurrence_into_the_next_week(owner, calendar):
    put_series(owner, Repeat.WEEKLY, "Gym", "07T15:00", "07T16:00")
    page = calendar()
    block(page, "Gym").focus()
    for key in ("Down", "Down", "Right", "Right"):
        page.keyboard.press(f"Arrow{key}")
    saved(page, "09T15:30", "09T16:30")
    expect(block(page, "Gym").first).to_be_focused()
    assert [start for start, _end in times(owner)[:2]] == ["09T15:30", "14T15:00"]


def test_a_drag_offers_the_rest_of_the_series_and_one_undo(owner, calendar):
    put_series(owner, Repeat.WEEKLY, "Gym", "05T12:00", "05T13:00")
    page, before = calendar(), times(owner)
    drag(block(page, "Gym"), 1, 60)
    page.get_by_role("button", name="This and following").click()
    expect(page.get_by_text("The series has been changed.")).to_be_visible()
    assert [start for start, _end in times(owner)[:2]] == ["06T13:00", "13T13:00"]
    page.get_by_role("button", name="Undo").click()
    expect(block(page, "Gym")).to_contain_text("12:00–13:00")
    assert times(owner) == before

    block(page, "Gym").click()
    page.get_by_label("This and following").check()
    page.get_by_label("Title").fill("Swim")
    page.keyboard.press("Enter")
    block(page, "Swim").click()
    assert {each["title"] for each in listed(owner)} == {"Swim"}
    page.get_by_label("This and following").check()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(block(page, "Swim")).to_have_count(0)
    assert listed(owner) == []


def test_an_event_is_added_at_a_click_then_edited_and_deleted(owner, calendar):
    page = calendar()
    page.on("dialog", lambda question: question.accept())
    canvas = page.locator(".week-canvas")
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] / 2, "y": box["height"] * 12.7 / 24})
    expect(page.get_by_label("Starts")).to_have_value("2026-03-05T12:30")
    page.get_by_label("Title").fill("Lunch")
    page.get_by_label("Starts").fill("2026-03-06T12:00")
    page.get_by_role("button", name="Save").click()
    saved(page, "06T12:00", "06T13:00")

    block(page, "Lunch").click()
    page.get_by_role("checkbox", name="All day").check()
    page.get_by_role("button", name="Save").click()
    page.locator(".week-chip").click()
    assert times(owner) == [("06T00:00", "07T00:00")]

    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Nothing in this week")).to_be_visible()
    assert listed(owner) == []

    expect(page.get_by_text("Deleted from the calendar.")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".week-chip")).to_have_text("Lunch")


@pytest.mark.adds_routes
def test_a_finger_drags_the_draft_on_a_phone_and_a_clash_shows_at_once(owner, open_draft):
    put(owner, "Seminar", "05T16:00", "05T17:00")
    pencil(owner, "Essay", "06T14:00", "06T15:40")
    page, draft = open_draft(**PHONE)
    finger, (start, end) = touch(page), path(draft, -1, 60)
    finger("touchStart", start)
    finger("touchMove", end)
    expect(draft).to_have_class(CLASHING)
    assert page.evaluate("moves") == []
    finger("touchEnd")
    assert page.evaluate("moves") == [["05T14:55", "05T17:00"]]

    view = page.locator("#dialog week-grid").bounding_box()
    finger("touchStart", path(draft, 0, 0)[0])
    finger("touchMove", (end[0], view["y"] + view["height"] - 5))
    expect(draft).to_contain_text("20:50–22:30")


@pytest.mark.adds_routes
def test_keys_take_the_draft_from_bell_to_bell_and_past_the_week(owner, open_draft):
    pencil(owner, "Essay", "08T10:15", "08T11:55")
    page, draft = open_draft()
    for key in ("Down", "Up", "Up", "Right"):
        draft.press(f"Arrow{key}")
    assert page.evaluate("moves") == [
        ["08T14:00", "08T15:40"],
        ["08T10:15", "08T11:55"],
        ["08T08:55", "08T11:00"],
        ["09T08:55", "09T11:00"],
    ]
    expect(draft).to_be_focused()


@pytest.mark.adds_routes
def test_plain_fields_place_an_office_draft_and_free_time_is_no_clash(owner, open_draft):
    owner.set(day=DayKind.OFFICE)
    put(owner, "Maybe", "05T09:00", "05T12:00", busy=False)
    put(owner, "Flight", "06T00:00", "06T03:00")
    pencil(owner, "Essay", "05T10:00", "05T11:00")
    page, draft = open_draft()
    expect(draft).not_to_have_class(CLASHING)
    page.locator("#dialog week-grid").evaluate(
        """(grid) => grid.placeDraft(
            grid.querySelector("[data-draft]"), "2026-03-05T23:00", "2026-03-06T00:00")"""
    )
    expect(draft).to_be_in_viewport()
    expect(draft).not_to_have_class(CLASHING)
    draft.press("ArrowDown")
    expect(draft).to_have_class(CLASHING)
    assert page.evaluate("moves") == [["05T23:15", "06T00:15"]]
