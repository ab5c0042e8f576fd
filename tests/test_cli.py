"""The `canmou` commands that do not serve."""

import subprocess
import sys

import pytest
from click.testing import CliRunner
from werkzeug.security import check_password_hash

from app.accounts import credentials, people
from app.accounts.models import Role
from app.cli import main
from app.core.installation import create_bare_app

PASSWORD = " spaces count "


@pytest.fixture
def canmou(tmp_path, monkeypatch, database_env):
    monkeypatch.setenv("CANMOU_HOME", str(tmp_path / "home"))
    for name in ("DATABASE_URL", "REDIS_URL", "PUBLIC_URL"):
        monkeypatch.delenv(f"CANMOU_{name}", raising=False)
    for name, value in database_env.items():
        monkeypatch.setenv(name, value)

    def run(line, stdin=f"{PASSWORD}\n"):
        return CliRunner().invoke(main, line, input=stdin, catch_exceptions=False)

    return run


def user(name):
    with create_bare_app().app_context():
        return people.named(name)


def refusal(result):
    assert result.exit_code == 1
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    return line


def test_the_first_user_is_the_operator_and_later_ones_take_their_role_and_workspace(canmou):
    canmou("user add lin --password-stdin")
    canmou("user add wu --password-stdin")
    canmou("user add zhao --workspace Lab --admin --password-stdin")

    lin, wu, zhao = map(user, ["lin", "wu", "zhao"])
    assert [lin.role, wu.role, zhao.role] == [Role.OPERATOR, Role.MEMBER, Role.ADMIN]
    assert lin.workspace_id == wu.workspace_id != zhao.workspace_id
    assert check_password_hash(lin.password_hash, PASSWORD)


@pytest.mark.parametrize(
    ("line", "unneeded"),
    [
        ("--help", {"flask", "sqlalchemy", "pydantic"}),
        ("user add --help", {"flask", "sqlalchemy", "pydantic"}),
        ("user token lin", {"app.features", "app.tasks", "alembic"}),
    ],
)
def test_a_command_loads_only_what_it_needs(canmou, line, unneeded):
    canmou("user add lin --password-stdin")
    code = "import sys, app.cli; app.cli.main(standalone_mode=False); print(*sys.modules)"

    printed = subprocess.check_output([sys.executable, "-c", code, *line.split()], text=True)

    assert unneeded & set(printed.splitlines()[-1].split()) == set()


def test_the_last_line_is_a_token_of_that_user(canmou):
    canmou("user add lin --password-stdin")

    token = canmou("user token lin").stdout.splitlines()[-1]

    with create_bare_app().app_context():
        assert credentials.token_owner(token).name == "lin"


@pytest.mark.parametrize("flag", ["", "--password-stdin"])
def test_a_password_is_reset_from_standard_input(canmou, flag):
    canmou("user add lin --password-stdin")

    canmou(f"user password lin {flag}", stdin="另一个很长的新密码\r\n")

    assert check_password_hash(user("lin").password_hash, "另一个很长的新密码")


def test_a_refusal_is_one_line_and_changes_nothing(canmou):
    canmou("user add lin --password-stdin")

    assert "taken" in refusal(canmou("user add LIN --password-stdin", stdin="another password"))
    assert "password" in refusal(canmou("user add wu --password-stdin", stdin="")).lower()
    assert "no user named wu" in refusal(canmou("user token wu"))
    assert "no user named wu" in refusal(canmou("user password wu"))
    assert check_password_hash(user("lin").password_hash, PASSWORD)


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("PUBLIC_URL", "canmou.example", "CANMOU_PUBLIC_URL"),
        ("REDIS_URL", "localhost", "CANMOU_REDIS_URL"),
        ("DATABASE_URL", "mysql://db", "CANMOU_DATABASE_URL"),
        ("DATABASE_URL", "sqlite:///{tmp}/missing/canmou.db", "Cannot use the database"),
        ("DATABASE_URL", "sqlite:///{tmp}/notes.txt", "not a database"),
        ("DATABASE_URL", "postgresql:///canmou?host={tmp}", "Cannot use the database"),
        ("HOME", "{tmp}/notes.txt/home", "notes.txt"),
    ],
)
def test_a_bad_setting_is_one_line(canmou, monkeypatch, tmp_path, setting, value, cause):
    (tmp_path / "notes.txt").write_text("Not a folder, and not a database. " * 9)
    monkeypatch.setenv(f"CANMOU_{setting}", value.format(tmp=tmp_path))

    assert cause in refusal(canmou("user token lin"))


def test_the_sample_can_be_signed_in_to_and_removed(canmou):
    printed = canmou("demo --locale en").stdout.splitlines()
    name, password = (line.partition(": ")[2] for line in printed[-2:])
    assert check_password_hash(user(name).password_hash, password)

    assert "Removed" in canmou("demo --remove").stdout

    assert user(name) is None
    assert "no sample" in canmou("demo --remove").stdout


def test_the_sample_is_made_quietly_while_canmou_is_stopped(canmou, caplog):
    canmou("user add lin --password-stdin")
    assert "The sample is ready" in canmou("demo").stdout
    assert "left for the ticker" not in caplog.text
