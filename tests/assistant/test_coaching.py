"""A need is talked through with a scripted model, as far as its work items."""

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.assistant import drafts, topics
from app.assistant.models import Draft, Topic
from app.conversations import cards
from app.conversations.models import Conversation
from app.core.db import db
from app.proposals.models import Proposal
from app.tasks.models import Plan
from app.tasks.plans import service as plans
from tests.assistant.test_model_turn import change, decide
from tests.chatting import Chat
from tests.desk import at, count
from tests.fake_model import error, handle

KICK_OFF = {"changes": [change("kick_off")]}
WRITE = {"changes": [change("write_draft")]}


def note(aspect, text, owner=""):
    return {"aspect": aspect, "text": text, "owner": owner}


def withdrawing(text):
    return lambda seen: {"notes": {"remove": [handle(seen, text, "n")]}}


class Team(Chat):
    def __init__(self, person, model, **where):
        super().__init__(person, **where)
        self.model = model

    def hear(self, message, answer):
        self.model.will(answer)
        said = self.say(message)
        assert not said["fallback_used"], self.model.requests[-1].text[-300:]
        return said

    @property
    def page(self):
        return self.person.pages.get(f"/assistant/{self.where['conversation_id']}").text

    @property
    def notes(self):
        db.session.expire_all()
        space = topics.need_in(
            db.session.get_one(Conversation, self.where["conversation_id"])
        ).state.workspace
        return {one.text: one.owner for one in space.notes if one.aspect == "scope"}


def the_draft():
    db.session.expire_all()
    return db.session.scalars(select(Draft)).one()


def work():
    return drafts.content_of(the_draft()).under(drafts.DraftPart.SCOPE)


def items(person):
    return plans.progress(person.actor, db.session.scalars(select(Plan.id)).one()).items


@pytest.fixture
def begun(desk, teammate, model):
    project = projects.create(desk.person.actor, "Lab")
    projects.add_member(desk.person.actor, project.id, teammate.id)
    model.connect(desk.person)
    team = Team(desk.person, model, project_id=project.id)
    notes = {"new_need": "Sign-up app", "add": [note("goal", "No more paper lists")]}
    asked = team.hear("We want a sign-up app", {"notes": notes, "question": "What comes first?"})
    assert (asked["mode"], asked["reply"].count("?")) == ("plan", 1)
    return team


@pytest.fixture
def offered(begun):
    told = [note("scope", "Form", "tom"), note("scope", "Check-in"), note("scope", "Export")]
    notes = {"add": [*told, note("deadline", "2026-03-10")], "ready": True}
    answer = begun.hear(
        "Tom does the form, then check-in and export, by the 10th", {"notes": notes}
    )
    assert (answer["mode"], count(Draft)) == ("draft_ready", 0)
    return begun


@pytest.fixture
def drafted(offered):
    offered.hear("yes", WRITE)
    return offered


def test_owners_lengths_and_order_reach_the_plans_card_and_its_items(desk, offered, teammate):
    def writing(seen):
        check_in = {"note_id": handle(seen, "Check-in"), "owner": "mei", "estimated_sections": 2}
        form = {"note_id": handle(seen, "Form"), "estimated_sections": 3}
        steps = [
            {"title": "Ask the front desk", "deadline_at": "2026-03-04"},
            {"title": "Build check-in", **check_in},
            {"title": "Build the form", **form},
        ]
        return {"changes": [change("write_draft", items=steps)]}

    assert offered.notes == {"Form": teammate.actor.name, "Check-in": "", "Export": ""}
    offered.hear("yes", writing)
    assert [(line.is_suggested, len(line.message_ids)) for line in work()] == [
        (True, 0),
        *[(False, 1)] * 3,
    ]
    assert offered.page.count("Suggested") == 1

    [card] = offered.hear("kick it off", KICK_OFF)["pending_calls"]
    fields = "title", "owner_id", "estimated_sections", "deadline_at"
    expected = [
        ("Ask the front desk", None, 1, at("Wed 23:59")),
        ("Build check-in", desk.person.id, 2, at("Tue+ 23:59")),
        ("Build the form", teammate.id, 3, at("Tue+ 23:59")),
        ("Export", None, 1, at("Tue+ 23:59")),  # The model forgot it.
    ]
    assert [tuple(map(item.get, fields)) for item in card["args"]["items"]] == expected
    assert f"Build the form · {teammate.actor.name}" in offered.page
    assert count(Plan) == 0

    offered.say("confirm")
    assert [(one.title, one.owner_id, one.estimated_sections) for one in items(desk.person)] == [
        (title, owner or desk.person.id, sections) for title, owner, sections, _due in expected
    ]


