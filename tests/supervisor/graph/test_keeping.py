import html
import re

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import extras
from app.conversations.models import Conversation, Message
from app.core.db import db
from app.knowledge import entries
from app.knowledge.models import Entry
from app.proposals.models import Proposal
from app.story.models import Entity, EntityKind, Relation, RelationKind, StoryEvent
from tests.chatting import Chat
from tests.desk import count
from tests.supervisor.reviewing import chat, review


@pytest.fixture
def project(owner):
    return projects.create(owner.actor, "Launch").id


@pytest.fixture
def decision(owner, reader, project):
    chat(owner, "Ann: [db] Use MySQL.", "Bo: [host] Rent a rack.", project_id=project)
    review(owner)
    return db.session.scalar(select(Entity.id).filter_by(text="Use MySQL"))


def offered(person, url):
    return html.unescape(re.search(r"<textarea.*?>(.*?)</", person.pages.get(url).text, re.S)[1])


def test_an_entity_is_kept_once_and_links_back(owner, decision, project):
    url = f"/supervisor/keep?select={decision}"
    form = {"title": "Database", "body": offered(owner, url), "project_id": project}
    assert (count(Entry), count(Proposal)) == (0, 0)
    first, second = (owner.pages.post(url, data=form).location for _ in range(2))
    assert (first, count(Entry)) == (second, 1)
    assert f"select={decision}" in owner.pages.get(first).text
    assert first in owner.pages.get(url).text


def test_a_review_does_not_read_what_came_from_the_graph(owner, decision, reader):
    url = f"/supervisor/keep?select={decision}"
    body = offered(owner, url)
    owner.pages.post(url, data={"title": "Database", "body": f"{body}\n[cache] Add Redis."})
    review(owner)
    assert "MySQL" not in reader.requests[-1].text
    assert count(StoryEvent) == 3


def test_an_addition_shows_its_diff_first_and_a_failure_keeps_the_text(owner, decision):
    entry = entries.add(owner.actor, entries.NewEntry(title="Stack", body="Flask"))
    url, form = "/supervisor/keep?select=stage", {"entry_id": entry.id, "body": "Mine"}
    assert "<ins>+ Mine</ins>" in owner.pages.post(url, data=form).text
    failed = owner.pages.post(url, data={"title": "", "body": "Mine"})
    assert (failed.status_code, ">Mine<" in failed.text, count(Proposal)) == (400, True, 0)
    owner.pages.post(url, data=form | {"shown": entry.id})
    assert entries.version_of(owner.actor, entry.id, 2).body == "Flask\n\nMine"


def test_someone_outside_the_project_can_do_neither(teammate, decision):
    review(teammate)
    for path in ("keep", "continue"):
        assert teammate.pages.get(f"/supervisor/{path}?select={decision}").status_code == 403


def test_a_discussion_opens_once_with_only_what_remains(owner, decision, project, reader):
    url = "/supervisor/continue?select=stage"
    assert "Rent a rack" in owner.pages.get(url).text
    assert owner.pages.post(url, data={"token": "t"}).status_code == 400
    assert count(Conversation) == 1
    for _ in range(2):
        owner.pages.post(url, data={"token": "t", "part": [decision]})
    said = db.session.scalars(select(Message).filter_by(source_message_id=extras.BRIEFING)).one()
    assert (said.space_id, "MySQL" in said.text, "rack" in said.text) == (project, True, False)

    conversation = db.session.get(Conversation, said.conversation_id)
    chat(owner, *["Ann: hm"] * 15, conversation=conversation)
    reader.will({"act": "talk"}, "Sure.")
    Chat(owner, conversation_id=conversation.id).say("tell me more")
    assert "Use MySQL" in reader.requests[-1].text


def test_a_summary_over_several_spaces_continues_in_ones_own(owner, decision):
    chat(owner, "Ann: [lunch] Eat noodles.")
    review(owner)
    owner.pages.post("/supervisor/continue?select=stage", data={"token": "t", "part": decision})
    opened = select(Conversation.space_id).filter_by(channel_ref="continue:t")
    assert db.session.scalar(opened) == owner.id


def test_new_talk_is_attached_to_the_entity_it_began_from(owner, decision):
    owner.pages.post(
        f"/supervisor/continue?select={decision}", data={"token": "t", "part": decision}
    )
    opened = db.session.scalar(select(Conversation).filter_by(channel_ref="continue:t"))
    chat(owner, "Ann: [backup] Dump nightly.", conversation=opened)
    review(owner)
    related = db.session.scalars(select(Relation).filter_by(kind=RelationKind.RELATED)).one()
    assert related.target_id == decision
    assert len(db.session.scalars(select(Entity).filter_by(kind=EntityKind.DECISION)).all()) == 3
