"""Whether a person lets teammates see when they are busy"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("users", sa.Column("share_busy", sa.Boolean()))
