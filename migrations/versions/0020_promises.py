"""Promises that reviews find"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_PARENTS = {
    "request_id": "messages.id",
    "answer_id": "messages.id",
    "batch_id": "story_batches.id",
    "space_id": "spaces.id",
    "workspace_id": "workspaces.id",
}


def upgrade() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "story_promises",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("who", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("occurred_at", sa.DateTime(), nullable=False),
        *(
            sa.Column(
                name,
                serial if name == "batch_id" else sa.Text(),
                sa.ForeignKey(to, ondelete="CASCADE"),
                nullable=False,
            )
            for name, to in _PARENTS.items()
        ),
    )
    for name in _PARENTS:
        op.create_index(f"ix_story_promises_{name}", "story_promises", [name])
