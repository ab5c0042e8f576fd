import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.core.db import db
from app.proposals.commands import Lacking
from app.scheduling.models import Trigger
from app.story import corrections, ties
from app.supervisor import settings
from app.tasks import records
from app.tasks.events.block_commands import PLACE_TASK
from app.tasks.fields import TaskFields
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import at, moment
from tests.scheduling.repairing import moves, place, starts
from tests.supervisor.reviewing import chat, review
from tests.working import drain


class Team:
    """A project that has decided on Monday to launch on Friday."""

    def __init__(self, desk, teammate):
        self.desk, self.owner = desk, desk.person
        self.id = projects.create(self.owner.actor, "Launch").id
        projects.add_member(self.owner.actor, self.id, teammate.id)
        self.talk = log.start(self.owner.actor, "Team", project_id=self.id)
        (self.decided,) = chat(self.owner, "小陈: 我们决定周五上线", conversation=self.talk)
        desk.wait_until("Mon 09:10")

    def item(self, due="Thu 18:00", title="Release notes", owner=None, *, cites=True):
        fields = TaskFields(
            title=title, project_id=self.id, priority=3, deadline_at=due and moment(due)
        )
        return records.add((owner or self.owner).actor, fields, [self.decided.id] * cites).id

    def change(self, words="上线改到下周三"):
        (said,) = chat(self.owner, f"小陈: {words}", conversation=self.talk)
        review(self.owner)
        return said


@pytest.fixture
def team(desk, teammate):
    return Team(desk, teammate)


def due(task_id):
    return db.session.get_one(Task, task_id, populate_existing=True).deadline_at


def tied(task_id):
    return ties.of([db.session.get_one(Task, task_id)])


def test_each_owner_gets_one_card_and_undo_restores_all(desk, team, teammate, each_database):
    notes, deploy = team.item(), team.item("Fri 18:00", "Deploy")
    untied, theirs = team.item(title="Hire", cites=False), team.item(owner=teammate)
    block = place(desk.person, notes, "Wed 14:00", "Wed 14:45")
    team.change()
    review(teammate, afresh=True)
    assert desk.waiting() == teammate.pages.get("/inbox").text.count('id="waiting-') == 1
    (notice,) = desk.notices()

    mine = db.session.scalars(select(Trigger).filter_by(space_id=desk.person.id)).one()
    card = desk.preview(mine.preview_id)
    assert teammate.api.get(f"/active-schedule/preview/{mine.preview_id}").status_code == 403
    assert "上线改到下周三" in desk.pages.get(f"/assistant/{card['conversation_id']}").text
    assert moves(card) == [(block, at("Mon+ 14:00"))]
    assert desk.confirm(card).status_code == 200
    drain()
    assert (due(notes), due(deploy)) == (moment("Tue+ 18:00"), moment("Tue+ 18:00") + timedelta(1))
    assert due(untied) == due(theirs) == moment("Thu 18:00")
    assert [tie.planned_for.text for tie in tied(notes)] == ["上线改到下周三"]

    desk.pages.post(f"/previews/{card['preview_id']}/undo")
    drain()
    assert (due(notes), starts(desk)) == (moment("Thu 18:00"), [at("Wed 14:00")])
    assert (desk.waiting(), desk.notices()) == (0, [notice])


def test_an_earlier_date_moves_only_the_blocks_that_would_be_late(desk, team):
    item = team.item()
    place(desk.person, item, "Mon 14:00", "Mon 14:45")
    late = place(desk.person, item, "Thu 14:00", "Thu 14:45")
    team.change("上线改到周三")
    assert moves(desk.preview()) == [(late, at("Tue 17:10"))]
    desk.confirm(desk.preview())
    assert due(item) == moment("Tue 18:00")


@pytest.mark.parametrize("answer", ["approve", "reject", None])
def test_a_second_change_is_measured_from_the_date_that_the_item_follows(desk, team, answer):
    item = team.item()
    team.change()
    if answer:
        desk.decide(desk.preview(), answer)
    desk.wait_until("Mon 10:00")
    team.change("上线改到下周二")
    assert desk.waiting() == 1
    desk.confirm(desk.preview())
    assert due(item) == moment("Mon+ 18:00")


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("Thu 18:00", "上线改到下周一", "Fri 18:00"),
        ("Wed 18:00", "上线改到明天", "Tue 23:59"),
        (None, "上线改到下周一", "Mon+ 23:59"),
    ],
)
def test_a_lead_avoids_days_off_and_the_past(desk, team, before, words, after):
    desk.api.data("PUT", "/profile", day="office")
    item = team.item(before)
    team.change(words)
    desk.confirm(desk.preview())
    assert due(item) == moment(after)


