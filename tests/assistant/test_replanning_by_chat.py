"""Wishes, unfinished work and the reader's guesses, through whole turns."""

import pytest

from tests.chatting import Chat
from tests.desk import at


@pytest.fixture
def chat(desk):
    return Chat(desk.person)


def task_of(desk):
    [task] = desk.api.data("GET", "/task/get")["items"]
    return task


def test_a_later_wish_keeps_the_earlier_one_and_the_deadline(desk, chat):
    desk.task("Thesis", due="Fri 18:00", priority=2, sections=4)
    chat.say("plan my week, not monday", "don't put the thesis on tuesday", "confirm")
    starts = [block["start"] for block in desk.blocks()]
    assert min(starts) > at("Wed 00:00")
    assert task_of(desk)["deadline_at"] == at("Fri 18:00")


def test_unfinished_work_gets_only_the_time_that_it_still_needs(desk, chat):
    desk.task("Essay", due="Fri 18:00", priority=2, sections=3)
    chat.say("put the essay today at 2pm", "confirm")
    desk.wait_until("Mon 18:00")
    chat.say("didn't get the essay done, it needs another half hour", "confirm")
    _first, second = desk.blocks()
    assert (second["start"], second["end"]) == (at("Mon 19:00"), at("Mon 19:45"))


def test_finished_work_is_reopened_with_its_new_deadline(desk, chat):
    desk.task("读书报告", priority=2)
    chat.say("读书报告做完了", "确认", "等下 读书报告还没交 延到周五了", "确认")
    task = task_of(desk)
    assert (task["completed_at"], task["deadline_at"][:10]) == (None, at("Fri 00:00")[:10])
    chat.say("撤销", "确认")
    assert task_of(desk)["completed_at"]


def test_a_name_that_fits_nothing_is_said_to_be_unknown(desk, chat):
    desk.event("Tue 10:00", "Tue 11:00")
    answer = chat.say("cancel karate tomorrow")
    assert "I found nothing called “karate”." in answer["reply"]
    assert answer["pending_calls"] == []


def test_an_hour_that_was_picked_is_pointed_out_and_a_yes_still_approves(desk, chat):
    assert "“周四下午”没说几点" in chat.say("周四下午去银行")["reply"]
    assert "已" in chat.say("好")["reply"]
    assert desk.waiting() == 0
    assert "没说几点" not in chat.say("周五下午三点去银行")["reply"]
