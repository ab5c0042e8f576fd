from playwright.sync_api import expect

from app.accounts import people
from tests.browser import PHONE
from tests.people import PASSWORD


def test_the_first_run_takes_the_browsers_zone_and_language(visit):
    page = visit(None, "/", timezone_id="America/New_York", locale="en-US", **PHONE)
    expect(page.get_by_label("Time zone")).to_have_value("America/New_York")
    page.get_by_label("Username").fill("Lin")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Office").check()
    page.get_by_role("button", name="Create my account").click()
    page.get_by_role("link", name="Skip for now").click()
    page.wait_for_url("**/today")
    user = people.operator()
    assert (user.timezone, user.locale, user.day) == ("America/New_York", "en", "office")


def test_an_invitation_is_copied_and_revoked_in_place(visit, admin):
    page = visit(admin, "/settings/workspace", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Create link").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.get_by_label("Invitation to Lab").input_value()
    assert page.evaluate("navigator.clipboard.readText()") == link

    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("status")).to_contain_text("The invitation is revoked.")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(0)


def test_a_refusal_leaves_the_settings_page_standing(visit, admin):
    page = visit(admin, "/settings/workspace")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Make member").click()
    expect(page.get_by_role("status")).to_contain_text("A workspace needs an admin.")
    page.get_by_label("Workspace name").fill("Operations")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("alert")).to_have_text("This name is taken.")
    expect(page.get_by_label("Workspace name")).to_have_value("Operations")
