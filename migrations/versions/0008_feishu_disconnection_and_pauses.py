"""A Feishu app outlasts its disconnection, and a group remembers when it was paused

A tool server's address is also marked to be encrypted, which happens at the next start.
"""

from collections import defaultdict
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

CHATS = sa.table(
    "feishu_chats",
    sa.column("id"),
    sa.column("paused", sa.Boolean()),
    sa.column("pauses", sa.JSON()),
)
AUDIT = sa.table(
    "audit_entries", *map(sa.column, ("id", "action", "subject_id")), sa.column("at", sa.DateTime())
)


def upgrade() -> None:
    with op.batch_alter_table("feishu_bots") as bots:
        bots.add_column(sa.Column("disconnected_at", sa.DateTime(), nullable=True))
        bots.drop_constraint("uq_feishu_bots_app_id", type_="unique")
    connected = sa.text("disconnected_at IS NULL")
    op.create_index(
        "uq_feishu_bots_connected_app_id",
        "feishu_bots",
        ["app_id"],
        unique=True,
        sqlite_where=connected,
        postgresql_where=connected,
    )
    op.add_column("feishu_people", sa.Column("former_app_id", sa.Text(), nullable=True))
    op.add_column("feishu_chats", sa.Column("pauses", sa.JSON(), nullable=True))
    _recover_pauses()
    with op.batch_alter_table("feishu_chats") as chats:
        chats.alter_column("pauses", existing_type=sa.JSON(), nullable=False)
    position = sa.Column("position", sa.Integer(), nullable=False, server_default="0")
    op.add_column("feishu_copies", position)
    op.create_index("ix_feishu_copies_order", "feishu_copies", ["bot_id", "position"])
    op.execute("ALTER TABLE outside_servers RENAME COLUMN url TO encrypted_url")
    op.execute("UPDATE outside_servers SET encrypted_url = 'plain:' || encrypted_url")


def _recover_pauses() -> None:
    """The audit trail has them, as far back as it is kept."""
    connection = op.get_bind()
    entries = sa.select(AUDIT).where(AUDIT.c.action.in_(("feishu.paused", "feishu.resumed")))
    found: dict[str, list[dict[str, int]]] = defaultdict(list)
    for entry in connection.execute(entries.order_by(AUDIT.c.id)).all():
        pauses = found[entry.subject_id]
        is_open = bool(pauses) and "ended" not in pauses[-1]
        if entry.action == "feishu.paused" and not is_open:
            pauses.append({"began": _milliseconds(entry.at)})
        elif entry.action == "feishu.resumed" and is_open:
            pauses[-1]["ended"] = _milliseconds(entry.at)
    for chat_id, paused in connection.execute(sa.select(CHATS.c.id, CHATS.c.paused)).all():
        # A pause that is older than the trail is taken to reach back to the beginning.
        pauses = found[chat_id] or ([{"began": 0}] if paused else [])
        connection.execute(CHATS.update().where(CHATS.c.id == chat_id).values(pauses=pauses))


def _milliseconds(stored: datetime) -> int:
    return int(stored.replace(tzinfo=UTC).timestamp() * 1000)
