import time_machine
from sqlalchemy import select

from app.core.db import db
from app.tasks.models import Task
from tests.desk import Desk, at, moment
from tests.feishu.talking import Talk
from tests.scheduling.repairing import place, starts


def test_a_change_said_in_the_group_moves_a_block_in_private(lark, owner, teammate, admin):
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        desk, talk = Desk(owner, traveller, None), Talk(lark, owner, teammate, admin)
        talk.say("我们决定周五上线", at_bot=False)
        card, _ = talk.propose("添加任务：写发布说明，周四18点前", parent_id=talk.asked)
        talk.click(card)
        item = db.session.scalars(select(Task)).one()
        place(owner, item.id, "Wed 14:00", "Wed 14:45")
        desk.wait_until("Mon 10:00")

        reply, card = talk.say("上线改到下周三", sender="ou_b")
        assert "回顾" in reply.text
        assert (reply.reply_to, card.receive_id) == (talk.asked, "ou_a")
        assert "上线改到下周三" in card.text
        assert "Wed 4 Mar 14:00–14:45 → Mon 9 Mar 14:00–14:45" in card.text

        sent = len(lark.sent)
        assert talk.click(card, by="ou_b")["toast"]["type"] == "warning"
        card.content = talk.pick(card.content, "2026-03-09 15:00")["card"]["data"]
        assert talk.click(card)["toast"]["type"] == "success"
        desk.wait_until("Mon 10:01")
        assert starts(desk) == [at("Mon+ 15:00")]
        assert db.session.get_one(Task, item.id).deadline_at == moment("Tue+ 18:00")
        assert lark.sent[sent:] == []
