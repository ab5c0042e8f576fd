"""Meetings, who is in them, and each person's event for one"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def _key(name: str, to: str, on_delete: str = "CASCADE") -> sa.Column[str]:
    key = sa.ForeignKey(to, ondelete=on_delete)
    return sa.Column(name, sa.Text(), key, nullable=on_delete != "CASCADE")


def upgrade() -> None:
    op.create_table(
        "meetings",
        sa.Column("id", sa.Text(), primary_key=True),
        _key("organiser_id", "users.id", "SET NULL"),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("start", sa.DateTime(), nullable=False),
        sa.Column("end", sa.DateTime(), nullable=False),
        sa.Column("cancelled", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        _key("workspace_id", "workspaces.id"),
    )
    op.create_table(
        "meeting_attendees",
        _key("meeting_id", "meetings.id"),
        _key("user_id", "users.id"),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("rsvp", sa.String(40), nullable=False),
        _key("invitation_id", "proposals.id", "SET NULL"),
        sa.Column("told_revision", sa.Integer()),
        _key("workspace_id", "workspaces.id"),
        sa.PrimaryKeyConstraint("meeting_id", "user_id"),
    )
    op.add_column("schedule_events", sa.Column("meeting_id", sa.Text()))
    op.add_column("schedule_events", sa.Column("rsvp", sa.String(40)))
    for table, columns in {
        "meetings": ("organiser_id", "workspace_id"),
        "meeting_attendees": ("user_id", "invitation_id", "workspace_id"),
        "schedule_events": ("meeting_id",),
    }.items():
        for column in columns:
            op.create_index(f"ix_{table}_{column}", table, [column])
