from dataclasses import replace

import pytest

from app.language.answer import AboutCard, Change, Lookup
from app.language.reader.answers import read
from app.language.scene import EarlierMessage, SceneName, SceneQuestion, SceneTask, WaitingCard
from tests.language.reader.scenes import WEEK, at, brief, talk


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("周五前提交奖学金申请", "create_task 提交奖学金申请 05-10"),
        ("添加任务：整理验收清单", "create_task 整理验收清单"),
        ("提醒我明早八点带伞", "create_task 带伞 05-07T08:00"),
        ("remind me to call the bank", "create_task call the bank "),
        ("明天下午三点到四点半和小王对账", "create_event 05-07T15:00 05-07T16:30 和小王对账"),
        (
            "每周三晚上七点游泳，一共六次",
            "create_event 05-08T19:00 FREQ=WEEKLY;BYDAY=WE;COUNT=6 游泳",
        ),
        ("供应商面谈之前留半小时看资料", "create_event 05-08T13:30 05-08T14:00 看资料"),
        ("周会改到周三下午三点", "move_event e1 05-08T15:00"),
        ("羽毛球挪到周四", "move_event e2 05-09T19:00"),
        ("产品周会延长半小时", "move_event e1 05-07T11:30"),
        ("push the budget review back 30 minutes", "move_event e4 05-09T10:00"),
        ("the car insurance is now due on the 20th", "update_task t3 05-20T12:00"),
        ("明天的羽毛球不打了", "delete_event e2"),
        ("钢琴课以后都不上了", "delete_event e7 following"),
        ("把产品周会和供应商面谈对调", "swap_events e1 e3"),
        ("水电费交了，开题报告延到下周一", "complete_task t2; update_task t1 05-13T18:00"),
        ("周三下午给开题报告找个时间", "place_task t1 05-08T12:00 05-08T18:00"),
        ("明天有什么安排", "list_events 05-07 05-07"),
        ("开题报告什么时候交", "list_tasks 写开题报告 all"),
        ("am I free on Thursday afternoon?", "find_free_time 05-09 05-09 12:00 18:00"),
    ],
)
def test_a_message_gives_only_what_was_said(text, wanted):
    assert brief(talk(text)) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "别取消周会",
        "开题报告还没写完",
        "要是把羽毛球挪到周五会怎么样",
        "don't move the budget review",
        "my brother has a job interview tomorrow at 9",
        "讲个笑话",
        "",
        "？？\n",
    ],
)
def test_talk_changes_nothing(text):
    assert talk(text).changes == ()


def test_only_talk_outside_the_product_needs_a_model():
    asks = [
        text for text in ("讲个笑话", "你好", "别取消周会", "那个弄一下") if talk(text).is_open_talk
    ]
    assert asks == ["讲个笑话"]


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        (("明天下午三点和小王开会", "改成四点"), "create_event 05-07T16:00 和小王开会"),
        (("羽毛球挪到周四", "再晚半小时"), "move_event e2 05-09T19:30"),
        (("取消明天的羽毛球", "还是挪到周五吧"), "move_event e2 05-10T19:00"),
        (("水电费交了", "开题报告也是"), "complete_task t2; complete_task t1"),
        (("取消产品周会", "不是周会，是供应商面谈"), "delete_event e3"),
        (
            ("cancel all my meetings on Thursday", "keep the lunch"),
            "delete_event e4; delete_event e6",
        ),
    ],
)
def test_a_follow_up_gives_the_whole_new_card(messages, wanted):
    answer = talk(*messages)
    assert (brief(answer), answer.card) == (wanted, AboutCard.REPLACE)


def test_a_card_can_be_dropped_and_a_new_order_leaves_it_alone():
    assert talk("取消产品周会", "算了，先不弄了").card is AboutCard.DROP
    answer = talk("取消产品周会", "提醒我明早八点带伞")
    assert (brief(answer), answer.card) == ("create_task 带伞 05-07T08:00", None)


