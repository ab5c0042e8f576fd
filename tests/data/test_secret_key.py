from dataclasses import replace

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, select

from app.cli import main
from app.core import secrets
from app.core.db import db, transaction
from app.core.errors import Conflict
from app.core.models import InstallationValue
from app.core.storage.schema import migrate
from app.factory import create_app
from app.feishu import bots, events
from app.feishu.models import Chat
from app.notifications.models import Webhook
from tests.people import forget


def canmou(env, *words, **options):
    return CliRunner().invoke(
        main, list(map(str, words)), env=env, catch_exceptions=False, **options
    )


def start(settings):
    with create_app(settings).app_context():
        try:
            migrate()
        finally:
            db.engine.dispose()


def test_without_its_key_nothing_starts_and_no_key_is_made(
    each_database, here, env, owner, tmp_path
):
    file, saved = here.home / "secret.key", tmp_path / "saved.zip"
    key = file.read_text()
    saved.write_text("holds the key")
    file.unlink()
    for words in (["user", "token", "mei"], ["serve", "--port", 0], ["backup", saved, "--replace"]):
        result = canmou(env, *words)
        assert result.exit_code == 1
        assert "secret key is missing" in result.stderr
        assert "canmou reset-secrets" in result.stderr
    assert (file.exists(), saved.read_text()) == (False, "holds the key")
    file.write_text(key)
    start(here)


def test_another_key_is_refused_from_the_first_account_on(each_database, here, env, tmp_path):
    assert canmou(env, "user", "add", "lin", input="long enough\n").exit_code == 0
    with pytest.raises(Conflict, match="not the one"):
        start(replace(here, secret_key="another"))
    refused = canmou(env | {"CANMOU_SECRET_KEY": "another"}, "backup", tmp_path / "a.zip")
    assert "not the one" in refused.stderr


def test_a_database_with_no_fingerprint_is_judged_by_its_secrets(here, desk):
    with transaction():
        db.session.execute(delete(InstallationValue))
    with pytest.raises(Conflict, match="not the one"):
        start(replace(here, secret_key="another"))
    start(here)
    with transaction():
        db.session.execute(delete(Webhook))
    assert not secrets.key_fits(db.session.connection(), "another")


def test_a_reset_gives_up_only_the_secrets(each_database, app, here, env, desk, owner, admin, lark):
    bot = lark.connect(admin)
    events.receive(bot, lark.message("first"))
    forget()
    (here.home / "secret.key").unlink()
    assert canmou(env, "reset-secrets", input="n\n").exit_code == 1
    assert not (here.home / "secret.key").exists()

    said = canmou(env, "reset-secrets", "--yes").stdout
    assert "Feishu apps to enter again: 2" in said
    assert "notification webhooks to enter again: 1" in said
    assert "enter again" not in canmou(env, "reset-secrets", "--yes").stdout
    start(here)

    app.config["SECRET_KEY"] = secrets.find_key(here)
    callback = f"/feishu/callback/{bot.id}"
    assert app.test_client().post(callback, json=lark.message("second")).status_code == 401
    assert bots.of_workspace(admin.actor.workspace_id) is None
    assert db.session.scalars(select(Chat)).one().bot_id == bot.id
    assert owner.api.get("/notification/channels/feishu").status_code == 200
