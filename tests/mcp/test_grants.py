from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.core import clock
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.models import AuditEntry
from app.llm import connections
from app.llm.models import ConnectionKind, ModelConnection
from app.query import engine
from app.query.catalog import Caller, CallScene, CallScope
from app.query.models import ResultSnapshot, ToolCall


def add_connection(admin):
    connection = ModelConnection(
        id=new_id("mod"),
        workspace_id=admin.actor.workspace_id,
        name=new_id("name"),
        kind=ConnectionKind.FASTGPT,
        base_url="https://fastgpt.example/api",
        model="",
        extra_body={},
        trusted=False,
    )
    with transaction():
        insert(connection)
    return connection.id


@pytest.fixture
def connection(admin):
    return add_connection(admin)


@pytest.fixture
def token(admin, connection):
    return connections.renew_mcp_token(admin.actor, connection)


def grant_for(person, connection, scene=CallScene.PERSONAL, conversation_id=None, trace="trc_turn"):
    with tracing(trace):
        scope = CallScope(person.actor, Caller.FASTGPT, scene, "web", conversation_id)
        return engine.issue_grant(scope, connection)


def refusals():
    entries = db.session.scalars(select(AuditEntry).filter_by(action="tool.refused"))
    return [entry.detail.get("reason") for entry in entries]


def test_the_token_alone_lists_tools_that_ask_for_a_grant(connect, token, owner, generation):
    tools = connect(token, generation).tools()
    assert {"whoami", "drill"} <= tools.keys()
    assert not {"book", "own"} & tools.keys()
    for tool in tools.values():
        assert tool.input_schema["properties"]["grant"]["type"] == "string"
        assert "grant" in tool.input_schema["required"]
    assert "grant" not in connect(owner.token).tools()["rooms"].input_schema["properties"]


def test_a_grant_binds_asker_trace_and_time(connect, token, connection, owner, generation):
    owner.set(locale="zh", timezone="Asia/Tokyo")
    with clock.pretend(datetime(2026, 3, 2, 1, tzinfo=UTC)):
        grant = grant_for(owner, connection)
    result = connect(token, generation).call("whoami", grant=grant)
    assert result.content[0].text == "mei zh 2026-03-02 10:00+0900\ntrace_id: trc_turn"
    call = db.session.scalars(select(ToolCall)).one()
    assert (call.user_id, call.agent, call.trace_id) == (owner.id, "fastgpt", "trc_turn")


def test_a_result_is_kept_for_the_grants_conversation(connect, token, connection, owner):
    conversation_id = owner.api.data("POST", "/conversations")["id"]
    grant = grant_for(owner, connection, conversation_id=conversation_id)
    result_ref = connect(token).call("whoami", grant=grant).structured_content["result_ref"]
    assert db.session.get_one(ResultSnapshot, result_ref).conversation_id == conversation_id


def test_a_call_without_a_valid_grant_is_refused_and_audited(
    connect, token, connection, admin, owner
):
    with time_machine.travel(datetime.now(UTC) - engine.GRANT_LASTS - timedelta(seconds=5)):
        expired = grant_for(owner, connection)
    anothers = grant_for(owner, add_connection(admin))
    wrong = [{}, *({"grant": grant} for grant in ("", "made-up", 7, expired, anothers))]
    for arguments in wrong:
        result = connect(token).call("whoami", **arguments)
        assert result.is_error
        assert result.structured_content["outcome"] == "refused"
    assert refusals() == ["no_grant"] * len(wrong)
    assert db.session.scalars(select(ToolCall)).all() == []


def test_a_grant_opens_only_its_own_scene(connect, token, connection, owner):
    client = connect(token)
    personal, gate = grant_for(owner, connection), grant_for(owner, connection, CallScene.GATE)
    assert not client.call("drill", grant=gate).is_error
    assert client.call("drill", grant=personal).is_error
    assert client.call("whoami", grant=gate).is_error


def test_a_grant_is_good_for_eight_calls(connect, token, connection, owner):
    client, grant = connect(token), grant_for(owner, connection)
    results = [client.call("whoami", grant=grant) for _ in range(9)]
    assert [result.is_error for result in results] == [False] * 8 + [True]
    assert results[-1].content[0].text.endswith("\ntrace_id: trc_turn")
    assert refusals() == ["used_up"]
    assert not client.call("whoami", grant=grant_for(owner, connection, trace="trc_next")).is_error
