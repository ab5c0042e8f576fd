"""A task's whole effort and what it waits for, what came of a block, and habits"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for column in (
        sa.Column("total_sections", sa.Integer(), nullable=False, server_default="1"),
        sa.Column("done_sections", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("counted_until", sa.DateTime()),
        sa.Column("description", sa.Text(), nullable=False, server_default=""),
        sa.Column("blocked_reason", sa.Text(), nullable=False, server_default=""),
        sa.Column("depends_on", sa.JSON(), nullable=False, server_default="[]"),
    ):
        op.add_column("tasks", column)
    op.execute("UPDATE tasks SET total_sections = estimated_sections")

    owners = {"space_id": "spaces.id", "workspace_id": "workspaces.id"}
    op.create_table(
        "habits",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("times_per_week", sa.Integer(), nullable=False),
        sa.Column("sections", sa.Integer(), nullable=False),
        sa.Column("weekdays", sa.Text()),
        sa.Column("earliest", sa.Text()),
        sa.Column("latest", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.Text(), sa.ForeignKey(to, ondelete="CASCADE"), nullable=False)
            for name, to in owners.items()
        ),
    )
    for name in owners:
        op.create_index(f"ix_habits_{name}", "habits", [name])

    op.add_column("schedule_events", sa.Column("outcome", sa.String(40)))
    op.add_column("schedule_events", sa.Column("habit_id", sa.Text()))
    op.create_index("ix_schedule_events_habit_id", "schedule_events", ["habit_id"])
