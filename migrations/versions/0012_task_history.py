"""A task's history, comments and links"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    _create(
        "task_history",
        ["user_id", "owner_id", "owner_before_id"],
        sa.Column("status", sa.String(40), nullable=False),
        sa.Column("status_before", sa.String(40)),
        sa.Column("deadline_at", sa.DateTime()),
        sa.Column("deadline_before", sa.DateTime()),
        sa.Column("blocked_reason", sa.Text(), nullable=False),
    )
    _create("task_comments", ["user_id"], sa.Column("text", sa.Text(), nullable=False))
    _create(
        "task_links",
        ["user_id"],
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
    )


def _create(table: str, people: list[str], *columns: sa.Column[Any]) -> None:
    parents = {"task_id": "tasks.id", "space_id": "spaces.id", "workspace_id": "workspaces.id"}
    op.create_table(
        table,
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *columns,
        *(
            sa.Column(name, sa.Text(), sa.ForeignKey("users.id", ondelete="SET NULL"))
            for name in people
        ),
        *(
            sa.Column(name, sa.Text(), sa.ForeignKey(to, ondelete="CASCADE"), nullable=False)
            for name, to in parents.items()
        ),
    )
    for name in (*people, *parents):
        op.create_index(f"ix_{table}_{name}", table, [name])
