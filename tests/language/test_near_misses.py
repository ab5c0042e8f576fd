"""Sentences that are a word or two away from a loose form, on either side of it."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Verb
from app.language.rules import read

NOW = datetime(2026, 3, 11, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.


@pytest.mark.parametrize(
    "text",
    [
        "张三明天的组会不去了",
        "张三明天的会不开了",
        "明天张三的会不开了",
        "张三病了，明天的组会不去了",
        "隔壁班明天的高数课停了",
        "明天隔壁班的高数课停了",
        "妹妹的课明天不上了",
        "也许明天的高数课不上了",
        "真想明天的高数课不上了",
        "但愿物理实验这周不上了",
        "不是明天的高数课不上了",
        "明天的高数课大概会不上了",
        "hopefully class tomorrow is cancelled",
        "my daughter class is cancelled tomorrow",
        "no class tomorrow is cancelled",
        "no other class tomorrow",
        "Tom is lucky, no physics lab tomorrow",
        "明天考完了，要复习",
        "明天考砸了，要复习",
        "张伟下周答辩，要准备三个小时",
        "下周张伟答辩，要准备三个小时",
        "我女儿明天考试，要复习",
        "我同学明天有个考试，要复习",
        "my daughter exam is tomorrow, need to study",
        "my little brother test is on Friday, need to study",
        "周五前把表交了就能拿奖",
        "周五前把表交了才能领取",
        "周五前把表交了的同学",
        "我13月交过作业",
        "我2月30号交了房租",
        "I paid the rent on February 30",
        "记一下，小王的电话是13800000000",
        "记一下，wifi密码是1234",
        "记一下，学号20231234",
        "帮我记一下：办公室在三楼",
        "记一下车停在B2",
        "note down: I love cats",
        "note down the wifi password is 1234",
        "jot down: order number 55",
        "后悔登录页交给小王",
        "后悔把登录页交给小王负责",
        "早知道登录页交给小王",
        "早知道，登录页交给小王",
        "竟敢这个项目交给小王",
        "难怪登录页让小王做",
        "凭啥登录页交给小王",
        "这个工作交给程度",
        "测试让周期改",
        "I regret giving the login page to Bob",
        "the rumor is the dashboard goes to Dan",
    ],
)
def test_a_near_miss_is_no_command(text):
    assert read(text, NOW).act is not Act.COMMAND


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("明天得把简历改改", "改简历"),
        ("明天得把论文看一看", "看论文"),
        ("今晚得把笔记整理整理", "整理笔记"),
        ("周五前把表填一下", "填表"),
        ("明天考数据结构，要复习", "复习数据结构"),
        ("周五有个流体力学考试，要复习", "复习流体力学考试"),
        ("明天考试，要复习", "复习考试"),
        ("I have an anatomy exam tomorrow, need to study", "study for anatomy exam"),
        ("记一下，改wifi密码", "改wifi密码"),
        ("记一下，要浇花", "浇花"),
        ("记一下实验报告", "实验报告"),
        ("note down: water the plants", "water the plants"),
        ("make a note to defrost the fridge", "defrost the fridge"),
    ],
)
def test_ones_own_chore_is_a_task(text, title):
    reading = read(text, NOW)
    assert (reading.verb, reading.title) == (Verb.CREATE_TASK, title)


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("我们明天的组会不开了", Verb.DELETE_EVENT),
        ("我明天的流体力学课不上了", Verb.DELETE_EVENT),
        ("明天高数课停了", Verb.DELETE_EVENT),
        ("组会明天不开了", Verb.DELETE_EVENT),
        ("明天下午和张三的会不开了", Verb.DELETE_EVENT),
        ("我感冒了，明天的课不去了", Verb.DELETE_EVENT),
        ("tomorrow's team meeting is cancelled", Verb.DELETE_EVENT),
        ("订单详情页交给小王", Verb.ASSIGN_TASK),
        ("把抽奖页面交给小王", Verb.ASSIGN_TASK),
        ("the new coupon page goes to Dan", Verb.ASSIGN_TASK),
    ],
)
def test_what_is_plainly_meant_is_still_read(text, verb):
    assert read(text, NOW).verb is verb
