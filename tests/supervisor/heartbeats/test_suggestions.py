import re

import pytest

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Message
from app.language.decisions import features
from app.memory import preferences
from app.notifications import notices
from app.supervisor.heartbeats import suggestions
from app.supervisor.models import Feedback, Suggestion
from tests.desk import count
from tests.people import refusal
from tests.supervisor.beating import plan, prefer, run, say, statuses, suggested
from tests.supervisor.reviewing import chat, marked
from tests.working import drain

TAB = "/supervisor/automatic"
CONVENTION = "我们决定以后周报统一用飞书文档"
ASSIGNMENT = "我们决定计费由小李负责"
PLAIN = "我们决定数据库用 PostgreSQL"


def decide(person, suggestion, verdict):
    path = f"/supervisor/suggestions/{suggestion['id']}/decide"
    return person.api.post(path, json={"verdict": verdict})


@pytest.mark.parametrize(
    ("text", "lasts"),
    [("以后周报用飞书", True), ("上线以后再加缓存", False), ("We always squash commits", True)],
)
def test_a_convention_is_told_from_a_single_occasion(text, lasts):
    assert features.is_lasting(text) is lasts


def test_news_becomes_a_memory_and_a_follow_up_with_evidence(each_database, desk, owner):
    plan_id = plan(owner)
    say(owner, CONVENTION, ASSIGNMENT, PLAIN)
    run(owner, plan_id)
    memory, task = sorted(suggested(owner), key=lambda each: each["kind"])
    assert (memory["kind"], task["kind"], statuses(owner)) == ("memory", "task", ["completed"])
    assert "小李" in task["evidence"][0]["quote"]

    assert refusal(decide(owner, task, "confirmed")) == (400, "bad_input")
    assert [decide(owner, memory, "confirmed").status_code for _ in range(2)] == [200, 200]
    assert refusal(decide(owner, memory, "ignored")) == (409, "already_decided")
    [kept] = preferences.listed(owner.actor)
    assert kept.text == memory["text"]
    assert (
        f"/supervisor/sources/{kept.evidence_id}" in owner.pages.get("/settings/preferences").text
    )
    assert "Take to chat" in owner.pages.get(TAB).text
    decide(owner, task, "done")
    page = owner.pages.get(TAB).text
    assert "Take to chat" not in page
    assert "1 / 1" in page
    assert notices.recent(owner.actor) == []


def test_a_follow_up_goes_unsent_to_the_latest_private_conversation(desk, owner):
    plan_id, shop = plan(owner), projects.create(owner.actor, "Shop").id
    say(owner, ASSIGNMENT, project_id=shop)
    run(owner, plan_id)
    [task] = suggested(owner)
    path = f"{TAB}/suggestions/{task['id']}/chat"
    assert path in owner.pages.get(TAB).text
    assert owner.pages.get(path).location.startswith("/assistant/new?")

    [own] = chat(owner, "Mei: Hello")
    say(owner, "好", project_id=shop)
    said, there = count(Message), owner.pages.get(path).location
    assert there.startswith(f"/assistant/{own.conversation_id}?")
    assert re.search(">Add a task: [^:]+</textarea>", owner.pages.get(there).text)
    assert count(Message) == said


def test_only_update_suggests_nothing(desk, owner):
    plan_id = plan(owner, mode="update")
    say(owner, ASSIGNMENT)
    run(owner, plan_id)
    assert (statuses(owner), suggested(owner)) == (["completed"], [])


def test_an_ignored_suggestion_returns_only_with_new_evidence(desk, owner):
    plan_id = plan(owner)
    say(owner, ASSIGNMENT)
    run(owner, plan_id)
    decide(owner, *suggested(owner), "ignored")
    say(owner, PLAIN)
    desk.wait_until("Mon 10:00")
    assert suggested(owner) == []
    say(owner, ASSIGNMENT)
    desk.wait_until("Tue 10:00")
    assert len(suggested(owner)) == 1


