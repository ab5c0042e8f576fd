import pytest
from playwright.sync_api import expect

from app.llm import connections
from app.llm.connections import ConnectionFields, connection_of_token
from app.query import connection_check, engine
from tests.fake_fastgpt import KEY
from tests.people import refusal
from tests.working import drain

API = "/model-connections"


def test_a_good_connection_passes_and_may_use_tools(each_database, fastgpt, operator):
    fields = {"name": "Ours", "kind": "fastgpt", "base_url": fastgpt.url, "api_key": KEY}
    added = operator.api.data("POST", API, **fields)
    fastgpt.token, gate = added["mcp_token"], f"{API}/{added['id']}/gate"
    assert operator.api.data("GET", gate)["status"] == "untested"
    assert operator.api.post(gate).status_code == 202
    assert not engine.connected(operator.actor).uses_tools
    drain()
    verdict = operator.api.data("GET", gate)
    assert verdict["status"] == "passed"
    found = verdict["scenarios"]
    assert [one["scenario"] for one in found] == ["normal", "bad_argument", "timeout", "empty"]
    assert all(one["trace_came_back"] for one in found)
    assert {"toolCall", "toolParams", "toolResponse", "flowResponses"} < set(found[0]["events"])
    assert engine.connected(operator.actor).uses_tools


@pytest.mark.parametrize(
    ("mode", "faults"),
    [
        ("pretends", ["not_called"] * 4),
        ("no_grant", ["not_called"] * 4),
        ("wrong_case", [None] + ["wrong_call"] * 3),
        ("hides_events", ["no_events"] * 4),
        ("mute", ["no_text"] * 4),
    ],
)
def test_a_failed_connection_gets_no_tools(fastgpt, admin, mode, faults):
    fastgpt.mode = mode
    verdict = fastgpt.run_gate(admin, fastgpt.connect(admin))
    assert [one.fault for one in verdict.scenarios] == faults
    assert not engine.connected(admin.actor).uses_tools


def test_a_lost_trace_id_is_noted_and_does_not_fail(fastgpt, admin):
    fastgpt.mode = "cuts_results"
    verdict = fastgpt.run_gate(admin, fastgpt.connect(admin))
    assert verdict.status == "passed"
    assert not any(one.trace_came_back for one in verdict.scenarios)


@pytest.mark.parametrize(
    ("changed", "status"),
    [("name", "passed"), ("api_key", "untested"), ("base_url", "untested")],
)
def test_a_new_address_or_key_clears_the_verdict(fastgpt, operator, changed, status):
    connection_id = fastgpt.connect(operator)
    fastgpt.run_gate(operator, connection_id)
    fields = {"name": "FastGPT", "kind": "fastgpt", "base_url": fastgpt.url}
    connections.save(
        operator.actor, ConnectionFields(**fields | {changed: f"{fastgpt.url}/v1"}), connection_id
    )
    assert connection_check.last_verdict(operator.actor, connection_id).status == status


def test_testing_again_abandons_the_earlier_run(fastgpt, admin):
    connection_id = fastgpt.connect(admin)
    connection_check.start(admin.actor, connection_id)
    assert fastgpt.run_gate(admin, connection_id).status == "passed"
    assert len(fastgpt.requests) == 4


def test_the_token_is_stored_hashed_and_can_be_renewed(fastgpt, admin):
    connection_id = fastgpt.connect(admin)
    token = admin.api.data("POST", f"{API}/{connection_id}/mcp-token")["mcp_token"]
    assert connection_of_token(fastgpt.token) is None
    assert connection_of_token(token).mcp_token_digest != token
    assert token not in admin.api.get(API).text + admin.pages.get("/settings/models").text


@pytest.mark.parametrize("route", ["gate", "mcp-token"])
def test_only_its_admins_test_or_renew(fastgpt, model, admin, owner, outsider, route):
    path = f"{API}/{fastgpt.connect(admin)}/{route}"
    assert [one.api.post(path).status_code for one in (owner, outsider)] == [403, 403]
    other_kind = admin.api.post(f"{API}/{model.connect(admin).id}/{route}")
    assert refusal(other_kind) == (400, "not_fastgpt")


def test_it_is_connected_and_tested_in_a_browser(fastgpt, operator, visit):
    page = visit(operator, "/settings/models")
    page.get_by_role("link", name="Connect FastGPT").click()
    page.get_by_label("Base URL").fill(fastgpt.url)
    page.get_by_label("API key").fill(KEY)
    page.get_by_role("button", name="Save").click()
    fastgpt.token = page.get_by_label("Authorization").input_value().removeprefix("Bearer ")
    page.get_by_role("link", name="I have copied it").click()
    expect(page.get_by_text("It is untested")).to_be_visible()
    page.get_by_role("button", name="Test", exact=True).click()
    expect(page.get_by_text("0 of 4")).to_be_visible()
    drain()
    expect(page.get_by_text("It passed the test")).to_be_visible()


def test_the_verdict_keeps_the_version_that_the_admin_gave(fastgpt, admin):
    connection_id = fastgpt.connect(admin)
    panel = f"/settings/models/{connection_id}/gate"
    admin.pages.post(panel, data={"fastgpt_version": " 4.14.1 "})
    drain()
    assert "FastGPT 4.14.1" in admin.pages.get(panel).text
    assert 'value="4.14.1"' in admin.pages.get("/settings/models").text
    again = admin.api.post(f"{API}/{connection_id}/gate", json={"fastgpt_version": "4.15"})
    assert again.json["data"]["fastgpt_version"] == "4.15"
