import html
import re

import pytest

from app.core.settings import Settings
from app.core.web.hooks import limiter
from app.factory import create_app
from tests.people import PASSWORD, Pages


def attempt(browser, name="mei", password=PASSWORD, path="/login?lang=en", address="127.0.0.1"):
    fields = {"name": name, "password": password}
    return browser.post(path, data=fields, environ_base={"REMOTE_ADDR": address})


def test_signing_in_and_out(app, owner):
    browser = Pages(app)
    assert attempt(browser, " MEI ").location == "/today"
    assert browser.get("/").location == "/today"
    assert browser.get("/logout").status_code == 405
    assert browser.get("/settings").status_code == 200
    assert browser.post("/logout").location == "/login"
    assert browser.get("/settings").location == "/login?next=/settings"


@pytest.mark.parametrize("name", ["mei", "nobody", "a\x00b"])
def test_a_failure_does_not_say_whether_the_name_exists(app, each_database, owner, name):
    response = attempt(Pages(app), name, "not the password")
    assert response.status_code == 401
    assert "The name or the password is wrong." in response.text
    assert "not the password" not in response.text


def test_an_unknown_name_costs_a_hash_too(app, owner, monkeypatch):
    hashed = []
    monkeypatch.setattr("app.accounts.people.generate_password_hash", hashed.append)
    attempt(Pages(app), "nobody", "guess")
    assert hashed == ["guess"]


def test_an_account_without_a_password_cannot_be_entered(app, owner):
    owner.set(password_hash=None)
    assert attempt(Pages(app), password="").status_code == 401


def test_next_survives_a_failed_attempt(app, owner):
    browser = Pages(app)
    login = browser.get("/settings/tokens?a=1&b=2").location
    failed = attempt(browser, password="wrong", path=login)
    action = html.unescape(re.search('<form method="post" action="(.+?)"', failed.text)[1])
    assert attempt(browser, path=action).location == "/settings/tokens?a=1&b=2"


@pytest.mark.parametrize(
    "elsewhere", ["https://x.invalid/", "//x.invalid", "/%5Cx.invalid", "/%09/x.invalid", "x:y"]
)
def test_next_stays_on_this_site(app, owner, elsewhere):
    assert attempt(Pages(app), path=f"/login?next={elsewhere}").location == "/today"


def test_failures_are_counted_by_name_across_addresses(app, owner, teammate):
    browser = Pages(app)
    for n, spelling in enumerate(["mei", "MEI", " mei", "Mei", "ｍｅｉ"]):
        assert attempt(browser, spelling, "wrong", address=f"192.0.2.{n}").status_code == 401
    throttled = attempt(browser, path="/login?lang=en&next=/inbox")
    assert throttled.status_code == 429
    assert "Too many attempts" in throttled.text
    assert "next=/inbox" in throttled.text
    assert attempt(browser, "tom").status_code == 303


def test_failures_are_counted_by_address_across_names(app, owner):
    browser = Pages(app)
    assert {attempt(browser, f"guess{n}").status_code for n in range(20)} == {401}
    assert attempt(browser).status_code == 429
    assert attempt(browser, address="192.0.2.1").status_code == 303


def test_successes_are_not_counted(app, owner):
    browser = Pages(app)
    assert {attempt(browser).status_code for _ in range(22)} == {303}


def test_the_throttle_holds_without_redis(app, env, owner, tmp_path, monkeypatch):
    # The limiter outlives this app, and would remember the outage in later tests.
    monkeypatch.setattr(limiter, "_storage_dead", False)
    no_redis = env | {"CANMOU_REDIS_URL": f"unix://{tmp_path}/absent.sock"}
    browser = Pages(create_app(Settings.from_env(no_redis)))
    assert attempt(browser).status_code == 303
    assert [attempt(browser, password="wrong").status_code for _ in range(6)] == [401] * 5 + [429]


def copy_of(app, browser):
    copy = Pages(app)
    copy.set_cookie("canmou_session", browser.get_cookie("canmou_session").value)
    assert copy.get("/settings").status_code == 200
    return copy


@pytest.mark.parametrize("way", ["out", "in again", "out of the sample", "new password"])
def test_a_copied_cookie_ends_with_its_sign_in(app, owner, way):
    laptop, phone = Pages(app), Pages(app)
    attempt(laptop), attempt(phone)
    copy = copy_of(app, laptop)

    if way == "in again":
        attempt(laptop)
    elif way == "new password":
        change = {"current_password": PASSWORD, "password": "another horse"}
        laptop.post("/settings/password", data=change)
    else:
        if way == "out of the sample":
            assert laptop.post("/demo").status_code == 303
        laptop.post("/logout")

    assert copy.get("/settings").location == "/login?next=/settings"
    assert (laptop.get("/settings").status_code == 200) == (not way.startswith("out"))
    assert (phone.get("/settings").status_code == 200) == (way != "new password")
