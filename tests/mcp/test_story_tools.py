from datetime import timedelta

import pytest
from sqlalchemy import func, select

from app.accounts import projects
from app.conversations import log
from app.core import clock
from app.core.db import db
from app.knowledge import entries
from app.mcp.endpoint import PersonalClient
from app.mcp.server import result_of
from app.memory import preferences
from app.memory.preferences import PreferenceFields
from app.query.catalog import Caller, CallScene, CallScope
from app.query.story import context, paging, search
from app.story import corrections
from app.supervisor import settings
from app.supervisor.models import Review
from app.tasks import records
from app.tasks.fields import TaskFields
from bench import story_rows
from tests.supervisor.reviewing import chat, marked, review
from tests.working import drain

SEARCH, CONTEXT, SOURCE = (f"story_graph_{n}" for n in ("search", "get_context", "read_source"))
DAY = timedelta(days=1)


@pytest.fixture
def said(owner, model):
    model.otherwise = marked
    model.connect(owner)
    first = chat(owner, "Ann: [db] Use MySQL.", "Bo: [ui] Use HTMX.", at=clock.now() - 9 * DAY)
    second = chat(owner, "Bo: [db!] Use Postgres. It has arrays.", at=clock.now() - 2 * DAY)
    review(owner)
    return [*first, *second]


def call(person, name, **arguments):
    client = PersonalClient(CallScope(person.actor, Caller.CLIENT, CallScene.PERSONAL, "mcp"))
    return result_of(*client.call(name, {"scope": "global"} | arguments))


def ask(person, name, **arguments):
    return call(person, name, **arguments).structured_content


def every(person, name, **arguments):
    page = ask(person, name, **arguments)
    yield from page["items"]
    while page["next_cursor"]:
        page = ask(person, name, cursor=page["next_cursor"], **arguments)
        yield from page["items"]


def texts(page):
    return [item["text"] for item in page["items"]]


def correct(person, action, target_id, value=""):
    wanted = corrections.NewCorrection(action=action, target_id=target_id, value=value)
    return corrections.make(person.actor, wanted)


def test_the_official_client_learns_that_one_decision_became_another(
    connect, owner, said, model, generation
):
    client, asked = connect(owner.token, generation), len(model.requests)
    assert {SEARCH, CONTEXT, SOURCE, "search_knowledge"} <= client.tools().keys()
    result = client.call(CONTEXT, scope="global", limit=1)
    page = result.structured_content
    (now,) = page["items"]
    (was,) = now["replaces"]
    assert (was["text"], now["text"], now["progress"]) == ("Use MySQL", "Use Postgres", "unknown")
    assert [one["evidence"][0]["speaker"] for one in (was, now)] == ["Ann", "Bo"]
    assert (page["scope"]["is_global"], page["coverage"]["status"]) == (True, "unknown")
    for stated in (page["revision"], page["next_cursor"], page["coverage"]["note"]):
        assert stated in result.content[0].text
    read = client.call(SOURCE, evidence_id=was["evidence"][0]["evidence_id"], mode="version")
    assert texts(read.structured_content) == ["[db] Use MySQL."]
    assert (len(model.requests), db.session.scalar(select(func.count(Review.id)))) == (asked, 1)

    settings.switch(owner.actor, on=False)
    assert not {SEARCH, CONTEXT, SOURCE} & client.tools().keys()
    assert client.call(CONTEXT, scope="global").structured_content["outcome"] == "refused"


def test_a_scope_is_asked_for_and_never_reaches_other_people(owner, teammate, said):
    assert ask(owner, SEARCH, query="mysql", scope=None)["problem"] == "scope: scope_required"
    (found,) = ask(owner, SEARCH, query="mysql")["items"]
    settings.switch(teammate.actor, on=True)
    assert ask(teammate, SEARCH, query="mysql")["items"] == []
    for name, arguments in (
        (CONTEXT, {"scope": {"project_ids": [owner.actor.user_id]}}),
        (CONTEXT, {"entity_id": found["entity_id"]}),
        (SOURCE, {"evidence_id": found["evidence"][0]["evidence_id"], "scope": None}),
    ):
        assert ask(teammate, name, **arguments)["outcome"] == "invalid"


