"""Reviews that are stopped, that fail, or whose sources change under them."""

import contextvars
import os
import signal
from datetime import timedelta

import pytest
import sqlalchemy as sa

from app.accounts import projects
from app.assistant import erasure
from app.conversations import directory, log, provenance
from app.core import clock
from app.core.db import db, transaction
from app.core.models import Work, WorkStatus
from app.core.storage import search
from app.knowledge import entries
from app.language.decisions.shapes import ReviewFindings
from app.llm.models import ModelConnection
from app.story.models import INDEXED, Checkpoint, Entity, Evidence, StoryEvent
from app.supervisor import settings
from app.supervisor.models import ReviewStatus
from app.supervisor.reviews import results, steps
from app.supervisor.reviews import service as reviews
from app.tasks import records
from app.tasks.fields import TaskFields
from tests.fake_model import HANG, error, whole
from tests.people import forget, refusal
from tests.serving import Server, wait_for
from tests.supervisor.reviewing import chat, marked, new_lines, review, shown, standing, start
from tests.working import drain

FILLER = ["Li: hm"] * 49


@pytest.fixture
def meanwhile(app):
    """A step of the fake model that does something while the batch is in its hands."""

    def step(action):
        def act():
            with app.app_context():
                action()

        def answer(request):
            contextvars.Context().run(act)
            return marked(request)

        return answer

    return step


def ago(hours):
    return clock.now() - timedelta(hours=hours)


def stored_words():
    columns = (Entity.text, StoryEvent.text, Evidence.quote)
    return " ".join(text for column in columns for text in db.session.scalars(sa.select(column)))


def finding(**fields):
    usual = {"id": "F1", "kind": "decision", "subject": "db", "text": "Use Oracle"}
    return {"findings": [usual | {"quotes": [{"line": "L1", "text": "Use Oracle"}]} | fields]}


@pytest.mark.parametrize(
    ("answer", "calls", "detail"),
    [
        (whole('{"findings": [{"id": "F', finish="length"), 1, "cut off"),
        ('{"findings": [{"id": "F', 2, "bad answer"),
        (whole('{"findings": []}', tool_calls=[{"function": {"name": "x"}}]), 1, "called a tool"),
        (finding(replaces="ent_elsewhere"), 2, "a statement that was not supplied"),
        (finding(quotes=[{"line": "L9", "text": "x"}]), 2, "a line that was not supplied"),
        (error(500), 1, "server error"),
    ],
)
def test_a_bad_answer_fails_and_moves_no_checkpoint(owner, reader, answer, calls, detail):
    chat(owner, "Li: [db] Use MySQL.", at=ago(1))
    good = review(owner)
    chat(owner, "Li: [db!] Use Oracle.")
    reader.otherwise = answer
    failed = review(owner)

    assert (failed.status, failed.model_calls, failed.read) == (ReviewStatus.FAILED, calls, 0)
    assert detail in failed.error_detail
    assert "tools" not in reader.requests[-1].json
    assert results.listed(owner.actor, 5) == [good]
    reader.otherwise = marked
    retried = reviews.retry(owner.actor, failed.id)
    drain()
    assert (failed.status, standing(owner, retried)) == (ReviewStatus.FAILED, ["Use Oracle"])


def test_an_invented_quote_is_dropped_and_counted(owner, reader):
    chat(owner, "Li: Which one", "Wang: OK")
    quotes = [{"line": "L1", "text": "Use Oracle"}, {"line": "L2", "text": "OK"}]
    reader.will(finding(quotes=quotes))
    assert (review(owner).dropped_quotes, stored_words()) == (1, "")


