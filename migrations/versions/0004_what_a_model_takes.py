"""What a model connection takes, and whether reviews may use it"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ADDED = (
    ("context_tokens", sa.Integer(), "32768"),
    ("seconds", sa.Integer(), "30"),
    ("sees_pictures", sa.Boolean(), sa.false()),
    # Reviews already go to the connections that exist.
    ("reviews", sa.Boolean(), sa.true()),
    ("adjustments", sa.JSON(none_as_null=True), "{}"),
)


def upgrade() -> None:
    for name, kind, value in ADDED:
        column = sa.Column(name, kind, nullable=False, server_default=value)
        op.add_column("model_connections", column)
    op.execute("UPDATE model_connections SET seconds = 40 WHERE kind = 'fastgpt'")
    # Ollama cuts a prompt that is too long without saying so.
    op.execute(
        "UPDATE model_connections SET context_tokens = 4096, seconds = 120"
        " WHERE kind = 'openai' AND base_url LIKE '%11434/%'"
    )
    with op.batch_alter_table("model_connections") as table:
        for name, _kind, _value in ADDED:
            table.alter_column(name, server_default=None)
        table.drop_column("takes_json_mode")
