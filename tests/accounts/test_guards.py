from dataclasses import replace

import pytest

from app.accounts import projects
from app.accounts.actor import acting_for, load
from app.conversations import log
from app.conversations.models import Conversation
from app.core.errors import Forbidden
from app.core.i18n import reader
from tests.people import PASSWORD, Api, Pages, refusal


def test_only_the_ways_in_are_public(app):
    public = {name for name, view in app.view_functions.items() if hasattr(view, "is_public")}
    ways_in = {"accounts.login", "accounts.logout", "accounts.setup", "accounts.join"}
    ways_in |= {"feishu_oauth.begin", "feishu_oauth.finish"}
    own_keys = {"feishu_links.enter", "mcp.serve", "feishu_callback.receive", "feeds.feed"}
    assert public == ways_in | own_keys


@pytest.mark.parametrize("path", ["/settings/projects", "/login", "/logout"])
@pytest.mark.parametrize("token", ["", "made-up"])
def test_a_form_needs_its_csrf_token(owner, path, token):
    fields = {"name": "mei", "password": PASSWORD}
    response = owner.pages.post(path, data=fields, headers={"X-CSRFToken": token})
    assert response.status_code == 400
    assert "This page is out of date." in response.text
    assert projects.listed(owner.actor) == []


def test_json_takes_no_cookie_and_pages_take_no_token(app, owner):
    assert owner.pages.post("/api/v1/projects", json={"name": "x"}).status_code == 401
    bearer = {"Authorization": f"Bearer {owner.token}"}
    assert Pages(app).get("/settings", headers=bearer).location == "/login?next=/settings"


@pytest.mark.parametrize("credentials", ["", "Bearer", "Bearer cm_unknown", "Basic bWVpOng="])
def test_without_a_token_json_answers_401_in_the_envelope(app, credentials):
    response = Api(app).get("/projects", headers={"Authorization": credentials})
    assert refusal(response) == (401, "unauthenticated")
    assert "Authorization: Bearer" in response.json["message"]


def test_a_signed_out_fragment_sends_the_whole_page_to_sign_in(app, operator):
    on_a_page = {"HX-Current-URL": "http://localhost/settings/tokens"}
    response = Pages(app).get("/inbox/count", htmx=True, headers=on_a_page)
    assert response.headers["HX-Redirect"] == "/login?next=/settings/tokens"


def test_foreign_and_missing_ids_get_the_same_answer(each_database, owner, outsider):
    foreign = projects.create(owner.actor, "Thesis").id
    answers = [
        outsider.pages.get(f"/settings/projects/{project_id}", htmx=True)
        for project_id in (foreign, "prj_missing", "%00")
    ]
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}


def test_a_row_loads_only_within_the_actors_spaces(owner, teammate, admin, operator):
    private = log.start(owner.actor, "Notes").id
    assert load(owner.actor, Conversation, private).title == "Notes"
    for other in (teammate, admin, operator):
        foreign = other.api.get(f"/conversations/{private}/timeline")
        missing = other.api.get("/conversations/cnv_missing/timeline")
        assert refusal(foreign) == (403, "forbidden")
        assert foreign.json == missing.json


def test_an_actor_within_a_project_has_no_other_space(owner):
    project = projects.create(owner.actor, "Thesis")
    narrowed = owner.actor.within(project.id)
    assert narrowed.space(project.id) == project.id
    with pytest.raises(Forbidden):
        narrowed.space()


def test_a_job_writes_in_the_language_and_zone_of_its_person(owner):
    owner.set(locale="zh", timezone="Asia/Tokyo")
    with acting_for(owner.id):
        assert (reader().locale, reader().zone.key) == ("zh", "Asia/Tokyo")
    assert reader().locale == "en"


@pytest.mark.parametrize("path", ["/login", "/settings", "/nowhere", "/api/v1/projects"])
def test_every_answer_carries_a_strict_policy(owner, path):
    headers = owner.pages.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_mock_now_is_refused_unless_allowed(app, owner):
    fields = {"name": "Thesis", "mock_now": "2026-03-02T09:00:00+08:00"}
    assert owner.api.data("POST", "/projects", **fields)["created_at"] == fields["mock_now"]
    app.config["CANMOU"] = replace(app.config["CANMOU"], allow_mock_now=False)
    assert refusal(owner.api.post("/projects", json=fields)) == (400, "mock_now_not_allowed")
    assert refusal(owner.api.get("/projects", query_string=fields)) == (400, "mock_now_not_allowed")
    assert len(projects.listed(owner.actor)) == 1


def test_a_json_body_is_an_object_of_at_most_a_megabyte(owner):
    large = owner.api.post("/projects", json={"name": "Thesis", "padding": "x" * 2**20})
    assert refusal(large) == (413, "too_large")
    assert "1 MB" in large.json["message"]
    for body in ("[]", "{", b"\xff"):
        assert refusal(owner.api.post("/projects", data=body)) == (400, "bad_json")
    assert projects.listed(owner.actor) == []