def test_history_raises_no_card_for_a_date_that_is_past(desk, team):
    item = team.item(None)
    chat(desk.person, "小陈: 上线改到周三", conversation=team.talk)
    desk.wait_until("Tue+ 09:00")
    review(desk.person)
    assert [tie.decision.text for tie in tied(item)] == ["上线改到周三"]
    assert desk.triggers() == []


def test_a_confirmed_decision_waits_for_its_confirmers_consent(desk, team, teammate):
    item = team.item()
    review(desk.person)
    old = tied(item)[0].decision
    corrections.make(teammate.actor, corrections.NewCorrection(action="confirm", target_id=old.id))
    team.change()
    assert desk.waiting() == 0
    (link,) = tied(item)[0].decision.disputes
    corrections.make(teammate.actor, corrections.NewCorrection(action="confirm", target_id=link.id))
    drain()
    assert desk.waiting() == 1


def test_recalling_the_change_closes_the_card_and_erases_its_quote(desk, team):
    team.item()
    log.recall(desk.person.actor, team.change().id)
    drain()
    assert desk.waiting() == 0
    assert "下周三" not in desk.pages.get(f"/assistant/{desk.preview()['conversation_id']}").text


def test_people_tie_and_untie_on_the_items_details(desk, team, teammate, outsider):
    cited, plain = team.item(), team.item(title="Hire", cites=False)
    review(desk.person)
    decision = tied(cited)[0].decision.id
    for item, wanted in ((cited, "false"), (plain, "true")):
        form = {"decision_id": decision, "tied": wanted}
        assert outsider.pages.post(f"/projects/items/{item}/ties", data=form).status_code == 403
        teammate.pages.post(f"/projects/items/{item}/ties", data=form)
    details = desk.pages.get(f"/supervisor/graph/details?select={decision}").text
    details = re.sub(r"<option.*?</option>", "", details)
    assert ("Hire" in details, "Release notes" in details) == (True, False)
    team.change()
    desk.confirm(desk.preview())
    assert (due(cited), due(plain)) == (moment("Thu 18:00"), moment("Tue+ 18:00"))


def test_a_tied_item_offers_a_review_while_none_is_scheduled(desk, team, teammate):
    panel = f"/projects/items/{team.item()}/ties"
    review(desk.person)
    assert "No review is scheduled" in desk.pages.get(panel).text
    teammate.pages.post(f"{panel}/daily-review")
    assert "No review is scheduled" not in desk.pages.get(panel).text


@pytest.mark.parametrize("words", ["上线改到下周三", "把上线推迟到下周三"])
def test_telling_the_assistant_starts_a_review_with_the_supervisor_off(desk, team, teammate, words):
    team.item(title="准备上线")
    answer = Chat(teammate, conversation_id=team.talk.id).say(words)
    assert (answer["pending_calls"], desk.waiting()) == ([], 1)
    assert not settings.is_on(teammate.actor)


@pytest.mark.parametrize("is_tied", [False, True])
def test_naming_an_item_still_changes_that_item(desk, team, is_tied):
    item = team.item(title="登录页")
    if is_tied:
        review(desk.person)
    assert bool(tied(item)) is is_tied
    name, _ = Chat(desk.person, conversation_id=team.talk.id).call("登录页改到下周三")
    assert name == "update_task"


def test_work_that_a_decided_date_rests_on_is_offered_no_time_after_it(desk, team):
    rests, follows = team.item(due=None), team.item("Tue+ 18:00", "Retrospective")
    review(team.owner)
    desk.event("Mon 09:00", "Sat 00:00")
    made = desk.api.data("POST", "/schedule/plan")
    assert [change["task_id"] for change in made["changes"]] == [follows]
    assert [each["task_id"] for each in made["unplaced"]] == [rests]
    with pytest.raises(Lacking, match="A decided date rests on it"):
        PLACE_TASK.fill(team.owner.actor, {"task_id": rests}, [])
