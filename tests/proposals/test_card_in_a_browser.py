from playwright.sync_api import expect

from app.conversations import log
from app.proposals import offers


def test_editing_a_card_shows_the_result_and_can_be_undone(owner, visit):
    conversation = log.start(owner.actor, "This week")
    offers.offer(owner.actor, conversation, "create_task", {"title": "Essay"}, [])
    page = visit(owner, f"/assistant/{conversation.id}")
    card = page.locator(".action-card")

    card.get_by_role("link", name="Edit").click()
    page.locator("#dialog").get_by_label("Title").fill("Long essay")
    page.get_by_role("button", name="Save and approve").click()
    expect(page.get_by_text("Added the task “Long essay”.")).to_be_visible()

    card.get_by_role("button", name="Undo").click()
    expect(card).to_contain_text("Undone")