def test_an_unclear_name_is_asked_about_and_the_answer_completes_the_order():
    text = "push Omar back an hour"
    asked = talk(text)
    assert asked.changes == (Change(name="move_event"),)
    assert [brief(choice) for choice in asked.choices] == [
        "move_event e5 05-09T13:00",
        "move_event e6 05-09T17:00",
    ]
    scene = replace(
        WEEK,
        question=SceneQuestion(asked.changes[0], "event_id"),
        talk=(EarlierMessage("Lin", text),),
    )
    assert brief(read("the 4pm one", scene)) == "move_event e6 05-09T17:00"


@pytest.mark.parametrize(
    ("name", "args", "lacks", "text", "wanted"),
    [
        ("create_task", {}, "title", "取消宽带", "create_task 取消宽带"),
        (
            "create_task",
            {"title": "吃药", "remind_at": ""},
            "remind_at",
            "晚上八点",
            "create_task 吃药 05-06T20:00",
        ),
        (
            "create_event",
            {"title": "面试", "start": "2030-05-09"},
            "start",
            "三点",
            "create_event 面试 05-09T15:00",
        ),
        ("delete_task", {}, "task_id", "\n1.\n", ""),
        ("create_task", {}, "title", "明天有什么安排", "list_events 05-07 05-07"),
    ],
)
def test_an_open_question_is_answered_or_left(name, args, lacks, text, wanted):
    scene = replace(WEEK, question=SceneQuestion(Change(name=name, args=args), lacks))
    assert brief(read(text, scene)) == wanted


def test_a_list_that_was_shown_can_be_pointed_into_and_asked_on_from():
    asked = Lookup(name="list_events", args={"first_day": "2030-05-07", "last_day": "2030-05-07"})
    scene = replace(WEEK, shown=("e1", "e2"), last_lookup=asked)
    assert brief(read("取消第二个", scene)) == "delete_event e2"
    assert brief(read("那后天呢", scene)) == "list_events 05-08 05-08"


def test_a_new_time_is_for_the_block_that_the_scheduler_offers():
    times = ((at("05-06 14:00"), at("05-06 15:00")), (at("05-07 15:00"), at("05-07 16:00")))
    scene = replace(WEEK, card=WaitingCard("写开题报告", times=times), focus=("t1",))
    assert brief(read("改成下午四点", scene)) == "choose_time 05-06T16:00"
    assert brief(read("选第二个吧", scene)) == "choose_time 05-07T15:00 05-07T16:00"


def test_in_a_project_work_is_assigned_and_a_decided_date_is_news():
    scene = replace(
        WEEK,
        project="官网",
        events=(),
        tasks=(SceneTask("t1", "登录页", owner="Lin"),),
        members=(SceneName("p1", "Lin"), SceneName("p2", "王敏")),
    )
    assert brief(read("登录页交给王敏", scene)) == "assign_task t1 p2"
    assert brief(read("不要把登录页分配给王敏", scene)) == ""
    assert brief(read("发布会改到下周五了", scene)) == "decision_changed 发布会"


def test_a_pasted_notice_gives_its_coming_dates_and_no_others():
    notice = (
        "各位同事：上一次消防检查已于4月20日结束。急救培训定于5月16日下午2点举行。"
        "请于5月14日前提交报名表。如有疑问请联系行政部。"
    )
    assert brief(talk(notice)) == "create_event 05-16T14:00 急救培训; create_task 提交报名表 05-14"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("开题报告还差两个小时", "update_task t1 2"),
        ("开题报告来得及吗", "check_fit t1"),
        ("每周健身三次，时间你看着排", "create_habit 健身 3"),
        ("我周四请假", "take_time_off 05-09 05-09"),
        ("钢琴课以后都改到十一点", "move_event e7 05-11T11:00 following"),
        ("钢琴课当天早上8点提醒我带谱子", "create_task 带谱子 05-11T08:00"),
        ("remind me about the insurance the day before it's due", "update_task t3 05-14T12:00"),
    ],
)
def test_long_work_series_and_times_that_lean_on_a_thing(text, wanted):
    assert brief(talk(text)) == wanted


