import re

import pytest

from tests.chatting import Chat

NOTES = [
    {"aspect": "goal", "text": "Fewer phone calls"},
    {"aspect": "scope", "text": "Booking form"},
    {"aspect": "scope", "text": "Export"},
]


@pytest.fixture
def chat(desk, model):
    model.connect(desk.person)
    model.will({"notes": {"new_need": "Online booking", "add": NOTES}, "question": "By when?"})
    chat = Chat(desk.person)
    chat.say("we need online booking")
    return chat


def page(desk, chat):
    return desk.pages.get(f"/assistant/{chat.where['conversation_id']}").text


def edit(desk, chat, changes, **more):
    url = re.search(r'href="(/assistant/topics/\w+/notes)"', page(desk, chat))[1]
    rows = re.findall(r'name="(\w+)\.text" value="([^"]+)"', desk.pages.get(url).text)
    form = {"title": "Online booking", **more}
    for (key, text), note in zip(rows, NOTES, strict=True):
        form |= {f"{key}.aspect": note["aspect"], f"{key}.text": changes.get(text, text)}
    return desk.pages.post(url, data=form)


def test_notes_are_reworded_removed_and_added_beside_the_talk(desk, chat, model):
    added = {"new0.aspect": "scope", "new0.text": "Reminders", "new0.owner": "Ann"}
    edit(desk, chat, {"Booking form": "Booking page", "Export": ""}, **added)
    model.will({"reply": "Go on."})
    chat.say("hm")
    notes = re.findall(r"^n\d (.*)", model.requests[-1].text, re.M)
    assert notes == [
        'goal "Fewer phone calls"',
        'scope "Booking page"',
        'scope "Reminders" owner "Ann"',
    ]


def test_a_draft_follows_its_edited_notes(desk, chat, model):
    drafting, kicking_off = ({"changes": [{"name": name}]} for name in ("write_draft", "kick_off"))
    model.will({"notes": {"ready": True}}, drafting, kicking_off)
    chat.say("that is all", "yes")
    edit(desk, chat, {"Booking form": "Booking page", "Export": ""})
    assert [item["title"] for item in chat.call("start")[1]["items"]] == ["Booking page"]


def test_an_overlong_note_is_refused_and_nothing_is_lost(desk, chat):
    answer = edit(desk, chat, {"Export": "x" * 301, "Booking form": ""})
    assert (answer.status_code, "x" * 301 in answer.text) == (400, True)
    assert "Booking form" in page(desk, chat)


def test_an_edit_waits_for_the_turn_that_would_overwrite_it(desk, chat):
    chat.send("and by May")
    answer = edit(desk, chat, {"Export": "Import"})
    assert (answer.status_code, 'value="Import"' in answer.text) == (400, True)
