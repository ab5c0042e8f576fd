"""Which rows hold which message's words"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TABLE = "message_provenance"


def upgrade() -> None:
    op.create_table(
        TABLE,
        sa.Column("source_id", sa.Text(), nullable=False),
        sa.Column("copy_id", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=True),
        sa.Column("workspace_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["conversations.id"],
            name=op.f(f"fk_{TABLE}_conversation_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace_id"],
            ["workspaces.id"],
            name=op.f(f"fk_{TABLE}_workspace_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("source_id", "copy_id", name=op.f(f"pk_{TABLE}")),
    )
    for column in ("copy_id", "conversation_id", "workspace_id"):
        op.create_index(op.f(f"ix_{TABLE}_{column}"), TABLE, [column])
    op.add_column("proposals", sa.Column("erased_at", sa.DateTime(), nullable=True))
