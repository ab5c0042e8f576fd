"""Alembic's entry, for `app.core.storage.schema.migrate` and for `flask --app wsgi db …`."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, Enum

from app.core.db import UtcDateTime, db
from app.core.storage.schema import is_modelled


def render_item(kind: str, item: Any, _context: object) -> str | Literal[False]:
    """Keep the app's own types out of migrations, which must outlive them."""
    if kind == "type" and isinstance(item, UtcDateTime):
        return "sa.DateTime()"
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    return False


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=db.metadata,
        render_as_batch=True,
        render_item=render_item,
        include_name=is_modelled,
    )
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with db.engine.begin() as connection:
        run(connection)
