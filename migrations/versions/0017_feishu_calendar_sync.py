"""What is kept in step with Feishu"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("schedule_events", sa.Column("feishu_role", sa.String(40)))
    op.create_table(
        "feishu_sync_states",
        _parent("user_id", "users.id", primary_key=True),
        sa.Column("kind", sa.String(40), primary_key=True),
        sa.Column("remote_id", sa.Text(), index=True),
        sa.Column("subscribed", sa.Boolean(), nullable=False),
        sa.Column("cursor", sa.Text()),
        sa.Column("cues", sa.Integer(), nullable=False),
        sa.Column("cued_at", sa.DateTime()),
        sa.Column("synced_at", sa.DateTime()),
        sa.Column("problem", sa.Text()),
        sa.Column("unread", sa.JSON(), nullable=False),
        _parent("workspace_id", "workspaces.id", index=True),
    )
    op.create_table(
        "feishu_links",
        sa.Column("id", sa.Text(), primary_key=True),
        _parent("user_id", "users.id"),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("local_id", sa.Text(), nullable=False),
        sa.Column("remote_id", sa.Text()),
        sa.Column("born_here", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("seen", "agreed", "remote")),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("sending", sa.JSON()),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.Column("memo", sa.JSON()),
        sa.Column("problem", sa.Text()),
        _parent("workspace_id", "workspaces.id", index=True),
        sa.UniqueConstraint("user_id", "kind", "local_id"),
    )


def _parent(name: str, parent: str, **options: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(parent, ondelete="CASCADE")
    return sa.Column(name, sa.Text(), key, nullable=False, **options)
