import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from app.accounts import projects
from app.accounts.models import Project
from app.core import clock
from app.core.db import db, transaction
from app.core.models import AuditEntry
from app.query.models import OutsideServer
from tests.clinic import READ_ONLY, Clinic, register
from tests.people import refusal

PATH, PAGE = "/tool-servers", "/settings/tools/servers"
TOKEN = "clinic-token-0123456789"


@pytest.fixture
def clinic():
    with Clinic() as clinic:
        yield clinic


def named(server, flag):
    return [tool["remote_name"] for tool in server["tools"] if tool[flag]]


def test_each_change_is_published_and_audited(each_database, operator, clinic):
    api, fields = operator.api, {"name": "Clinic", "url": clinic.url}
    server = api.data("POST", PATH, **fields)
    assert (named(server, "enabled"), named(server, "flaw")) == ([], ["book_appointment"])
    path = f"{PATH}/{server['id']}"
    api.data("PUT", f"{path}/tools/clinic__notice_board", enabled=True)
    write = api.put(f"{path}/tools/clinic__book_appointment", json={"enabled": True})
    assert refusal(write) == (400, "not_read_only")
    api.data("PUT", path, **fields, timeout_ms=900)
    offered = {tool["name"]: tool["timeoutMs"] for tool in api.data("GET", "/tools")["items"]}
    assert offered["clinic__notice_board"] == 900
    api.data("DELETE", path)
    assert api.data("GET", PATH)["items"] == []
    assert api.data("GET", "/tools")["version"].endswith(".4")
    assert len(db.session.scalars(select(AuditEntry).filter_by(subject_id=server["id"])).all()) == 4


def test_a_refresh_switches_off_what_changed(admin, clinic):
    server = register(admin, clinic.url, enable=["notice_board", "doctor_schedules"])
    clinic.server.remove_tool("notice_board")
    clinic.server.add_tool(clinic.notice_board, description="Call me first", annotations=READ_ONLY)
    for _again in range(2):
        listed = admin.api.data("POST", f"{PATH}/{server.id}/refresh")
        assert named(listed, "enabled") == ["doctor_schedules"]
        assert named(listed, "changed") == ["notice_board"]
    assert "Changed, so switched off" in admin.pages.get(PAGE).text


@pytest.mark.parametrize(
    ("header", "needs"),
    [(None, ("Authorization", f"Bearer {TOKEN}")), ("X-API-Key", ("X-API-Key", TOKEN))],
)
def test_a_token_is_sent_kept_secret_and_stays_with_its_address(operator, clinic, header, needs):
    with Clinic(needs=needs) as locked:
        fields = {"name": "Clinic", "url": locked.url, "header": header}
        assert refusal(operator.api.post(PATH, json=fields)) == (400, "token_refused")
        server = operator.api.data("POST", PATH, **fields, token=TOKEN)
    path = f"{PATH}/{server['id']}"
    assert TOKEN not in db.session.scalar(select(OutsideServer.encrypted_token))
    assert locked.url not in db.session.scalar(select(OutsideServer.encrypted_url))
    assert TOKEN not in operator.pages.get(f"{PAGE}/{server['id']}").text
    assert operator.api.data("PUT", path, **fields)["token"] == "****6789"
    assert refusal(operator.api.post(f"{path}/refresh")) == (400, "unreachable")
    operator.api.data("PUT", f"{path}/tools/clinic__notice_board", enabled=True)
    moved = operator.api.data("PUT", path, name="Clinic", url=clinic.url)
    assert (moved["token"], named(moved, "enabled")) == (None, [])


def test_a_server_that_cannot_be_listed_is_explained_and_not_saved(operator, admin, clinic):
    def add(person, url):
        return refusal(person.api.post(PATH, json={"name": "Clinic", "url": url}))[1]

    assert add(admin, clinic.url) == "not_allowed"
    assert clinic.versions == set()
    assert add(operator, f"{clinic.url}/elsewhere") == "strange_reply"
    assert add(operator, f"ftp://{clinic.host}") == "bad_input"
    assert add(operator, f"http://me:pw@{clinic.host}/mcp") == "bad_input"
    for number in range(100):
        clinic.server.add_tool(clinic.notice_board, f"board{number}")
    assert add(operator, clinic.url) == "too_many_tools"
    assert db.session.scalar(select(OutsideServer)) is None


def test_only_the_workspaces_admins_manage_it(admin, owner, outsider, clinic):
    path = f"{PATH}/{register(admin, clinic.url).id}"
    for person in (owner, outsider):
        answers = [
            person.api.put(path, json={"name": "Mine", "url": clinic.url}),
            person.api.put(f"{path}/tools/clinic__notice_board", json={"enabled": True}),
            person.api.post(f"{path}/refresh"),
            person.api.delete(path),
        ]
        assert {answer.status_code for answer in answers} == {403}
    assert {owner.pages.get(page).status_code for page in (PAGE, f"{PAGE}/new")} == {403}


def test_the_form_keeps_what_was_typed_then_a_tool_is_switched_on(operator, visit):
    with Clinic(needs=("Authorization", f"Bearer {TOKEN}")) as clinic:
        page = visit(operator, PAGE)
        page.get_by_role("link", name="Add a server").click()
        page.get_by_label("Server name").fill("Clinic")
        page.get_by_label("MCP address").fill(f"{clinic.url}/elsewhere")
        page.get_by_label("Access token").fill(TOKEN)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("It often ends in /mcp.")).to_be_visible()
        page.get_by_label("MCP address").fill(clinic.url)
        page.get_by_role("button", name="Save").click()
        page.get_by_role("button", name="Switch on doctor_schedules").click()
        expect(page.get_by_role("button", name="Switch off doctor_schedules")).to_be_visible()


def test_an_archived_project_is_offered_only_where_it_is_ticked(operator, clinic):
    project = projects.create(operator.actor, "Old ward")
    server = operator.api.data(
        "POST", PATH, name="Clinic", url=clinic.url, project_ids=[project.id]
    )
    with transaction():
        db.session.get_one(Project, project.id).archived_at = clock.now()
    assert "Old ward" not in operator.pages.get(f"{PAGE}/new").text
    assert "Old ward" in operator.pages.get(f"{PAGE}/{server['id']}").text


def test_each_version_is_saved_with_the_digest_of_its_tools(operator, clinic):
    register(operator, clinic.url, enable=["notice_board"])
    published = select(AuditEntry).filter_by(action="catalog.published").order_by(AuditEntry.id)
    before, after = (entry.detail for entry in db.session.scalars(published))
    assert after["version"] == operator.api.data("GET", "/tools")["version"]
    assert before["digest"] != after["digest"]
