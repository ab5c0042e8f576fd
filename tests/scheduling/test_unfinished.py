from datetime import date, time

import pytest

from app.accounts.actor import acting_for
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db, transaction
from app.language.reading import Act, Mention, Reading
from app.language.when import When
from app.scheduling import sessions, unfinished
from app.scheduling.unfinished import Claim
from tests.desk import at
from tests.people import forget
from tests.working import at_once, drain

UNNAMED = {"trigger_type": "unfinished_feedback"}


class Talk:
    """One conversation, driven as the assistant's turn drives it."""

    def __init__(self, desk, conversation_id=None):
        self.user_id = desk.person.actor.user_id
        self.id = conversation_id or log.start(desk.person.actor, "Talk").id

    @property
    def conversation(self):
        return db.session.get_one(Conversation, self.id, populate_existing=True)

    @property
    def status(self):
        return sessions.current(self.conversation).status

    def claim(self):
        with acting_for(self.user_id) as actor, transaction():
            return unfinished.claim(actor, self.conversation)

    def prepare(self, text="", focus_id=None, act=Act.UNFINISHED, connection=None, **clues):
        holds = self.claim() is Claim.CLAIMED
        with acting_for(self.user_id) as actor:
            given = {"holds_session": holds, "focus_id": focus_id, "connection": connection}
            reading = Reading(act=act, **clues)
            return unfinished.prepare(actor, self.conversation, reading, text, **given)

    def commit(self, step):
        with acting_for(self.user_id), transaction():
            said = step.commit()
        forget()
        return said

    def say(self, text="", **clues):
        return self.commit(self.prepare(text, **clues))


@pytest.fixture
def talk(desk):
    return Talk(desk)


def worked_on(desk, title, start, end, **task):
    task_id = desk.task(title, **{"priority": 4, "due": None} | task)
    desk.event(start, end, title, task_id=task_id)
    return task_id


@pytest.fixture
def tasks(desk):
    """Two blocks that ended too long ago to be "that one just now"."""
    desk.wait_until("Mon 19:00")
    return [
        worked_on(desk, "实验报告", "Mon 08:00", "Mon 09:00"),
        worked_on(desk, "高等数学作业", "Mon 14:00", "Mon 15:00"),
    ]


def task_of(desk, said):
    return desk.preview(said.preview_id)["candidates"][0]["changes"][0]["task_id"]


@pytest.mark.parametrize("end", ["Mon 08:45", "Mon 09:40"])
def test_the_block_just_now_gets_a_make_up_and_stays(desk, talk, end):
    worked_on(desk, "Early", "Mon 06:00", "Mon 07:00")
    worked_on(desk, "Essay", "Mon 08:00", end)
    desk.event("Mon 08:30", "Mon 08:55", "Stand-up")
    before = desk.blocks()
    said = talk.say()
    assert (talk.status, talk.claim()) == ("ready_preview", Claim.FREE)
    assert desk.confirm(desk.preview(said.preview_id)).status_code == 200
    drain()
    *originals, make_up = desk.blocks()
    assert (originals, make_up["makeup_for_event_id"]) == (before, before[1]["id"])
    assert desk.notices() == []


@pytest.mark.parametrize(
    "answer",
    [
        {"ordinal": 2},
        {"ordinal": -1},
        {"text": "2"},
        {"title": "高数"},
        {"text": "我说的是高等数学作业啊"},
        {"when": When(clock=time(2), either_half=True)},
        {"when": When(day=date(2026, 3, 9), clock=time(14))},
        {"target": Mention(when=When(part=(time(12), time(18))))},
    ],
)
def test_it_asks_which_and_the_answer_completes_the_same_trigger(desk, talk, tasks, answer):
    assert "2. 高等数学作业" in talk.say().message.text
    assert desk.triggers()[0]["status"] == talk.status == "waiting_user_reply"
    assert task_of(desk, talk.say(act=Act.TALK, **answer)) == tasks[1]
    [trigger] = desk.triggers()
    assert (trigger["status"], trigger["session_status"]) == ("preview_generated", "ready_preview")


def test_the_conversation_says_which(desk, talk, tasks):
    assert task_of(desk, talk.say(focus_id=tasks[0])) == tasks[0]


@pytest.mark.parametrize("answer", [{}, {"ordinal": 3}, {"title": "英语"}])
def test_an_answer_that_settles_nothing_is_asked_again(talk, tasks, answer):
    talk.say()
    assert "never mind" in talk.say(act=Act.TALK, **answer).message.text
    assert talk.status == "waiting_user_reply"


@pytest.mark.usefixtures("each_database")
def test_of_replies_that_arrive_together_one_reruns(talk, tasks):
    talk.say()
    claims = at_once(4, lambda _n: talk.claim())
    assert (claims.count(Claim.CLAIMED), claims.count(Claim.BUSY)) == (1, 3)


def test_a_question_lapses_after_an_hour(desk, talk, tasks):
    talk.say()
    desk.wait_until("Mon 20:00")
    assert (talk.claim(), desk.triggers()[0]["status"]) == (Claim.FREE, "closed")