def test_a_pause_keeps_its_batch_and_resumes_on_the_new_model(
    each_database, owner, reader, meanwhile
):
    chat(owner, "Li: [a] One.", *FILLER, "Li: [b] Two.")
    run = start(owner)
    actor, run_id = owner.actor, run.id
    reader.will(meanwhile(lambda: reviews.pause(actor, run_id)))
    drain()
    assert (run.status, run.read, run.to_read) == (ReviewStatus.PAUSED, 50, 51)
    assert shown(owner, run)["result"] is None

    reader.connect(owner, model="fake-2")
    owner.api.data("POST", f"/supervisor/reviews/{run.id}/resume")
    drain()
    assert [request.json["model"] for request in reader.requests] == ["fake-1", "fake-2"]
    assert (run.attempts, standing(owner, run)) == (2, ["One", "Two"])


def test_the_next_review_reuses_a_cancelled_ones_batches(owner, reader, meanwhile):
    chat(owner, "Li: [a] One.", *FILLER, "Li: [b] Two.")
    run = start(owner)
    actor, run_id = owner.actor, run.id
    reader.will(meanwhile(lambda: reviews.cancel(actor, run_id)))
    drain()
    assert run.status is ReviewStatus.CANCELLED
    assert refusal(owner.api.post(f"/supervisor/reviews/{run.id}/resume")) == (409, "not_resumable")
    following = review(owner)
    assert (following.model_calls, standing(owner, following)) == (1, ["One", "Two"])


