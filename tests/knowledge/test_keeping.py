import pytest
from sqlalchemy import select

from app.accounts import projects
from app.core.db import db
from app.core.errors import Refusal
from app.knowledge import entries
from app.knowledge.models import Entry, Insight
from app.proposals import gate
from app.proposals.models import Proposal, ProposalStatus
from app.story.models import Entity, Evidence, SourceKind
from tests.chatting import Chat
from tests.clinic import BOOKING_TOKEN, Clinic, register
from tests.desk import count
from tests.fake_model import calling
from tests.feishu.talking import Talk
from tests.supervisor.reviewing import marked, review
from tests.working import at_once

WORDS = "save to knowledge: Never ship on Friday"


def card(chat, *messages):
    chat.call(*messages)
    return db.session.scalar(select(Proposal.id).order_by(Proposal.id.desc()))


def keeping(**args):
    return {"changes": [{"name": "keep_knowledge", "args": args}]}


def entry():
    db.session.expire_all()
    return db.session.scalars(select(Entry)).one()


def test_named_words_are_saved_after_a_yes_and_never_twice(owner):
    chat = Chat(owner)
    assert chat.say(WORDS)["mode"] == "execute"
    assert count(Entry) == 0
    chat.say("yes")
    assert (entry().body, entry().space_id) == ("Never ship on Friday", owner.id)
    again = Chat(owner).say("入库：never  ship on friday")
    assert (again["pending_calls"], entry().id in again["reply"]) == ([], True)


def test_a_review_finds_kept_words_once_and_without_the_request(owner):
    Chat(owner).say("入库：缓存决定用 Redis", "确认")
    review(owner)
    decided = select(Entity.text).filter_by(kind="decision")
    assert db.session.scalars(decided).all() == ["缓存决定用 Redis"]


def test_a_draft_is_kept_under_its_headings(owner, model):
    chat = Chat(owner)
    chat.say("我想做一个给销售团队用的客户管理系统", "先做客户列表", "整理成草稿", "好")
    model.connect(owner)
    model.will(keeping(what="draft"))
    assert chat.call("把草稿存到知识库")[1]["body"].startswith("## ")


def test_with_nothing_to_keep_it_asks(owner):
    assert Chat(owner).say("你好", "入库")["mode"] == "clarify"
    assert count(Proposal) == 0


def test_the_second_of_two_cards_goes_stale(owner):
    first, second = card(Chat(owner), WORDS), card(Chat(owner), WORDS)
    gate.approve(owner.actor, first)
    with pytest.raises(Refusal, match="already in"):
        gate.approve(owner.actor, second)
    assert (count(Entry), db.session.get(Proposal, second).status) == (1, ProposalStatus.STALE)


def test_two_members_who_approve_at_once_make_one_entry(each_database, owner, teammate):
    project_id = projects.create(owner.actor, "Launch").id
    projects.add_member(owner.actor, project_id, teammate.id)
    cards = [(p.actor, card(Chat(p, project_id=project_id), WORDS)) for p in (owner, teammate)]
    outcomes = at_once(2, lambda n: gate.approve(*cards[n]))
    assert [one.reason for one in outcomes if isinstance(one, Refusal)] == ["already_kept"]
    assert count(Entry) == 1


def test_an_addition_is_a_diff_that_keeps_a_later_edit_and_can_be_undone(owner, model):
    model.connect(owner)
    model.will(keeping(body="先演练", entry="deploys"))
    old = entries.add(owner.actor, entries.NewEntry(title="Deploys", body="Back up."))
    chat = Chat(owner)
    offered = card(chat, "补充到知识库的「deploys」：先演练")
    assert (
        "<ins>+ 先演练</ins>" in owner.pages.get(f"/assistant/{chat.where['conversation_id']}").text
    )
    entries.edit(owner.actor, old.id, entries.EntryEdit(title="Deploys", body="Tag it.", version=1))
    gate.approve(owner.actor, offered)
    assert entry().body == "Tag it.\n\n先演练"
    gate.undo(owner.actor, offered)
    assert (entry().body, entry().version, count(Insight)) == ("Tag it.", 4, 0)


def test_an_edit_may_choose_a_project_which_sees_no_private_source(owner, teammate):
    project = projects.create(owner.actor, "Launch")
    projects.add_member(owner.actor, project.id, teammate.id)
    chat = Chat(owner)
    offered = card(chat, WORDS)
    edit = {"title": "Rule", "body": "Ship on Monday", "project_id": project.id}
    assert "Launch" in owner.pages.get(f"/proposals/{offered}/edit").text
    owner.pages.post(f"/proposals/{offered}/edit", data=edit)
    assert (entry().body, entry().space_id) == ("Ship on Monday", project.id)
    private, url = chat.where["conversation_id"], f"/knowledge/{entry().id}"
    assert private in owner.pages.get(url).text
    assert private not in teammate.pages.get(url).text
    gate.undo(owner.actor, offered)
    assert count(Entry) == 0


def test_a_quoted_message_in_feishu_goes_to_the_groups_project(lark, owner, teammate, admin):
    talk = Talk(lark, owner, teammate, admin)
    quoted = talk.post("发布前必须两人复核", at_bot=False)
    sent, proposal = talk.propose("入库", parent_id=quoted)
    talk.click(sent)
    assert (entry().body, entry().space_id) == ("发布前必须两人复核", proposal.project_id)


class TestOutside:
    @pytest.fixture
    def chat(self, owner, admin, model):
        with Clinic() as clinic:
            register(admin, clinic.url, enable=["doctor_schedules"])
            model.connect(owner)
            model.will(calling(("clinic__doctor_schedules", {"day": "2026-03-03"})), {})
            chat = Chat(owner)
            chat.say("which doctors are in tomorrow?")
            return chat

    def test_a_kept_answer_cites_its_excerpt(self, owner, outsider, chat, model):
        model.will(keeping(what="answer"))
        chat.say("save this to the knowledge base", "yes")
        assert "Dr Wang" in entry().body
        url = f"/knowledge/sources/{db.session.scalar(select(Insight.id))}/1"
        assert url in owner.pages.get(f"/knowledge/{entry().id}").text
        page = owner.pages.get(url).text
        assert "Clinic · doctor_schedules" in page
        assert BOOKING_TOKEN not in page
        assert outsider.pages.get(url).status_code == 403

    def test_only_the_decision_that_follows_cites_it(self, owner, chat, model):
        model.will({"reply": "I see."}, {"reply": "I see."})
        chat.say("[visit] Go in the morning.", "[db] Use MySQL.")
        model.otherwise = marked
        review(owner)
        cited = db.session.scalars(select(Evidence).filter_by(source_kind=SourceKind.OUTSIDE)).one()
        page = owner.pages.get(f"/supervisor/sources/{cited.id}").text
        assert "Clinic · doctor_schedules" in page
        assert "Dr Wang" in page
