"""Signing in with Feishu, connecting it, and keeping a person's tokens."""

import time
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine
from sqlalchemy import select

from app.accounts.models import User
from app.core import clock
from app.core.db import db, transaction
from app.feishu import bots, events
from app.feishu.client import FeishuError
from app.feishu.identity import grants, oauth
from app.feishu.models import Grant, Person
from tests.desk import count
from tests.fake_lark import ok
from tests.people import Pages
from tests.working import at_once, drain

IN_FEISHU = {"User-Agent": "Mozilla/5.0 (iPhone) Mobile/15E148 Lark/7.30.4 LarkLocale/zh_CN"}


@pytest.fixture
def bot(lark, admin):
    lark.route("GET", "/whoami", lambda call: ok(user=call.user), scope="task:task:read")
    return lark.connect(admin)


@pytest.fixture
def browser(app):
    return Pages(app)


def later(**time):
    return time_machine.travel(clock.real_now() + timedelta(**time))


def user_of(open_id):
    return db.session.scalar(select(User).join(Person).where(Person.open_id == open_id))


def whoami(person):
    return grants.client_for(person.id).call("GET", "/whoami")["user"]


def test_signing_in_reaches_the_bots_account_and_keeps_no_token(lark, bot, browser):
    events.receive(bot, lark.message("hello"))
    users = count(User)
    assert 'href="/feishu/sign-in?next=/tasks"' in browser.get("/login?next=/tasks").text
    consent = browser.get("/feishu/sign-in?next=/tasks").location
    assert consent.startswith(f"{lark.url}/open-apis/authen/v1/authorize?")
    assert "scope" not in parse_qs(urlsplit(consent).query)
    assert browser.get(lark.oauth.consent(consent)).location == "/tasks"
    assert user_of("ou_a").name in browser.get("/settings").text
    assert (count(User), count(Grant), user_of("ou_a").display_name) == (users, 0, "王磊")


def test_a_link_opened_inside_feishu_lands_on_its_page(lark, bot, browser):
    login = browser.get("/calendar?week=2026-03-02", headers=IN_FEISHU).location
    assert browser.get(login).status_code == 200
    assert browser.get("/login", headers=IN_FEISHU).status_code == 200
    consent = browser.get(login, headers=IN_FEISHU).location
    assert browser.get(lark.oauth.consent(consent)).location == "/calendar?week=2026-03-02"


def test_among_several_apps_a_link_finds_its_own(lark, bot, owner, outsider, browser):
    lark.connect(outsider, app_id="cli_other", base_url="https://open.larksuite.com")
    conversation = outsider.api.data("POST", "/conversations")["id"]
    consent = browser.get(f"/login?next=/assistant/{conversation}", headers=IN_FEISHU).location
    assert consent.startswith("https://accounts.larksuite.com/open-apis/authen/v1/authorize?")
    page = browser.get("/login?next=/tasks", headers=IN_FEISHU).text
    assert page.count("/feishu/sign-in?app=") == 2


def test_a_callback_counts_once_soon_and_only_in_the_browser_that_began(app, lark, bot, browser):
    def way_back():
        return lark.oauth.consent(browser.get("/feishu/sign-in?next=//elsewhere.example").location)

    back = way_back()
    assert Pages(app).get(back).status_code == 410
    assert browser.get(back).location == "/today"
    assert browser.get(back).status_code == 410
    back = way_back()
    with later(minutes=16):
        assert browser.get(back).status_code == 410


@pytest.mark.parametrize(("visitor", "status"), [("ou_guest", 403), (None, 400)])
def test_a_guest_or_a_refusal_signs_nobody_in(lark, bot, browser, visitor, status):
    lark.oauth.people["ou_guest"] = {"tenant_key": "another"}
    answer = browser.get(lark.oauth.consent(browser.get("/feishu/sign-in").location, visitor))
    assert (answer.status_code, count(Person)) == (status, 0)
    assert browser.get("/today").status_code == 303
    assert 'href="/login?next=/today&amp;again=1"' in answer.text
    assert browser.get("/login?next=/today&again=1", headers=IN_FEISHU).status_code == 200


def test_connecting_links_the_accounts_and_encrypts_the_tokens(each_database, lark, bot, owner):
    events.receive(bot, lark.message("hello"))
    assert "Connect Feishu" in owner.pages.get("/settings").text
    assert lark.oauth.connect(owner).location == "/settings#feishu"
    assert (user_of("ou_a").id, whoami(owner)) == (owner.id, "ou_a")
    assert lark.oauth.granted["ou_a"] == set(oauth.USER_SCOPES)
    stored = str(db.session.execute(select(Grant.__table__)).all())
    assert not any(token in stored for token in [*lark.oauth.access, *lark.oauth.refresh])
    owner.pages.post("/feishu/disconnect")
    assert (count(Grant), user_of("ou_a").id) == (0, owner.id)