def test_the_model_is_frozen_and_a_deleted_choice_is_an_error(owner, reader, monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    chosen = reader.connect(owner, model="chosen", default=False)
    with transaction():
        settings.switch(owner.actor, on=True).connection_id = chosen.id
    chat(owner, "Li: [a] One.", *FILLER, "Li: [b] Two.")
    run = start(owner)
    with transaction():
        db.session.execute(sa.delete(ModelConnection).filter_by(id=chosen.id))
    drain()
    assert [request.json["model"] for request in reader.requests] == ["chosen", "chosen"]
    assert run.status is ReviewStatus.COMPLETED
    failed = review(owner)
    assert (failed.status, "model is gone" in failed.error) == (ReviewStatus.FAILED, True)


def test_deleting_a_conversation_redoes_only_what_rested_on_it(
    each_database, owner, reader, meanwhile
):
    doomed = chat(owner, "Li: [db] Secret plan.", at=ago(5))[0].conversation_id
    chat(owner, "Li: [a] Same batch.", *FILLER[1:], at=ago(4))
    chat(owner, "Li: [b] Unrelated.", *FILLER, at=ago(3))
    chat(owner, "Li: [db!] Dependent.", *FILLER, at=ago(2))
    chat(owner, "Li: [c] In flight.", at=ago(1))
    actor = owner.actor
    reader.will(
        marked, marked, marked, meanwhile(lambda: erasure.delete_conversation(actor, doomed))
    )
    run = review(owner)

    again = [line["text"] for r in reader.requests[4:] for line in new_lines(r)]
    assert [text for text in again if text != "hm"] == ["[a] Same batch.", "[db!] Dependent."]
    assert standing(owner, run) == ["Same batch", "Unrelated", "Dependent", "In flight"]
    assert (run.omitted, run.read, run.to_read) == (1, 150, 150)
    assert "Secret" not in stored_words()


def test_deleting_all_that_is_new_is_no_change_and_history_stays(owner, reader, meanwhile):
    [published] = chat(owner, "Li: [a] Published.", at=ago(1))
    first = review(owner)
    erasure.delete_conversation(owner.actor, published.conversation_id)
    actor, doomed = owner.actor, chat(owner, "Li: [b] Gone.")[0].conversation_id
    reader.will(meanwhile(lambda: erasure.delete_conversation(actor, doomed)))
    run = review(owner)
    assert (run.status, run.omitted) == (ReviewStatus.NO_CHANGE, 1)
    assert standing(owner, first) == standing(owner, run) == ["Published"]


def changes_in(person, run):
    return [change["text"] for change in shown(person, run)["result"]["changes"]]


def test_a_deleted_conversations_tasks_leave_an_unpublished_review(
    each_database, owner, reader, meanwhile
):
    [asked] = chat(owner, "Li: Note two tasks")
    actor, doomed = owner.actor, asked.conversation_id
    project_id = projects.create(actor, "Shop").id
    chat(owner, "Li: [a] Kept.", project_id=project_id)
    for where in (None, project_id):
        records.add(owner.actor, TaskFields(title="Cited", project_id=where), [asked.id])
        records.add(owner.actor, TaskFields(title="Unrelated", project_id=where))
    # By the second question, one space's tasks are saved and the other's are still unread.
    reader.will(marked, meanwhile(lambda: erasure.delete_conversation(actor, doomed)))
    run = review(owner)

    assert changes_in(owner, run) == ["Unrelated · To do"] * 2
    assert (run.omitted, run.read, standing(owner, run)) == (3, 3, ["Kept"])
    assert changes_in(owner, review(owner)).count("Cited · To do") == 2


def test_a_task_in_hand_is_omitted_with_its_conversation(owner, monkeypatch):
    [asked] = chat(owner, "Li: Note a task")
    records.add(owner.actor, TaskFields(title="Cited"), [asked.id])
    actor, doomed = owner.actor, asked.conversation_id
    monkeypatch.setattr(
        steps,
        "_judge",
        lambda *_args: erasure.delete_conversation(actor, doomed) or ReviewFindings([], []),
    )
    run = review(owner, sources=("tasks",))
    assert (run.status, run.omitted, stored_words()) == (ReviewStatus.NO_CHANGE, 1, "")


@pytest.mark.parametrize("change", ["edit", "archive"])
def test_a_source_that_changes_under_a_batch_fails_it(owner, reader, meanwhile, change):
    [message] = chat(owner, "Li: [a] One.")
    actor, message_id, conversation_id = owner.actor, message.id, message.conversation_id
    changes = {
        "edit": lambda: log.edit(actor, message_id, "[a] Two."),
        "archive": lambda: directory.change(
            actor, conversation_id, directory.ConversationChanges(archived=True)
        ),
    }
    reader.will(meanwhile(changes[change]))
    run = review(owner)
    assert (run.status, run.omitted, stored_words()) == (ReviewStatus.FAILED, 0, "")
    assert "edited or archived" in run.error
    assert review(owner).status is ReviewStatus.COMPLETED


@pytest.mark.parametrize("change", ["edit", "archive", "rewrite"])
def test_a_source_that_changes_after_its_batch_fails_the_review_once(
    each_database, owner, reader, monkeypatch, change
):
    actor, [message] = owner.actor, chat(owner, "Li: [a] One.")
    message_id, conversation_id = message.id, message.conversation_id
    entry_id = entries.add(actor, entries.NewEntry(title="Note", body="[b] Two.")).id
    run = start(owner)
    with monkeypatch.context() as held:
        held.setattr(steps, "_publish", lambda *_args: reviews.pause(actor, run.id))
        drain()
    {
        "edit": lambda: log.edit(actor, message_id, "[a] Uno."),
        "archive": lambda: directory.change(
            actor, conversation_id, directory.ConversationChanges(archived=True)
        ),
        "rewrite": lambda: entries.edit(
            actor, entry_id, entries.EntryEdit(title="N", body="", version=1)
        ),
    }[change]()
    for status in (ReviewStatus.FAILED, ReviewStatus.COMPLETED):
        reviews.resume(actor, run.id)
        drain()
        assert (run.status, run.omitted) == (status, 0)


def test_a_recall_erases_words_that_are_saved_or_in_flight(each_database, owner, reader, meanwhile):
    lines = ["Li: [db] Use SQLite.", "Li: [db!] Secret one.", "Li: [hush] Secret two."]
    _kept, *saved = chat(owner, *lines, at=ago(1))
    first = review(owner)
    for message in saved:
        log.recall(owner.actor, message.id)
    actor, flying = owner.actor, chat(owner, "Li: [b] Secret three.", "Li: [c] Public.")[0].id
    reader.will(meanwhile(lambda: log.recall(actor, flying)))
    second = review(owner)

    assert standing(owner, first) == ["db", "hush"]
    assert standing(owner, second) == ["db", "hush", "Public"]
    assert "Secret" not in stored_words()
    assert search.find(INDEXED, [owner.id], "Secret", 5) == []
    old, new, *_others = shown(owner, second)["result"]["decisions"]
    assert (old["state"], old["source_recalled"]) == ("replaced", False)
    assert (new["replaces"], new["source_recalled"], new["evidence"]) == (old["id"], True, [])


def test_a_paraphrase_outlives_a_recall(owner, reader):
    [message] = chat(owner, "Li: Use Oracle")
    reader.will(finding(text="The team has chosen its database"))
    run = review(owner)
    log.recall(owner.actor, message.id)
    drain()
    [point] = results.of(owner.actor, run).decisions
    assert (point.thing.text, point.thing.is_recalled) == ("The team has chosen its database", True)
    assert "Oracle" not in stored_words()


def test_the_rules_keep_a_decision_whose_messages_are_recalled(owner):
    proposal, yes = chat(owner, "小王: 要不数据库就用 PostgreSQL 吧", "小李: 行")
    run = review(owner)
    before = standing(owner, run)
    log.recall(owner.actor, yes.id)
    drain()
    assert standing(owner, run) == before
    log.recall(owner.actor, proposal.id)
    drain()
    assert standing(owner, run) == ["数据库"]


def test_a_batch_that_builds_on_words_just_recalled_is_read_again(owner, reader, meanwhile):
    said = chat(owner, "Li: [db] Secret one.", at=ago(1))[0].id
    review(owner)
    chat(owner, "Li: [db!] Use Oracle.")
    reader.will(meanwhile(lambda: provenance.erase([said])))
    run = review(owner)
    assert (run.model_calls, standing(owner, run)) == (2, ["Use Oracle"])
    assert "Secret" not in reader.requests[-1].text


@pytest.mark.parametrize(
    ("part", "stage"),
    [("previous", "Merge with earlier results"), ("has_news", "Publish the result")],
)
def test_a_late_failure_is_recorded_at_its_stage_and_rereads_nothing(
    owner, reader, monkeypatch, part, stage
):
    chat(owner, "Li: [a] One.")
    run = start(owner)
    with monkeypatch.context() as broken:
        broken.setattr(results, part, lambda *_args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            steps.step(run.id)
    with transaction():
        steps.give_up(run.id)
    assert f"{stage} · Failed" in owner.pages.get("/supervisor/activity").text
    reviews.resume(owner.actor, run.id)
    drain()
    assert (len(reader.requests), standing(owner, run)) == (1, ["One"])


def test_a_killed_worker_redoes_no_saved_batch(env, owner, reader):
    chat(owner, "Li: [a] One.", *FILLER, "Li: [b] Two.")
    reader.will(marked, HANG)
    run = start(owner)
    with Server(env=env, mode="worker") as server:
        wait_for(lambda: len(reader.requests) == 2, "the second batch")
        os.kill(server.children["worker-review"], signal.SIGKILL)
        with transaction():  # Rather than wait for its lease to lapse.
            lapse = sa.update(Work).filter_by(status=WorkStatus.RUNNING)
            db.session.execute(lapse.values(run_at=clock.real_now()))
        wait_for(lambda: forget() or run.status is ReviewStatus.COMPLETED, "the review")

    firsts = [new_lines(request)[0]["text"] for request in reader.requests]
    assert firsts == ["[a] One.", "[b] Two.", "[b] Two."]
    assert standing(owner, run) == ["One", "Two"]
    assert len(db.session.scalars(sa.select(Checkpoint)).all()) == 51