def test_what_was_finished_this_week_is_counted_from_monday():
    [lookup] = read("what did I get done this week?", replace(WEEK, now=at("05-09 10:00"))).lookups
    assert (lookup.args["status"], lookup.args["first_day"]) == ("done", "2030-05-06")


@pytest.mark.parametrize("second", ["挪到周五十点，明天两点", "延到周四，明早八点"])
def test_days_on_either_side_of_a_comma_belong_to_their_own_requests(second):
    answer = read(f"水电费交了，开题报告{second}提醒我带护照", WEEK)
    names = [change.name for change in answer.changes]
    assert (names, answer.left_out) == (["complete_task", "update_task", "create_task"], ())
    assert answer.changes[-1].args["remind_at"].startswith("2030-05-07T")


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        (("the budget review is off",), "delete_event e4"),
        (("厂家那个改到周五，时间不变",), "move_event e3 05-10T14:00"),
        (("周四除了 budget review 都取消",), "delete_event e5; delete_event e6"),
        (("供应商面谈那天下午五点和小王开会",), "create_event 05-08T17:00 和小王开会"),
        (("开题报告截止前两天要找导师签字",), "create_task 找导师签字 05-08"),
        (("访谈记录重要但不紧急",), "update_task t4 2"),
        (("访谈记录优先级调到最高",), "update_task t4 1"),
        (("周五前写完结题材料，估计要两天",), "create_task 写完结题材料 05-10 16"),
        (("开题报告不用设截止时间了",), "update_task t1 None"),
        (
            ("周三上午十点面试 下午四点去银行",),
            "create_event 05-08T10:00 面试; create_event 05-08T16:00 去银行",
        ),
        (("周五中午十二点和张总吃饭", "不是张总，是章总"), "create_event 05-10T12:00 和章总吃饭"),
        (("周二交房租，周三寄合同", "第二个不要了"), "create_task 交房租 05-07"),
    ],
)
def test_things_are_found_by_other_words_and_times_by_other_things(messages, wanted):
    assert brief(talk(*messages)) == wanted


def test_of_a_pasted_list_only_ones_own_rows_are_kept_and_the_rest_are_named():
    answer = talk(
        "值班安排，我是林芳，只记我的\n"
        "高远 5月13日前交巡检表\n林芳 5月15日前更新台账\n何静 5月17日前盘点库房"
    )
    (change,) = answer.changes
    assert "更新台账" in change.args["title"]
    assert len(answer.left_out) == 2


def test_an_open_question_does_not_take_news_of_a_thing_for_its_answer():
    asked = SceneQuestion(Change(name="update_task"), "task_id")
    scene = replace(WEEK, question=asked, talk=(EarlierMessage("Lin", "往后推两天"),))
    assert read("开题报告写了一半了", scene).changes == ()
    assert brief(read("开题报告", scene)) == "update_task t1 05-12T18:00"


def test_undo_of_a_named_thing_leaves_the_last_card_alone():
    scene = replace(WEEK, last_done=SceneName("c1", "新任务：买打印纸"))
    assert brief(read("撤销供应商面谈", scene)) == "delete_event e3"
    assert brief(read("撤销刚才的操作", scene)) == "undo_card"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("别讨论了，直接建任务：更换门禁卡", "create_task 更换门禁卡"),
        ("任务：核对库存。帮我建上", "create_task 核对库存"),
        ("建个计划叫计划外采购复盘", "create_plan 计划外采购复盘"),
        ("把那个建成任务", "create_task"),
    ],
)
def test_a_title_is_the_name_alone_and_never_a_pronoun(text, wanted):
    assert brief(talk(text)) == wanted