def test_nobody_connects_as_someone_elses_account(lark, bot, owner, teammate):
    lark.oauth.connect(owner)
    assert "already linked to the account mei" in lark.oauth.connect(teammate).text
    assert lark.oauth.connect(owner, "ou_b").status_code == 409
    back = lark.oauth.consent(teammate.pages.post("/feishu/connect").location, "ou_c")
    with teammate.pages.session_transaction() as session, owner.pages.session_transaction() as hers:
        session["_user_id"] = hers["_user_id"]
    assert teammate.pages.get(back).status_code == 403
    assert db.session.execute(select(Grant.user_id, Grant.open_id)).all() == [(owner.id, "ou_a")]


def test_several_workers_spend_a_refresh_token_once(each_database, lark, bot, owner):
    lark.oauth.connect(owner)
    lark.route(
        "POST", "/authen/v2/oauth/token", lambda call: time.sleep(0.1) or lark.oauth.token(call)
    )
    with later(hours=3):
        assert at_once(4, lambda _n: whoami(owner)) == ["ou_a"] * 4
    assert (len(lark.oauth.spent), lark.oauth.reused) == (1, [])


def test_a_busy_feishu_a_dead_worker_or_a_refused_token_loses_no_consent(lark, bot, owner):
    lark.oauth.connect(owner)
    lark.oauth.access.clear()
    lark.fail(20050, status=500, path="/authen/v2")
    with pytest.raises(FeishuError) as failure:
        whoami(owner)
    assert failure.value.retry
    with transaction():
        grants.of(owner.id).claimed_until = clock.real_now() + grants.CLAIM
    with later(seconds=31):
        assert whoami(owner) == "ou_a"


def test_lost_consent_is_told_once_and_can_be_renewed(lark, bot, owner):
    lark.oauth.connect(owner)
    lark.oauth.revoke("ou_a")
    client = grants.client_for(owner.id)
    for _try in range(2):
        with pytest.raises(grants.ConsentLost):
            client.call("GET", "/whoami")
    drain()
    assert ["Renew consent" in sent.text for sent in lark.sent] == [True]
    assert "no longer has your consent" in owner.pages.get("/settings").text
    lark.oauth.connect(owner)
    assert whoami(owner) == "ou_a"


def test_tokens_go_with_the_app(lark, bot, admin, owner):
    lark.oauth.connect(owner)
    bots.remove(admin.actor)
    assert grants.of(owner.id).encrypted_refresh_token == ""
    assert "Disconnect" in owner.pages.get("/settings").text
    assert owner.pages.post("/feishu/connect").status_code == 409


@pytest.mark.parametrize(
    ("code", "words"), [(20072, "refused"), (20074, "refresh"), (99991401, "IP")]
)
def test_a_refusal_that_is_not_about_the_person_loses_no_consent(lark, bot, owner, code, words):
    lark.oauth.connect(owner)
    lark.oauth.access.clear()
    lark.fail(code, path="/authen/v2")
    with pytest.raises(FeishuError, match=words):
        whoami(owner)
    assert whoami(owner) == "ou_a"


def test_only_an_admins_consent_names_a_tenant_that_is_not_known(lark, admin, teammate, browser):
    lark.connect(admin, tenant_key=None)
    lark.route("GET", "/tenant/v2/tenant/query", lambda _call: {"code": 99991672})

    def sign_in(open_id):
        return browser.get(lark.oauth.consent(browser.get("/feishu/sign-in").location, open_id))

    for early in (sign_in("ou_b"), lark.oauth.connect(teammate, "ou_b")):
        assert (early.status_code, "tenant:tenant:readonly" in early.text) == (403, True)
    assert lark.oauth.connect(admin).status_code == 303
    lark.oauth.people["ou_guest"] = {"tenant_key": "another"}
    assert [sign_in(each).status_code for each in ("ou_guest", "ou_b")] == [403, 303]


def test_the_manual_lists_every_scope_that_connecting_asks_for():
    manual = (Path(__file__).parents[3] / "docs/feishu.md").read_text(encoding="utf-8")
    assert [scope for scope in oauth.USER_SCOPES if f"`{scope}`" not in manual] == []
