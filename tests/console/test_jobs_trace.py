import re
from datetime import timedelta

import pytest

from app.console import jobs
from app.core import audit, clock
from app.core.db import transaction
from app.core.logs import tracing
from tests.fake_feishu import FakeFeishu
from tests.working import drain

TITLE = "Secret thesis chapter"


def text_of(response):
    return " ".join(re.sub("<.*?>", " ", response.text).split())


@pytest.fixture
def ids(operator):
    """Of an urgent task's way from its trigger to a confirmed block."""
    api = operator.api.data
    with FakeFeishu() as feishu:
        api("PUT", "/notification/channels/feishu", webhook_url=feishu.flow_url)
        deadline = (clock.now() + timedelta(days=3)).isoformat()
        task = api("POST", "/task/create", title=TITLE, priority=1, deadline_at=deadline)
        trigger_id = api(
            "POST",
            "/active-schedule/trigger",
            trigger_type="important_urgent_task",
            target_type="task_pool",
            target_id=task["id"],
            idempotency_key="t",
        )["trigger_id"]
        drain()
        trace_id = feishu.wait().json["trace_id"]
    preview_id = api("GET", f"/active-schedule/trigger/{trigger_id}")["preview_id"]
    path = f"/active-schedule/preview/{preview_id}"
    candidate_id = api("GET", path)["selected_candidate_id"]
    receipt = api("POST", f"{path}/confirm", candidate_id=candidate_id, idempotency_key="c")
    return [trace_id, trigger_id, preview_id, receipt["apply_id"]]


def test_a_trace_runs_from_trigger_to_apply_without_anyones_text(each_database, operator, ids):
    trace = text_of(operator.pages.get(f"/jobs/traces/{ids[0]}"))
    story = (
        r"\+0 ms Triggered · through the API .* Job: Look for a free slot .* offer a slot "
        rf".* Card offered .* Job: Send a notice .* Notice sent .* Card confirmed .* {ids[-1]}"
    )
    assert re.search(story, trace), trace
    overview = text_of(operator.pages.get("/jobs"))
    assert "Card offered → Notice sent → Card confirmed" in overview
    assert TITLE not in trace + overview


def test_any_of_its_ids_finds_the_trace(each_database, operator, ids):
    for one in ids:
        found = operator.pages.get("/jobs/traces", query_string={"id": f" {one} "})
        assert found.location == f"/jobs/traces/{ids[0]}"


@pytest.mark.parametrize("typed", ["trg_unknown", "%00", ""])
def test_an_unknown_id_is_explained(each_database, operator, typed):
    assert "No trace has this id." in operator.pages.get(f"/jobs/traces?id={typed}").text
    assert "No trace has this id." in operator.pages.get(f"/jobs/traces/x{typed}").text


def test_steps_are_merged_by_time_and_unknown_ones_keep_their_name(operator, probe, jump):
    with transaction(), tracing("trc_1"):
        audit.record(probe.workspace_id, None, "story.begun", "s", note="private")
        jump(milliseconds=40)
        probe.send(name="private")
        jump(seconds=2)
        audit.record(probe.workspace_id, None, "story.ended", "s")
    trace = text_of(operator.pages.get("/jobs/traces/trc_1"))
    assert re.search(r"\+0 ms story.begun .* \+40 ms Job: probe .* \+2.0 s story.ended", trace)
    assert "private" not in trace


def test_an_endless_trace_is_cut(operator, probe):
    with transaction(), tracing("trc_1"):
        for _ in range(jobs.MAX_STEPS + 1):
            audit.record(probe.workspace_id, None, "step", "s")
    assert "Only 200 are shown." in operator.pages.get("/jobs/traces/trc_1").text
