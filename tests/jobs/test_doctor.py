import re
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import text, update

from app.cli import main
from app.core import clock, queues
from app.core.db import db, transaction
from app.core.models import Work, WorkStatus
from app.core.queues import Queue, redis
from jobs import doctor
from tests.chatting import Chat


def examine(env, **changes):
    """The exit status, the checks that did not pass, and the output."""
    result = CliRunner().invoke(main, ["doctor"], env=env | changes, catch_exceptions=False)
    found = re.findall(r"^(FAIL|warn|skip)  ([\w ]+):.*\n( {6}\S)?", result.output, re.MULTILINE)
    assert all(remedy for level, _name, remedy in found if level != "skip")
    return result.exit_code, {name: level for level, name, _remedy in found}, result.output


def files(env):
    return {file.name: file.read_bytes() for file in Path(env["CANMOU_HOME"]).iterdir()}


@pytest.fixture
def healthy(app, env):
    Path(env["CANMOU_HOME"]).chmod(0o700)
    for pid, role in enumerate((*Queue, "ticker")):
        never_silent = clock.real_now().replace(year=2999, day=1)
        beat = queues.LiveProcess(
            role=role, host="a", pid=pid, started_at=never_silent, seen_at=never_silent
        )
        redis().hset("canmou:heartbeats", f"a:{pid}", beat.model_dump_json())
    return env | {"CANMOU_PUBLIC_URL": "https://canmou.example.com"}


def test_a_sound_installation_passes_and_another_key_fails(each_database, desk, healthy):
    assert examine(healthy)[:2] == (0, {})
    status, found, output = examine(healthy, CANMOU_SECRET_KEY="another machine's")
    assert (status, found) == (1, {"Secret key": "FAIL"})
    assert "1 of 1 stored secrets: 1 feishu_webhooks" in output


def test_missing_workers_and_libraries_fail(healthy, monkeypatch, tmp_path):
    redis().hdel("canmou:heartbeats", "a:1")
    monkeypatch.setattr(doctor, "STATIC", tmp_path)
    status, found, output = examine(healthy)
    assert (status, found) == (1, {"Workers": "FAIL", "Browser libraries": "FAIL"})
    assert "None is alive for: delivery." in output


def test_dead_jobs_and_a_local_address_only_warn(healthy, owner):
    Chat(owner).send("你好")
    with transaction():
        db.session.execute(update(Work).values(status=WorkStatus.DEAD))
    status, found, output = examine(healthy, CANMOU_PUBLIC_URL="")
    assert (status, found) == (0, {"Dead jobs": "warn", "Public URL": "warn"})
    assert "1 assistant.turn" in output


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("UPDATE alembic_version SET version_num = 'next'", "from a newer Canmou"),
        ("DELETE FROM alembic_version", "not applied"),
    ],
)
def test_a_database_of_another_release_fails(healthy, change, said):
    with transaction():
        db.session.execute(text(change))
    status, found, output = examine(healthy)
    assert (status, found["Migrations"], found["Dead jobs"]) == (1, "FAIL", "skip")
    assert said in output


@pytest.mark.sqlite_only
def test_it_makes_no_key_and_changes_no_file(env):
    Path(env["CANMOU_HOME"], "secret.key").unlink()
    before = files(env)
    assert examine(env)[1]["Secret key"] == "FAIL"
    assert files(env) == before

    Path(env["CANMOU_HOME"], "canmou.db").write_text("damaged" * 1000)
    assert examine(env)[1]["Database"] == "FAIL"


def test_with_everything_down_it_still_reports_and_shows_no_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"me:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        status, found, output = examine(
            {
                "CANMOU_HOME": str(tmp_path / "none"),
                "CANMOU_DATABASE_URL": f"postgresql://{address}/canmou",
                "CANMOU_REDIS_URL": f"redis://{address}",
            }
        )
    assert status == 1
    assert [found[name] for name in ("Data folder", "Database", "Redis")] == ["FAIL"] * 3
    assert "hunter2" not in output
    assert not (tmp_path / "none").exists()


def test_a_stopped_installation_is_told_to_start_and_sees_no_socket_error(tmp_path):
    _status, found, output = examine({"CANMOU_HOME": str(tmp_path)})
    assert found["Redis"] == "FAIL"
    assert "runs only while Canmou does" in output
    assert "redis.sock" not in output
