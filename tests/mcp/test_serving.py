import asyncio
import subprocess
import sys

import pytest
import requests
from mcp import MCPError
from sqlalchemy import select

from app.core.db import db
from app.query.models import ToolCall
from tests.people import Client
from tests.serving import ROOT

LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@pytest.fixture
def post(site, owner):
    def send(headers=(), **body):
        headers = {"Authorization": f"Bearer {owner.token}", **ACCEPT, **dict(headers)}
        return requests.post(f"{site}/mcp", headers=headers, timeout=60, **body)

    return send


def test_each_generation_is_answered_in_kind(connect, owner, generation):
    client = connect(owner.token, generation)
    version = client.run(lambda connected: asyncio.sleep(0, connected.protocol_version))
    assert version == {"legacy": "2025-11-25", "auto": "2026-07-28"}[generation]


def test_only_the_callers_read_only_tools_are_listed(connect, owner, generation):
    tools = connect(owner.token, generation).tools()
    assert {"whoami", "own"} <= tools.keys()
    assert not {"book", "drill"} & tools.keys()
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert tools["rooms"].input_schema["required"] == ["day"]
    assert tools["rooms"].meta == {
        "timeoutMs": 5000,
        "riskLevel": "READ_ONLY",
        "dataClassification": "internal",
    }


def test_a_call_is_answered_for_its_person_and_recorded(connect, owner, generation):
    owner.set(locale="zh", timezone="Asia/Tokyo")
    result = connect(owner.token, generation).call("whoami")
    assert not result.is_error
    assert result.content[0].text.startswith("mei zh")
    assert result.content[0].text.endswith("+0900")
    assert [item["title"] for item in result.structured_content["items"]] == ["mei"]
    call = db.session.scalars(select(ToolCall)).one()
    assert (call.user_id, call.agent, call.outcome) == (owner.id, "client", "ok")


def test_every_outcome_is_a_result(connect, owner, generation):
    client = connect(owner.token, generation)
    for name, arguments, outcome, words in [
        ("rooms", {"day": "2026-03-02"}, "empty", "No room"),
        ("rooms", {"day": "2026-03-02", "wing": "up"}, "invalid", "wing: 'up' is not one of"),
        ("slow", {}, "timeout", "took too long"),
        ("broken", {}, "error", "failed"),
        ("book", {}, "refused", "no such tool"),
        ("unheard_of", {}, "refused", "no such tool"),
    ]:
        result = client.call(name, **arguments)
        assert result.structured_content["outcome"] == outcome
        assert result.is_error == (outcome != "empty")
        assert words in result.content[0].text
        assert "db-7" not in result.model_dump_json()


def test_a_bug_shows_no_internals(connect, owner, generation):
    async def fail(client):
        with pytest.raises(MCPError) as caught:
            await client.call_tool("buggy", {})
        return str(caught.value)

    assert "db-7" not in connect(owner.token, generation).run(fail)


def test_callers_at_once_each_see_their_own(connect, owner, teammate, outsider, generation):
    people = [owner, teammate, outsider] * 5
    clients = [connect(person.token, generation) for person in people]

    async def all_ask(_client):
        asking = (each.connected(lambda client: client.call_tool("whoami")) for each in clients)
        return await asyncio.gather(*asking)

    names = [result.content[0].text.split()[0] for result in clients[0].run(all_ask)]
    assert names == [person.name for person in people]


@pytest.mark.parametrize("credentials", ["", "Bearer", "Bearer cm_unknown", "Basic bWVpOng="])
def test_a_cookie_is_no_token(owner, credentials):
    response = owner.pages.post("/mcp", json=LIST, headers={"Authorization": credentials, **ACCEPT})
    assert response.status_code == 401
    assert response.headers["WWW-Authenticate"].startswith("Bearer")


@pytest.mark.parametrize("method", ["GET", "DELETE"])
def test_there_is_no_stream_and_no_session(app, method):
    response = Client(app).open("/mcp", method=method)
    assert (response.status_code, response.headers["Allow"]) == (405, "POST")


@pytest.mark.parametrize(
    ("origin", "status"), [("https://lab.example", 200), ("https://x.example", 403), ("null", 403)]
)
def test_any_host_serves_but_only_its_own_pages(post, origin, status):
    assert post({"Host": "lab.example", "Origin": origin}, json=LIST).status_code == status


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_a_megabyte_is_refused(post, chunked):
    body = b" " * (1024 * 1024 + 1)
    response = post(data=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert "1 MB" in response.json()["error"]["message"]


def test_a_broken_message_is_a_parse_error(post):
    response = post({"Content-Type": "application/json"}, data="{")
    assert (response.status_code, response.json()["error"]["code"]) == (400, -32700)


def test_a_subscription_holds_no_worker(post):
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    params = {"_meta": meta, "notifications": {"toolsListChanged": True}}
    headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "subscriptions/listen"}
    message = LIST | {"method": "subscriptions/listen", "params": params}
    assert post(headers, json=message).json()["error"]["code"] == -32601


def test_starting_the_app_imports_no_library_that_only_tools_and_plans_need():
    heavy = {"mcp", "jsonschema", "highspy", "numpy"}
    script = "import sys, jobs.topics, app.features as f; f.blueprints(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "app.query.calls" in loaded
    assert heavy.isdisjoint(loaded)


def test_a_built_in_tool_reads_only_the_callers_tasks(connect, owner, teammate, generation):
    for person in (owner, teammate):
        person.api.data("POST", "/task/create", title=f"Report of {person.name}")
    found = connect(owner.token, generation).call("list_tasks").structured_content
    assert [item["title"] for item in found["items"]] == ["Report of mei"]
