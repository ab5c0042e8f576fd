"""An index for the titles of finished tasks"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    finished = sa.text("completed_at IS NOT NULL")
    op.create_index(
        "ix_tasks_finished",
        "tasks",
        ["space_id", "completed_at", "title"],
        sqlite_where=finished,
        postgresql_where=finished,
    )
