import pytest

from app.accounts.actor import acting_for
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db, transaction
from app.scheduling import sessions, unfinished
from app.scheduling.unfinished import Claim, Clues
from tests.chatting import Chat
from tests.desk import at
from tests.fake_model import handle
from tests.people import forget
from tests.working import at_once, drain

UNNAMED = {"trigger_type": "unfinished_feedback"}


class Talk:
    """One conversation, driven as the assistant's turn drives it."""

    def __init__(self, desk, conversation_id=None):
        self.user_id = desk.person.actor.user_id
        self.id = conversation_id or log.start(desk.person.actor, "Talk").id
        self.chat = Chat(desk.person, conversation_id=self.id)

    @property
    def conversation(self):
        return db.session.get_one(Conversation, self.id, populate_existing=True)

    @property
    def status(self):
        return sessions.current(self.conversation).status

    def claim(self):
        with acting_for(self.user_id) as actor, transaction():
            return unfinished.claim(actor, self.conversation)

    def prepare(self, **clues):
        holds = self.claim() is Claim.CLAIMED
        with acting_for(self.user_id) as actor:
            given = {"holds_session": holds, "connection": None}
            return unfinished.prepare(actor, self.conversation, Clues(**clues), **given)

    def commit(self, step):
        with acting_for(self.user_id), transaction():
            said = step.commit()
        forget()
        return said

    def say(self, **clues):
        return self.commit(self.prepare(**clues))

    def type(self, text):
        """A whole turn, with its reader."""
        return self.chat.say(text)["reply"]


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


def offered_task(desk):
    return desk.preview()["candidates"][0]["changes"][0]["task_id"]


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
        "第二个",
        "最后一个",
        "2",
        "高数",
        "我说的是高等数学作业啊",
        "两点那个",
        "周一14点的",
        "下午那个",
    ],
)
def test_it_asks_which_and_the_answer_completes_the_same_trigger(desk, talk, tasks, answer):
    assert "2. 高等数学作业" in talk.type("刚才那个没做完")
    assert desk.triggers()[0]["status"] == talk.status == "waiting_user_reply"
    talk.type(answer)
    assert offered_task(desk) == tasks[1]
    [trigger] = desk.triggers()
    assert (trigger["status"], trigger["session_status"]) == ("preview_generated", "ready_preview")


def test_the_conversation_says_which(desk, talk, tasks):
    talk.say(focus_id=tasks[0])
    assert offered_task(desk) == tasks[0]


@pytest.mark.parametrize("answer", ["not sure", "3", "the French one"])
def test_an_answer_that_settles_nothing_is_asked_again(talk, tasks, answer):
    talk.say()
    assert "never mind" in talk.type(answer)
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
    step = talk.prepare(named_id=tasks[0])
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
    assert "event with no task" in talk.type("I didn't finish the stand-up")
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
    Talk(desk, desk.triggers()[0]["conversation_id"]).type("1")
    assert (offered_task(desk), len(desk.notices())) == (tasks[0], 1)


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


def making_up(**args):
    return {"changes": [{"name": "make_up", "args": args}]}


@pytest.mark.parametrize(("argument", "kind"), [("event_id", "e"), ("task_id", "t")])
def test_a_model_may_pick_a_block_that_the_rules_cannot(desk, talk, tasks, model, argument, kind):
    model.connect(desk.person)
    model.will(lambda seen: making_up(**{argument: handle(seen, "高等数学作业", kind)}))
    talk.type("微积分没做完")
    assert offered_task(desk) == tasks[1]


@pytest.mark.parametrize(("args", "fails"), [({}, False), ({"event_id": "e9"}, True)])
def test_a_model_that_picks_none_of_the_blocks_leaves_the_question(
    desk, talk, tasks, model, args, fails
):
    model.connect(desk.person)
    model.otherwise = making_up(**args)
    answer = talk.chat.say("刚才那个没做完")
    assert (talk.status, answer["fallback_used"]) == ("waiting_user_reply", fails)
    assert "2. 高等数学作业" in answer["reply"]
    talk.type("2")
    assert offered_task(desk) == tasks[1]


@pytest.mark.parametrize("answer", [{"question": "Which one?"}, {"reply": "I see."}])
def test_a_model_that_only_talks_leaves_the_question_open(desk, talk, tasks, model, answer):
    talk.say()
    model.connect(desk.person)
    model.will(answer)
    assert "2. 高等数学作业" in talk.type("the hard one")
    talk.type("2")
    assert offered_task(desk) == tasks[1]


def test_a_block_said_to_be_unfinished_is_not_counted_as_work_done(desk, talk):
    task_id = worked_on(desk, "Essay", "Mon 07:00", "Mon 08:45", due="Thu 10:00")
    assert desk.api.data("POST", "/schedule/plan")["changes"] == []
    desk.decide(desk.preview(talk.say().preview_id), "reject")
    assert [c["task_id"] for c in desk.api.data("POST", "/schedule/plan")["changes"]] == [task_id]


def test_a_make_up_with_no_room_is_offered_once_the_deadline_moves(desk, talk):
    task_id = worked_on(desk, "Essay", "Mon 07:00", "Mon 08:45", due="Mon 09:30")
    assert talk.say().preview_id is None
    desk.api.data("PUT", f"/task/{task_id}", deadline_at=at("Thu 12:00"))
    drain()
    preview = desk.preview()
    assert (preview["status"], preview["conversation_id"]) == ("ready", talk.id)
    assert preview["candidates"][0]["candidate_type"] == "create_makeup"
