"""Plans that run when talk pauses, and where a preference applies"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("heartbeat_plans", sa.Column("quiet_minutes", sa.Integer()))
    op.add_column("preferences", sa.Column("reach", sa.Text()))
