import pytest

from app.core import installation
from app.core.db import db
from app.notifications import notices
from app.notifications.models import Webhook
from tests.fake_feishu import BOT_PATH, FLOW_PATH, OLD_BOT_PATH
from tests.people import refusal
from tests.working import drain

API = "/notification/channels/feishu"
PAGE = "/settings/notifications"
TOKEN = BOT_PATH.rpartition("/")[2]


def test_a_webhook_is_stored_encrypted_and_shown_masked(each_database, owner, teammate, feishu):
    saved = owner.api.data("PUT", API, webhook_url=f" {feishu.bot_url}\n", secret="s3cret")
    assert saved == owner.api.data("GET", API)
    assert saved["webhook_url"] == f"http://{feishu.host}/open-apis/bot/v2/hook/****f247"
    assert (saved["kind"], saved["enabled"], saved["has_secret"]) == ("custom_bot", True, True)
    row = db.session.get_one(Webhook, owner.id)
    for place in (str(saved), owner.pages.get(PAGE).text, row.encrypted_url + row.encrypted_secret):
        assert TOKEN not in place
        assert "s3cret" not in place
    assert teammate.api.data("GET", API)["webhook_url"] is None


def test_a_short_address_is_masked_whole(owner, feishu):
    saved = owner.api.data("PUT", API, webhook_url=f"http://{feishu.host}/h?key=abc")
    assert (saved["webhook_url"], saved["kind"]) == (f"http://{feishu.host}/****", "flow_trigger")


def test_an_old_bots_webhook_gets_a_title_and_a_text(owner, feishu):
    saved = owner.api.data("PUT", API, webhook_url=f"http://{feishu.host}{OLD_BOT_PATH}")
    assert (saved["kind"], saved["webhook_url"][-18:]) == ("custom_bot", "/bot/hook/****6a42")
    assert owner.api.data("POST", f"{API}/test")["last_test_status"] == "success"
    assert list(feishu.requests[0].json) == ["title", "text"]
    assert installation.public_url() in feishu.requests[0].json["text"]


def test_what_is_left_out_is_kept(owner, feishu):
    feishu.secret = "s3cret"
    owner.api.data("PUT", API, webhook_url=feishu.flow_url, secret="s3cret")
    assert not owner.api.data("PUT", API, enabled=False)["enabled"]
    masked = owner.api.data("PUT", API, webhook_url=feishu.bot_url)["webhook_url"]
    assert not owner.api.data("PUT", API, webhook_url=masked)["enabled"]

    tested = owner.api.data("POST", f"{API}/test")
    assert (tested["last_test_status"], tested["last_test_error"]) == ("success", None)
    assert tested["last_test_at"].endswith("+08:00")

    cleared = owner.api.data("PUT", API, secret="")
    assert (cleared["has_secret"], cleared["last_test_status"]) == (False, None)
    tested = owner.api.data("POST", f"{API}/test")
    assert tested["last_test_status"] == "failed"
    assert "signing secret" in tested["last_test_error"]


def test_once_deleted_there_is_nothing_to_test_or_switch(owner, feishu):
    owner.api.data("PUT", API, webhook_url=feishu.bot_url)
    assert not owner.api.data("DELETE", API)["configured"]
    assert refusal(owner.api.post(f"{API}/test")) == (400, "no_webhook")
    assert refusal(owner.api.put(API, json={"enabled": True})) == (400, "bad_input")


