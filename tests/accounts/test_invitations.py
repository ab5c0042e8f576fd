import re
from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.accounts import people, workspaces
from app.accounts.models import Invitation, Role
from app.core import clock, installation
from app.core.db import db
from app.core.errors import Expired
from tests.people import PASSWORD, Pages
from tests.working import at_once

INVITE = "/settings/workspace/invitations"


def invite(admin, role="member"):
    return re.search(r'/join/[^"]+', admin.pages.post(INVITE, data={"role": role}).text)[0]


def join(app, link, name="Nina"):
    fields = {"name": name, "password": PASSWORD, "timezone": "Asia/Tokyo", "day": "office"}
    return Pages(app).post(f"{link}?lang=en", data=fields)


@pytest.mark.parametrize("role", [Role.MEMBER, Role.ADMIN])
def test_a_link_admits_one_person_with_its_role(app, admin, role):
    link = invite(admin, role)
    assert "Join Lab" in Pages(app).get(f"{link}?lang=en").text
    assert join(app, link).location == "/today"
    nina = people.find("nina")
    assert (nina.workspace_id, nina.role) == (admin.actor.workspace_id, role)
    assert (nina.timezone, nina.day, nina.locale) == ("Asia/Tokyo", "office", "en")
    assert join(app, link, "Second").status_code == 410
    assert workspaces.open_invitations(admin.actor) == []


def test_a_link_is_shown_once_and_stored_hashed(admin):
    secret = invite(admin).removeprefix("/join/")
    assert secret not in admin.pages.get("/settings/workspace").text
    assert secret not in str(db.session.execute(select(Invitation.__table__)).one())


def test_a_loopback_link_comes_with_a_warning(admin):
    warning = "opens only on the machine"
    assert warning in admin.pages.post(INVITE, data={"role": "member"}).text
    installation.save_public_url("https://canmou.example.com")
    page = admin.pages.post(INVITE, data={"role": "member"}).text
    assert "https://canmou.example.com/join/" in page
    assert warning not in page


def test_only_admins_invite_and_never_an_operator(admin, owner):
    assert owner.pages.post(INVITE, data={"role": "member"}).status_code == 403
    assert admin.pages.post(INVITE, data={"role": "operator"}).status_code == 400
    assert workspaces.open_invitations(admin.actor) == []


def test_a_taken_name_does_not_use_up_the_link(app, admin):
    link = invite(admin)
    refused = join(app, link, "ADA")
    assert refused.status_code == 409
    assert "This name is taken." in refused.text
    assert join(app, link).status_code == 303


def test_a_link_lasts_seven_days(app, admin):
    link, now = invite(admin), clock.real_now()
    with time_machine.travel(now + timedelta(days=6, hours=23)):
        assert Pages(app).get(link).status_code == 200
    with time_machine.travel(now + timedelta(days=7, minutes=1)):
        assert join(app, link).status_code == 410
        assert workspaces.open_invitations(admin.actor) == []


def test_its_own_admins_can_revoke_a_link(app, admin, outsider):
    link = invite(admin)
    revoke = f"{INVITE}/{workspaces.open_invitations(admin.actor)[0].id}/revoke"
    assert outsider.pages.post(revoke).status_code == 403
    assert admin.pages.post(revoke).status_code == 303
    assert join(app, link).status_code == 403


def test_a_demoted_admin_loses_their_links(app, admin, owner):
    owner.set(role=Role.ADMIN)
    kept, lost = invite(admin), invite(owner, "admin")
    admin.pages.post(f"/settings/workspace/people/{owner.id}", data={"role": "member"})
    assert join(app, lost).status_code == 403
    assert join(app, kept).status_code == 303


def test_a_race_for_one_link_admits_one_person(each_database, admin):
    secret = invite(admin).removeprefix("/join/")
    results = at_once(
        6,
        lambda n: workspaces.accept_invitation(
            secret, people.Newcomer(name=f"n{n}", password=PASSWORD)
        ),
    )
    assert sum(isinstance(result, Expired) for result in results) == 5
    assert len(people.colleagues(admin.actor)) == 2
