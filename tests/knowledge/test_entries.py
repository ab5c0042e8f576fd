import pytest

from app.accounts import projects
from app.knowledge import entries
from tests.people import refusal


@pytest.fixture
def shared(admin, owner, teammate):
    """The path of an entry that the owner wrote in a project with the teammate."""
    project = projects.create(admin.actor, "Launch")
    for person in (owner, teammate):
        projects.add_member(admin.actor, project.id, person.id)
    entry = owner.api.data("POST", "/knowledge", title="Plan", body="First", project_id=project.id)
    return f"/knowledge/{entry['id']}"


def found(person, words):
    return [entry["title"] for entry in person.api.data("GET", "/knowledge", q=words)["items"]]


def test_search_follows_the_present_text(owner, teammate, each_database):
    entry = owner.api.data("POST", "/knowledge", title="计费", body="按月收费，支持退款")
    path = f"/knowledge/{entry['id']}"
    assert found(owner, "退") == found(owner, "收费") == found(owner, "计费") == ["计费"]
    assert found(teammate, "退") == []
    assert teammate.api.get(path).status_code == 403

    owner.api.data("PUT", path, title="计费", body="按年", version=1)
    assert (found(owner, "退"), found(owner, "年")) == ([], ["计费"])
    assert entries.version_of(owner.actor, entry["id"], 1).body == "按月收费，支持退款"

    owner.api.data("DELETE", path)
    assert found(owner, "年") == found(owner, "") == []


def test_a_clash_of_two_editors_loses_nothing(shared, owner, teammate):
    teammate.api.data("PUT", shared, title="Plan", body="Tom's", version=1)
    mine = {"title": "Plan", "body": "Mine", "version": 1}
    assert refusal(owner.api.put(shared, json=mine)) == (409, "edited")

    clash = owner.pages.post(f"{shared}/edit", data=mine).text
    assert "Tom&#39;s</textarea>" in clash
    assert "Mine</textarea>" in clash
    assert 'name="version" value="2"' in clash

    owner.pages.post(f"{shared}/edit", data=mine | {"version": 2})
    versions = owner.api.data("GET", f"{shared}/versions")["items"]
    assert [version["body"] for version in versions] == ["Mine", "Tom's", "First"]
    assert "<p>First</p>" in owner.pages.get(f"{shared}?version=1").text
    assert owner.pages.get(f"{shared}?version=9").status_code == 403


def test_only_the_author_deletes_and_an_open_editor_keeps_its_text(shared, owner, teammate):
    assert refusal(teammate.api.delete(shared)) == (403, "not_author")
    owner.pages.post(f"{shared}/delete")

    page = teammate.pages.post(f"{shared}/edit", data={"title": "P", "body": "Kept", "version": 1})
    assert "Kept</textarea>" in page.text
    assert 'action="/knowledge/new"' in page.text


def test_the_editor_saves_markdown_that_is_shown_safely(owner):
    typed = {"title": "Note", "body": "**bold**\r\n<script>x</script>"}
    page = owner.pages.get(owner.pages.post("/knowledge/new", data=typed).location).text

    assert "<strong>bold</strong>" in page
    assert "<script>x" not in page
    assert entries.find(owner.actor)[0].body == "**bold**\n<script>x</script>"
    assert "<mark>Note</mark>" in owner.pages.get("/knowledge?q=note").text
