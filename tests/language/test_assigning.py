from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Verb
from app.language.rules import read

NOW = datetime(2026, 3, 11, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.


@pytest.mark.parametrize(
    ("text", "words", "owner"),
    [
        ("后端接口交给Bob", "后端接口", "Bob"),
        ("后端接口交给 Bob", "后端接口", "Bob"),
        ("后端接口让 Bob 来做", "后端接口", "Bob"),
        ("把登录页交给小王吧", "登录页", "小王"),
        ("数据库设计就交给张伟", "数据库设计", "张伟"),
        ("海报让小李做", "海报", "小李"),
        ("前端这块给小刘", "前端", "小刘"),
        ("支付模块由Alice来写", "支付模块", "Alice"),
        ("这个任务转给老陈", "", "老陈"),
        ("交给Bob吧", "", "Bob"),
        ("让Bob来做", "", "Bob"),
        ("让小王负责测试", "测试", "小王"),
        ("首页换Carol来", "首页", "Carol"),
        ("Bob takes it", "", "Bob"),
        ("give it to Bob", "", "Bob"),
        ("give the backend API to Bob", "backend API", "Bob"),
        ("let Alice handle the login page", "login page", "Alice"),
        ("Carol will take the migration", "migration", "Carol"),
        ("the dashboard goes to Dan", "dashboard", "Dan"),
        ("pass this one to @bob", "", "bob"),
    ],
)
def test_work_is_given_to_someone(text, words, owner):
    reading = read(text, NOW)
    assert (reading.verb, reading.target.words, reading.owner) == (Verb.ASSIGN_TASK, words, owner)


@pytest.mark.parametrize(
    "text",
    [
        "后端接口交给Bob了",
        "后端接口已经交给Bob",
        "后端接口交给Bob吗",
        "后端接口交给谁",
        "后端接口别交给Bob",
        "后端接口不让Bob做",
        "要不要把后端接口交给Bob",
        "如果后端接口交给Bob",
        "听说后端接口交给Bob",
        "他把后端接口交给Bob",
        "Alice把后端接口交给Bob",
        "上次后端接口让Bob来做",
        "以前登录页让小王做",
        "把作业交给老师",
        "钥匙交给小王",
        "晚饭让妈妈来做",
        "交给时间吧",
        "交给老天",
        "后端接口交给Bob不合适",
        "后端接口交给马上",
        "让AI来做",
        "让小猫来",
        "大家都同意后端接口交给Bob",
        "让我来",
        "数据库交给MySQL",
        "搜索让ES来做",
        "Redis can handle it",
        "success takes work",
        "pass the test to graduate",
        "who takes it",
        "nobody takes it",
        "he takes it",
        "Bob took it",
        "Bob takes it?",
        "Bob takes it personally",
        "Bob takes the bus",
        "Bob takes the test",
        "don't give it to Bob",
        "I gave it to Bob",
        "should I give it to Bob",
        "give the keys to Bob",
        "give it to me straight",
        "give it to charity",
        "let me handle the login page later",
        "maybe Bob takes it",
        "Google owns the search",
    ],
)
def test_other_giving_and_taking_assigns_nothing(text):
    assert read(text, NOW).verb is not Verb.ASSIGN_TASK