def test_an_owner_of_the_whole_takes_only_the_work_that_has_none(desk, offered, teammate):
    offered.hear("I take the rest", {"notes": {"add": [note("owner", "mei")], "ready": True}})
    offered.hear("yes", WRITE)
    [card] = offered.hear("kick it off", KICK_OFF)["pending_calls"]
    owners = [item["owner_id"] for item in card["args"]["items"]]
    assert owners == [teammate.id, desk.person.id, desk.person.id]


def test_an_owner_named_after_the_draft_reaches_its_line(drafted, teammate):
    drafted.hear("Tom does the export too", {"notes": {"add": [note("scope", "Export", "tom")]}})
    drafted.hear("yes", WRITE)
    tom = teammate.actor.name
    assert {line.text: line.owner for line in work()} == {
        "Form": tom,
        "Check-in": "",
        "Export": tom,
    }
    assert len(work()) == 3


def test_a_note_withdrawn_before_the_draft_is_not_in_it(offered):
    assert "Dropped: Export." in offered.hear("no export for now", withdrawing("Export"))["reply"]
    assert list(offered.notes) == ["Form", "Check-in"]
    offered.hear("yes", WRITE)
    assert [line.text for line in work()] == ["Form", "Check-in"]


def test_a_note_withdrawn_after_the_draft_leaves_it_and_closes_its_kick_off(desk, drafted):
    [old] = drafted.hear("kick it off", KICK_OFF)["pending_calls"]
    answer = drafted.hear("no export for now", withdrawing("Export"))
    assert ("Dropped: Export." in answer["reply"], answer["pending_calls"]) == (True, [])
    assert decide(desk, old).status_code == 409
    drafted.hear("kick it off", KICK_OFF)
    drafted.say("confirm")
    assert [item.title for item in items(desk.person)] == ["Form", "Check-in"]


def test_a_changed_deadline_is_the_plans(drafted):
    def changing(seen):
        new = note("deadline", "2026-03-09")
        return {"notes": {"remove": [handle(seen, "2026-03-10")], "add": [new]}}

    drafted.hear("it must be a day sooner", changing)
    drafted.hear("yes", WRITE)
    [card] = drafted.hear("kick it off", KICK_OFF)["pending_calls"]
    assert card["args"]["deadline_at"] == at("Mon+ 23:59")


@pytest.mark.parametrize("eager", [WRITE, KICK_OFF])
def test_a_draft_needs_an_offer_and_a_yes(begun, eager):
    assert begun.hear("that is about all", eager)["mode"] == "draft_ready"
    assert (count(Draft), count(Proposal)) == (0, 0)
    begun.say("no")
    begun.hear("ok", eager)
    assert count(Draft) == 0
    begun.hear("yes", WRITE)
    assert (count(Draft), count(Proposal)) == (1, 0)


def test_agreeing_with_the_coach_is_not_taken_for_a_yes_to_a_card(begun):
    answer = begun.hear("sounds about right", {"card": "confirm"})
    assert (answer["mode"], "card" in answer["reply"]) == ("plan", False)


