"""People's emoji on messages"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

TABLE = "message_reactions"


def upgrade() -> None:
    references = (
        ("message_id", "messages.id", "CASCADE"),
        ("sender_id", "users.id", "SET NULL"),
        ("workspace_id", "workspaces.id", "CASCADE"),
    )
    op.create_table(
        TABLE,
        sa.Column("message_id", sa.Text(), nullable=False),
        sa.Column("sender_ref", sa.Text(), nullable=False),
        sa.Column("emoji", sa.Text(), nullable=False),
        sa.Column("sender_id", sa.Text(), nullable=True),
        sa.Column("sender_name", sa.Text(), nullable=False),
        sa.Column("is_removed", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("workspace_id", sa.Text(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [column], [target], name=op.f(f"fk_{TABLE}_{column}"), ondelete=ondelete
            )
            for column, target, ondelete in references
        ),
        sa.PrimaryKeyConstraint("message_id", "sender_ref", "emoji", name=op.f(f"pk_{TABLE}")),
    )
    for column in ("sender_id", "workspace_id"):
        op.create_index(op.f(f"ix_{TABLE}_{column}"), TABLE, [column])
