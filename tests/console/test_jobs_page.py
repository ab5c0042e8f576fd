import re
from datetime import timedelta

import pytest
from flask import get_template_attribute
from sqlalchemy import insert

from app.console import jobs
from app.core import audit, clock, queues
from app.core.db import db, transaction
from app.core.logs import tracing
from app.core.models import AuditEntry, Work, WorkStatus
from app.core.outbox import GiveUp, TryAgain
from app.core.queues import LiveProcess
from app.core.settings import settings
from jobs import leases
from jobs.topics import HANDLERS
from tests.probe import perform, row
from tests.working import drain


def section(person, name):
    page = person.pages.get("/jobs", htmx=True).text
    html = re.search(f'<section class="card" id="{name}">(.*?)</section>', page, re.S)[1]
    return " ".join(re.sub("<.*?>", " ", html).split())


def beat(role):
    now = clock.real_now()
    alive = LiveProcess(role=role, host="box", pid=7, started_at=now, seen_at=now)
    queues.redis().hset(queues._PROCESSES_KEY, role, alive.model_dump_json())


def test_only_the_operator_gets_in(app, admin, probe):
    probe.fail(GiveUp("no"))
    work_id = probe.send()
    drain()
    for path in ("/jobs", "/jobs/traces?id=x", f"/jobs/traces/{row(work_id).trace_id}"):
        assert admin.pages.get(path).status_code == 403
    assert admin.pages.post(f"/jobs/{work_id}/retry").status_code == 403
    assert row(work_id).status == "dead"


def test_queues_show_their_length_and_who_is_working(operator, probe, jump):
    probe.send()
    beat("interactive")
    beat("ticker")
    assert "1 queued box, process 7" in section(operator, "queue-interactive")
    assert "0 queued No worker" in section(operator, "queue-delivery")
    assert "1 running" in section(operator, "tickers")
    jump(seconds=queues.SILENT_SECONDS)
    assert "No worker" in section(operator, "queue-interactive")
    assert "No ticker" in section(operator, "tickers")


def test_without_redis_it_says_so_and_still_lists_the_work(app, operator, probe, tmp_path):
    probe.send()
    queues.init_app(app, f"unix://{tmp_path}/missing")
    assert "Redis does not answer" in operator.pages.get("/jobs").text
    assert "waiting for its turn" in section(operator, "waiting")
    queues.init_app(app, settings().redis_url)


def test_each_row_is_listed_under_its_state(each_database, operator, probe, jump):
    perform(probe.send())
    for error in (GiveUp("bot disabled"), TryAgain("throttled")):
        probe.fail(error)
        perform(probe.send())
    leases.Lease.claim(probe.send())
    assert re.search("Dead jobs 1 probe given up .* bot disabled Retry", section(operator, "dead"))
    assert re.search("runs .* 1 attempt · throttled Retry", section(operator, "waiting"))
    assert section(operator, "running") == "Running jobs 1 probe running now"
    assert "ended after 0 ms" in section(operator, "done")
    jump(minutes=1)
    assert "its worker went silent" in section(operator, "running")


@pytest.mark.parametrize(("work_id", "status"), [(1, 409), (2**63 - 1, 409), (2**63, 404)])
def test_what_has_not_failed_cannot_be_retried(each_database, operator, probe, work_id, status):
    probe.send()
    assert operator.pages.post(f"/jobs/{work_id}/retry").status_code == status


def test_a_dead_job_appears_by_itself_and_retry_runs_it(operator, probe, visit):
    page = visit(operator, "/jobs")
    probe.fail(GiveUp("bot disabled"))
    work_id = probe.send()
    drain()
    probe.recover()
    page.locator("#dead").get_by_role("button", name="Retry").click()
    page.locator("#waiting").get_by_text("probe").wait_for()
    drain()
    page.locator("#done").get_by_text("probe").wait_for()
    assert row(work_id).status == "done"


def add_history(workspace_id, count, status=WorkStatus.DONE):
    past = clock.real_now() - timedelta(days=1)
    shared = {"workspace_id": workspace_id}
    work = shared | {"topic": "probe", "queue": "review", "payload": {}, "status": status}
    work |= {"run_at": past, "created_at": past, "finished_at": past}
    entry = shared | {"action": "token.issued", "subject_id": "s", "detail": {}, "at": past}
    with transaction():
        for model, values in ((Work, work), (AuditEntry, entry)):
            db.session.execute(insert(model), [values | {"trace_id": str(n)} for n in range(count)])


def test_long_lists_are_cut_and_counted(operator, probe):
    add_history(probe.workspace_id, jobs.COUNTED + 1, WorkStatus.DEAD)
    listed = section(operator, "dead")
    assert listed.startswith("Dead jobs 1000+")
    assert listed.count("Retry") == jobs.SHOWN


@pytest.mark.parametrize(
    "poll",
    [
        lambda: [jobs.outbox_rows(status) for status in WorkStatus],
        jobs.recent_traces,
        lambda: jobs.trace_steps("trc_1"),
        leases.due,
    ],
    ids=["piles", "recent", "steps", "ticker"],
)
@pytest.mark.sqlite_only
def test_a_poll_costs_no_more_as_history_grows(probe, poll):
    def cost():
        with transaction(), tracing(f"trc_{len(costs)}"):
            audit.record(probe.workspace_id, None, "trigger.created", "trg")
        instructions = []
        sqlite = db.session.connection().connection.driver_connection
        sqlite.set_progress_handler(lambda: instructions.append(1), 10)
        poll()
        sqlite.set_progress_handler(None, 0)
        return len(instructions)

    costs = []
    for count in (1000, 4000):
        add_history(probe.workspace_id, count)
        costs.append(cost())
    assert costs[1] <= costs[0] + 20


def test_a_job_that_ends_while_the_page_is_read_is_shown_as_finished(operator, probe, monkeypatch):
    work_id, pile = probe.send(), jobs.outbox_rows

    def after_the_worker(status):
        if status is WorkStatus.DONE:
            with operator.app.app_context():
                perform(work_id)
        return pile(status)

    monkeypatch.setattr(jobs, "outbox_rows", after_the_worker)
    assert re.search(r"\d\d:\d\d:\d\d", section(operator, "done"))


def test_every_kind_of_job_is_named_in_words(app):
    with app.test_request_context():
        words = get_template_attribute("console/jobs_parts.html", "words")
        assert [topic for topic in HANDLERS if words(topic) == topic] == []
