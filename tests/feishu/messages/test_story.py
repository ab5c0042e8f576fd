import re

from tests.feishu.talking import Talk
from tests.supervisor.reviewing import chat, review


def test_a_group_hears_what_became_what_and_nothing_private(lark, owner, teammate, admin):
    talk = Talk(lark, owner, teammate, admin)
    for line in ("我们决定数据库用 MySQL", "数据库不用 MySQL 了，改成 PostgreSQL"):
        talk.say(line, at_bot=False)
    chat(owner, "小陈: 我们决定博客用 Hugo")
    review(owner)
    (reply,) = talk.say("继续上次工作，现在采用什么")
    assert re.search("改成 PostgreSQL.*它取代了.*数据库用 MySQL", reply.text, re.S)
    assert len(set(re.findall(r"\(http://\S+/supervisor/sources/\w+\)", reply.text))) == 2
    assert "Hugo" not in reply.text
