"""Pictures sent in Feishu are downloaded in the turn, and only for a model that will see them."""

import pytest

from app.conversations import pictures
from app.conversations.models import Picture
from app.feishu.messages import mirror
from tests.desk import count
from tests.fake_feishu import Reply
from tests.feishu.talking import Talk
from tests.picturing import picture, sizes_shown
from tests.working import drain

FEE = {"changes": [{"name": "create_task", "args": {"title": "Pay the fee"}}]}
IMAGE = {"message_type": "image", "content": {"image_key": "img_1"}, "at_bot": False}


@pytest.fixture
def talk(lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


@pytest.fixture
def seeing(model, owner):
    model.connect(owner, sees_pictures=True)
    model.otherwise = FEE
    return model


def downloads(lark):
    return [call for call in lark.calls if "/resources/" in call.path]


def post_with(talk, *keys):
    nodes = [{"tag": "at", "user_id": "@_user_1"}, {"tag": "text", "text": "Note this please"}]
    images = [{"tag": "img", "image_key": key} for key in keys]
    return talk.post("", message_type="post", content={"content": [nodes, images]})


def test_a_direct_picture_is_downloaded_by_the_job_and_goes_with_a_recall(talk, lark, seeing):
    sent = talk.post("", direct=True, **IMAGE)
    lark.images[sent, "img_1"] = picture()
    assert downloads(lark) == []
    lark.tokens.clear()
    drain()
    assert "Pay the fee" in lark.sent[-1].text
    assert sizes_shown(seeing.requests[0]) == [(60, 40)]
    assert count(Picture) == 1
    mirror.recall(talk.bot, "oc_with_ou_a", sent)
    assert count(Picture) == 0


def test_a_groups_picture_stays_in_feishu_until_someone_points_the_bot_at_it(talk, lark, seeing):
    sent = talk.post("", sender="ou_b", **IMAGE)
    lark.images[sent, "img_1"] = picture()
    drain()
    assert downloads(lark) == []
    talk.propose("Note this please", parent_id=sent)
    assert sizes_shown(seeing.requests[0]) == [(60, 40)]


def test_each_picture_of_a_post_that_cannot_be_had_is_named(talk, lark, seeing):
    sent = post_with(talk, "good", "gone", "huge", "text", "fifth")
    files = {"good": picture(), "huge": bytes(pictures.MAX_BYTES + 1), "text": b"words"}
    lark.images |= {(sent, key): data for key, data in files.items()}
    drain()
    assert sizes_shown(seeing.requests[0]) == [(60, 40)]
    said = "".join(one.text for one in lark.sent)
    for why in ("234003", "at most 10 MB", "could not be read", "at most 4", "Pay the fee"):
        assert why in said


def test_a_missing_scope_is_named(talk, lark, seeing):
    sent = talk.post("", direct=True, **IMAGE)
    lark.fail(99991672, path=f"/im/v1/messages/{sent}/resources")
    drain()
    assert "99991672" in lark.sent[-1].text
    assert seeing.requests == []


def test_a_picture_recalled_while_it_is_downloaded_is_not_kept(app, talk, lark, seeing):
    sent, bot = talk.post("", direct=True, **IMAGE), talk.bot

    def recalling(_call):
        with app.app_context():
            mirror.recall(bot, "oc_with_ou_a", sent)
        return Reply(picture(), 200, {"Content-Type": "image/png"})

    lark.route("GET", "/im/v1/messages/{id}/resources/{key}", recalling)
    drain()
    assert len(downloads(lark)) == 1
    assert (count(Picture), seeing.requests) == (0, [])


def test_nothing_is_downloaded_when_no_model_sees(talk, lark):
    [reply] = talk.say("", direct=True, **IMAGE)
    assert "I cannot see the picture" in reply.text
    assert downloads(lark) == []
