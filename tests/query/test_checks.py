import pytest
from sqlalchemy import text

from app.core.db import db
from app.query import calls
from app.query.catalog import (
    Caller,
    CallScene,
    CallScope,
    Catalog,
    ResultItem,
    Risk,
    Tool,
    ToolResult,
    ToolTimeout,
    catalog_for,
)

SCHEMA = {
    "type": "object",
    "properties": {
        "day": {"type": "string", "format": "date"},
        "ward": {"enum": ["east", "west"]},
        "project_id": {"type": "string"},
    },
    "required": ["day"],
}


def tool(
    run=lambda _scope, _arguments: ToolResult(text="ok", items=(ResultItem(kind="x", title="x"),)),
    **more,
):
    return Tool("rota", "The rota.", SCHEMA, run, **more)


@pytest.fixture
def scope(desk):
    return CallScope(desk.person.actor, Caller.ASSISTANT, CallScene.PERSONAL, "web")


def attempt(scope, arguments, made=None):
    return calls.attempt(scope, Catalog("1.0", {"rota": made or tool()}), "rota", arguments)


def test_loose_dates_and_words_are_put_right(scope):
    called = attempt(scope, {"day": "明天", "ward": " East", "project_id": None})
    assert called.conditions == {"day": "2026-03-03", "ward": "east"}


@pytest.mark.parametrize(
    ("arguments", "question"),
    [
        ({}, "Which day"),
        ({"day": "2026-02-30"}, "Which day"),
        ({"day": "9999-01-01"}, "Which day"),
        ({"day": "2026-03-03", "ward": "north"}, "east / west"),
        ({"day": "2026-03-03", "paid": True}, "a little more"),
        ({"day": "2026-03-03", "project_id": "prj_foreign"}, "a little more"),
    ],
)
def test_bad_arguments_become_a_natural_question(scope, arguments, question):
    called = attempt(scope, arguments)
    assert (called.outcome, question in called.text) == ("invalid", True)


def test_a_time_out_has_its_own_answer(scope):
    def stall(_scope, _arguments):
        raise ToolTimeout

    assert "too long" in attempt(scope, {"day": "2026-03-03"}, tool(stall)).text


@pytest.mark.parametrize(
    "limit",
    [
        {"risk": Risk.WRITE},
        {"agents": frozenset({Caller.FASTGPT})},
        {"scenes": frozenset({CallScene.PROJECT})},
        {"terminals": frozenset({"mcp"})},
        {"projects": frozenset({"prj_other"})},
    ],
)
def test_each_filter_keeps_a_tool_out_of_the_catalog(scope, limit):
    assert tool().is_offered(scope)
    assert not tool(**limit).is_offered(scope)


def test_a_loose_week_is_all_of_its_days(scope):
    called = calls.attempt(scope, catalog_for(scope), "list_events", {"first_day": "下周"})
    assert called.conditions == {"first_day": "2026-03-09", "last_day": "2026-03-15"}


def test_a_built_in_tool_is_stopped_at_its_time(each_database, scope):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 90000000)"

    def one_long_query(_scope, _arguments):
        db.session.scalar(text(f"{endless} SELECT count(*) FROM n"))

    def many_short_ones(_scope, _arguments):
        for _ in range(1_000_000):
            db.session.scalar(text("SELECT 1"))

    for run in (one_long_query, many_short_ones):
        assert attempt(scope, {"day": "明天"}, tool(run, timeout_ms=20)).outcome == "timeout"
    after = endless.replace("90000000", "300000")
    assert db.session.scalar(text(f"{after} SELECT count(*) FROM n")) == 300_000
