from tests.chatting import Chat
from tests.supervisor.reviewing import chat, review

DECIDED = "小李: 决定了，数据库用 PostgreSQL"


def test_what_is_undecided_lists_open_items_and_no_decision(owner):
    chat(owner, DECIDED, "小王: 定价还没定")
    review(owner)
    reply = Chat(owner).say("还有什么没定？")["reply"]
    assert reply.startswith("还没定的")
    assert "定价" in reply
    assert "PostgreSQL" not in reply


def test_with_nothing_open_no_decision_is_offered_as_undecided(owner):
    chat(owner, DECIDED)
    review(owner)
    answer = Chat(owner).say("还有什么没定？")
    assert answer["intent"] == "story_graph_get_context"
    assert "PostgreSQL" not in answer["reply"]
