from dataclasses import replace

import pytest
from flask import url_for
from sqlalchemy import select

from app.accounts import people, views
from app.accounts.models import DayKind, Role, User, Workspace
from app.core.db import db, insert, transaction
from app.core.errors import Conflict
from tests.people import PASSWORD, Pages
from tests.working import at_once

FIELDS = {
    "name": "Lin",
    "password": PASSWORD,
    "workspace": "Studio",
    "timezone": "Europe/Berlin",
    "day": "office",
}
FROM_AFAR = [
    {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}},
    {"environ_overrides": {"SERVER_PROTOCOL": "HTTP/1.0"}},
    *(
        {"environ_overrides": {f"HTTP_{header}": "192.0.2.7"}}
        for header in ("FORWARDED", "X_FORWARDED_FOR", "X_FORWARDED_HOST", "X_REAL_IP", "VIA")
    ),
]


@pytest.fixture
def browser(app):
    return Pages(app)


@pytest.mark.parametrize("path", ["/", "/settings", "/inbox"])
def test_every_page_leads_to_setup(browser, path):
    assert browser.get(path).location == "/setup"


def test_the_first_visit_creates_the_operator(browser):
    assert browser.post("/setup?lang=en", data=FIELDS).location == "/settings/models/first"
    user = people.operator()
    assert (user.name, user.display_name, user.locale) == ("lin", "Lin", "en")
    assert (user.timezone, user.day) == ("Europe/Berlin", DayKind.OFFICE)
    assert db.session.get(Workspace, user.workspace_id).name == "Studio"
    assert browser.get("/settings/installation").status_code == 200


def test_the_second_button_hands_over_to_the_sample(app, browser):
    response = browser.post("/setup", data=FIELDS | {"sample": "1"})
    assert response.status_code == 307
    with app.test_request_context():
        assert response.location == url_for("demo.start")
    assert browser.get("/settings").status_code == 200


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("name", " ", "This is required."),
        ("password", "short", "Use at least 8 characters."),
        ("timezone", "Mars/Olympus", "Choose a time zone"),
        ("day", "night", "Choose one of"),
    ],
)
def test_a_bad_field_is_explained_and_nothing_is_created(browser, field, value, message):
    response = browser.post("/setup?lang=en", data=FIELDS | {field: value})
    assert response.status_code == 400
    assert message in response.text
    assert 'value="Studio"' in response.text
    assert db.session.scalars(select(Workspace)).all() == []


@pytest.mark.parametrize("origin", FROM_AFAR)
def test_another_machine_needs_the_key(browser, origin):
    locked = browser.get("/setup?lang=en", **origin)
    assert locked.status_code == 403
    assert "canmou serve" in locked.text
    assert views.setup_key() not in locked.text
    for path in ("/setup", "/setup?key=钥匙"):
        assert browser.post(path, data=FIELDS, **origin).status_code == 403
    assert people.operator() is None

    link = views.setup_path()
    assert f'action="{link}"' in browser.get(link, **origin).text
    assert browser.post(link, data=FIELDS, **origin).location == "/settings/models/first"
    assert views.setup_path() is None


@pytest.mark.parametrize(
    ("host", "status"), [("127.0.0.1:8000", 200), ("[::1]:8000", 200), ("canmou.invalid", 403)]
)
def test_the_host_must_be_loopback_too(browser, host, status):
    assert browser.get("/setup", headers={"Host": host}).status_code == status


def test_an_installation_with_a_public_address_always_needs_the_key(app, browser):
    app.config["CANMOU"] = replace(app.config["CANMOU"], public_url="https://a.example.com")
    assert browser.post("/setup", data=FIELDS).status_code == 403
    assert browser.get(views.setup_path()).status_code == 200


def test_setup_closes_once_there_is_an_operator(browser, operator):
    with_key = f"/setup?key={views.setup_key()}"
    assert browser.get(with_key).location == "/"
    assert browser.post(with_key, data=FIELDS).status_code == 409
    assert people.named("lin") is None


def test_racing_first_visits_make_one_operator(app, each_database):
    def set_up(n):
        founder = views.FirstUser(name=f"n{n}", password=PASSWORD, workspace=f"w{n}")
        return views.create_operator(founder)

    assert sum(isinstance(result, Conflict) for result in at_once(6, set_up)) == 5
    assert db.session.scalars(select(User.role)).all() == [Role.OPERATOR]
    assert len(db.session.scalars(select(Workspace)).all()) == 1


def test_a_sample_member_can_sign_in_before_setup(browser):
    assert 'href="/login' not in browser.get("/setup").text
    with transaction():
        insert(Workspace(id="wsp_sample", name="Sample", is_sample=True))
        people.create("wsp_sample", "demo", people.hash_password(PASSWORD), Role.MEMBER)
    assert 'href="/login' in browser.get("/setup").text
    assert browser.post("/login", data={"name": "demo", "password": PASSWORD}).location == "/today"
    assert browser.get("/settings").status_code == 200