@pytest.mark.parametrize(
    "url",
    [
        f"https://open.feishu.cn{BOT_PATH}",
        f"https://OPEN.larksuite.com{BOT_PATH}",
        f"https://www.feishu.cn{FLOW_PATH}",
    ],
)
def test_anyone_may_save_feishu_or_lark(owner, url):
    assert owner.api.data("PUT", API, webhook_url=url)["configured"]


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://open.feishu.cn/x", "address_not_allowed"),
        ("https://open.feishu.cn:8443/x", "address_not_allowed"),
        ("https://open.feishu.cn.example/x", "address_not_allowed"),
        ("https://hooks.example/open.feishu.cn", "address_not_allowed"),
        ("https://open.feishu.cn@hooks.example/x", "bad_input"),
        ("https://:secret@open.feishu.cn/x", "bad_input"),
        ("https://hooks.example\\.feishu.cn/x", "bad_input"),
        ("https://open.feishu.cn/open-apis/bot/v2/hook/****f247", "bad_input"),
        ("https://[oops/x", "bad_input"),
        ("ftp://open.feishu.cn/x", "bad_input"),
        ("open.feishu.cn/x", "bad_input"),
        ("", "bad_input"),
    ],
)
def test_other_addresses_are_refused_and_change_nothing(owner, feishu, url, reason):
    before = owner.api.data("PUT", API, webhook_url=feishu.bot_url)
    assert refusal(owner.api.put(API, json={"webhook_url": url})) == (400, reason)
    assert owner.api.data("GET", API) == before


def test_only_the_operator_may_use_an_unlisted_host(operator, admin, unlisted):
    assert admin.api.put(API, json={"webhook_url": unlisted.bot_url}).status_code == 400
    operator.api.data("PUT", API, webhook_url=unlisted.bot_url)
    assert operator.api.data("POST", f"{API}/test")["last_test_status"] == "success"


def test_links_to_loopback_earn_a_warning(owner):
    assert "CANMOU_PUBLIC_URL" in owner.api.data("GET", API)["warning"]
    assert "a phone cannot open" in owner.pages.get(PAGE).text
    installation.save_public_url("https://canmou.example")
    assert owner.api.data("GET", API)["warning"] is None
    assert "a phone cannot open" not in owner.pages.get(PAGE).text


def test_after_the_key_changes_the_webhook_can_be_entered_again(app, owner, feishu):
    owner.api.data("PUT", API, webhook_url=feishu.bot_url, secret="s3cret")
    app.config["SECRET_KEY"] = "another"
    assert "secret key has changed" in owner.pages.get(PAGE).text
    owner.api.data("PUT", API, webhook_url=feishu.bot_url)
    assert owner.api.data("POST", f"{API}/test")["last_test_status"] == "success"


def test_the_page_lists_only_ones_own_notices(owner, teammate):
    notices.notify(owner.actor, "s", notices.Notice("e", "<b>Report</b>", "", "Open", "/inbox"))
    drain()
    page = owner.pages.get(PAGE).text
    assert "&lt;b&gt;Report" in page
    assert "No webhook was saved and switched on." in page
    assert "Report" not in teammate.pages.get(PAGE).text


def test_the_form_keeps_the_secret_unless_told_to_remove_it(owner, feishu):
    owner.pages.post(PAGE, data={"webhook_url": feishu.bot_url, "secret": "s3cret"})
    owner.pages.post(PAGE, data={"webhook_url": "", "secret": ""})
    assert "a signed card" in owner.pages.get(PAGE).text
    owner.pages.post(PAGE, data={"webhook_url": "", "secret": "", "drop_secret": "true"})
    assert "unsigned" in owner.pages.get(PAGE).text


def test_from_pasting_to_deleting_in_a_browser(owner, feishu, visit):
    page = visit(owner, PAGE)
    page.get_by_label("Webhook address").fill("my bot")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Paste the webhook's whole address").wait_for()
    assert page.get_by_label("Webhook address").input_value() == "my bot"

    page.get_by_label("Webhook address").fill(feishu.bot_url)
    page.get_by_role("button", name="Save").click()
    for button, result in [("Send a test", "was delivered"), ("Switch off", "Switched off")]:
        page.get_by_role("button", name=button).click()
        page.get_by_text(result).wait_for()
    assert feishu.wait().action_url.endswith(PAGE)

    page.wait_for_load_state()
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete").click()
    page.get_by_text("sends you a link in Feishu").wait_for()
    assert not owner.api.data("GET", API)["configured"]
