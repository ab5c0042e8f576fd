"""The gate on its own, with a command that renames a project."""

from datetime import timedelta

import pytest
from pydantic import BaseModel

from app.accounts import projects
from app.accounts.models import Membership, Project
from app.conversations import cards, log
from app.core import clock
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Forbidden
from app.core.shapes import Name, Shape
from app.proposals import gate
from app.proposals.commands import Command, Stale
from tests.people import forget, refusal
from tests.working import at_once

pytestmark = pytest.mark.usefixtures("each_database")


class NewName(Shape):
    name: Name


class Renamed(BaseModel):
    project_id: str
    before: str


class Rename(Command):
    name, args_type, result_type = "rename", NewName, Renamed

    def __init__(self):
        self.applied = 0

    def check(self, actor, args, proposal):
        if args.name == "forbidden":
            raise BadInput("Not that.", reason="bad_name")
        if args.name == "too late":
            raise Stale("It is over.", reason="over")

    def apply(self, actor, args, proposal):
        self.applied += 1
        project = db.session.get_one(Project, proposal.space_id)
        before, project.name = project.name, args.name
        db.session.flush()
        if args.name == "crash":
            raise RuntimeError("halfway")
        return Renamed(project_id=project.id, before=before)

    def undo(self, actor, result):
        db.session.get_one(Project, result.project_id).name = result.before


@pytest.fixture
def command(app):
    app.extensions["commands"]["rename"] = command = Rename()
    return command


@pytest.fixture
def project(owner, teammate):
    project = projects.create(owner.actor, "Old")
    with transaction():
        insert(
            Membership(
                workspace_id=project.workspace_id, project_id=project.id, user_id=teammate.id
            )
        )
    return project


@pytest.fixture
def propose(owner, project, command):
    def make(**options):
        conversation = log.start(owner.actor, "Naming", project_id=project.id)
        lasts, args = timedelta(hours=1), NewName(name="New")
        proposal = gate.propose(
            owner.actor, command, args, conversation=conversation, lasts=lasts, **options
        )
        cards.show(conversation, "rename", proposal.id, "Rename?", waits_for=owner.id)
        return proposal

    return make


def decide(person, proposal, kind="approve", **fields):
    return person.api.post(f"/proposals/{proposal.id}/decide", json={"type": kind, **fields})


def test_nothing_changes_until_a_yes(owner, project, propose):
    proposal = propose()
    assert (project.name, cards.count_waiting(owner.actor)) == ("Old", 1)
    assert decide(owner, proposal).json["data"]["status"] == "applied"
    assert (project.name, cards.count_waiting(owner.actor)) == ("New", 0)


def test_approve_runs_the_stored_arguments_and_edit_replaces_them(owner, project, propose):
    decide(owner, propose(), args={"name": "Smuggled"})
    assert project.name == "New"
    decide(owner, propose(), "edit", args={"name": "Mine"})
    assert project.name == "Mine"


def test_a_failed_check_leaves_it_pending(owner, propose):
    proposal = propose()
    assert refusal(decide(owner, proposal, "edit", args={"name": "forbidden"})) == (400, "bad_name")
    assert refusal(decide(owner, proposal, "edit", args={})) == (400, "bad_input")
    assert refusal(decide(owner, proposal, "edit")) == (400, "bad_input")
    assert proposal.status == "pending"


def test_going_stale_is_kept_with_its_reason(owner, propose):
    proposal = propose()
    assert refusal(decide(owner, proposal, "edit", args={"name": "too late"})) == (409, "over")
    assert refusal(decide(owner, proposal)) == (409, "over")
    assert cards.count_waiting(owner.actor) == 0


def test_a_crash_halfway_writes_nothing(owner, project, propose):
    proposal = propose()
    with pytest.raises(RuntimeError):
        gate.approve(owner.actor, proposal.id, edit={"name": "crash"})
    forget()
    assert (project.name, proposal.status) == ("Old", "pending")


def test_a_rejection_is_final(owner, project, propose):
    proposal = propose()
    for _ in range(2):
        answer = decide(owner, proposal, "reject", idempotency_key="k")
        assert answer.json["data"]["status"] == "rejected"
    assert refusal(decide(owner, proposal, idempotency_key="k")) == (409, "already_decided")
    assert refusal(owner.api.post(f"/proposals/{proposal.id}/undo")) == (409, "not_applied")
    assert project.name == "Old"


def test_expiry_is_judged_on_access(owner, propose):
    proposal = propose()
    later = (clock.now() + timedelta(minutes=61)).isoformat()
    assert refusal(decide(owner, proposal, mock_now=later)) == (410, "expired")


def test_one_key_gives_every_caller_the_same_receipt(owner, propose, command):
    proposal_id, actor = propose().id, owner.actor
    receipts = at_once(20, lambda _: gate.approve(actor, proposal_id, key="k"))
    assert receipts == [receipts[0]] * 20
    assert command.applied == 1


def test_two_people_deciding_at_once_write_once(owner, admin, propose, command):
    proposal_id, actors = propose(admins_decide=True).id, [owner.actor, admin.actor]
    results = at_once(10, lambda n: gate.approve(actors[n % 2], proposal_id))
    assert sorted(type(result).__name__ for result in results) == ["AlreadyDecided"] * 9 + [
        "Receipt"
    ]
    assert command.applied == 1


def test_only_the_decider_decides(teammate, admin, outsider, propose):
    proposal = propose()
    assert refusal(decide(teammate, proposal)) == (403, "not_decider")
    assert refusal(decide(admin, proposal)) == (403, "not_decider")
    assert refusal(decide(outsider, proposal)) == (403, "forbidden")
    with pytest.raises(Forbidden):
        gate.undo(teammate.actor, proposal.id)


def test_undo_happens_once_and_a_replayed_yes_does_not_redo(owner, project, propose):
    proposal = propose()
    decide(owner, proposal, idempotency_key="k")
    for _ in range(2):
        assert owner.api.data("POST", f"/proposals/{proposal.id}/undo")["status"] == "undone"
    assert decide(owner, proposal, idempotency_key="k").json["data"]["status"] == "undone"
    assert project.name == "Old"