@pytest.mark.parametrize("scope", ["everything", {"project_ids": []}])
def test_a_malformed_scope_is_told_both_forms(owner, scope):
    problem = ask(owner, "search_knowledge", query="db", scope=scope)["problem"]
    assert 'scope: Give "global", or {"project_ids": [...]}' in problem


def test_the_past_goes_by_both_clocks(owner, said):
    then = (clock.now() - 5 * DAY).isoformat()
    assert texts(ask(owner, CONTEXT, mode="as_of", as_of=then)) == ["Use HTMX", "Use MySQL"]
    assert texts(ask(owner, CONTEXT, mode="as_of", as_of=then, known_at=then)) == []
    assert ask(owner, CONTEXT, as_of=then)["outcome"] == "invalid"
    oldest = ask(owner, CONTEXT, mode="timeline")["items"][-1]
    assert oldest["occurred_at"] < then < oldest["generated_at"] <= oldest["recorded_at"]


@pytest.mark.usefixtures("each_database")
def test_pages_hold_every_match_once(owner, monkeypatch):
    monkeypatch.setattr(paging, "MOST_WALKED", 7)
    settings.switch(owner.actor, on=True)
    story_rows.fill(owner.actor.user_id, 30)
    for name, arguments, count in (
        (SEARCH, {"query": story_rows.COMMON_WORD}, 30),
        (CONTEXT, {"mode": "timeline"}, 30),
        (CONTEXT, {"kind": "decision"}, 7),
        (CONTEXT, {"query": story_rows.BUSY_SUBJECT}, 1),
    ):
        ids = [item["id"] for item in every(owner, name, limit=4, **arguments)]
        assert (len(ids), len(set(ids))) == (count, count)


@pytest.mark.parametrize("change", ["publication", "correction", "undo", "recall"])
def test_a_cursor_over_changed_records_is_stale(owner, said, change):
    newest, other = (item["entity_id"] for item in ask(owner, CONTEXT)["items"])
    made = correct(owner, "confirm", newest)
    cursor = ask(owner, CONTEXT, limit=1)["next_cursor"]
    assert texts(ask(owner, CONTEXT, cursor=cursor)) == ["Use HTMX"]
    assert ask(owner, CONTEXT, cursor=cursor, mode="timeline")["problem"] == "cursor: bad_cursor"
    {
        "publication": lambda: (chat(owner, "Cy: [ci] Use Drone."), review(owner)),
        "correction": lambda: correct(owner, "confirm", other),
        "undo": lambda: corrections.undo(owner.actor, made.id),
        "recall": lambda: (log.recall(owner.actor, said[0].id), drain()),
    }[change]()
    assert ask(owner, CONTEXT, cursor=cursor)["problem"] == "cursor: stale_cursor"


def test_a_confirmed_decision_is_disputed_and_not_overwritten(owner, said):
    correct(owner, "confirm", ask(owner, CONTEXT)["items"][0]["entity_id"])
    chat(owner, "Cy: [db!] Use Oracle.")
    review(owner)
    new, old = ask(owner, CONTEXT, query="db")["items"]
    assert (old["text"], old["is_confirmed"], new["is_confirmed"]) == ("Use Postgres", True, False)
    assert [one["text"] for one in old["disputed_with"]] == ["Use Oracle"]


def test_a_reworded_decision_is_found_once_by_its_new_words(owner, said):
    correct(owner, "reword", ask(owner, CONTEXT)["items"][0]["entity_id"], "Use Postgres sixteen")
    for words in ("sixteen", "postgres"):
        assert texts(ask(owner, SEARCH, query=words)) == ["Use Postgres sixteen"]
    then = (clock.now() - DAY).isoformat()
    assert texts(ask(owner, SEARCH, query="postgres", as_of=then)) == ["Use Postgres"]
    assert texts(ask(owner, SEARCH, query="sixteen", as_of=then)) == []


