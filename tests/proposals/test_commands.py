"""Every command, through its card."""

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.accounts.models import Project
from app.agenda import events, sketches
from app.agenda.models import Event
from app.agenda.spans import Span
from app.agenda.wording import repeats
from app.conversations import log
from app.core.db import db
from app.core.errors import Refusal
from app.proposals import gate, offers
from app.proposals.models import ProposalStatus
from app.tasks import records
from app.tasks.fields import TaskChanges
from app.tasks.models import Task
from tests.desk import at, moment
from tests.working import drain

ON_A_TASK = ["update_task", "complete_task", "delete_task", "place_task", "unplace_task"]
ON_AN_EVENT = ["move_event", "swap_events", "delete_event"]
ALL = ["create_task", "create_project", "create_event", *ON_A_TASK, *ON_AN_EVENT]
THURSDAY = {"start": at("Thu 14:00"), "end": at("Thu 15:00")}


@pytest.fixture
def week(chat):
    """Arguments for each command, on a placed task, a daily series and a single event."""
    task = chat.task(due="Fri 18:00", priority=2)
    chat.block(task, "Tue 14:00", "Tue 15:00")
    daily = chat.series("Tue 10:00", "Tue 10:30")[1]
    single = chat.event("Wed 16:00", "Wed 17:00")
    return {
        "create_task": {"title": "Essay", "deadline_at": at("Fri 18:00")},
        "update_task": {"task_id": task, "title": "Long report", "deadline_at": at("Sat 12:00")},
        "complete_task": {"task_id": task},
        "delete_task": {"task_id": task},
        "place_task": {"task_id": task, **THURSDAY},
        "unplace_task": {"task_id": task},
        "create_project": {"title": "Thesis"},
        "create_event": {"title": "Gym", "repeat": "FREQ=WEEKLY;BYDAY=TH,SA", **THURSDAY},
        "move_event": {"event_id": daily, **THURSDAY},
        "swap_events": {"first_id": daily, "second_id": single},
        "delete_event": {"event_id": daily},
    }


def everything():
    tables = (Event.__table__, Project.__table__)
    queries = [select(Task.__table__).where(Task.deleted_at.is_(None)), *map(select, tables)]
    return [sorted(db.session.execute(query).all()) for query in queries]


def rename(chat, task_id):
    records.change(chat.person.actor, task_id, TaskChanges(title="Renamed"))


def move(chat, event_id):
    events.move(chat.person.actor, event_id, Span(moment("Sun 14:00"), moment("Sun 15:00")))


@pytest.mark.parametrize("name", ALL)
def test_approving_writes_once_and_undo_restores_every_row(each_database, chat, week, name):
    before = everything()
    proposal = chat.propose(name, **week[name])
    assert (everything(), chat.waiting()) == (before, 1)
    assert "Approve" in chat.page()

    for _click in range(2):
        assert "Undo" in chat.press(proposal, "approve").text
    assert everything() != before
    assert log.timeline(chat.conversation)[-1] == offers.result_of(proposal)
    assert chat.waiting() == 0

    assert "Undone" in chat.press(proposal, "undo").text
    assert everything() == before


@pytest.mark.parametrize("name", ALL)
def test_only_the_proposer_decides_and_rejecting_writes_nothing(
    chat, week, teammate, outsider, name
):
    before, proposal = everything(), chat.propose(name, **week[name])
    for person in (teammate, outsider):
        for button in ("approve", "edit", "reject", "undo"):
            assert chat.press(proposal, button, person).status_code == 403
    assert "Rejected" in chat.press(proposal, "reject").text
    assert chat.press(proposal, "approve").status_code == 409
    assert (everything(), offers.result_of(proposal)) == (before, None)


LATER = {"start": "2026-03-05T19:00", "end": "2026-03-05T20:00"}


@pytest.mark.parametrize(
    ("name", "form", "model", "row"),
    [
        (
            "create_task",
            {"title": "Poem", "deadline_at": ""},
            Task,
            {"title": "Poem", "deadline_at": None},
        ),
        (
            "update_task",
            {"estimated_sections": "4"},
            Task,
            {"title": "Long report", "estimated_sections": 4},
        ),
        ("place_task", LATER, Event, {"start": moment("Thu 19:00"), "title": "Lab report"}),
        ("create_project", {"title": "Book"}, Project, {"name": "Book"}),
        (
            "create_event",
            LATER | {"repeat": "", "remind_before": "15"},
            Event,
            {"start": moment("Thu 19:00"), "series": None, "remind_before": 15},
        ),
        ("move_event", LATER, Event, {"start": moment("Thu 19:00"), "title": "Stand-up"}),
    ],
)
def test_saving_the_form_approves_the_edit(chat, week, name, form, model, row):
    proposal = chat.propose(name, **week[name])
    shown = chat.pages.get(f"/proposals/{proposal.id}/edit").text
    assert all(f'name="{field}"' in shown for field in form)
    assert chat.press(proposal, "edit", **form).status_code == 204
    assert db.session.scalar(select(model).filter_by(**row))


