import pytest

from app.accounts.models import User
from app.core.db import db
from app.feishu.identity import people
from tests.feishu.calendar.synced import Synced
from tests.people import Person


@pytest.fixture
def sync(desk, lark, admin):
    """The owner at nine on Monday, connected, with nothing on either calendar."""
    synced = Synced(desk.person, lark, lark.connect(admin), desk._traveller)
    synced.connect()
    return synced


@pytest.fixture
def crew(app, sync, teammate):
    """Mei and Tom have connected. Li is in their project, and has never opened Canmou."""
    mei, tom = sync, Synced(teammate, sync.lark, sync.bot, sync.traveller, "ou_tom")
    sync.lark.oauth.people["ou_tom"] = {"name": "Tom"}
    tom.connect()
    user_id = people.identify(sync.bot, "ou_li", sync.lark.tenant_key).user_id
    person = Person(app, db.session.get_one(User, user_id))
    person.set(name="li", display_name="Li")
    li = Synced(Person(app, person.user), sync.lark, sync.bot, sync.traveller, "ou_li")
    mei.project_id = mei.person.api.data("POST", "/projects", name="Launch")["id"]
    for each in (mei, tom, li):
        mei.person.api.data("POST", f"/projects/{mei.project_id}/members", name=each.person.name)
        each.person.set(day="office")
    return mei, tom, li