def test_a_first_message_is_never_drafted_however_full(desk, model):
    model.connect(desk.person)
    notes = {"new_need": "Sign-up app", "add": [note("scope", "Form")], "ready": True}
    Team(desk.person, model).hear("A sign-up app with a form", {"notes": notes})
    assert db.session.scalars(select(Topic.mode)).all() == ["plan"]


@pytest.mark.parametrize("instead", [{"reply": "Good."}, error(401)])
def test_a_yes_to_the_offer_writes_the_draft_whatever_the_model_does(offered, model, instead):
    model.will(instead)
    offered.say("yes")
    assert [line.text for line in work()] == ["Form", "Check-in", "Export"]


def test_a_discarded_draft_makes_no_plan_until_it_is_brought_back(desk, drafted):
    url, ann = f"/assistant/drafts/{the_draft().id}", desk.person
    [old] = drafted.hear("kick it off", KICK_OFF)["pending_calls"]
    drafted.hear("throw the draft away", {"changes": [change("discard_draft")]})
    assert (cards.count_waiting(ann.actor), db.session.scalar(select(Topic.stage))) == (0, None)
    assert (decide(desk, old).status_code, ann.pages.post(f"{url}/kick-off").status_code) == (
        409,
        409,
    )
    assert "Bring it back" in drafted.page

    ann.pages.post(f"{url}/discard?restore=1")
    assert (cards.count_waiting(ann.actor), db.session.scalar(select(Topic.stage))) == (1, "draft")
    drafted.hear("kick it off", KICK_OFF)
    drafted.say("confirm")
    assert [item.title for item in items(ann)] == ["Form", "Check-in", "Export"]
    assert ann.pages.post(f"{url}/discard").status_code == 409


def amending(*beside):
    steps = [{"title": "Form", "deadline_at": "2026-03-05"}, {"title": "Export"}]
    plan = change("create_plan", plan_title="Sign-up app", items=steps, deadline_at="2026-03-10")
    return {"card": "replace", "changes": [*beside, {**plan, "said": "March 5"}]}


@pytest.mark.parametrize("beside", [[], [change("create_task", title="Tell the front desk")]])
def test_a_kick_off_that_was_amended_in_chat_is_still_the_drafts(drafted, beside):
    drafted.hear("kick it off", KICK_OFF)
    amended = drafted.hear("the form by March 5, and no check-in", amending(*beside))
    assert "could also mean" not in amended["reply"]
    drafted.say("confirm")
    assert drafts.is_launched(the_draft())
    assert db.session.scalars(select(Topic.plan_id)).one() == db.session.scalar(select(Plan.id))


def test_a_card_that_takes_a_kick_offs_place_without_a_plan_leaves_the_draft_open(drafted):
    drafted.hear("kick it off", KICK_OFF)
    instead = {"card": "replace", "changes": [change("create_task", title="Form")]}
    drafted.hear("only a task for the form", instead)
    drafted.say("confirm")
    assert not drafts.is_launched(the_draft())


def test_a_yes_to_the_draft_can_ask_for_the_kick_off_too(desk, offered):
    both = {"changes": [change("write_draft"), change("kick_off")]}
    answer = offered.hear("yes, and kick it off", both)
    [card] = answer["pending_calls"]
    assert (the_draft().proposal_id, count(Plan)) == (card["id"], 0)
    assert "kick it off" not in answer["reply"].lower()
    offered.say("ok")
    assert card["args"]["deadline_at"] == at("Tue+ 23:59")
    assert [one.title for one in items(desk.person)] == ["Form", "Check-in", "Export"]


def test_a_member_who_joins_in_is_read_against_the_talk(begun, teammate, model):
    Team(teammate, model, **begun.where).hear("the form, I'd say", {"reply": "Good."})
    assert "What comes first?" in model.requests[-1].text


def test_a_drafts_deadline_is_called_one(drafted):
    assert "2026-03-10 (Deadline)" in drafts.content_of(the_draft()).text