def test_a_bad_edit_stands_beside_its_field_and_keeps_the_card_open(chat, week):
    proposal = chat.propose("create_event", **week["create_event"])
    answer = chat.press(proposal, "edit", title="Swim", start=LATER["end"], end=LATER["start"])
    assert (answer.status_code, proposal.status) == (400, ProposalStatus.PENDING)
    assert 'id="edit-end-note"' in answer.text
    assert 'value="Swim"' in answer.text


def test_an_edit_cannot_aim_at_another_task(chat, week):
    proposal = chat.propose("delete_task", **week["delete_task"])
    body = {"type": "edit", "args": {"task_id": chat.task()}}
    answer = chat.api.post(f"/proposals/{proposal.id}/decide", json=body)
    assert answer.json["data"]["reason"] == "other_target"


def test_a_deleted_series_comes_back_with_its_exceptions(each_database, chat):
    ids = chat.series("Tue 10:00", "Tue 10:30")
    move(chat, ids[0])
    events.remove(chat.person.actor, ids[1])
    before, proposal = everything(), chat.propose("delete_event", event_id=ids[2])
    chat.press(proposal, "edit", whole_series="true")
    assert chat.calendar() == []
    chat.press(proposal, "undo")
    assert everything() == before


@pytest.mark.parametrize("name", ON_A_TASK + ON_AN_EVENT)
def test_a_card_goes_stale_when_its_target_is_gone(chat, week, name):
    proposal = chat.propose(name, **week[name])
    records.complete(chat.person.actor, week["delete_task"]["task_id"])
    events.remove(chat.person.actor, week["delete_event"]["event_id"], whole_series=True)
    before = everything()
    assert chat.press(proposal, "approve").status_code == 409
    assert (proposal.status, everything()) == (ProposalStatus.STALE, before)
    assert proposal.stale_message in chat.page()


def test_an_update_goes_stale_when_the_task_is_edited(chat, week):
    proposal = chat.propose("update_task", **week["update_task"])
    rename(chat, proposal.args["task_id"])
    assert "edited since" in chat.press(proposal, "approve").text


@pytest.mark.parametrize("name", ALL)
def test_undo_is_refused_after_a_later_change(chat, week, name):
    proposal = chat.propose(name, **week[name])
    chat.press(proposal, "approve")
    result = proposal.result
    if name == "create_project":
        log.start(chat.person.actor, "Kick-off", project_id=result["project_id"])
    elif name == "delete_task":
        chat.event("Tue 14:30", "Tue 15:30")
    elif name == "delete_event":
        chat.event("Wed 10:00", "Wed 11:00")
    elif name == "create_event":
        move(chat, next(e["id"] for e in chat.calendar() if e["title"] == "Gym"))
    elif "event_id" in result:
        move(chat, result["event_id"])
    else:
        rename(chat, result["task_id"])
    before, answer = everything(), chat.press(proposal, "undo")
    assert (answer.status_code, 'role="alert"' in answer.text) == (409, True)
    assert (proposal.status, everything()) == (ProposalStatus.APPLIED, before)


def test_commands_on_one_task_are_undone_last_first(chat, week):
    before, done = everything(), []
    for name in ("update_task", "place_task", "unplace_task", "complete_task"):
        done.append(chat.propose(name, **week[name]))
        chat.press(done[-1], "approve")
    for proposal in reversed(done):
        chat.press(proposal, "undo")
    assert everything() == before


def test_a_swap_trades_starts_and_keeps_lengths(chat):
    first, second = chat.event("Tue 10:00", "Tue 12:00"), chat.event("Wed 14:00", "Wed 14:30")
    chat.press(chat.propose("swap_events", first_id=first, second_id=second), "approve")
    assert [(e["id"], e["start"], e["end"]) for e in chat.calendar()] == [
        (second, at("Tue 10:00"), at("Tue 10:30")),
        (first, at("Wed 14:00"), at("Wed 16:00")),
    ]


def test_a_clash_that_was_shown_is_allowed_and_a_later_one_is_not(chat):
    chat.event("Thu 14:00", "Thu 14:30")
    proposal = chat.propose("create_event", title="Gym", **THURSDAY)
    assert "It overlaps “Lecture”" in chat.page()
    assert [sketch.title for sketch in sketches.pending(chat.person.actor)] == ["Gym"]
    later = chat.event("Thu 14:30", "Thu 15:00", "Dentist")
    assert "taken by “Dentist”" in chat.press(proposal, "approve").text
    events.remove(chat.person.actor, later)
    assert chat.press(proposal, "approve").status_code == 200