def test_a_recall_takes_the_suggestion_with_it(desk, owner):
    plan_id = plan(owner)
    [message_id] = say(owner, ASSIGNMENT)
    run(owner, plan_id)
    assert count(Suggestion) == 1
    log.recall(owner.actor, message_id)
    drain()
    assert count(Suggestion) == 0
    assert "小李" not in owner.pages.get(TAB).text


def test_leaving_a_project_hides_its_suggestions(desk, owner, admin):
    project_id = projects.create(owner.actor, "Apollo").id
    plan_id = plan(owner, project_ids=[project_id])
    say(owner, ASSIGNMENT, project_id=project_id)
    run(owner, plan_id)
    [task] = suggested(owner)
    assert decide(admin, task, "done").status_code == 403
    projects.remove_member(owner.actor, project_id, owner.id)
    assert suggested(owner) == []
    assert decide(owner, task, "done").status_code == 403
    assert "小李" not in owner.pages.get(TAB).text


def test_the_notification_says_nothing_private(desk, owner, feishu):
    project_id = projects.create(owner.actor, "Apollo").id
    plan_id = plan(owner, project_ids=[project_id])
    prefer(owner, feedback=Feedback.NOTIFICATION)
    say(owner, ASSIGNMENT, project_id=project_id)
    suggestions.after_publish(run(owner, plan_id))
    run(owner, plan_id)
    sent = str(feishu.wait().json)
    assert "The supervisor has news" in sent
    assert [word for word in ("小李", "计费", "Apollo", "Secret") if word in sent] == []
    assert len(notices.recent(owner.actor)) == 1


def test_a_model_is_not_asked_without_candidates(desk, owner, model):
    model.connect(owner)
    model.will(marked)
    plan_id = plan(owner)
    say(owner, "[db] Use MySQL.")
    run(owner, plan_id)
    assert (statuses(owner), len(model.requests), suggested(owner)) == (["completed"], 1, [])


def test_failed_suggestions_are_retried_alone(each_database, desk, owner, model):
    model.connect(owner)
    invented = {"suggestions": [{"number": 2, "text": "Buy a boat"}]}
    model.will(marked, invented, invented)
    plan_id = plan(owner)
    say(owner, "[billing] Li owns billing.")
    run_id = run(owner, plan_id)
    assert (statuses(owner), suggested(owner)) == (["completed"], [])
    assert "Updated, but suggestions failed" in owner.pages.get(TAB).text

    model.will({"suggestions": [{"number": 1, "text": "Ask Li about billing"}]})
    assert owner.pages.post(f"{TAB}/reviews/{run_id}/suggest").status_code == 303
    retrying = owner.pages.get(f"/supervisor/activity/{run_id}").text
    assert ("Running" in retrying, "every 1s" in retrying) == (True, True)
    assert "HX-Trigger" not in owner.pages.get(f"{TAB}/progress").headers
    drain()
    assert [each["text"] for each in suggested(owner)] == ["Ask Li about billing"]
    assert len(model.requests) == 4
    assert refusal(owner.api.post(f"/supervisor/reviews/{run_id}/suggest")) == (409, "not_failed")
    assert "every 1s" not in owner.pages.get(f"/supervisor/activity/{run_id}").text


def test_a_dispute_outranks_an_open_item(desk, owner, model):
    def found(request):
        answer = marked(request)
        first, clashing, unsettled = answer["findings"]
        clashing["contradicts"], unsettled["kind"] = first["id"], "open_item"
        return answer

    model.connect(owner)
    model.will(found, {"suggestions": []})
    plan_id = plan(owner)
    say(owner, "[db] Use MySQL.", "[db] Use SQLite.", "[price] What to charge.")
    run(owner, plan_id)
    assert [each["text"] for each in suggested(owner)] == [
        "Settle the disagreement: Use SQLite",
        "Settle this: What to charge",
    ]
