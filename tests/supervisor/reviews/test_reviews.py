"""What a review reads, what it finds, and what it does not pay for twice."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Conversation, Envelope, Sender
from app.core import clock
from app.core.db import db, insert, transaction
from app.knowledge.models import Entry
from app.story.models import Correction, CorrectionAction, Entity, EntityKind, Evidence, StoryEvent
from app.supervisor.models import ReviewStatus
from app.supervisor.reviews import batches, results
from tests.people import refusal
from tests.supervisor.reviewing import chat, new_lines, review, shown, standing, start
from tests.working import at_once, drain

PATH = "/supervisor/reviews"


def count(row):
    return db.session.scalar(sa.select(sa.func.count()).select_from(row))


def shared(owner, teammate):
    project = projects.create(owner.actor, "Billing")
    projects.add_member(owner.actor, project.id, teammate.id)
    return project.id


def test_the_rules_find_a_decision_through_the_api(each_database, owner, outsider):
    _question, said = chat(owner, "小王: 数据库用哪个？", "小李: 决定了，数据库用 PostgreSQL")
    assert refusal(owner.api.post(PATH, json={"scope": "global"})) == (409, "supervisor_off")
    assert owner.api.data("PUT", "/supervisor", enabled=True)["enabled"]
    run_id = owner.api.data("POST", PATH, scope="global")["run_id"]
    assert refusal(owner.api.post(PATH, json={"scope": "global"})) == (409, "review_running")
    owner.api.data("PUT", "/supervisor", enabled=False)
    drain()

    run = owner.api.data("GET", f"{PATH}/{run_id}")
    assert (run["status"], run["model_calls"], run["read"]) == ("completed", 0, 2)
    [decision] = run["result"]["decisions"]
    assert decision["evidence"][0]["message_id"] == said.source_message_id
    assert decision["evidence"][0]["quote"] in said.text
    assert outsider.api.get(f"{PATH}/{run_id}").status_code == 403


def test_bad_scopes_are_refused(owner, teammate):
    theirs = projects.create(teammate.actor, "Theirs")
    owner.api.data("PUT", "/supervisor", enabled=True)
    for fields, status in [
        ({"scope": {"project_ids": [theirs.id]}}, 403),
        ({"scope": {"project_ids": []}}, 400),
        ({"scope": "global", "sources": []}, 400),
        ({"scope": "global", "from": "2026-03-02", "to": "2026-03-01"}, 400),
    ]:
        assert owner.api.post(PATH, json=fields).status_code == status


def test_a_malformed_scope_is_told_the_two_forms(owner):
    for scope in ("all", 3, {}, {"project_ids": []}, {"project_ids": [1]}):
        said = owner.api.post(PATH, json={"scope": scope}).text
        assert "with 1 to 500 project ids" in said
        assert "literal[" not in said


def test_two_starts_at_once_make_one_review(each_database, owner):
    outcomes = at_once(2, lambda _n: start(owner).id)
    assert sorted(getattr(one, "reason", "") for one in outcomes) == ["", "review_running"]


def test_a_replacement_links_across_reviews_and_old_results_stay(each_database, owner, reader):
    chat(owner, "Li: [db] Use MySQL.", at=clock.now() - timedelta(days=2))
    first = review(owner)
    chat(owner, "Li: [db!] Use PostgreSQL.")
    second = review(owner)

    result = shown(owner, second)["result"]
    old, new = result["decisions"]
    assert (old["state"], new["replaces"], new["done"]) == ("replaced", old["id"], False)
    assert [change["id"] for change in result["changes"]] == [new["id"]]
    assert standing(owner, first) == ["Use MySQL"]
    news = results.of(owner.actor, second, only_new=True).decisions
    assert [point.thing.text for point in news] == ["Use PostgreSQL"]
    subjects = sa.select(Entity.text).filter_by(kind=EntityKind.SUBJECT)
    assert db.session.scalars(subjects).all() == ["db"]


def days_ago(days):
    return clock.now() - timedelta(days=days)


def test_an_earlier_range_read_later_is_replaced_all_the_same(each_database, owner, reader):
    chat(owner, "Li: [db] Use MySQL.", at=days_ago(20))
    chat(owner, "Li: [tea] Buy green.", *["Li: hm"] * 49, at=days_ago(3))
    chat(owner, "Li: [db!] Use PostgreSQL.", at=days_ago(2))
    first, whole = review(owner, days=7), review(owner)

    assert standing(owner, whole) == standing(owner, first) == ["Buy green", "Use PostgreSQL"]
    read = [line["text"] for request in reader.requests[2:] for line in new_lines(request)]
    assert read == ["[db] Use MySQL.", "[db!] Use PostgreSQL."]
    assert (whole.read, count(StoryEvent), review(owner).model_calls) == (2, 3, 0)


def test_a_later_change_that_names_nothing_is_linked_too(owner):
    [said] = chat(owner, "小李: 发布定在周三", at=days_ago(7) - timedelta(minutes=1))
    talk = db.session.get_one(Conversation, said.conversation_id)
    chat(owner, "小李: 改成周五", conversation=talk, at=days_ago(7) + timedelta(minutes=1))
    review(owner, days=7)
    assert ["周五" in text for text in standing(owner, review(owner))] == [True]


def test_a_later_report_that_it_is_done_is_linked_too(owner):
    chat(owner, "小李: 登录页由小王负责", at=days_ago(20))
    chat(owner, "小王: 登录页做完了", at=days_ago(2))
    review(owner, days=7)
    review(owner)
    assert db.session.scalars(sa.select(StoryEvent.text).filter_by(kind="done")).all() == [
        "登录页做完了"
    ]


def test_what_lies_past_the_range_is_linked_by_the_next_review_of_it(owner):
    chat(owner, "小李: 数据库就用 MySQL，定了", at=days_ago(20))
    chat(owner, "小王: 要不数据库改用 PostgreSQL 吧", "小李: 行", at=days_ago(2))
    review(owner, days=7)
    assert review(owner, until=days_ago(7)).read == 1
    run = review(owner, days=7)
    [change] = results.of(owner.actor, run, only_new=True).changes
    assert (run.status, "MySQL" in change.replaced.text) == (ReviewStatus.COMPLETED, True)
    assert review(owner, days=7).status is ReviewStatus.NO_CHANGE


def test_a_chat_imported_among_read_messages_leaves_nothing_unread(owner, reader):
    chat(owner, "Li: [db!] Use PostgreSQL.", at=days_ago(5))
    review(owner)
    chat(owner, "Li: [db] Use MySQL.", at=days_ago(9))
    chat(owner, "Li: [tea] Buy green.", at=days_ago(1))
    assert standing(owner, review(owner)) == ["Use PostgreSQL", "Buy green"]
    assert review(owner).model_calls == 0


def test_unchanged_sources_cost_nothing_in_any_scope(each_database, owner, teammate, reader):
    project_id = shared(owner, teammate)
    chat(owner, "Li: [db] Use MySQL.", project_id=project_id)
    chat(owner, "Mei: [db] Privately prefer SQLite.")
    first = review(owner, project_ids=(project_id,))
    again, theirs = review(owner, project_ids=(project_id,)), review(teammate)

    assert [run.model_calls for run in (first, again, theirs)] == [1, 0, 0]
    assert (again.status, theirs.status) == (ReviewStatus.NO_CHANGE, ReviewStatus.COMPLETED)
    assert standing(owner, again) == standing(teammate, theirs) == ["Use MySQL"]
    review(owner)
    assert "MySQL" not in reader.requests[-1].text

    projects.remove_member(owner.actor, project_id, teammate.id)
    assert standing(teammate, theirs) == []


def test_leaving_a_project_meanwhile_makes_the_result_partial(owner, teammate, reader):
    project_id = shared(owner, teammate)
    chat(owner, "Li: [db] Use MySQL.", project_id=project_id)
    chat(teammate, "Tom: [tea] Buy green.")
    run = start(teammate)
    projects.remove_member(owner.actor, project_id, teammate.id)
    drain()
    assert (run.status, run.missed_spaces) == (ReviewStatus.PARTIAL, [project_id])
    assert standing(teammate, run) == ["Buy green"]


def test_only_peoples_words_in_the_range_are_read(owner, reader):
    chat(owner, "Li: [a] Long ago.", at=clock.now() - timedelta(days=9))
    kept, recalled = chat(owner, "Li: [b] Lately.", "Li: [c] Oops.")
    log.recall(owner.actor, recalled.id)
    log.say(db.session.get(Conversation, kept.conversation_id), "[b] Lately, you said.")
    run = review(owner, days=7)
    assert [line["text"] for line in new_lines(reader.requests[0])] == ["[b] Lately."]
    assert (run.read, review(owner, days=7).status) == (1, ReviewStatus.NO_CHANGE)


def test_a_date_is_read_from_when_it_was_said(owner, reader):
    chat(owner, "小李: [launch] 明天上线.", at=datetime(2025, 11, 30, 17, tzinfo=UTC))
    [decision] = shown(owner, review(owner))["result"]["decisions"]
    assert decision["due_at"].startswith("2025-12-02T23:59")


def test_a_long_message_is_read_to_its_end(each_database, owner, reader):
    text = "[a] First thing. " + "Some filler words here. " * 700 + "[z] Last thing."
    [message] = chat(owner, f"Li: {text}")
    run = review(owner)
    assert "".join(line["text"] for r in reader.requests for line in new_lines(r)) == text
    assert (run.read, run.batches, standing(owner, run)) == (1, 3, ["First thing", "Last thing"])
    for quote in db.session.scalars(sa.select(Evidence)):
        assert message.text[quote.start : quote.end] == quote.quote


def test_a_text_without_pauses_is_split_too():
    assert [(start, len(part)) for start, part in batches.split("字" * 3001)] == [
        (0, 1500),
        (1500, 1500),
        (3000, 1),
    ]


def test_messages_of_one_moment_are_each_read_once(each_database, owner, reader):
    at = clock.now() - timedelta(hours=1)
    for name in "abc":
        chat(owner, *(f"Li: {name}{n}" for n in range(40)), at=at)
    run = review(owner)
    read = [line["text"] for request in reader.requests for line in new_lines(request)]
    assert (len(read), len(set(read)), run.model_calls) == (120, 120, 3)


def test_an_old_decision_is_known_when_its_subject_is_named(owner, reader):
    others = [f"Li: [s{n}] Thing {n}." for n in range(60)]
    chat(owner, "Li: [计费] 小李负责.", *others, at=clock.now() - timedelta(days=1))
    review(owner)
    chat(owner, "Li: [计费!] 改由小王接手.")
    assert "小李负责" not in standing(owner, review(owner))
    assert reader.requests[-1].text.count('"kind":"decision"') == 31


def test_reading_afresh_pays_again_and_duplicates_nothing(each_database, owner, reader):
    chat(owner, "Li: [db] Use MySQL.", *["Li: hm"] * 60, "Li: [db!] Use PostgreSQL.")
    review(owner)
    rows = count(StoryEvent), count(Entity), count(Evidence)
    run = review(owner, afresh=True)
    assert (run.status, run.model_calls, run.read) == (ReviewStatus.COMPLETED, 2, 62)
    assert (count(StoryEvent), count(Entity), count(Evidence)) == rows
    assert standing(owner, run) == ["Use PostgreSQL"]


def test_an_edit_leaves_only_what_the_message_says_now(each_database, owner, reader):
    _old, message = chat(owner, "Li: [db] Use SQLite.", "Li: [db!] Use MySQL.")
    first = review(owner)
    for text, stands in [
        ("[db!] Use MySQL. Thanks", ["Use MySQL"]),
        ("Let me think again", ["Use SQLite"]),
        ("[db!] Use MySQL.", ["Use MySQL"]),
        ("[db] Use Oracle.", ["Use Oracle"]),
        ("[db] Use MySQL.", ["Use MySQL"]),
    ]:
        log.edit(owner.actor, message.id, text)
        assert standing(owner, review(owner)) == stands, text
    assert standing(owner, first) == ["Use MySQL"]


def test_mending_a_typo_keeps_an_agreed_proposal(owner):
    proposal, _yes = chat(owner, "小王: 要不数据库就用 Postgre 吧", "小李: 行")
    assert len(standing(owner, review(owner))) == 1
    log.edit(owner.actor, proposal.id, "要不数据库就用 PostgreSQL 吧")
    [stands] = standing(owner, review(owner))
    assert "PostgreSQL" in stands


def test_an_entry_is_read_by_version(each_database, owner, reader):
    here = {"workspace_id": owner.actor.workspace_id, "space_id": owner.id}
    with transaction():
        insert(entry := Entry(id="e", title="Notes", body="[a] Keep.\n[b] Old way.", **here))
    assert standing(owner, review(owner)) == ["Keep", "Old way"]
    with transaction():
        entry.body, entry.version = "Intro\n[a] Keep.\n[b] New way.", 2
        entry.edited_at = clock.now()
    assert standing(owner, review(owner)) == ["Keep", "New way"]
    assert standing(owner, review(owner, sources=("conversations",))) == []


def test_tasks_are_changes_and_need_no_model(each_database, owner, reader):
    task_id = owner.api.data("POST", "/task/create", title="Write the report")["id"]
    review(owner)
    assert review(owner).status is ReviewStatus.NO_CHANGE
    owner.api.data("POST", f"/task/{task_id}/complete")
    result = shown(owner, review(owner))["result"]
    texts = [change["text"] for change in result["changes"]]
    assert texts == ["Write the report · To do", "Write the report · Done"]
    assert (result["decisions"], reader.requests) == ([], [])


def test_a_deleted_task_is_a_change_only_if_it_was_known(owner):
    known = owner.api.data("POST", "/task/create", title="Known")["id"]
    review(owner)
    fleeting = owner.api.data("POST", "/task/create", title="Fleeting")["id"]
    for task_id in (known, fleeting):
        owner.api.data("DELETE", f"/task/{task_id}")
    changes = shown(owner, review(owner))["result"]["changes"]
    assert [change["text"] for change in changes] == ["Known · To do", "Deleted task · Deleted"]
    assert not changes[-1]["done"]
    assert review(owner).status is ReviewStatus.NO_CHANGE


def confirm(person, target_id):
    here = {"workspace_id": person.actor.workspace_id, "space_id": person.id}
    with transaction():
        insert(
            Correction(
                action=CorrectionAction.CONFIRM, target_id=target_id, user_id=person.id, **here
            )
        )


def test_a_confirmed_decision_is_replaced_only_with_consent(owner, reader):
    chat(owner, "Li: [db] Use MySQL.", at=clock.now() - timedelta(days=1))
    confirm(owner, shown(owner, review(owner))["result"]["decisions"][0]["id"])
    chat(owner, "Li: [db!] Use Oracle.")
    run = review(owner)
    assert standing(owner, run) == ["Use MySQL", "Use Oracle"]
    [waiting] = results.of(owner.actor, run).decisions[0].thing.disputes
    assert waiting.awaits_consent_of == owner.id
    confirm(owner, waiting.id)
    assert standing(owner, run) == ["Use Oracle"]


def test_a_reply_is_read_with_the_old_message_that_it_quotes(owner):
    lines = ["小王: 要不数据库就用 PostgreSQL 吧", *["小王: 我去接个电话"] * 8]
    proposal, *_others = chat(owner, *lines, at=clock.now() - timedelta(hours=3))
    assert standing(owner, review(owner)) == []
    quoted = proposal.source_message_id
    reply = Envelope("api", "yes", Sender("小李"), "行", clock.now(), reply_to=quoted)
    with transaction():
        log.store(db.session.get(Conversation, proposal.conversation_id), reply)
    [decision] = shown(owner, review(owner))["result"]["decisions"]
    assert [quote["message_id"] for quote in decision["evidence"]] == [quoted, "yes"]
