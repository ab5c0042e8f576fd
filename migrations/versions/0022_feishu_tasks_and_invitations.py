"""Tasks and invitations in Feishu"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("meeting_attendees", sa.Column("feishu_rsvp", sa.String(40)))
    for column in (
        sa.Column("announced", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("sends_own", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("feishu_sync_states", column)
    op.create_index("ix_feishu_links_remote_id", "feishu_links", ["remote_id"])
    of_tasks = sa.text("kind = 'task'")
    op.create_index(
        "uq_feishu_links_task",
        "feishu_links",
        ["local_id"],
        unique=True,
        sqlite_where=of_tasks,
        postgresql_where=of_tasks,
    )
