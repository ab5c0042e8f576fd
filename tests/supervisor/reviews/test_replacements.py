"""A decision that may replace another: both stand until a person says."""

import re

import pytest

from tests.supervisor.reviewing import chat, review, shown, standing

OLD, NEW = "宴席定20桌", "那就加到23桌"


@pytest.fixture
def run(owner):
    chat(owner, f"兰姐: {OLD}", "小桃: 又多了些亲戚，20桌坐不下", f"兰姐: {NEW}")
    return review(owner)


def tap(person, button):
    """Press a button of the one question on the work review, and give the page that follows."""
    form = re.search(
        r'(?s)<form class="replacement".*?</form>', person.pages.get("/supervisor").text
    )
    fields = re.findall(rf'name="(target_id|\w+(?=" value="\w+">{button}))" value="(\w+)"', form[0])
    answer = person.pages.post("/supervisor/replacements", data=dict(fields))
    return person.pages.get(answer.location)


def links(person, run):
    old, new = shown(person, run)["result"]["decisions"]
    return [name for name in ("replaces", "may_replace") if new[name] == old["id"]]


@pytest.mark.parametrize(
    ("button", "linked", "left"), [("Yes, it changed", ["replaces"], 1), ("Both stand", [], 2)]
)
def test_one_tap_settles_it_and_undo_asks_again(owner, run, button, linked, left):
    assert (links(owner, run), len(standing(owner, run))) == (["may_replace"], 2)
    assert "Yes, it changed" not in tap(owner, button).text
    review(owner, afresh=True)
    assert (links(owner, run), len(standing(owner, run))) == (linked, left)
    assert "Yes, it changed" in tap(owner, "Undo").text
    assert (links(owner, run), len(standing(owner, run))) == (["may_replace"], 2)
