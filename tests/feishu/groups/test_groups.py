import pytest
from sqlalchemy import select

from app.conversations.models import Message
from app.core.db import db
from app.feishu import events
from app.feishu.models import Chat
from tests.working import drain

PAGE = "/settings/feishu/groups"


@pytest.fixture
def bot(admin, lark):
    return lark.connect(admin)


@pytest.fixture
def group(bot, lark):
    events.receive(bot, lark.message("first"))
    drain()
    return f"{PAGE}/{db.session.scalars(select(Chat.id)).one()}"


def stored():
    return set(db.session.scalars(select(Message.text).filter_by(source_system="feishu")))


def test_a_paused_group_is_not_stored_until_it_is_resumed(admin, bot, lark, group):
    admin.pages.post(f"{group}/pause")
    events.receive(bot, lark.message("off the record"))
    assert "Resume" in admin.pages.get(PAGE).text
    assert admin.pages.post(f"{group}/backfill", data={"days": 7}).status_code == 409
    admin.pages.post(f"{group}/resume")
    events.receive(bot, lark.message("second"))
    assert stored() == {"first", "second"}


def test_purging_asks_first_and_a_backfill_does_not_undo_it(admin, lark, group):
    lark.history["oc_1"].append(lark.item(lark.message("before the purge")))
    assert "Erase the messages of 产品群?" in admin.pages.get(f"{group}/purge").text
    assert stored() == {"first"}
    admin.pages.post(f"{group}/purge")
    assert "Erased" in admin.pages.get(PAGE).text
    assert stored() == set()

    lark.history["oc_1"].append(lark.item(lark.message("since")))
    assert admin.pages.post(f"{group}/backfill", data={"days": 0}).status_code == 400
    admin.pages.post(f"{group}/backfill", data={"days": 7})
    drain()
    assert stored() == {"since"}


def test_only_the_workspaces_admins_manage_groups(owner, outsider, group):
    assert owner.pages.get(PAGE).status_code == 403
    assert "产品群" not in outsider.pages.get(PAGE).text
    for person in (owner, outsider):
        for action in ("pause", "resume", "backfill", "purge"):
            assert person.pages.post(f"{group}/{action}", data={"days": 7}).status_code == 403
    assert stored() == {"first"}
