"""Work that is told rather than ordered."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Verb
from app.language.rules import read

NOW = datetime(2026, 3, 11, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.


@pytest.mark.parametrize(
    ("text", "title", "hours"),
    [
        ("高数作业今晚十点前得交，估计要写一个半小时", "高数作业", 1.5),
        ("实验报告周五截止，大概要三个小时", "实验报告", 3.0),
        ("读书笔记明天必须交，还没开始写", "读书笔记", None),
        ("实验报告下周三交，我还一点没写", "实验报告", None),
        ("周四要交大作业，工作量挺大", "交大作业", None),
        ("got a quiz Friday, need to study", "study for quiz", None),
        ("英语论文4月8号ddl，3000字还没动", "英语论文", None),
        ("开题报告下周一要交，挺急的，至少得花五个小时", "开题报告", 5.0),
        ("数分作业后天交，还有10道题", "数分作业", None),
        ("周日前写完周报，两个小时应该够了", "写完周报", 2.0),
        ("课程论文月底截止，一个字都没写", "课程论文", None),
        ("明天交实验报告，可能要写两小时", "交实验报告", 2.0),
        ("周五之前把社团的报销单交了，很急", "交社团的报销单", None),
        ("明天中午前把问卷填了", "填问卷", None),
        ("我今晚得把简历改完，估计要一小时", "改简历", 1.0),
        ("下周二前要把房租付了", "付房租", None),
        ("下周二要考线代，我得复习六个小时", "复习线代", 6.0),
        ("周五考概率论，得花三个小时复习", "复习概率论", 3.0),
        ("下周一有个英语测验，我需要准备两小时", "准备英语测验", 2.0),
        ("毕设答辩在下周四，要准备四个小时", "准备毕设答辩", 4.0),
        ("创建任务周五前写周报，估计要写两小时", "写周报", 2.0),
        ("I have a chem exam next Tuesday and need 6 hours to revise", "revise for chem exam", 6.0),
        (
            "I've got a job interview on Friday, so I need to prepare for 2 hours",
            "prepare for job interview",
            2.0,
        ),
        (
            "My stats midterm is on Monday and I need about 4 hours to study",
            "study for stats midterm",
            4.0,
        ),
        ("History essay is due Friday, it'll take about 3 hours", "History essay", 3.0),
        ("Lab report due tomorrow and I haven't started yet", "Lab report", None),
        ("I need to submit the form by Friday, it's urgent", "submit the form", None),
        ("Term paper due April 8, 3000 words to go", "Term paper", None),
    ],
)
def test_work_with_a_remark_on_its_size_is_a_task(text, title, hours):
    reading = read(text, NOW)
    assert (reading.verb, reading.title) == (Verb.CREATE_TASK, title)
    assert reading.duration == (hours and timedelta(hours=hours))
    assert reading.when.day >= NOW.date()


def test_revision_is_due_before_the_day_of_the_exam():
    assert read("下周二要考线代，我得复习六个小时", NOW).when.day == date(2026, 3, 16)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("帮我记一下：买牙膏、给妈妈打电话", "买牙膏/给妈妈打电话"),
        ("记一下，取快递，交电费，还书", "取快递/交电费/还书"),
        ("note down: buy toothpaste, call mom", "buy toothpaste/call mom"),
        ("jot these down: pay rent and email Ann", "pay rent/email Ann"),
    ],
)
def test_a_noted_list_has_an_undated_item_for_each_chore(text, titles):
    reading = read(text, NOW)
    assert (reading.verb, reading.when) == (Verb.CREATE_PLAN, None)
    assert [item.title for item in reading.items] == titles.split("/")


@pytest.mark.parametrize(
    "text",
    [
        "帮我记一下给妈妈打电话",
        "记一下：买电影票",
        "记一下：买牙膏、牙刷",
        "note down: call the dentist",
    ],
)
def test_an_undated_note_is_a_task_even_if_it_sounds_like_a_meeting(text):
    assert read(text, NOW).verb is Verb.CREATE_TASK


@pytest.mark.parametrize(
    "text",
    [
        "13月45号交作业",
        "论文2月30号截止",
        "4月31号前交报告，很急",
        "2月30号取快递",
        "submit the essay by February 30",
        "essay due April 31",
    ],
)
def test_work_with_an_impossible_date_is_a_task_to_ask_about(text):
    reading = read(text, NOW)
    assert (reading.verb, reading.when) == (Verb.CREATE_TASK, None)
    assert reading.unread_time


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("物理实验这周不上了", "物理实验"),
        ("明天的高数课不上了", "高数课"),
        ("周五的组会不开了", "组会"),
        ("明天不上体育课了", "体育课"),
        ("下周二的讲座我不去了", "讲座"),
        ("no physics lab this week", "physics lab"),
        ("the chem lecture is cancelled tomorrow", "chem lecture"),
    ],
)
def test_a_class_that_is_off_is_to_be_deleted(text, words):
    reading = read(text, NOW)
    assert (reading.verb, reading.target.words) == (Verb.DELETE_EVENT, words)
    assert reading.target.when


@pytest.mark.parametrize(
    "text",
    [
        "高数作业今晚十点前得交吗，估计要写一个半小时？",
        "室友的论文周五截止，还没动",
        "我室友明天交论文，一个字都没写",
        "小王的报告明天要交，很急",
        "他下周二要考线代，得复习六个小时",
        "听说下周二要考线代，得复习六个小时",
        "如果周五要交，估计要写三个小时",
        "上周五把报销单交了，很急",
        "我昨天把作业交了",
        "今天把作业交了",
        "周五之前不用把报销单交了",
        "周五之前把报销单交了吗",
        "上周考线代，我复习了六个小时",
        "下周二要考线代，我不想复习",
        "下周二不考线代，不用复习",
        "明天要考虑一下，得准备两小时",
        "作业不用周五交，不急",
        "估计要写三个小时",
        "今天好累，还没开始",
        "第二天交作业",
        "13月45号是什么日子",
        "物理实验这周不上了吗",
        "听说物理实验这周不上了",
        "小王的课这周不上了",
        "物理实验上周不上了",
        "物理实验这周不想上了",
        "这周的课再也不上了",
        "明天不上班了",
        "张三的论文周五交，还没动",
        "同学的作业明天交，还没写",
        "论文周五交，他还没写",
        "论文周五交，室友还没写",
        "得把作业交了",
        "明天不考试，要复习两小时",
        "好像物理实验这周不上了",
        "幸好明天的课不上了",
        "no good meeting today",
        "She has a chem exam next Tuesday and needs 6 hours to revise",
        "I had a chem exam last Tuesday and needed 6 hours to revise",
        "Do I have a chem exam next Tuesday and need 6 hours to revise?",
        "I have a chem exam next Tuesday and don't need to revise",
        "Bob's essay is due Friday, it'll take about 3 hours",
        "The essay was due yesterday, I haven't started",
        "Is the lecture cancelled tomorrow?",
        "Her class is cancelled tomorrow",
        "I hope the lecture is cancelled tomorrow",
        "I heard the lecture is cancelled tomorrow",
        "no physics lab last week",
    ],
)
def test_talk_about_work_is_no_command(text):
    assert read(text, NOW).act is not Act.COMMAND
