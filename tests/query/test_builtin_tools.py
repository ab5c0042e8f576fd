import json
import random
from datetime import time, timedelta

import pytest
import time_machine

from app.accounts import projects
from app.accounts.models import DayKind
from app.agenda import events, occurrences
from app.agenda.fields import EventFields
from app.agenda.spans import Span
from app.conversations import log
from app.conversations.models import MessageKind
from app.core import clock
from app.core.i18n import addressing
from app.memory import preferences
from app.memory.models import Avoid
from app.memory.preferences import PreferenceFields
from app.query import builtin, calls
from app.query.catalog import MOST_ITEMS, Caller, CallScene, CallScope, catalog_for
from app.query.models import CallOutcome
from app.tasks import records
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.plans import service as plans
from tests.desk import moment

MONDAY, TUESDAY, SATURDAY = "2026-03-02", "2026-03-03", "2026-03-07"
AFTERNOON = {"first_day": TUESDAY, "from_time": "12:00", "to_time": "18:00"}


@pytest.fixture(autouse=True)
def _monday_morning(owner):
    owner.set(day=DayKind.OFFICE)
    with time_machine.travel(moment("Mon 09:05"), tick=False):
        yield


def attempt(person, name, conversation_id=None, **arguments):
    scope = CallScope(person.actor, Caller.ASSISTANT, CallScene.PERSONAL, "web", conversation_id)
    with addressing(person.actor.reader):
        return calls.attempt(scope, catalog_for(scope), name, arguments)


def ask(person, name, **arguments):
    return attempt(person, name, **arguments).result


def titles(person, name, **arguments):
    return [item.title for item in ask(person, name, **arguments).items]


def task(person, title, due=None, **fields):
    deadline = moment(due) if due else None
    return records.add(person.actor, TaskFields(title=title, deadline_at=deadline, **fields))


def span(start, end):
    return Span(moment(start), moment(end))


def stretches(result):
    return [Span(item.start, item.end) for item in result.items]


def test_schemas_are_flat_and_described():
    for tool in builtin.tools("any"):
        assert not any(word in json.dumps(tool.input_schema) for word in ("anyOf", "$ref"))
        assert all(field["description"] for field in tool.input_schema["properties"].values())


def test_tasks_are_found_by_status_day_and_words(owner, each_database):
    task(owner, "Someday 100%")
    task(owner, "Report", "Fri 18:00")
    task(owner, "Late", "Mon 08:00")
    records.complete(owner.actor, task(owner, "Slides", "Tue 12:00").id)
    records.remove(owner.actor, task(owner, "Dropped", "Tue 12:00").id)
    assert titles(owner, "list_tasks") == ["Late", "Report", "Someday 100%"]
    assert titles(owner, "list_tasks", status="overdue") == ["Late"]
    assert titles(owner, "list_tasks", status="done", first_day=MONDAY) == ["Slides"]
    assert titles(owner, "list_tasks", status="all", first_day=TUESDAY) == ["Slides"]
    assert titles(owner, "list_tasks", status="all", last_day=TUESDAY) == ["Late", "Slides"]
    assert titles(owner, "list_tasks", words="%") == ["Someday 100%"]
    assert ask(owner, "list_tasks", first_day=MONDAY, last_day=SATURDAY).text.splitlines() == [
        "Open tasks (Mon 2 Mar – Sat 7 Mar):",
        "1. Late (overdue since Mon 2 Mar 08:00)",
        "2. Report (due Fri 6 Mar 18:00)",
        "About 2 hours of work in all.",
        "1 task is overdue in all.",
    ]
    empty = ask(owner, "list_tasks", first_day=TUESDAY)
    assert not empty.items
    assert "Next due: Report" in empty.text


def test_a_long_answer_is_cut_and_says_so(owner):
    for number in range(MOST_ITEMS + 1):
        task(owner, f"Task {number}")
    result = ask(owner, "list_tasks")
    assert (len(result.items), result.has_more) == (MOST_ITEMS, True)
    assert "first 20" in result.text


