import json

from playwright.sync_api import expect
from sqlalchemy import select

from app.core.db import db
from app.mcp import views
from app.query import builtin
from app.query.models import ToolCall


def try_tool(person, name, **typed):
    data = {"tool": name, **{f"argument.{key}": value for key, value in typed.items()}}
    return person.pages.post("/settings/tools", data=data).text.replace("&#39;", "'")


def test_the_page_shows_the_catalog_and_admins_the_way_to_servers(owner, admin):
    page = owner.pages.get("/settings/tools").text
    assert "Free rooms." in page
    assert "Catalog version" in page
    assert "Books a room." not in page
    assert "/settings/tools/servers" not in page
    assert "/settings/tools/servers" in admin.pages.get("/settings/tools").text


def test_what_is_typed_takes_the_schemas_types(owner):
    page = try_tool(owner, "rooms", day="2026-03-02", seats="4", wing="", quiet="false")
    assert "No room for {'day': '2026-03-02', 'seats': 4, 'quiet': False}" in page
    assert db.session.scalars(select(ToolCall.tool)).all() == ["rooms"]


def test_a_wrong_argument_is_named_and_kept(owner):
    page = try_tool(owner, "rooms", day="2026-03-02", seats="many")
    assert "seats: 'many'" in page
    assert 'value="many"' in page


def test_a_write_tool_cannot_be_tried(owner):
    assert 'data-outcome="refused"' in try_tool(owner, "book")


def test_trying_a_tool_and_copying_the_configuration(visit, owner):
    page = visit(owner, "/settings/tools", permissions=["clipboard-read", "clipboard-write"])
    tool = page.locator("details", has_text="Free rooms.")
    tool.locator("summary").click()
    tool.get_by_label("day").fill("2026-03-02")
    tool.get_by_label("wing").select_option("west")
    tool.get_by_role("button", name="Try it").click()
    expect(tool.get_by_role("status")).to_contain_text("'wing': 'west'")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = json.loads(page.evaluate("navigator.clipboard.readText()"))
    assert copied["mcpServers"]["canmou"]["url"].endswith("/mcp")


def test_every_built_in_tool_and_argument_has_words_for_people(owner):
    for tool in builtin.tools(owner.actor.workspace_id):
        assert views.tool_label(tool).title != tool.name
        for field in views.fields_of(tool, projects=[]):
            assert field.label != field.argument
            assert all(value != label for value, label in field.options)
