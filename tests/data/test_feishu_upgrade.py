"""What the first release stored about pauses and tool servers, after an upgrade."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from app.core.db import db
from app.core.storage.schema import migrate
from app.data import backup, restore
from app.data.backup import connected
from app.feishu.models import Chat
from app.query.models import OutsideServer
from tests.data import stored

URL = "https://tools.example.com/mcp?key=hunter2"
ROWS = [
    "feishu_bots (id, app_id, encrypted_secret, mode, base_url, trusted, revision, health,"
    " workspace_id) SELECT 'bot', 'cli', '', 'callback', 'https://a', 0, 1, 'failed'",
    "outside_servers (id, name, prefix, url, trusted, timeout_ms, project_ids, tools, listed_at,"
    f" workspace_id) SELECT 'srv', 'a', 'a', '{URL}', 0, 5, '[]', '[]', '2026-03-01 00:00:00'",
    *(
        "feishu_chats (id, bot_id, chat_id, paused, greeted, created_at, workspace_id)"
        f" SELECT '{name}', 'bot', '{name}', {paused}, 1, '2026-03-01 00:00:00'"
        for name, paused in (("twice", 1), ("long_ago", 1), ("never", 0))
    ),
    *(
        "audit_entries (trace_id, action, subject_id, detail, at, workspace_id)"
        f" SELECT 't', 'feishu.{action}', 'twice', '{{}}', '2026-03-01 0{hour}:00:00'"
        for hour, action in enumerate(("paused", "paused", "resumed", "paused"))
    ),
]


@pytest.fixture
def upgraded(here, tmp_path, request):
    old = stored.load(stored.dumps()[0], tmp_path / "old")
    with connected(old.database_url) as connection:
        for row in ROWS:
            connection.exec_driver_sql(f"INSERT INTO {row}, min(id) FROM workspaces")
        connection.commit()
    backup.write(old, tmp_path / "old.zip")
    restore.restore(here, tmp_path / "old.zip")
    request.getfixturevalue("app")
    migrate()


def at(hour):
    return datetime(2026, 3, 1, hour, tzinfo=UTC).timestamp() * 1000


def test_pauses_are_recovered_and_addresses_encrypted(each_database, upgraded):
    assert dict(db.session.execute(select(Chat.id, Chat.pauses)).all()) == {
        "twice": [{"began": at(0), "ended": at(2)}, {"began": at(3)}],
        "long_ago": [{"began": 0}],
        "never": [],
    }
    server = db.session.get(OutsideServer, "srv")
    assert server.url == URL
    assert "hunter2" not in server.encrypted_url
