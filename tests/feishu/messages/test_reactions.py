"""Emoji on messages, and what a review makes of them."""

import pytest
from sqlalchemy import select

from app.conversations import reactions
from app.conversations.models import Message, Reaction
from app.core.db import db
from app.proposals.models import Proposal
from tests.desk import count
from tests.feishu.talking import Talk
from tests.working import drain

PROPOSAL = "我建议数据库用 PostgreSQL，大家看行不行"


@pytest.fixture
def talk(lark, owner, teammate, admin):
    owner.api.data("PUT", "/supervisor", enabled=True)
    return Talk(lark, owner, teammate, admin)


def review(person):
    started = person.api.data(
        "POST", "/supervisor/reviews", scope="global", sources=["conversations"]
    )
    drain()
    return person.api.data("GET", f"/supervisor/reviews/{started['run_id']}")


def test_a_colleagues_assent_settles_a_proposal_even_after_its_review(talk, lark, owner):
    asked = talk.post(PROPOSAL, at_bot=False)
    for emoji, by in (("THUMBSUP", "ou_a"), ("THINKING", "ou_b")):
        talk.deliver(lark.reaction(asked, emoji, by=by))
    assert review(owner)["result"]["decisions"] == []

    talk.deliver(lark.reaction(asked, "THUMBSUP"))
    [decision] = review(owner)["result"]["decisions"]
    assert ("PostgreSQL" in decision["text"], decision["evidence"][0]["message_id"]) == (
        True,
        asked,
    )

    talk.deliver(lark.reaction(asked, by="ou_admin"))
    assert review(owner)["status"] == "no_change"


def test_a_model_reads_a_proposal_again_once_a_colleague_agrees(talk, lark, owner, admin, model):
    model.connect(admin)
    model.will({"findings": []}, {"findings": []})
    asked = talk.post(PROPOSAL, at_bot=False)
    for emoji, by in (("THUMBSUP", "ou_a"), ("THINKING", "ou_b")):
        talk.deliver(lark.reaction(asked, emoji, by=by))
    review(owner)
    for by in ("ou_b", "ou_admin"):
        talk.deliver(lark.reaction(asked, by=by))
        review(owner)
    assert ['"agreed_by":"tom"' in request.text for request in model.requests] == [False, True]


def test_events_may_come_late_twice_or_for_nothing_stored(each_database, talk, lark, teammate):
    def agreeing():
        return [*reactions.agreed_by(db.session.scalars(select(Message.id)).all()).values()]

    added, removed = (lark.reaction(talk.asked, at="1000", removed=gone) for gone in (False, True))
    for envelope in (removed, added, added, lark.reaction("om_none"), lark.reaction("om_\0")):
        assert talk.deliver(envelope) is None
    assert (agreeing(), count(Reaction)) == ([], 1)

    for envelope in (lark.reaction(talk.asked, at="2000"), removed):
        talk.deliver(envelope)
    assert agreeing() == [(teammate.name,)]


def test_a_reaction_approves_no_card(talk, lark):
    card, _proposal = talk.propose()
    for message_id in (card.message_id, talk.asked):
        talk.deliver(lark.reaction(message_id, by="ou_a"))
    drain()
    assert db.session.scalar(select(Proposal.status)) == "pending"
