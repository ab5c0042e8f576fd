import re
from dataclasses import replace

import pytest

from app.accounts import people, workspaces
from app.accounts.models import Role
from app.accounts.workspaces import RoleChoice
from app.core import installation
from app.core.errors import Conflict
from tests.people import PASSWORD, Pages, Person
from tests.working import at_once

WORKSPACE, INSTALLATION = "/settings/workspace", "/settings/installation"


def set_role(by, person, role):
    return by.pages.post(f"{WORKSPACE}/people/{person.id}", data={"role": role})


def link_in(response):
    return re.search(r'/join/[^"]+', response.text)[0]


def test_an_admin_renames_the_workspace_to_a_free_name(admin, outsider):
    taken = admin.pages.post(WORKSPACE, data={"name": "Elsewhere"})
    assert taken.status_code == 409
    assert "This name is taken." in taken.text
    for name in ("Lab", "Studio"):
        assert admin.pages.post(WORKSPACE, data={"name": name}).status_code == 303
    assert workspaces.get(admin.actor.workspace_id).name == "Studio"


def test_an_admin_sets_roles_in_their_own_workspace_only(admin, owner, outsider):
    assert set_role(owner, owner, "admin").status_code == 403
    assert set_role(outsider, owner, "admin").status_code == 403
    assert set_role(admin, owner, "operator").status_code == 400
    assert owner.pages.get(WORKSPACE).status_code == 403
    set_role(admin, owner, "admin")
    page = owner.pages.get(WORKSPACE)
    assert page.status_code == 200
    assert "otto" not in page.text


def test_the_operators_role_cannot_be_changed(app, operator):
    deputy = Person.add(app, "dan", "Operations", admin=True)
    assert set_role(deputy, operator, "member").status_code == 403
    assert set_role(operator, operator, "admin").status_code == 403
    assert operator.user.role is Role.OPERATOR


def test_a_workspace_keeps_an_admin(each_database, admin, owner):
    owner.set(role=Role.ADMIN)
    both = [admin.actor, owner.actor]
    step_down = RoleChoice(role="member")
    results = at_once(2, lambda n: workspaces.set_role(both[n], both[n].user_id, step_down))
    assert sum(isinstance(result, Conflict) for result in results) == 1
    assert {admin.user.role, owner.user.role} == {Role.ADMIN, Role.MEMBER}


@pytest.mark.parametrize("path", ["", "/workspaces", "/workspaces/any/invitation"])
def test_the_installation_is_the_operators(admin, path):
    fields = {"name": "Mine", "public_url": "https://mine.example.com"}
    assert admin.pages.get(INSTALLATION).status_code == 403
    response = admin.pages.post(INSTALLATION + path, data=fields)
    assert response.status_code == 403
    assert "Only the operator" in response.text


def test_the_operator_sets_the_public_address(operator):
    assert "A phone cannot open" in operator.pages.get(INSTALLATION).text
    assert operator.pages.post(INSTALLATION, data={"public_url": "canmou"}).status_code == 400
    operator.pages.post(INSTALLATION, data={"public_url": "https://canmou.example.com/"})
    assert installation.public_url() == "https://canmou.example.com"
    assert "A phone cannot open" not in operator.pages.get(INSTALLATION).text


def test_an_address_from_the_environment_is_read_only(app, operator):
    app.config["CANMOU"] = replace(app.config["CANMOU"], public_url="https://a.example.com")
    assert "CANMOU_PUBLIC_URL" in operator.pages.get(INSTALLATION).text
    refused = operator.pages.post(INSTALLATION, data={"public_url": "https://b.example.com"})
    assert refused.status_code == 409


def test_a_new_workspace_is_handed_to_its_first_admin(app, each_database, operator):
    lost = link_in(operator.pages.post(f"{INSTALLATION}/workspaces", data={"name": "Clinic"}))
    clinic = workspaces.listed(operator.actor)[-1].workspace.id
    renew = f"{INSTALLATION}/workspaces/{clinic}/invitation"
    link = link_in(operator.pages.post(renew))
    assert Pages(app).get(lost).status_code == 403

    Pages(app).post(link, data={"name": "nina", "password": PASSWORD})
    nina = people.find("nina")
    assert (nina.workspace_id, nina.role) == (clinic, Role.ADMIN)
    assert [(w.people, w.admins) for w in workspaces.listed(operator.actor)] == [(1, 1), (1, 1)]
    assert operator.pages.post(renew).status_code == 409
