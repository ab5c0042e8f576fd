import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.desk import at
from tests.working import drain


@pytest.fixture
def open_card(desk, visit):
    def open_latest(**options):
        path = f"/assistant/{desk.triggers()[-1]['conversation_id']}"
        return visit(desk.person, path, **options)

    return open_latest


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def test_choose_confirm_and_undo(desk, open_card):
    desk.offer()
    page = open_card()
    expect(page.locator("#inbox-count")).to_have_text("1")

    page.get_by_label("Today 19:00").check()
    press(page, "Confirm")
    expect(page.get_by_text("Added to your calendar: Mon 2 Mar 19:00–20:40")).to_be_visible()
    expect(page.locator("#inbox-count")).to_be_empty()

    press(page, "Undo")
    expect(page.get_by_text("Undone.")).to_be_visible()
    assert desk.blocks() == []


def test_the_keyboard_moves_the_block_and_a_reload_keeps_the_draft(desk, open_card):
    desk.event("Mon 14:00", "Mon 14:45", title="Seminar")
    desk.offer()
    page = open_card()
    page.get_by_role("link", name="Fine-tune").click()
    expect(page.locator("[data-draft]")).to_be_focused()

    page.keyboard.press("ArrowDown")
    expect(page.locator("#verdict")).to_contain_text("taken by “Seminar”")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#verdict")).to_contain_text("This time is free")

    page.reload()
    expect(page.get_by_label("Start")).to_have_value("2026-03-03T14:00")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Fine-tune")).to_be_focused()
    expect(page.get_by_label("Your own time")).to_be_checked()
    press(page, "Confirm")
    expect(page.get_by_text("Added to your calendar")).to_be_visible()
    assert [block["start"] for block in desk.blocks()] == [at("Tue 14:00")]


def test_the_fields_move_the_block_into_another_week(desk, open_card):
    desk.offer(due=None)
    page = open_card()
    page.get_by_role("link", name="Fine-tune").click()
    page.get_by_label("Start").fill("2026-03-09T08:00")
    expect(page.locator("week-grid")).to_have_attribute("data-monday", "2026-03-09")
    expect(page.get_by_label("End", exact=True)).to_have_value("2026-03-09T09:40")


def test_confirm_waits_its_turn_behind_a_draft_that_is_being_saved(desk, open_card):
    desk.offer()
    page = open_card()
    held = []
    page.route("**/draft", lambda route: held.append(route))
    page.get_by_role("link", name="Fine-tune").click()
    with page.expect_request("**/draft"):
        page.locator("[data-draft]").press("ArrowRight")
    page.locator("#dialog").get_by_role("button", name="Confirm").click()
    held[0].continue_()
    expect(page.get_by_text("Added to your calendar: Tue 3 Mar 10:15")).to_be_visible()


def test_a_card_opened_after_it_expired_renews_itself(desk, open_card):
    desk.offer()
    desk.wait_until("Mon 13:00")
    page = open_card()
    expect(page.get_by_text("Looking for a time")).to_be_visible()
    drain()
    expect(page.get_by_label("Today 14:00")).to_be_checked()
    assert len(desk.notices()) == 1


def test_a_task_with_no_room_can_be_shortened_on_its_card(desk, open_card):
    desk.task(due="Mon 11:00")
    drain()
    page = open_card()
    page.get_by_label("One sitting").select_option("1")
    press(page, "Save and look again")
    expect(page.get_by_text("Looking for a time")).to_be_visible()
    drain()
    expect(page.get_by_label("Today 10:15")).to_be_checked()
    assert len(desk.notices()) == 1


def test_the_card_and_the_modal_work_without_scripts(desk, open_card):
    desk.offer()
    page = open_card(java_script_enabled=False)
    page.get_by_role("link", name="Fine-tune").click()
    page.get_by_label("End", exact=True).fill("2026-03-02T11:00")
    press(page, "Confirm")
    expect(page.get_by_text("Added to your calendar: Mon 2 Mar 10:15–11:00")).to_be_visible()


def test_on_a_phone_the_modal_starts_at_today_and_speaks_typed_times(desk, open_card):
    desk.wait_until("Wed 09:00")
    desk.offer(due=None)
    page = open_card(**PHONE)
    page.get_by_role("link", name="Fine-tune").click()
    expect(page.locator(".week-day").nth(3)).to_be_in_viewport(ratio=1)
    expect(page.locator("#verdict").get_by_text("change the times below")).to_be_visible()
    expect(page.locator("#verdict").get_by_text("arrow keys")).to_be_hidden()

    page.locator("[data-draft]").press("ArrowRight")
    page.get_by_label("Start").fill("2026-03-06T19:00")
    expect(page.locator(".week-voice")).to_contain_text("19:00–20:40")


def test_fine_tuning_opened_by_its_address_has_a_working_grid(desk, visit):
    page = visit(desk.person, f"/previews/{desk.offer()['preview_id']}/tune")
    page.locator("[data-draft]").first.press("ArrowDown")
    expect(page.locator("#tune-start")).not_to_have_value("2026-03-02T10:15")
