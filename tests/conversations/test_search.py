import pytest
from sqlalchemy import delete, text

from app.accounts import projects
from app.accounts.models import Space
from app.conversations import directory, log
from app.core.db import db, transaction
from app.core.storage import search
from tests.people import refusal

pytestmark = pytest.mark.usefixtures("each_database")

SAID = ["周五前交实验报告，大概两小时", "Reporting at the Café, ＡＩ实验室", "it's 100% a_b"]


def said(person, *texts, title="Notes", **where):
    conversation = log.start(person.actor, title, **where)
    return [log.say(conversation, each) for each in texts]


def found(person, words):
    return [hit.message.text for hit in directory.search_messages(person.actor, words, 10)]


def test_chinese_is_found_anywhere_and_other_words_by_their_start(owner):
    report, cafe, signs = SAID
    said(owner, *SAID)
    expected = {
        "交": [report],
        "实验": [cafe, report],
        "报告 周五": [report],
        "告报": [],
        "告大": [],
        "报告，大概": [report],
        "REP cafe": [cafe],
        "porting": [],
        "ai实验": [cafe],
        "it's 100%": [signs],
    }
    assert {words: found(owner, words) for words in expected} == expected


def test_what_people_type_is_never_query_syntax(owner):
    said(owner, "cats and dogs")
    for words in ('"cats', "cats*", "(cats) AND -dogs", "cats:* & !dogs", "^cats\\", "'cats'"):
        assert found(owner, words) == ["cats and dogs"]
    for words in ("cats OR birds", "tokens:cats", "%", "*", "", "_", "\x00", "x" * 3000):
        assert found(owner, words) == []


def test_a_phrase_is_found_at_the_end_of_the_longest_message(owner):
    said(owner, "的" * 19_990 + "目的地")
    (hit,) = directory.search_messages(owner.actor, "目的地", 10)
    assert hit.excerpt == "…" + "的" * 12 + "目的地"


def test_only_the_actors_spaces_are_searched(owner, teammate, admin, outsider):
    project = projects.create(owner.actor, "Thesis")
    said(owner, "私人计划")
    said(owner, "项目计划", project_id=project.id)
    assert found(teammate, "计划") == found(outsider, "计划") == []
    projects.add_member(owner.actor, project.id, teammate.id)
    assert found(teammate, "计划") == found(admin, "计划") == ["项目计划"]


def test_the_index_follows_edits_recalls_and_cascades(owner):
    project = projects.create(owner.actor, "Thesis")
    edited, recalled = said(owner, "苹果", "香蕉", project_id=project.id)
    log.edit(owner.actor, edited.id, "橘子")
    log.recall(owner.actor, recalled.id)
    assert [found(owner, words) for words in ("苹果", "香蕉", "橘子")] == [[], [], ["橘子"]]
    with transaction():
        db.session.execute(delete(Space).where(Space.id == project.id))
    assert db.session.scalar(text("SELECT count(*) FROM search_entries")) == 0
    said(owner, "other", "words")
    assert found(owner, "橘子") == []


def test_the_api_finds_titles_and_messages(owner):
    (message,) = said(owner, "明天开会", title="开题")
    answer = owner.api.data("GET", "/conversations/search", q="开")
    assert [each["title"] for each in answer["conversations"]] == ["开题"]
    assert [hit["message"]["id"] for hit in answer["messages"]] == [message.id]
    assert refusal(owner.api.get("/conversations/search?q=+")) == (400, "bad_input")


def test_highlights_escape_the_rest():
    marked = search.highlight("<b>Reports</b> 实验报告", "rep 实验 验报")
    assert marked == "&lt;b&gt;<mark>Reports</mark>&lt;/b&gt; <mark>实验</mark><mark>报</mark>告"
