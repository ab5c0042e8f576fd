"""When a promise was offered as a task"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("story_promises", sa.Column("offered_at", sa.DateTime()))
