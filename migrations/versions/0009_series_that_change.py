"""A series can be changed from one occurrence onwards, and can follow working days"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for column in (
        sa.Column("amendments", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("on_workdays", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("detached_key", sa.Text(), nullable=True),
    ):
        op.add_column("schedule_events", column)
    amended = sa.text("amendments IS NOT NULL")
    op.create_index(
        "ix_schedule_events_amended",
        "schedule_events",
        ["space_id"],
        sqlite_where=amended,
        postgresql_where=amended,
    )
