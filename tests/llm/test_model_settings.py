import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from app.core.db import db
from app.llm import connections, usage
from app.llm.connections import connected
from app.llm.models import ModelConnection
from app.llm.presets import PRESETS
from app.supervisor import settings
from tests.fake_model import KEY, calling, error
from tests.people import refusal
from tests.supervisor.reviewing import chat, review

PAGE, API = "/settings/models", "/model-connections"
HOSTED = [one for one in PRESETS.values() if one.base_url.startswith("https")]
SEES, BLIND = {"colours": ["Yellow", "dark blue", "green"]}, {"colours": ["red", "white", "blue"]}
LOOKS_UP = calling(("find_locker", {})), lambda request: {"number": int(request.text.split()[-1])}


@pytest.fixture
def fields(model):
    return {"name": "Mine", "kind": "openai", "base_url": model.url, "api_key": KEY, "model": "m"}


def test_connections_are_added_listed_and_deleted(each_database, operator, fields):
    first = operator.api.data("POST", API, **fields)
    operator.api.data("POST", API, **fields)
    assert connected(operator.actor).id == first["id"]
    last = operator.api.data("POST", API, **fields, default=True)
    listed = operator.api.data("GET", API)["items"]
    assert [one["default"] for one in listed] == [False, False, True]
    operator.api.data("DELETE", f"{API}/{last['id']}")
    assert connected(operator.actor) is None


def test_the_key_is_encrypted_and_only_shown_masked(operator, fields):
    added = operator.api.data("POST", API, **fields)
    assert added["api_key"] == "****wxyz"
    assert KEY not in db.session.scalar(select(ModelConnection.encrypted_key))
    for path in (PAGE, f"{PAGE}/{added['id']}"):
        page = operator.pages.get(path).text
        assert "****wxyz" in page
        assert KEY not in page


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("kind", "dify"),
        ("base_url", "localhost"),
        ("base_url", "http://me:secret@127.0.0.1/v1"),
        ("api_key", "密钥"),
        ("model", " "),
        ("extra_body", "[1]"),
    ],
)
def test_bad_fields_are_named_and_change_nothing(operator, fields, name, value):
    response = operator.api.post(API, json=fields | {name: value})
    assert list(response.json["data"]["fields"]) == [name]
    assert operator.pages.post(PAGE, data=fields | {name: value}).status_code == 400
    assert connections.listed(operator.actor) == []


def test_only_the_operator_may_save_a_private_address(admin, fields, model):
    assert refusal(admin.api.post(API, json=fields)) == (400, "address_not_allowed")
    saved = model.connect(admin)
    moved = fields | {"base_url": f"{model.url}/other"}
    assert admin.pages.post(f"{PAGE}/{saved.id}", data=moved).status_code == 400


def test_members_and_other_workspaces_are_kept_out(owner, outsider, model, fields):
    saved = model.connect(owner)
    assert owner.pages.get(PAGE).status_code == 403
    assert owner.api.post(API, json=fields).status_code == 403
    assert connected(outsider.actor) is None
    for person in (owner, outsider):
        for path in (
            saved.id,
            f"{saved.id}/test",
            f"{saved.id}/reviews",
            f"{saved.id}/delete",
            "default",
        ):
            data = fields | {"connection_id": saved.id}
            assert person.pages.post(f"{PAGE}/{path}", data=data).status_code == 403
    assert model.requests == []


def test_a_saved_key_stays_with_its_address(operator, model, fields):
    path = f"{PAGE}/{model.connect(operator).id}"
    pasted = f"{model.url}/chat/completions"
    operator.pages.post(path, data=fields | {"api_key": "", "base_url": pasted})
    assert connected(operator.actor).key() == KEY
    operator.pages.post(path, data=fields | {"api_key": "", "base_url": f"{model.url}/other"})
    assert connected(operator.actor).key() is None


def test_choosing_none_leaves_the_rules(admin, model):
    saved = model.connect(admin)
    admin.pages.post(f"{PAGE}/default", data={"connection_id": ""})
    assert connected(admin.actor) is None
    admin.pages.post(f"{PAGE}/default", data={"connection_id": saved.id})
    assert connected(admin.actor).id == saved.id


def test_a_preset_fills_the_form(admin):
    page = admin.pages.get(f"{PAGE}/new?preset=qwen").text
    assert "compatible-mode/v1" in page
    assert "enable_thinking" in page


@pytest.mark.parametrize(
    ("url", "switch_off", "tokens"),
    [
        ("http://localhost:11434/v1", "reasoning_effort", 4096),
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "enable_thinking", 128_000),
        *((one.base_url, *one.extra_body, one.context_tokens) for one in HOSTED),
    ],
)
def test_a_providers_address_brings_its_preset(operator, fields, url, switch_off, tokens):
    added = operator.api.data("POST", API, **fields | {"base_url": url})
    assert (list(connected(operator.actor).extra_body), added["context_tokens"]) == (
        [switch_off],
        tokens,
    )


def test_blank_extra_fields_mean_the_preset_only_in_a_new_connection(operator, fields):
    form = fields | {"base_url": "http://localhost:11434/v1", "extra_body": " "}
    operator.pages.post(PAGE, data=form)
    saved = connected(operator.actor)
    assert saved.extra_body == {"reasoning_effort": "none"}
    operator.pages.post(f"{PAGE}/{saved.id}", data=form)
    assert connected(operator.actor).extra_body == {}


