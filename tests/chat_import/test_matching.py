"""Which conversation a file belongs to, and what becomes of the story when one comes back."""

import pytest
from sqlalchemy import func, select

from app.conversations import directory, log
from app.core.db import db, transaction
from app.story.models import Entity, Evidence, Relation, StoryEvent
from tests.chat_import.files import bring, stored, table, texts
from tests.supervisor.reviewing import review, standing

CHAT = ("01 Mei 好的", "02 Tom 数据库就用 MySQL 吧", "03 Mei 那我去建表")
OTHER = ("01 Mei 好的", "02 Tom 中午吃面", "03 Mei 我订位子")
WORDS = [row.split(" ", 2)[2] for row in CHAT]
DAYS = pytest.mark.parametrize("day", ["2026-03-02", None], ids=["timed", "untimed"])


@pytest.mark.parametrize(
    ("day", "other_day"), [("2026-03-02", "2026-04-09"), ("2026-03-02", "2026-03-02"), (None, None)]
)
def test_unrelated_chats_with_one_name_and_the_same_ids_stay_apart(owner, day, other_day):
    first = bring(owner, table(*CHAT, day=day), name="messages.csv")
    second = bring(owner, table(*OTHER, day=other_day), name="messages.csv")

    assert (texts(first), second["imported"]) == (WORDS, 3)
    assert {each.title for each in directory.recent(owner.actor)} == {"messages", "messages (2)"}
    for rows, when, outcome in ((CHAT, day, first), (OTHER, other_day, second)):
        again = bring(owner, table(*rows, "04 Tom 再见", day=when), name="messages.csv")
        assert (again["conversation_id"], again["imported"]) == (outcome["conversation_id"], 1)


@DAYS
@pytest.mark.parametrize("name", ["messages.csv", "messages (1).csv"])
def test_a_longer_and_edited_export_continues_its_chat(owner, each_database, day, name):
    first = bring(owner, table(*CHAT, day=day), name="messages.csv")
    again = bring(owner, table(*CHAT[:2], "03 Mei 算了", "04 Tom 行", day=day), name=name)

    assert (again["imported"], again["edited"], again["unchanged"]) == (1, 1, 2)
    assert texts(first) == [*WORDS[:2], "算了", "行"]


@DAYS
def test_an_export_that_numbers_its_rows_afresh_overwrites_nothing(owner, day):
    first = bring(owner, table(*CHAT, day=day))
    later = table(*CHAT[1:], "04 Mei 建好了", day=day)

    assert [bring(owner, later)["imported"] for _ in range(2)] == [1, 0]
    assert texts(first) == [*WORDS, "建好了"]


def test_a_recalled_message_does_not_come_back_under_another_number(owner):
    first = bring(owner, table(*CHAT))
    log.recall(owner.actor, stored(first)[1].id)
    assert bring(owner, table(*CHAT, first=101))["imported"] == 0


def test_the_next_part_of_a_chat_continues_it_but_other_peoples_does_not(owner):
    first = bring(owner, table(*CHAT))["conversation_id"]
    with_ann = table("01 Mei 在吗", "02 Ann 在", day="2026-03-04", first=21)

    assert bring(owner, table(*OTHER, day="2026-03-03", first=4))["conversation_id"] == first
    assert bring(owner, with_ann)["conversation_id"] != first


@DAYS
def test_another_chat_sent_to_a_named_conversation_is_added_to_it(owner, day):
    first = bring(owner, table(*CHAT, day=day))
    into = {"conversation_id": first["conversation_id"]}

    assert [bring(owner, table(*OTHER, day=day), **into)["imported"] for _ in range(2)] == [2, 0]
    assert texts(first) == [*WORDS, "中午吃面", "我订位子"]


def test_a_copy_can_be_asked_for(owner):
    bring(owner, table(*CHAT))
    assert bring(owner, table(*CHAT), separate="true")["imported"] == 3


def test_a_conversation_from_an_earlier_release_is_continued_by_its_name(owner):
    first = bring(owner, table(*CHAT), name="messages.csv")
    with transaction():
        directory.recent(owner.actor)[0].channel_ref = "messages.csv"
    later = bring(owner, table(*OTHER, day="2026-03-03", first=4), name="messages.csv")
    assert later["conversation_id"] == first["conversation_id"]


STORY = (
    "01 小王 数据库决定用 MySQL",
    "02 小李 明天上线吧",
    "03 小王 行",
    "04 小李 数据库改用 PostgreSQL",
    "05 小王 预算还没定",
)
PASTED = "\n".join("{1}: {2}".format(*row.split(" ", 2)) for row in STORY)


@pytest.mark.parametrize(
    ("text", "again"),
    [
        (table(*STORY), table(*STORY)),
        (table(*STORY), table(*STORY, first=11)),
        (table(*STORY, day=None), table(*STORY, day=None)),
        (PASTED, PASTED),
    ],
    ids=["timed", "renumbered", "untimed", "pasted"],
)
def test_a_chat_that_is_deleted_and_imported_again_tells_the_same_story(owner, text, again):
    def size():
        counted = select(func.count())
        return [
            db.session.scalar(counted.select_from(rows)) for rows in (Entity, StoryEvent, Relation)
        ]

    first = bring(owner, text)
    told, before = standing(owner, review(owner)), size()
    assert ["PostgreSQL" in each for each in told if "SQL" in each] == [True]
    owner.api.data("DELETE", f"/conversations/{first['conversation_id']}")

    second = bring(owner, again, name="another name.txt")

    assert (standing(owner, review(owner)), size()) == (told, before)
    assert set(db.session.scalars(select(Evidence.source_id))) <= {m.id for m in stored(second)}


@pytest.mark.parametrize("at", [0, 1, 2])
def test_a_corrected_line_with_no_id_is_an_edit(owner, at):
    def paste(said):
        rows = zip(("Mei", "Tom", "Lin"), said, strict=True)
        return bring(owner, "\n".join(f"{name} 2026-03-02 09:00 {text}" for name, text in rows))

    said = ["We launch on Friday", "The review is on Friday", "I am away on Friday"]
    first = paste(said)
    said[at] = said[at].replace("Friday", "Monday")

    corrected, again = paste(said), paste(said)

    assert (corrected["edited"], texts(first)) == (1, said)
    assert (again["unchanged"], again["import_id"]) == (3, None)


def test_a_like_meeting_with_no_dates_overwrites_nothing(owner):
    meeting = "Mei: Good morning, everyone\nTom: Today I do the {} page\nMei: Thanks, that is all"
    first = bring(owner, meeting.format("login"))
    assert bring(owner, meeting.format("search"))["edited"] == 0
    assert "Today I do the login page" in texts(first)


def test_a_like_line_in_another_place_is_no_correction(owner):
    start = "Tom 2026-03-02 09:00 When do we launch?\nMei 2026-03-02 09:01 We launch on Friday"
    first = bring(owner, start)
    bring(owner, f"{start}\nMei 2026-03-02 09:01 We launch on Monday")
    bring(
        owner, "Mei 2026-03-02 09:01 We launch on Sunday", conversation_id=first["conversation_id"]
    )
    assert [text[-6:] for text in texts(first)[1:]] == ["Friday", "Monday", "Sunday"]
