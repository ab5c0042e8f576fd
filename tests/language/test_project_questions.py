from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Matter
from app.language.rules import read

NOW = datetime(2026, 3, 11, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("什么时候上线？", "上线"),
        ("我们到底哪天发布", "发布"),
        ("小程序什么时候能上线", "小程序 上线"),
        ("上线时间是什么时候", "上线"),
        ("上线时间是谁改的？", "上线"),
        ("预算谁定的", "预算"),
        ("数据库最后用的哪个", "数据库"),
        ("为啥把支付功能砍了", "支付功能"),
        ("是谁改了上线时间", "上线"),
        ("谁决定用 Redis 的", "Redis"),
        ("为什么不用 MySQL 了？", "MySQL"),
        ("数据库为啥不用MySQL", "MySQL"),
        ("我们当时为什么选 Vue", "Vue"),
        ("为什么砍掉支付功能", "支付功能"),
        ("团购功能怎么不做了", "团购功能"),
        ("When do we launch?", "launch"),
        ("what's the release date?", "release"),
        ("Who changed the launch date?", "launch"),
        ("Why did we drop MySQL?", "MySQL"),
        ("why don't we use MySQL anymore?", "MySQL"),
        ("why was the deadline moved?", "deadline"),
    ],
)
def test_a_question_about_what_was_settled(text, words):
    reading = read(text, NOW)
    assert (reading.asks, reading.title, reading.undecided) == (Matter.DECISIONS, words, False)


@pytest.mark.parametrize(
    "text",
    [
        "还有什么没定？",
        "还有哪些问题没确定",
        "有没有待定的事",
        "没定的还有哪些",
        "What's still undecided?",
        "what haven't we decided yet",
        "any open questions?",
    ],
)
def test_a_question_about_what_is_open(text):
    reading = read(text, NOW)
    assert (reading.asks, reading.title, reading.undecided) == (Matter.DECISIONS, None, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("登录页谁负责？", "登录页"),
        ("后端接口是谁在做", "后端接口"),
        ("谁负责海报", "海报"),
        ("谁在跟支付", "支付"),
        ("报销的负责人是谁", "报销"),
        ("数据库设计分给谁了", "数据库设计"),
        ("Who owns the login page?", "login page"),
        ("who is working on the backend API", "backend API"),
    ],
)
def test_a_question_about_an_owner_looks_at_work_in_any_state(text, words):
    reading = read(text, NOW)
    assert (reading.asks, reading.title, reading.status) == (Matter.TASKS, words, "all")


@pytest.mark.parametrize(
    "text",
    [
        "为什么天是蓝的",
        "为什么古人不用筷子了",
        "为什么不用洗衣机",
        "为什么恐龙灭绝了",
        "iPhone 18什么时候发布",
        "原神新版本什么时候上线",
        "这部电影什么时候上线",
        "圆周率是谁定的",
        "相对论是谁提出的",
        "出了事故谁负责",
        "美国的外交谁负责",
        "晚饭谁做",
        "登录页谁做比较合适",
        "我也不知道谁负责",
        "不管谁负责",
        "人生还有什么没定",
        "Why is the sky blue?",
        "When does the new iPhone launch?",
        "Who owns Twitter?",
        "Who changed the world?",
        "why don't we use Redis?",
        "Why did Rome fall?",
    ],
)
def test_a_question_about_the_world_is_no_lookup(text):
    assert read(text, NOW).act not in (Act.QUESTION, Act.COMMAND)