def test_the_test_button_makes_a_turn_and_is_counted(each_database, admin, outsider, model):
    path = f"{PAGE}/{model.connect(admin).id}/test"
    model.will(SEES, *LOOKS_UP, SEES, {"number": 7}, error(402))
    for words in ("alert-success", "failed to look something up", "no balance or quota left"):
        assert words in admin.pages.post(path).text
    assert all(sent.json["stream"] for sent in model.requests)
    days = usage.per_day(admin.actor)
    totals = [sum(getattr(day, name) for day in days) for name in ("calls", "failures")]
    assert (totals, sum(day.input_tokens for day in days)) == ([6, 1], 150)
    assert usage.per_day(outsider.actor) == []


def test_the_test_finds_out_about_pictures(admin, model):
    path = f"{PAGE}/{model.connect(admin).id}/test"
    for step in (SEES, BLIND, SEES, error(500, "image input is not supported")):
        model.will(step, *LOOKS_UP)
        assert "alert-success" in admin.pages.post(path).text
        assert connected(admin.actor).sees_pictures is (step is SEES)


def test_the_test_shows_the_servers_reason_but_not_the_key(admin, model):
    path = f"{PAGE}/{model.connect(admin).id}/test"
    model.otherwise = error(400, f"<b>No seats</b> for {KEY} or {KEY[:7]}***{KEY[-4:]} today")
    assert "&lt;b&gt;No seats&lt;/b&gt; for **** or **** today" in admin.pages.post(path).text
    assert "No seats" not in admin.pages.get(PAGE).text


def test_reviews_go_only_to_an_address_that_an_admin_agreed_to(operator, model, fields):
    def is_sent_a_chat():
        model.requests.clear()
        chat(operator, "Li: We decided to use Redis.")
        review(operator)
        return bool(model.requests)

    settings.switch(operator.actor, on=True)
    model.otherwise = {"findings": []}
    path = f"{PAGE}/{operator.api.data('POST', API, **fields, default=True)['id']}"
    assert connected(operator.actor)
    assert not is_sent_a_chat()
    assert "whole chats" in operator.pages.get(PAGE).text
    operator.pages.post(f"{path}/reviews", data=fields)
    operator.pages.post(path, data=fields | {"name": "Renamed", "reviews": "true"})
    assert is_sent_a_chat()
    operator.pages.post(path, data=fields | {"base_url": f"{model.url}/2", "reviews": "true"})
    assert operator.pages.post(f"{path}/reviews", data=fields).status_code == 409
    assert not is_sent_a_chat()
    operator.api.data("POST", API, **fields, default=True, reviews=True)
    assert is_sent_a_chat()


def test_a_review_keeps_within_a_small_context(operator, model):
    settings.switch(operator.actor, on=True)
    model.connect(operator, context_tokens=4096)
    model.otherwise = {"findings": []}
    chat(operator, *(f"Li: 第{number}条{'说明' * 300}。" for number in range(10)))
    assert review(operator).read == 10
    assert max(sent.text.count("说明") * 2 for sent in model.requests) < 3000


def test_the_first_run_offers_a_model_and_can_be_skipped(operator, model, fields):
    first = f"{PAGE}/first"
    assert 'href="/today"' in operator.pages.get(first).text
    assert "whole chats" in operator.pages.get(f"{first}?preset=kimi").text
    assert operator.pages.post(first, data=fields | {"model": ""}).status_code == 400
    model.will(SEES, *LOOKS_UP)
    assert operator.pages.post(first, data=fields).location == "/today"
    assert (connected(operator.actor).sees_pictures, connected(operator.actor).reviews) == (
        True,
        False,
    )


def test_a_refused_key_is_shown_until_it_works_or_is_changed(
    each_database, operator, model, fields
):
    path = f"{PAGE}/{model.connect(operator).id}"
    model.will(error(401), SEES, *LOOKS_UP, error(401))
    for remedy in (f"{path}/test", path):
        operator.pages.post(f"{path}/test")
        assert "The API key was refused" in operator.pages.get(PAGE).text
        operator.pages.post(remedy, data=fields)
        assert "The API key was refused" not in operator.pages.get(PAGE).text


def test_without_scripts_a_mistake_elsewhere_asks_for_the_key_again(operator, fields):
    page = operator.pages.post(PAGE, data=fields | {"extra_body": "{"}).text
    assert "Enter it again." in page
    assert KEY not in page


def test_the_form_as_a_page_keeps_the_key_through_a_mistake(operator, fields, visit):
    page = visit(operator, f"{PAGE}/new")
    expect(page.get_by_role("heading", level=1)).to_have_text("Connect a model")
    for name in ("name", "base_url", "api_key", "model"):
        page.locator(f"#{name}").fill(fields[name])
    page.get_by_text("Limits and extra fields").click()
    page.locator("#extra_body").fill("{")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Enter a short JSON object")).to_be_visible()
    expect(page.locator("#connection")).to_have_count(1)

    page.locator("#extra_body").fill("")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(f"**{PAGE}")
    assert connected(operator.actor).key() == KEY
