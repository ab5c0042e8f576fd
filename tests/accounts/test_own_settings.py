import re

import pytest
from sqlalchemy import select

from app.accounts import credentials, people
from app.accounts.models import ApiToken
from app.core.db import db
from tests.people import PASSWORD, Api, Pages, refusal


def change_password(person, current=PASSWORD, new="battery staple"):
    fields = {"current_password": current, "password": new}
    return person.pages.post("/settings/password", data=fields)


def test_a_new_name_and_language_apply_at_once(owner):
    owner.pages.post("/settings", data={"display_name": "小梅", "locale": "zh"})
    page = owner.pages.get("/settings").text
    assert "小梅" in page
    assert "已保存。" in page
    assert owner.user.name == "mei"


def test_a_bad_account_form_changes_nothing(owner):
    response = owner.pages.post("/settings", data={"display_name": "May", "locale": "fr"})
    assert response.status_code == 400
    assert 'value="May"' in response.text
    assert owner.user.display_name == "mei"


def test_a_new_password_signs_out_every_other_browser(app, owner):
    other = Pages(app)
    other.post("/login", data={"name": "mei", "password": PASSWORD})
    assert other.get("/settings").status_code == 200
    assert change_password(owner).status_code == 303
    assert owner.pages.get("/settings").status_code == 200
    assert other.get("/settings").location == "/login?next=/settings"
    assert people.authenticate("mei", "battery staple").id == owner.id
    assert "battery staple" not in owner.user.password_hash


@pytest.mark.parametrize(
    ("mistake", "message"),
    [({"current": "wrong"}, "not your current password"), ({"new": "short"}, "Use at least 8")],
)
def test_a_refused_change_keeps_the_password(owner, mistake, message):
    response = change_password(owner, **mistake)
    assert response.status_code == 400
    assert message in response.text
    assert people.authenticate("mei", PASSWORD).id == owner.id


def test_guessing_the_current_password_is_throttled(owner):
    assert [change_password(owner, "guess").status_code for _ in range(11)] == [400] * 10 + [429]


def test_a_token_is_shown_once_and_works_until_revoked(app, owner):
    issued = owner.pages.post("/settings/tokens", data={"name": "Shortcuts"})
    secret = re.search('value="(cm_.+?)"', issued.text)[1]
    bearer = {"Authorization": f"Bearer {secret}"}
    assert Api(app).get("/projects", headers=bearer).status_code == 200

    later = owner.pages.get("/settings/tokens").text
    assert "Shortcuts" in later
    assert secret not in later
    assert secret not in str(db.session.execute(select(ApiToken.__table__)).one())

    owner.pages.post(f"/settings/tokens/{credentials.list_tokens(owner.actor)[0].id}/revoke")
    assert refusal(Api(app).get("/projects", headers=bearer)) == (401, "unauthenticated")


def test_a_token_needs_a_name(owner):
    assert owner.pages.post("/settings/tokens", data={"name": ""}).status_code == 400
    assert credentials.list_tokens(owner.actor) == []


def test_not_even_an_admin_revokes_someone_elses_token(owner, admin):
    credentials.issue_token(owner.actor, "mine")
    [token] = credentials.list_tokens(owner.actor)
    assert admin.pages.post(f"/settings/tokens/{token.id}/revoke").status_code == 403
    assert len(credentials.list_tokens(owner.actor)) == 1
