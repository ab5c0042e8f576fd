import pytest

from tests.fake_model import error

SECOND = "slot-20260302T0600Z"


def verdict(text="It leaves the morning free.", **fields):
    usual = {"action": "select_candidate", "selected_candidate_id": SECOND, "reason": "Calm."}
    return usual | {"user_message_summary": text, "ask_user_question": ""} | fields


@pytest.fixture
def env(env, model):
    allowed = f"{env['CANMOU_ALLOWED_OUTBOUND']},{model.url.split('/')[2]}"
    return env | {"CANMOU_ALLOWED_OUTBOUND": allowed}


@pytest.mark.parametrize(
    "text", ["I suggest Mon 2 Mar 14:00–15:40.", "Start at 2 pm.", "建议下午两点开始，时间充裕。"]
)
def test_the_model_selects_and_explains_without_seeing_the_calendar(desk, model, text):
    desk.event("Mon 19:00", "Mon 20:00", "Therapy")
    model.connect(desk.person)
    model.will(verdict(text))
    preview = desk.offer()
    assert (preview["selected_candidate_id"], preview["explanation"]) == (SECOND, text)
    assert (preview["selected_by"], preview["fallback_used"]) == ("model", False)
    assert "Therapy" not in model.requests[0].text
    assert "Tue 3 Mar 09:00" in model.requests[0].text


@pytest.mark.parametrize(
    "reply",
    [
        "The second one!",
        error(401),
        verdict(selected_candidate_id="slot-of-my-own"),
        verdict(action="close"),
        verdict(action="notify_only"),
        verdict(action="ask_user", ask_user_question="When suits you?"),
        verdict("Good. " * 50),
        verdict("Start at 03:20."),
        verdict("建议周五下午两点做。"),
    ],
)
def test_a_bad_answer_falls_back_on_the_ranking(desk, model, reply):
    model.connect(desk.person)
    model.otherwise = reply
    result = desk.aim("dry-run", desk.task())
    assert model.requests
    assert (result["selected_by"], result["fallback_used"]) == ("rules", True)
    assert result["selected_candidate_id"] == result["candidates"][0]["candidate_id"]


def test_the_model_is_told_what_is_missing_what_to_beware_of_and_what_changes(desk, model):
    first = desk.offer()["selected_candidate_id"]
    model.connect(desk.person)
    desk.event("Mon 12:00", "Tue 12:00", "Away")
    desk.aim("dry-run", desk.task("Other", due=None, priority=1))
    told = model.requests[0].text
    assert 'missing_info: ["deadline"]' in told
    assert f"{first} is also on offer for another task" in told
    assert "Before: the task has no block" in told