def test_a_block_passes_its_deadline_only_on_a_card_that_warned_of_it(chat):
    block = chat.block(chat.task(due="Wed 18:00"), "Tue 14:00", "Tue 15:00")
    in_time = {"start": at("Tue 16:00"), "end": at("Tue 17:00")}
    silent = chat.propose("move_event", event_id=block, **in_time)
    with pytest.raises(Refusal, match="after the deadline"):
        gate.approve(chat.person.actor, silent.id, edit={"event_id": block, **THURSDAY})
    warned = chat.propose("move_event", event_id=block, **THURSDAY)
    page = chat.person.pages.get(f"/assistant/{chat.conversation.id}").text
    assert "That ends after the deadline, Wed 4 Mar 18:00." in page
    assert chat.press(warned, "approve").status_code == 200
    assert [each["start"] for each in chat.blocks()] == [THURSDAY["start"]]


def test_the_scheduler_leaves_an_unplaced_task_alone_until_it_changes(chat):
    task = chat.task()
    chat.block(task, "Tue 14:00", "Tue 15:00")
    chat.press(chat.propose("unplace_task", task_id=task), "approve")
    drain()
    assert chat.triggers() == []
    rename(chat, task)
    drain()
    assert len(chat.triggers()) == 1


@pytest.mark.parametrize(
    ("args", "note"),
    [
        ({"deadline_at": at("Fri 18:00")}, "for it on Thu 5 Mar"),
        ({"priority": 1}, "right away"),
        ({"priority": 3}, "not marked important"),
        ({}, "until it has a deadline"),
    ],
)
def test_a_new_task_says_when_canmou_will_look_for_time(chat, args, note):
    chat.propose("create_task", title="Essay", **args)
    assert note in chat.page()


def test_a_card_expires_after_a_day(chat):
    proposal = chat.propose("create_task", title="Essay")
    chat.wait_until("Tue 09:00")
    assert chat.press(proposal, "approve").status_code == 410
    assert "This card has expired." in chat.page()


def test_a_card_works_without_scripts(chat):
    proposal = chat.propose("create_task", title="Essay")
    answer = chat.pages.post(f"/proposals/{proposal.id}/approve")
    assert "Added the task “Essay”. 45 minutes." in chat.pages.get(answer.location).text


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,WE", "Every 2 weeks, Mon, Wed"),
        ("FREQ=MONTHLY;BYMONTHDAY=15;COUNT=3", "Every month, day 15, 3 times in all"),
        ("FREQ=MONTHLY;BYDAY=2TU", "Every month, the 2nd Tue"),
    ],
)
def test_repeats_are_said_in_words(rule, words):
    assert repeats(rule) == words


class TestInAProject:
    @pytest.fixture
    def project(self, chat, owner, teammate):
        project = projects.create(owner.actor, "Robot")
        projects.add_member(owner.actor, project.id, teammate.id)
        chat.conversation = log.start(owner.actor, "Team", project_id=project.id)
        return project

    def test_an_admin_decides_for_the_proposer_and_a_member_only_reads(
        self, chat, project, teammate, admin
    ):
        proposal = chat.propose("create_task", title="Solder")
        assert "Waiting for mei or an admin" in chat.page(teammate)
        assert chat.press(proposal, "approve", teammate).status_code == 403
        chat.press(proposal, "approve", admin)
        task = db.session.get(Task, proposal.result["task_id"])
        assert (task.space_id, task.owner_id) == (project.id, chat.person.id)
        assert task.source_message_ids == proposal.source_message_ids != []

    def test_a_calendar_stays_its_owners(self, chat, project, teammate, admin):
        private = chat.event("Thu 14:00", "Thu 15:00", "Therapy")
        proposal = chat.propose("create_event", title="Demo", **THURSDAY)
        assert "Therapy" in chat.page()
        assert "Therapy" not in chat.page(teammate)
        assert chat.press(proposal, "approve", admin).status_code == 403
        with pytest.raises(Refusal, match="conversation of your own"):
            chat.propose("delete_event", event_id=private)
        with pytest.raises(Refusal, match="conversation of your own"):
            chat.propose("complete_task", task_id=chat.task())
        shared = chat.api.data("POST", "/task/create", title="Solder", project_id=project.id)
        with pytest.raises(Refusal, match=r"^That time is taken\.$"):
            chat.propose("place_task", task_id=shared["id"], **THURSDAY)


def test_a_card_moves_or_ends_a_series_from_one_occurrence_on(chat):
    ids = chat.series("Tue 10:00", "Tue 10:30")
    chat.event("Thu 16:00", "Thu 17:00", title="Dentist")
    before, later = everything(), {"start": at("Wed 16:00"), "end": at("Wed 16:30")}
    moving = chat.propose("move_event", event_id=ids[1], scope="following", **later)
    assert "This and following" in chat.page()
    assert "It overlaps “Dentist”" in chat.page()
    chat.press(moving, "approve")
    hours = [each["start"][11:13] for each in chat.calendar() if each["recurring"]]
    assert hours[:3] == ["10", "16", "16"]

    ending = chat.propose("delete_event", event_id=ids[1])
    chat.press(ending, "edit", scope="following")
    assert [each["id"] for each in chat.calendar() if each["recurring"]] == ids[:1]
    for proposal in (ending, moving):
        chat.press(proposal, "undo")
    assert everything() == before
