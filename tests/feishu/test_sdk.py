"""The bot's requests, and the loopback Feishu's answers, against the official SDK's models."""

import pytest
from sqlalchemy import select

from app.core import clock
from app.core.db import db
from app.feishu.identity.oauth import MINUTES_SCOPES
from app.feishu.messages import history
from app.feishu.models import Chat
from tests.feishu.sdk import check_with_sdk
from tests.feishu.talking import Talk
from tests.working import drain

TOKEN = "obcnq3b9jl72l83w4f149w9c"
OF_CHATS = [
    *("CreateMessage", "ReplyMessage", "PatchMessage", "DeleteMessage", "ListMessage"),
    *("GetMessage", "GetChat", "GetChatMembers"),
]
NAMES = [
    *(f"im.v1.{name}" for name in OF_CHATS),
    "minutes.v1.GetMinute",
    "minutes.v1.GetMinuteTranscript",
]


@pytest.mark.slow
def test_every_request_is_one_that_the_sdk_could_make(lark, owner, teammate, admin):
    talk = Talk(lark, owner, teammate, admin)
    minute = {"token": TOKEN, "title": "Sync", "owner_id": "ou_a", "create_time": "1772409600000"}
    lark.minutes[TOKEN] = {"minute": minute, "transcript": "Li 00:01\nHi\n", "may_export": {"app"}}
    lark.scopes = list(MINUTES_SCOPES)
    talk.say(f"https://lab.feishu.cn/minutes/{TOKEN}")
    talk.propose(thread_id="omt_1")
    talk.deliver(
        lark.event("im.message.recalled_v1", {"chat_id": "oc_1", "message_id": talk.asked})
    )
    talk.post("", at_bot=False, message_type="merge_forward")
    history.backfill(db.session.scalars(select(Chat)).one(), clock.real_now())
    drain()

    calls = [call for call in lark.calls if call.path.startswith(("/im/", "/minutes/"))]
    payloads = {
        "minutes.v1.Minute": [minute],
        "im.v1.P2ImMessageReactionCreatedV1Data": [lark.reaction("om_1")["event"]],
        "im.v1.P2ImMessageReactionDeletedV1Data": [lark.reaction("om_1", removed=True)["event"]],
    }
    check_with_sdk(calls, NAMES, payloads)
