"""Taking back a write to versioned rows exactly, ids and versions included.

Since versions come back too, several commands on one row can be undone, last first.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache

import sqlalchemy as sa
from pydantic import BaseModel

from app.core.db import Json, Model, UtcDateTime, chunks, db
from app.core.errors import Conflict
from app.core.i18n import _


class RowChange(BaseModel):
    """What a write did to one row."""

    id: str
    before: Json | None
    """The columns that changed, as they were. None for a row that was added."""
    version: int | None
    """None for a row that was deleted."""


class RowSnapshot:
    """Rows as they are before a write."""

    def __init__(self, model: type[Model], ids: Iterable[str] = ()) -> None:
        self._table = _table_of(model)
        self._before = _read(self._table, ids)

    def steps(self, *written: str) -> list[RowChange]:
        """What has happened to them since. `written` names rows that may be new."""
        after = _read(self._table, [*self._before, *written])
        steps = []
        for row_id in self._before | after:
            old, new = self._before.get(row_id), after.get(row_id)
            if old == new:
                continue
            if old and new:
                old = {name: value for name, value in old.items() if value != new[name]}
            steps.append(RowChange(id=row_id, before=old, version=new["version"] if new else None))
        return steps


def changed_since() -> Conflict:
    message = _("This has been changed since, so it cannot be undone.")
    return Conflict(message, reason="changed_since")


def rewind(model: type[Model], steps: Sequence[RowChange]) -> None:
    """Refuses unless every row is as the write left it."""
    table = _table_of(model)
    rows = _read(table, [step.id for step in steps])
    only_added = all(step.before is None for step in steps)
    for step in steps:
        version = rows[step.id]["version"] if step.id in rows else None
        if version != step.version and not (only_added and version is None):
            raise changed_since()
    exists = cache(_exists)
    # Deleted rows come back first and oldest first, since later ones may refer to them.
    for step in sorted(steps, key=lambda step: (step.version is not None, step.id)):
        if step.before is not None:
            this = table.c.id == step.id
            write = table.insert() if step.version is None else table.update().where(this)
            db.session.execute(write, _values(table, step.before, exists))
    for batch in chunks(step.id for step in steps if step.before is None):
        db.session.execute(table.delete().where(table.c.id.in_(batch)))
    db.session.expire_all()


def _table_of(model: type[Model]) -> sa.Table:
    return Model.metadata.tables[model.__tablename__]


def _read(table: sa.Table, ids: Iterable[str]) -> dict[str, Json]:
    db.session.flush()
    queries = (sa.select(table).where(table.c.id.in_(batch)) for batch in chunks(ids))
    return {row["id"]: dict(row) for each in queries for row in db.session.execute(each).mappings()}


def _exists(key: sa.ForeignKey, value: str) -> bool:
    return db.session.scalar(sa.select(key.column).where(key.column == value)) is not None


def _values(table: sa.Table, stored: Json, exists: Callable[[sa.ForeignKey, str], bool]) -> Json:
    values = dict(stored)
    for name, value in stored.items():
        if value is None:
            continue
        if isinstance(table.c[name].type, UtcDateTime):
            values[name] = datetime.fromisoformat(value)
        if not all(exists(key, value) for key in table.c[name].foreign_keys):
            raise changed_since()
    return values
