import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.conversations.log import MAX_MESSAGE_CHARACTERS
from app.conversations.models import Attachment
from app.core.shapes import is_storable
from app.feishu.messages import contents
from app.feishu.messages.contents import IncomingMessage

MENTIONS = [
    {"key": "@_user_1", "id": {"open_id": "ou_bot"}, "name": "Canmou"},
    {"key": "@_user_10", "id": {"open_id": "ou_lin"}, "name": "Lin"},
]


def read(kind, body):
    content = body if isinstance(body, str) else json.dumps(body)
    message = {"message_id": "om_1", "create_time": "1", "message_type": kind, "content": content}
    mentions = MENTIONS if "@_user" in content else []
    incoming = IncomingMessage.from_event({"message": message | {"mentions": mentions}})
    return contents.read(incoming, {"ou_bot"})


def test_mentions_become_names_and_the_bots_own_is_dropped():
    content = read("text", {"text": "@_user_1 ask @_user_10 and @_all"})
    assert content.text == "ask @Lin and @all"
    assert content.mentions == ("ou_bot", "ou_lin")


@pytest.mark.parametrize("wrap", [lambda post: post, lambda post: {"zh_cn": post}])
def test_a_post_keeps_its_lines_links_and_pictures(wrap):
    lines = [
        [{"tag": "at", "user_id": "@_user_1"}, {"tag": "text", "text": "See "}],
        [{"tag": "a", "text": "the plan", "href": "https://example.com/p"}],
        [{"tag": "img", "image_key": "img_1"}],
    ]
    content = read("post", wrap({"title": "Launch", "content": lines}))
    assert content.text == "Launch\nSee \nthe plan (https://example.com/p)"
    assert content.attachments == (Attachment("image", "img_1"),)


def test_files_and_images_are_attachments():
    file = read("file", {"file_key": "f_1", "file_name": "plan.pdf"})
    assert (file.text, file.words) == ("[File] plan.pdf", "")
    assert file.attachments == (Attachment("file", "f_1", "plan.pdf"),)
    assert read("image", {"image_key": "i_1"}).attachments == (Attachment("image", "i_1"),)


@pytest.mark.parametrize(
    ("kind", "body"), [("hologram", {}), ("text", "{not json"), ("text", "[]"), ("post", {})]
)
def test_what_cannot_be_read_leaves_a_placeholder(kind, body):
    assert read(kind, body).text == "[A message that Canmou cannot read]"


def test_a_card_and_a_vote_can_be_read_but_are_not_the_senders_words():
    rows = [
        [{"tag": "text", "text": "Build 41 failed for "}, {"tag": "at", "user_id": "@_user_10"}]
    ]
    card = read("interactive", {"title": "CI", "elements": rows})
    assert (card.text, card.words) == ("CI\nBuild 41 failed for @Lin", "")
    assert read("vote", {"topic": "Lunch", "options": ["A", "B"]}).text == "Lunch · A · B"
    assert (
        read("todo", {"summary": {"content": rows[:0], "title": "Pay"}, "due_time": "0"}).text
        == "[Task] Pay"
    )


def test_overlong_and_unstorable_text_is_made_to_fit():
    text = read("text", {"text": "a\x00\ud800" + "长" * 30_000}).text
    assert len(text) <= MAX_MESSAGE_CHARACTERS
    assert (text[:2], text[-1]) == ("a长", "…")


KEYS = st.sampled_from(
    [
        "text",
        "title",
        "content",
        "tag",
        "href",
        "user_id",
        "file_key",
        "summary",
        "start_time",
        "due_time",
        "elements",
        "options",
    ]
)
ANYTHING = st.recursive(
    st.none() | st.integers() | st.text() | st.sampled_from(["a", "at", "img", "media"]),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@given(
    st.sampled_from(["text", "post", "file", "image", "todo", "calendar", "interactive", "vote"]),
    ANYTHING,
)
def test_any_content_gives_storable_text(kind, body):
    assert is_storable(read(kind, body).text)
