"""Questions about people and status, and cards that add and date work, with a scripted model."""

import pytest

from app.accounts import projects
from app.assistant import topics
from app.tasks import ownership
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.plans import service as plans
from tests.chatting import Chat
from tests.desk import at, moment
from tests.fake_model import handle


@pytest.fixture
def project(desk, owner, teammate, model):
    owner.set(display_name="李娜", day="office")
    teammate.set(display_name="王磊")
    model.connect(owner)
    made = projects.create(owner.actor, "Payments")
    projects.add_member(owner.actor, made.id, teammate.id)
    return made.id


def add(person, project, title, due=None, **fields):
    fields |= {"title": title, "project_id": project, "deadline_at": due and moment(due)}
    return ownership.create(person.actor, TaskFields(**fields))


def listed(person, *names):
    found = person.api.data("GET", "/task/get")["items"]
    return [tuple(task[name] for name in names) for task in found]


def approve(person, answer):
    path = f"/proposals/{answer['pending_calls'][0]['id']}"
    person.api.data("POST", f"{path}/decide", type="approve")
    return path


def test_questions_about_people_and_status(desk, project, owner, teammate, model):
    first = add(owner, project, "Ledger", "Wed 18:00", owner="tom", blocked_reason="No account")
    add(owner, project, "Refunds", "Mon 10:00", status="in_progress", depends_on=[first.id])
    add(owner, project, "Audit", "Tue 18:00", owner="tom", total_sections=90)
    add(owner, None, "Dentist")
    add(teammate, None, "Diary")
    desk.wait_until("Mon 11:00")
    shared, private = Chat(owner, project_id=project), Chat(owner)

    def ask(chat, name="list_tasks", **args):
        model.will({"lookups": [{"name": name, "args": args}]})
        return chat.say("?")["reply"]

    def named(chat, **args):
        lines = [line for line in ask(chat, **args).splitlines() if line[:1].isdigit()]
        return [line.split()[1] for line in lines]

    assert named(private, owner="小王") == ["Audit", "Ledger"]
    assert named(shared, owner="me") == named(shared, status="overdue") == ["Refunds"]
    assert named(private) == ["Refunds", "Dentist"]
    assert "Audit" in named(shared, status="at_risk")
    assert "Ledger (王磊 · Blocked: No account" in ask(private, status="blocked", plan="pay")
    assert "no project member called “赵敏”" in ask(shared, owner="赵敏")
    progress = ask(shared, "list_plans")
    assert "0 of 3 done, 1 in progress, 1 blocked, 1 overdue" in progress
    assert "waits for “Ledger”" in progress


def test_progress_includes_items_added_after_the_plan(desk, project, owner):
    add(owner, project, "Older")
    desk.wait_until("Mon 10:00")
    fields = PlanFields(title="Launch", project_id=project)
    plan = plans.add(owner.actor, fields, [TaskFields(title="API")])
    add(owner, project, "Refunds", status="done")
    report = topics.plan_report(owner.actor, plan.id)
    assert ("1 of 2 done" in report, "Refunds" in report, "Older" in report) == (True, True, False)


def test_items_for_colleagues_go_in_the_shared_project_even_from_private(project, owner, model):
    def answer(seen):
        items = [("Ledger", "王磊", "2026-03-04"), ("Refunds", "李娜", "2026-03-06")]
        args = [{"title": t, "owner_id": handle(seen, o), "deadline_at": d} for t, o, d in items]
        return {"changes": [{"name": "create_task", "args": each} for each in args]}

    model.will(answer)
    approve(owner, Chat(owner).say("Ledger给王磊，周三前；Refunds给李娜，周五前"))
    assert listed(owner, "owner", "project_id") == [("tom", project), ("mei", project)]


def test_a_comment_and_a_new_owner_are_one_card_with_one_undo(project, owner, model):
    task = add(owner, project, "Ledger")
    lines = {"comment_on_task": {"text": "See https://a.test/b"}, "update_task": {"owner": "tom"}}
    model.will(
        lambda seen: {
            "changes": [
                {"name": name, "args": args | {"task_id": handle(seen, "Ledger")}}
                for name, args in lines.items()
            ]
        }
    )

    def state():
        whole = owner.api.data("GET", f"/task/{task.id}")
        return whole["owner"], len(whole["comments"]), len(whole["links"])

    card = approve(owner, Chat(owner, project_id=project).say("Note it and give it to Tom"))
    assert state() == ("tom", 1, 1)
    owner.api.data("POST", f"{card}/undo")
    assert state() == ("mei", 0, 0)


def test_a_plans_dates_are_set_then_shifted_then_taken_back(project, owner, model):
    items = [TaskFields(title="Tests"), TaskFields(title="API", total_sections=3)]
    plan = plans.add(owner.actor, PlanFields(title="Launch", project_id=project), items)
    tests, api = plans.progress(owner.actor, plan.id).items
    owner.api.data("PUT", f"/task/{tests.id}", depends_on=[api.id])
    chat = Chat(owner, project_id=project)

    def ask(**args):
        model.will({"changes": [{"name": "reschedule_plan", "args": args}]})
        return chat.say("Change the dates")

    def deadlines():
        whole = owner.api.data("GET", f"/plans/{plan.id}")
        return [each["deadline_at"] for each in (whole, *whole["items"])]

    assert "no dates yet" in ask(days=2)["reply"]
    approve(owner, ask(plan="launch", deadline_at=at("Fri 18:00")))
    assert deadlines() == [at("Fri 18:00"), at("Fri 18:00"), at("Thu 18:00")]
    assert "in the past" in ask(days=-4)["reply"]
    answer = ask(days=3)
    form = owner.pages.get(f"/proposals/{answer['pending_calls'][0]['id']}/edit").text
    assert 'value="2026-03-08T18:00"' in form
    card = approve(owner, answer)
    assert deadlines() == [at("Mon+ 18:00"), at("Mon+ 18:00"), at("Sun 18:00")]
    owner.api.data("POST", f"{card}/undo")
    assert deadlines() == [at("Fri 18:00"), at("Fri 18:00"), at("Thu 18:00")]

    late = ask(days=1)["pending_calls"][0]["id"]
    page = f"/plans/{plan.id}/dates"
    assert 'value="2026-03-04T18:00"' in owner.pages.get(f"{page}?days=-1").text
    typed = {"deadline_at": "2026-03-06T18:00", f"deadlines.{api.id}": "2026-03-04T18:00"}
    owner.pages.post(page, data=typed)
    stale = owner.api.post(f"/proposals/{late}/decide", json={"type": "approve"})
    assert (stale.status_code, deadlines()[1:]) == (409, [at("Fri 18:00"), at("Wed 18:00")])
