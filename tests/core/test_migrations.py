import re
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import IntegrityError

from app import features
from app.accounts.models import Space, User
from app.core.db import db, insert, transaction
from app.core.errors import Conflict
from app.core.secrets import TABLES_WITH_SECRETS
from app.core.settings import MIGRATIONS, Settings
from app.core.storage.schema import is_modelled, migrate, revisions
from app.factory import create_app
from tests.schemas import differences
from tests.working import at_once

pytestmark = pytest.mark.usefixtures("each_database", "app")


def test_the_migrations_build_exactly_the_models():
    assert differences() == []


def test_a_partial_index_with_another_condition_is_a_difference():
    index = "uq_outbox_running_ordering_key"
    with db.engine.begin() as connection:
        connection.exec_driver_sql(f"DROP INDEX {index}")
        connection.exec_driver_sql(
            f"CREATE UNIQUE INDEX {index} ON outbox (ordering_key) WHERE status = 'dead'"
        )
    assert differences() == [("outbox", "indexes")]


def test_the_app_loads_every_model():
    source = "".join(file.read_text() for file in Path(features.__file__).parent.rglob("*.py"))
    assert set(re.findall('__tablename__ = "(.+)"', source)) == set(db.metadata.tables)


def test_revisions_and_tables_with_secrets_are_known_without_loading_them():
    scripts = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert revisions() == [script.revision for script in scripts][::-1]
    columns = (column for table in db.metadata.tables.values() for column in table.columns)
    holders = {column.table.name for column in columns if column.name.startswith("encrypted_")}
    assert holders == set(TABLES_WITH_SECRETS)


def test_migrating_again_keeps_the_data(operator):
    migrate()
    assert db.session.get(User, operator.id)


def test_references_are_still_enforced_afterwards():
    migrate()
    with pytest.raises(IntegrityError), transaction():
        insert(Space(id="space", workspace_id="missing"))


def test_processes_that_start_together_take_turns(each_database, request, tmp_path):
    if each_database == "sqlite":
        envs = [{"CANMOU_HOME": str(tmp_path / "shared")}] * 3
    else:
        postgres = request.getfixturevalue("postgres")
        url = postgres.url(postgres.create_database())
        envs = [{"CANMOU_HOME": str(tmp_path / name), "CANMOU_DATABASE_URL": url} for name in "abc"]
    apps = [create_app(Settings.from_env(env)) for env in envs]

    def start(n):
        with apps[n].app_context():
            migrate()
            tables = set(inspect(db.engine).get_table_names())
            db.engine.dispose()
        return {name for name in tables if is_modelled(name, "table", {})}

    assert at_once(3, start) == [{*db.metadata.tables, "alembic_version"}] * 3


def test_a_database_from_a_newer_version_is_refused():
    with db.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(Conflict, match="newer Canmou"):
        migrate()