def test_a_source_is_paged_and_says_what_became_of_it(owner, said, monkeypatch):
    monkeypatch.setattr(search, "PAGE_LENGTH", 15)
    quote = {"evidence_id": ask(owner, CONTEXT)["items"][0]["evidence"][0]["evidence_id"]}
    cursor = ask(owner, SOURCE, mode="current", **quote)["next_cursor"]
    log.edit(owner.actor, said[2].id, "Let us think about it again.")
    assert "stale" in ask(owner, SOURCE, mode="current", cursor=cursor, **quote)["problem"]
    for mode, text in {
        "snapshot": "Use Postgres",
        "version": "[db!] Use Postgres. It has arrays.",
        "current": "Let us think about it again.",
    }.items():
        assert "".join(part["text"] for part in every(owner, SOURCE, mode=mode, **quote)) == text
    assert ask(owner, SOURCE, mode="current", **quote)["source_state"] == "changed"
    log.recall(owner.actor, said[2].id)
    page = ask(owner, SOURCE, mode="version", **quote)
    assert (page["available"], page["source_state"], page["items"]) == (False, "recalled", [])


def test_a_version_that_was_not_kept_is_unavailable(owner):
    task = records.add(owner.actor, TaskFields(title="Write the report"))
    review(owner)
    (event,) = ask(owner, CONTEXT, mode="timeline")["items"]
    quote = {"evidence_id": event["evidence"][0]["evidence_id"]}
    records.change(owner.actor, task.id, TaskFields(title="Write the memo"))
    page = ask(owner, SOURCE, mode="version", **quote)
    assert (page["coverage"]["status"], page["source_state"]) == ("unavailable", "changed")
    assert page["items"] == []
    assert texts(ask(owner, SOURCE, mode="current", **quote)) == ["Write the memo"]


def test_recalled_words_are_gone_before_any_job_runs(owner, said):
    log.recall(owner.actor, said[2].id)
    assert "Postgres" not in str(ask(owner, CONTEXT, mode="timeline"))
    assert ask(owner, SEARCH, query="postgres")["items"] == []
    assert "Postgres" not in owner.api.get("/story/graph").text


def test_preferences_are_background_only_to_the_present_and_in_private(owner, said):
    preferences.add(owner.actor, PreferenceFields(text="No meetings before ten"))
    for mode in ("current", "timeline"):
        answer = call(owner, CONTEXT, mode=mode)
        background = answer.structured_content["background"]
        assert (background["history"], background["total"]) == ("unknown", 1)
        assert background["preferences"][0]["text"] in answer.content[0].text
    shop, now = projects.create(owner.actor, "Shop").id, clock.now().isoformat()
    for arguments in (
        {"mode": "as_of", "as_of": now},
        {"mode": "timeline", "as_of": now},
        {"known_at": now},
        {"scope": {"project_ids": [shop]}},
        {"cursor": ask(owner, CONTEXT, limit=1)["next_cursor"]},
    ):
        page = ask(owner, CONTEXT, **arguments)
        assert ("revision" in page, "background" in page) == (True, False)
    group = CallScope(owner.actor.within(shop), Caller.FASTGPT, CallScene.PROJECT, "feishu")
    assert "meetings" not in repr(context.GET_CONTEXT.run(group, {"scope": "global"}))


def test_knowledge_is_paged_without_the_supervisor(owner):
    for number in range(3):
        entries.add(owner.actor, entries.NewEntry(title=f"Note {number}", body="部署步骤"))
    found = every(owner, "search_knowledge", query="部署", limit=2)
    assert [item["title"] for item in found] == ["Note 2", "Note 1", "Note 0"]