def test_events_are_found_by_hours_and_by_words_alone(owner):
    first = EventFields(title="Algebra", start=moment("Tue 10:00"), end=moment("Tue 11:00"))
    series = events.create(owner.actor, first, "FREQ=WEEKLY;COUNT=12")
    events.add(owner.actor, "Seminar", span("Tue 14:00", "Tue 15:00"))
    events.add(owner.actor, "Trip", span("Sun 08:00", "Tue+ 20:00"))
    assert titles(owner, "list_events", **AFTERNOON) == ["Seminar"]
    assert titles(owner, "list_events", words="trip") == ["Trip"]
    coming = ask(owner, "list_events", words="algebra").items
    assert len({item.id for item in coming}) == len(coming) == 12
    assert all(item.id.startswith(f"{series.id}.") for item in coming)
    assert ask(owner, "list_events", words="algebra").text.endswith("That makes 12.")
    assert "Next up: Algebra (Tue 3 Mar 10:00–11:00)." in ask(owner, "list_events").text


def test_free_time_begins_with_yes_partly_or_no(owner):
    assert ask(owner, "find_free_time", **AFTERNOON).text.startswith("Yes")
    events.add(owner.actor, "Seminar", span("Tue 14:00", "Tue 15:00"))
    partly = ask(owner, "find_free_time", **AFTERNOON)
    assert stretches(partly) == [span("Tue 13:30", "Tue 14:00"), span("Tue 15:00", "Tue 18:00")]
    assert partly.text.startswith("Partly")
    assert "Taken by: Seminar" in partly.text
    no = ask(owner, "find_free_time", **AFTERNOON, minutes=200)
    assert no.text.startswith("No")
    assert not no.items
    assert "The nearest free time is Wed 4 Mar 13:30–18:00." in no.text


def test_free_time_starts_on_the_next_quarter_hour(owner):
    assert stretches(ask(owner, "find_free_time"))[0] == span("Mon 09:15", "Mon 12:00")
    assert ask(owner, "find_free_time", to_time="09:00").text.startswith("No, that time is over")


def test_time_off_is_judged_by_the_calendar(owner):
    evening = ask(owner, "find_free_time", from_time="19:00", to_time="21:00")
    weekend = ask(owner, "find_free_time", first_day=SATURDAY)
    assert stretches(evening) == [span("Mon 19:00", "Mon 21:00")]
    assert stretches(weekend) == [span("Sat 08:00", "Sat 22:00")]
    for result in (evening, weekend):
        assert result.text.startswith("Yes")
        assert "outside your working hours" in result.text
    avoid = Avoid(weekdays=(1,), start=time(12), end=time(18))
    preferences.add(owner.actor, PreferenceFields(text="Not Tuesday afternoons", avoid=avoid))
    assert "You asked me to keep" in ask(owner, "find_free_time", **AFTERNOON).text
    whole_day = ask(owner, "find_free_time", first_day=TUESDAY)
    assert stretches(whole_day) == [span("Tue 09:00", "Tue 12:00")]


def test_no_free_stretch_is_past_or_meets_an_event(owner):
    chance = random.Random(4)
    for _ in range(40):
        start = moment("Mon 00:00") + timedelta(minutes=5 * chance.randrange(2000))
        events.add(owner.actor, "Busy", Span(start, start + timedelta(minutes=95)))
    found = [
        stretch
        for day in range(2, 9)
        for hours in ({}, {"from_time": "18:00"}, {"from_time": "11:00", "to_time": "14:00"})
        for stretch in stretches(ask(owner, "find_free_time", first_day=f"2026-03-0{day}", **hours))
    ]
    assert len(found) > 20
    assert all(s.start >= clock.now() and not occurrences.clashes(owner.actor, s) for s in found)


