"""Real parts for every test: a migrated database of its own, Redis, and a browser on request."""

import gc
import shutil
from functools import partial
from secrets import token_urlsafe

import pytest
import time_machine
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect

from app.accounts import people
from app.core import i18n, ids, logs
from app.core.db import db
from app.core.installation import create_bare_app
from app.core.queues import redis
from app.core.secrets import KEY_FILE
from app.core.settings import Settings
from app.core.storage.schema import migrate
from tests.desk import Desk, moment
from tests.fake_feishu import FakeFeishu
from tests.people import Person

pytest_plugins = [
    "tests.selection",
    "tests.compiled",
    "tests.servers",
    "tests.browser",
    "tests.probe",
    "tests.fake_model",
    "tests.fake_fastgpt",
    "tests.fake_lark",
]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=20_000)


def pytest_collection_finish():
    gc.freeze()  # What has been imported stays, so the collector need not visit it again.


@pytest.fixture(autouse=True)
def _same_start(monkeypatch):
    """Each test reads English, is in no trace, hashes passwords cheaply and waits for no disk."""
    monkeypatch.setattr("app.core.db.DURABLE_SYNC", "OFF")
    cheap = partial(people.generate_password_hash, method="pbkdf2:sha256:1")
    monkeypatch.setattr(people, "generate_password_hash", cheap)
    i18n.set_reader(i18n.Reader())
    logs._trace.set(None)
    # Ids never step back, so a test that has visited the future would date every later row.
    ids._last_stamp = 0


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    home = tmp_path_factory.mktemp("migrated")
    with create_bare_app(Settings.from_env({"CANMOU_HOME": str(home)})).app_context():
        migrate()
        db.engine.dispose()
    return home / "canmou.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request):
    return request.param


@pytest.fixture
def database_env(request):
    """The setting for PostgreSQL, if `each_database` or `--postgresql` calls for it."""
    both = "each_database" in request.fixturenames
    chosen = both and request.getfixturevalue("each_database") == "postgresql"
    if chosen or request.config.getoption("--postgresql"):
        return {"CANMOU_DATABASE_URL": request.getfixturevalue("postgres_url")}
    return {}


@pytest.fixture
def env(request, tmp_path, redis_url, database_env):
    """The environment of this test's installation. Override it to change a setting."""
    home = tmp_path / "home"
    home.mkdir()
    (home / KEY_FILE).write_text(token_urlsafe())  # Making one waits for the disk.
    variables = {
        "CANMOU_HOME": str(home),
        "CANMOU_REDIS_URL": redis_url,
        "CANMOU_ALLOW_MOCK_NOW": "1",
    }
    if "desk" in request.fixturenames:
        variables["CANMOU_ALLOWED_OUTBOUND"] = request.getfixturevalue("feishu").host
    if not database_env:
        shutil.copy(request.getfixturevalue("migrated_sqlite"), home / "canmou.db")
    return variables | database_env


@pytest.fixture
def app(request, apps, env):
    own_routes = bool(request.node.get_closest_marker("adds_routes"))
    with apps.running(Settings.from_env(env), own_routes=own_routes) as app:
        app.testing = True
        redis().flushall()
        yield app
        redis().connection_pool.disconnect()


@pytest.fixture
def operator(app):
    """Runs the installation, from a workspace of their own."""
    return Person.add(app, "olga", "Operations")


@pytest.fixture
def admin(app, operator):
    return Person.add(app, "ada", "Lab", admin=True)


@pytest.fixture
def owner(app, operator):
    """A member of the Lab, whose things a test is about."""
    return Person.add(app, "mei", "Lab")


@pytest.fixture
def teammate(app, operator):
    return Person.add(app, "tom", "Lab")


@pytest.fixture
def outsider(app, operator):
    return Person.add(app, "otto", "Elsewhere", admin=True)


@pytest.fixture
def feishu():
    with FakeFeishu() as server:
        yield server


@pytest.fixture
def desk(owner, feishu):
    """The owner at nine on Monday, with a webhook."""
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        owner.api.data("PUT", "/notification/channels/feishu", webhook_url=feishu.flow_url)
        yield Desk(owner, traveller, feishu)
