"""Whose work an outbox row is"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("owner", sa.Text()))


def downgrade() -> None:
    op.drop_column("outbox", "owner")
