"""The manual's links and file names lead somewhere, and its recipes work."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.accounts import projects
from app.query.catalog import Caller, CallScene, CallScope, catalog_for
from jobs.leases import Handler
from jobs.topics import HANDLERS
from tests.chatting import Chat
from tests.working import drain

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
RECIPE = re.compile(r"Write `(\S+)`:\n\n```python\n(.*?)```", re.S)
RECIPES = dict(RECIPE.findall((ROOT / "docs/extending.md").read_text(encoding="utf-8")))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_file_names_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    named = set(re.findall(r"`((?:app|jobs|tests|templates|bench)/[\w/.]*)`", text))
    assert {path for path in named if not (ROOT / path).exists()} <= RECIPES.keys()


def recipe(path):
    names = {"__name__": __name__}
    exec(RECIPES[path], names)
    return SimpleNamespace(**names)


def test_the_command_recipe_renames_a_project_and_undoes_that(app, owner, model):
    command = recipe("app/proposals/rename_project.py").RENAME_PROJECT
    app.extensions["commands"][command.name] = app.extensions["intents"][command.name] = command
    project = projects.create(owner.actor, "Shop")
    model.connect(owner)
    model.will({"changes": [{"name": "rename_project", "args": {"title": "Atlas"}}]})
    [call] = Chat(owner, project_id=project.id).say("rename this to Atlas")["pending_calls"]

    owner.api.data("POST", f"/proposals/{call['id']}/decide", type="approve")
    assert projects.names(owner.actor) == {project.id: "Atlas"}
    owner.api.data("POST", f"/proposals/{call['id']}/undo")
    assert projects.names(owner.actor) == {project.id: "Shop"}


def test_the_tool_recipe_lists_projects(app, owner):
    tool = recipe("app/query/builtin/projects.py").LIST_PROJECTS
    app.extensions["tool_sources"].append(lambda _workspace_id: [tool])
    for name in ("Shop", "Atlas"):
        projects.create(owner.actor, name)
    scope = CallScope(owner.actor, Caller.ASSISTANT, CallScene.PERSONAL, "web")
    found = catalog_for(scope).tools["list_projects"].run(scope, {"words": "Atl"})
    assert found.text == "Projects:\n1. Atlas"


@pytest.mark.adds_routes
def test_the_source_recipe_answers_each_message_once(app, owner, feishu, monkeypatch):
    rooms = recipe("app/rooms/source.py")
    rooms.send.__globals__["REPLY_URL"] = feishu.flow_url
    app.register_blueprint(rooms.api)
    app.extensions["csrf"].exempt(rooms.api)
    app.extensions["relays"].append(rooms.RoomRelay())
    monkeypatch.setitem(HANDLERS, rooms.SEND.name, Handler(rooms.send))

    for id_, text in [("1", "Add a task: buy toner"), ("2", "confirm"), ("2", "confirm")]:
        owner.api.data("POST", "/rooms/messages", room="office", id=id_, text=text)
        drain()
    assert [sent.json["room"] for sent in feishu.requests] == ["office", "office"]
    assert [task["title"] for task in owner.api.data("GET", "/task/get")["items"]] == ["buy toner"]
