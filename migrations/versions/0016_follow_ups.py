"""What a project has Canmou do unasked, and the questions put to owners"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "project_follow_ups",
        _reference("space_id", "spaces.id", primary_key=True),
        _reference("workspace_id", "workspaces.id"),
        _person("lead_id"),
        sa.Column("chase", sa.Boolean(), nullable=False),
        sa.Column("report_day", sa.Integer(), nullable=False),
        sa.Column("report_time", sa.Time(), nullable=False),
        _person("report_by"),
        sa.Column("report_due_at", sa.DateTime()),
        sa.Column("report_digest", sa.Text(), nullable=False),
        sa.Column("warned", sa.JSON(), nullable=False),
    )
    op.create_table(
        "chases",
        sa.Column("id", sa.Text(), primary_key=True),
        _reference("space_id", "spaces.id"),
        _reference("workspace_id", "workspaces.id"),
        sa.Column("batch_id", sa.Text(), nullable=False),
        _reference("task_id", "tasks.id"),
        _person("asked_by"),
        sa.Column("deadline_at", sa.DateTime()),
        sa.Column("was_overdue", sa.Boolean(), nullable=False),
        sa.Column("was_blocked", sa.Boolean(), nullable=False),
        sa.Column("answer", sa.String(40)),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    for table, columns in {
        "project_follow_ups": ("workspace_id", "lead_id", "report_by"),
        "chases": ("space_id", "workspace_id", "batch_id", "task_id", "asked_by"),
    }.items():
        for column in columns:
            op.create_index(f"ix_{table}_{column}", table, [column])
    op.create_index("ix_story_entities_space_id_due_at", "story_entities", ["space_id", "due_at"])


def _reference(name: str, to: str, *, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(to, ondelete="CASCADE")
    return sa.Column(name, sa.Text(), key, nullable=False, primary_key=primary_key)


def _person(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), sa.ForeignKey("users.id", ondelete="SET NULL"))
