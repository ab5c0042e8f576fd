"""Sign-ins that can be ended, and former members

Cookies from before this name no sign-in, so everyone signs in again.
"""

from datetime import UTC, datetime
from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# An admin may own an item without ever having been a member. A group that the bot has left
# has no members, though nobody has left it.
LEFT_BEHIND = """
SELECT DISTINCT tasks.workspace_id, tasks.owner_id, tasks.space_id
FROM tasks
JOIN projects ON projects.id = tasks.space_id
JOIN users ON users.id = tasks.owner_id
WHERE tasks.completed_at IS NULL AND tasks.deleted_at IS NULL
AND NOT EXISTS (
    SELECT 1 FROM memberships WHERE project_id = projects.id AND user_id = users.id
)
AND NOT EXISTS (
    SELECT 1 FROM feishu_chats WHERE project_id = projects.id AND ended_at IS NOT NULL
)
AND (users.role = 'member' OR EXISTS (
    SELECT 1 FROM audit_entries
    WHERE subject_id = projects.id AND action = 'member.removed'
    AND CAST(detail AS TEXT) LIKE '%' || users.id || '%'
))
"""


def upgrade() -> None:
    op.create_table(
        "sign_ins",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("workspace_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_sign_ins_user_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["workspace_id"],
            ["workspaces.id"],
            name=op.f("fk_sign_ins_workspace_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_sign_ins")),
    )
    op.create_index(op.f("ix_sign_ins_user_id"), "sign_ins", ["user_id"])
    op.create_index(op.f("ix_sign_ins_workspace_id"), "sign_ins", ["workspace_id"])
    with op.batch_alter_table("users") as users:
        users.drop_column("sign_in_epoch")
        users.add_column(sa.Column("removed_at", sa.DateTime(), nullable=True))
    release_work_of_former_members()


def release_work_of_former_members() -> None:
    """The job that a removal now starts also frees their blocks and closes their cards."""
    now = datetime.now(UTC).replace(tzinfo=None)
    outbox = sa.table(
        "outbox",
        *map(sa.column, ("workspace_id", "topic", "queue", "trace_id", "status", "attempts")),
        sa.column("payload", sa.JSON),
        sa.column("run_at", sa.DateTime),
        sa.column("created_at", sa.DateTime),
    )
    for workspace_id, user_id, project_id in op.get_bind().execute(sa.text(LEFT_BEHIND)).all():
        op.execute(
            outbox.insert().values(
                workspace_id=workspace_id,
                topic="member.left",
                queue="interactive",
                payload={"user_id": user_id, "project_id": project_id},
                trace_id=uuid4().hex,
                status="waiting",
                attempts=0,
                run_at=now,
                created_at=now,
            )
        )