def test_plans_show_progress_with_unfinished_ones_first(owner, each_database):
    items = [TaskFields(title="Read"), TaskFields(title="Write")]
    thesis = plans.add(owner.actor, PlanFields(title="Thesis"), items)
    plans.add(owner.actor, PlanFields(title="Idea"))
    records.complete(owner.actor, plans.progress(owner.actor, thesis.id).items[0].id)
    found = ask(owner, "list_plans").items
    assert [(item.title, item.detail) for item in found] == [("Thesis", "1/2"), ("Idea", "0/0")]
    assert "You do have Thesis (1 of 2 done)." in ask(owner, "list_plans", words="gym").text


def test_a_search_leaves_out_the_question_and_the_replies(owner, each_database):
    conversation = log.start(owner.actor, "Notes")
    said = log.append(conversation, MessageKind.USER_TEXT, "周五前交实验报告")
    for _ in range(70):
        log.say(conversation, "实验报告记下了")
    log.append(conversation, MessageKind.USER_TEXT, "搜一下实验报告")
    result = ask(owner, "search_messages", conversation_id=conversation.id, words="实验报告")
    assert [item.id for item in result.items] == [said.id]
    assert "周五前" in result.text
    assert "周五前" not in result.items[0].model_dump_json()
    assert "just “周五”" in ask(owner, "search_messages", words="周五 火锅").text


def test_only_the_actors_spaces_are_read(owner, teammate):
    project = projects.create(owner.actor, "Robot")
    task(owner, "Shared", project_id=project.id)
    plans.add(owner.actor, PlanFields(title="Thesis"), [TaskFields(title="Own")])
    events.add(owner.actor, "Dentist", span("Mon 14:00", "Mon 15:00"))
    log.append(log.start(owner.actor, "Notes"), MessageKind.USER_TEXT, "secret")
    assert titles(owner, "list_tasks", project_id=project.id) == ["Shared"]
    assert titles(owner, "list_plans", project_id=project.id) == ["Shared"]
    assert titles(owner, "search_messages", words="secret", project_id=project.id) == []
    assert titles(teammate, "search_messages", words="secret") == []
    for name in ("list_tasks", "list_plans", "list_events"):
        assert attempt(teammate, name).outcome is CallOutcome.EMPTY
    assert attempt(teammate, "list_tasks", project_id=project.id).outcome is CallOutcome.INVALID


def test_a_work_item_names_its_owner_and_an_own_task_does_not(owner):
    task(owner, "Login page", project_id=projects.create(owner.actor, "Robot").id)
    task(owner, "Dentist")
    assert "Login page (mei)" in ask(owner, "list_tasks").text
    assert "Dentist (" not in ask(owner, "list_tasks").text


def test_a_bad_argument_is_named_once(owner):
    problem = attempt(owner, "list_tasks", words="\0").problem
    assert problem.count("words") == 1


@pytest.mark.parametrize("name", ["list_tasks", "list_events", "find_free_time"])
def test_a_bad_range_names_its_field(owner, name):
    for last_day in (MONDAY, "2027-04-07"):
        called = attempt(owner, name, first_day=TUESDAY, last_day=last_day)
        assert called.problem.startswith("last_day: ")
    assert attempt(owner, name, first_day=TUESDAY, last_day="2027-04-06").problem is None


def test_items_are_the_same_in_either_language_and_a_little_later(owner):
    task(owner, "Report", "Mon 09:08")
    events.add(owner.actor, "Seminar", span("Mon 14:00", "Mon 15:00"))
    names = ("list_tasks", "list_events", "find_free_time")
    english = [ask(owner, name) for name in names]
    owner.set(locale="zh")
    with clock.pretend(moment("Mon 09:10")):
        chinese = [ask(owner, name) for name in names]
    assert [result.items for result in chinese] == [result.items for result in english]
    assert chinese[2].text.startswith("部分时间有空（3月2日 周一）：\n1. ")
