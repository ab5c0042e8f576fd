import html
import json
import re

import pytest

from app.feishu import bots
from tests.fake_lark import FakeLark
from tests.people import refusal

PATH = "/sources/feishu"


@pytest.fixture
def env(env, lark):
    return env | {"CANMOU_ALLOWED_OUTBOUND": lark.host}


@pytest.fixture
def fields(lark):
    return {"app_id": lark.app_id, "app_secret": lark.app_secret, "base_url": lark.url}


def saved(person):
    return bots.of_workspace(person.actor.workspace_id)


def test_saving_learns_who_the_bot_is_and_hides_its_secrets(admin, lark, fields):
    shown = admin.api.data("PUT", PATH, **fields, mode="callback", encrypt_key="the-key")
    bot = saved(admin)
    assert shown == admin.api.data("GET", PATH)
    assert shown["status"] == "connected"
    assert shown["callback_url"].endswith(f"/feishu/callback/{bot.id}")
    assert (bot.open_id, bot.name, bot.tenant_key) == (lark.open_id, "参谋", lark.tenant_key)
    assert (bots.secret(bot), bots.encrypt_key(bot)) == (lark.app_secret, "the-key")
    seen = f"{shown} {vars(bot)} {admin.pages.get('/settings/feishu').text}"
    assert lark.app_secret not in seen
    assert "the-key" not in seen


def test_saving_again_keeps_the_secret_and_restarts_the_connection(admin, lark, fields):
    admin.api.data("PUT", PATH, **fields)
    assert admin.api.data("PUT", PATH, app_id=lark.app_id)["status"] == "connecting"
    assert (saved(admin).revision, bots.secret(saved(admin))) == (2, lark.app_secret)


def test_a_wrong_secret_shows_in_the_status(admin, fields):
    shown = admin.api.data("PUT", PATH, **fields | {"app_secret": "wrong"})
    assert shown["status"] == "failed"
    assert "App Secret" in shown["last_error"]


def test_a_passing_test_restarts_a_connection_that_failed(admin, lark, fields):
    lark.fail(230006)
    assert admin.api.data("PUT", PATH, **fields)["status"] == "failed"
    admin.pages.post("/settings/feishu/test")
    bot = saved(admin)
    assert (bot.health, bot.revision, bot.open_id) == ("connecting", 2, lark.open_id)


def test_an_encrypt_key_can_be_forgotten(admin, fields):
    admin.api.data("PUT", PATH, **fields, encrypt_key="the-key")
    assert admin.api.data("PUT", PATH, **fields)["encrypt_key"] == "****"
    assert admin.api.data("PUT", PATH, **fields, forget_encrypt_key=True)["encrypt_key"] is None


def test_a_saved_secret_does_not_follow_a_new_address(operator, lark, fields):
    operator.api.data("PUT", PATH, **fields)
    with FakeLark() as other:
        response = operator.api.put(PATH, json={"app_id": lark.app_id, "base_url": other.url})
    assert list(response.json["data"]["fields"]) == ["app_secret"]
    assert (other.calls, saved(operator).base_url) == ([], lark.url)


def test_only_the_operator_may_use_an_unlisted_address(admin, operator, fields):
    with FakeLark() as other:
        fields["base_url"] = other.url
        assert refusal(admin.api.put(PATH, json=fields)) == (400, "address_not_allowed")
        assert other.calls == []
        assert operator.api.data("PUT", PATH, **fields)["name"] == "参谋"


@pytest.mark.parametrize(
    ("change", "field"),
    [({"mode": "callback"}, "verification_token"), ({"base_url": "feishu"}, "base_url")],
)
def test_bad_input_saves_nothing(admin, fields, change, field):
    assert list(admin.api.put(PATH, json=fields | change).json["data"]["fields"]) == [field]
    assert saved(admin) is None


def test_an_app_serves_one_workspace(admin, outsider, fields):
    admin.api.data("PUT", PATH, **fields)
    assert refusal(outsider.api.put(PATH, json=fields)) == (409, "app_in_use")
    assert outsider.api.data("GET", PATH)["status"] == "not_configured"


def test_only_an_admin_manages_the_app(admin, owner, lark, fields):
    lark.connect(admin)
    for method in ("GET", "PUT", "DELETE"):
        assert owner.api.open(PATH, method=method, json=fields).status_code == 403
    assert owner.pages.get("/settings/feishu").status_code == 403
    admin.api.data("DELETE", PATH)
    assert saved(admin) is None


def test_the_page_saves_and_its_test_names_a_missing_scope(admin, lark, fields):
    refused = admin.pages.post("/settings/feishu", data=fields | {"app_secret": ""})
    assert "Enter the App Secret" in refused.text
    assert admin.pages.post("/settings/feishu", data=fields).status_code == 303
    page = admin.pages.get("/settings/feishu").text
    everything, of_the_bot = pasted(page, "scopes"), pasted(page, "scopes-1")
    assert "/feishu/oauth/callback" in page
    assert "offline_access" in everything["user"]

    lark.scopes = [name for name in everything["tenant"] if name != "im:chat.members:bot_access"]
    lark.user_scopes = [*everything["user"], "im:chat.members:bot_access"]
    tested = admin.pages.post("/settings/feishu/test").text
    assert "These scopes are missing" in tested
    assert ">Scopes missing</span>" in tested
    assert pasted(tested, "missing") == {"tenant": ["im:chat.members:bot_access"], "user": []}
    lark.scopes.append("im:chat")
    assert "every scope is granted" in admin.pages.post("/settings/feishu/test").text

    lark.scopes, lark.user_scopes = of_the_bot["tenant"] + everything["user"], []
    tested = admin.pages.post("/settings/feishu/test").text
    assert "These optional features lack some" in tested
    assert pasted(tested, "missing")["user"] == everything["user"]


def pasted(page, field):
    value = re.search(f'id="{field}" type="text" value="([^"]*)"', page)[1]
    return json.loads(html.unescape(value))["scopes"]


def test_the_operator_is_led_to_the_address_that_feishu_cannot_reach(operator, lark):
    lark.connect(operator, mode="callback")
    page = operator.pages.get("/settings/feishu").text
    assert 'set a public address. <a href="/settings/installation">' in page
