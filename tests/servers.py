"""A Redis and a PostgreSQL of the test run's own, on unix sockets."""

import os
import shutil
import socketserver
import subprocess
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from socket import SHUT_RDWR

import psycopg
import pytest

from app.core.db import db
from app.core.installation import create_bare_app
from app.core.settings import Settings
from app.core.storage.schema import migrate
from jobs import redis_server


@pytest.fixture(scope="session", autouse=True)
def _loopback_servers_stop_at_once():
    """Left alone, one learns of `shutdown()` only at its next poll."""

    def shutdown(server):
        with suppress(OSError):
            server.socket.shutdown(SHUT_RDWR)
        socketserver.BaseServer.shutdown(server)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socketserver.TCPServer, "shutdown", shutdown)
        yield


@pytest.fixture(scope="session")
def redis_url():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        socket = Path(folder) / "redis.sock"
        server = subprocess.Popen(redis_server.command(socket), stdout=subprocess.DEVNULL)
        while not redis_server.answers(f"unix://{socket}"):
            assert server.poll() is None, "Redis did not start"
            time.sleep(0.02)
        yield f"unix://{socket}"
        server.kill()
        server.wait()


class Postgres:
    def __init__(self, folder):
        self.folder = folder

    def create_database(self, template="template0"):
        name = f"t{uuid.uuid4().hex}"
        with psycopg.connect(host=self.folder, user="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def drop_database(self, name):
        with psycopg.connect(host=self.folder, user="postgres", autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def url(self, name):
        return f"postgresql://postgres@/{name}?host={self.folder}"


@pytest.fixture(scope="session")
def postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    pg_ctl = shutil.which("pg_ctl") or (debian and debian[-1])
    if not pg_ctl:
        pytest.skip("PostgreSQL is not installed")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [pg_ctl, "-s", "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True)

        control("initdb", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")
        control("start", "-l", f"{folder}/log", "-o", f"-F -h '' -k {folder}")
        yield Postgres(folder)
        control("stop", "-m", "immediate")


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    name = postgres.create_database()
    home = tmp_path_factory.mktemp("postgres")
    env = {"CANMOU_HOME": str(home), "CANMOU_DATABASE_URL": postgres.url(name)}
    with create_bare_app(Settings.from_env(env)).app_context():
        migrate()
        db.engine.dispose()
    return name


@pytest.fixture
def postgres_url(postgres, migrated_postgres):
    name = postgres.create_database(template=migrated_postgres)
    yield postgres.url(name)
    postgres.drop_database(name)