def test_cancel_wins_over_an_answer_that_is_being_worked_on(desk, talk, tasks):
    talk.say()
    step = talk.prepare(ordinal=1)
    desk.pages.post(f"/assistant/{talk.id}/release")
    assert talk.commit(step).preview_id is None
    assert talk.status == "ignored"


def test_a_turn_that_dies_frees_the_conversation(desk, talk, tasks):
    talk.say()
    talk.claim()
    unfinished.release(desk.person.actor, talk.conversation, failed=True)
    assert (talk.status, talk.claim()) == ("failed", Claim.FREE)


def test_a_plain_event_counts_only_when_named_and_nothing_is_held(desk, talk):
    desk.event("Mon 08:00", "Mon 08:45", "Stand-up")
    assert "No task's block" in talk.say().message.text
    assert "event with no task" in talk.say(target=Mention(words="stand-up")).message.text
    assert talk.claim() is Claim.FREE


def test_a_finished_task_is_not_made_up(desk, talk):
    desk.api.data("POST", f"/task/{worked_on(desk, 'Essay', 'Mon 08:00', 'Mon 08:45')}/complete")
    assert "marked finished" in talk.say().message.text


def test_a_passed_deadline_asks_for_a_new_one(desk, talk):
    worked_on(desk, "Essay", "Mon 08:00", "Mon 08:45", due="Mon 08:50")
    assert "new deadline" in talk.say().message.text


def test_saying_it_twice_leaves_one_open_preview(desk, talk):
    worked_on(desk, "Essay", "Mon 08:00", "Mon 08:45")
    said = [talk.say(), talk.say()]
    assert [desk.preview(each.preview_id)["status"] for each in said] == ["expired", "ready"]


def test_the_api_asks_when_it_cannot_tell(desk, tasks):
    assert desk.api.data("POST", "/active-schedule/dry-run", **UNNAMED)["decision"] == "ask_user"
    assert desk.triggers() == []
    first, again = (desk.api.data("POST", "/active-schedule/trigger", **UNNAMED) for _ in range(2))
    assert (first["status"], again["dedupe_hit"]) == ("waiting_user_reply", True)
    drain()
    said = Talk(desk, desk.triggers()[0]["conversation_id"]).say(ordinal=1)
    drain()
    assert (task_of(desk, said), len(desk.notices())) == (tasks[0], 1)


def test_the_api_locates_the_block_just_now(desk):
    worked_on(desk, "Essay", "Mon 08:00", "Mon 08:45")
    desk.api.data("POST", "/active-schedule/trigger", **UNNAMED)
    drain()
    assert desk.preview()["candidates"][0]["candidate_type"] == "create_makeup"


def test_an_ended_block_asks_on_the_calendar_until_it_is_made_up(desk):
    worked_on(desk, "Essay", "Mon 08:00", "Mon 09:30")
    [block] = desk.blocks()
    button = f"/blocks/{block['id']}/not-done"
    assert button not in desk.pages.get("/calendar").text
    desk.wait_until("Mon 09:30")
    assert button in desk.pages.get("/calendar").text
    assert button in desk.pages.get(f"/calendar/events/{block['id']}").text
    assert desk.waiting() == 0

    led_to = desk.pages.post(button).location
    drain()
    assert led_to == f"/assistant/{desk.preview()['conversation_id']}"
    desk.confirm(desk.preview())
    assert button not in desk.pages.get("/calendar").text
    assert (desk.blocks()[0]["start"], desk.notices()) == (at("Mon 08:00"), [])


def test_done_completes_the_task(desk):
    worked_on(desk, "Essay", "Mon 08:00", "Mon 08:45")
    button = f"/blocks/{desk.blocks()[0]['id']}/done"
    desk.pages.post(button)
    assert desk.api.data("GET", "/task/get")["items"][0]["completed_at"]
    assert button not in desk.pages.get("/calendar").text


def test_a_model_may_pick_a_block_that_the_rules_cannot(desk, talk, tasks, model):
    model.will({"number": 2})
    step = talk.prepare("微积分没做完", title="微积分", connection=model.connect(desk.person))
    assert task_of(desk, talk.commit(step)) == tasks[1]


@pytest.mark.parametrize(("number", "fails"), [(None, False), (3, True), (0, True)])
def test_a_model_that_picks_none_of_the_blocks_leaves_the_question(
    desk, talk, tasks, model, number, fails
):
    model.otherwise = {"number": number}
    step = talk.prepare("没做完", connection=model.connect(desk.person))
    assert (step.asks, bool(step.failure)) == (True, fails)


@pytest.mark.parametrize(
    ("question", "used"),
    [
        ("是实验报告，还是高等数学作业没做完？", True),
        ("Which one, the report at 08:00 or the maths?", True),
        ("是实验报告吗？", False),
        ("Which one, the one at 03:20?", False),
        ("Which one? And why?", False),
        ("Which [one](/tasks)?", False),
    ],
)
def test_a_model_may_word_the_question_above_our_list(desk, talk, tasks, model, question, used):
    model.otherwise = {"number": None, "ask_user_question": question}
    step = talk.prepare("没做完", connection=model.connect(desk.person))
    asked = talk.commit(step).message.text
    assert (asked.startswith(question), step.failure is None) == (used, used)
    assert "2. 高等数学作业" in asked
    assert task_of(desk, talk.say("2")) == tasks[1]
