"""Pointing everything that names one row at another, for when two rows prove to be one."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from app.core.db import Model, db

_QUOTED_WORD = re.compile(r'(?<=")\w+(?=")')


def redirect(workspace_id: str, moves: Mapping[str, str]) -> None:
    """Replace each id by the one that it maps to, in foreign keys, plain columns and JSON.

    Ids are unique across tables, so any column may be searched. The caller deletes the rows.
    """
    if not moves:
        return
    db.session.flush()
    for table in Model.metadata.sorted_tables:
        if "workspace_id" not in table.c:
            continue
        for column in table.columns:
            named = sa.or_(*_mention_filters(column, moves))
            here = (table.c.workspace_id == workspace_id) & named
            if isinstance(column.type, sa.JSON):
                _rewrite(column, here, moves)
            elif _holds_ids(column):
                for old in db.session.scalars(sa.select(column).where(here).distinct()).all():
                    if old in moves:
                        _move(column, old, moves[old])
    db.session.expire_all()


def _holds_ids(column: sa.Column[Any]) -> bool:
    is_reference = bool(column.foreign_keys) or column.name.endswith(("_id", "_ref"))
    return is_reference and column.name != "id" and isinstance(column.type, sa.Text)


def _mention_filters(
    column: sa.Column[Any], moves: Mapping[str, str]
) -> Iterator[sa.ColumnElement[bool]]:
    """Narrows the rows down. Thousands of ids would not fit a statement, but their prefixes do."""
    if len(moves) == 1 and not isinstance(column.type, sa.JSON):
        yield column.in_(moves)
        return
    parts = moves if len(moves) == 1 else {f"{old.partition('_')[0]}_" for old in moves}
    for part in parts:
        yield sa.cast(column, sa.Text).contains(part, autoescape=True)


def _rewrite(
    column: sa.Column[Any], here: sa.ColumnElement[bool], moves: Mapping[str, str]
) -> None:
    key = list(column.table.primary_key)
    for value, *row in db.session.execute(sa.select(column, *key).where(here)).all():
        before = json.dumps(value)
        after = _QUOTED_WORD.sub(lambda word: moves.get(word[0], word[0]), before)
        if after != before:
            this = (part == at for part, at in zip(key, row, strict=True))
            db.session.execute(
                sa.update(column.table).where(*this).values({column: json.loads(after)})
            )


def _move(column: sa.Column[str], old: str, new: str) -> None:
    for others in _unique_keys(column):
        _resolve_clashes(column, others, old, new)
    db.session.execute(sa.update(column.table).where(column == old).values({column: new}))


def _unique_keys(column: sa.Column[str]) -> Iterator[list[sa.Column[str]]]:
    """For each unique key that has this column, its other columns."""
    kinds = (sa.PrimaryKeyConstraint, sa.UniqueConstraint)
    keys = [each.columns for each in column.table.constraints if isinstance(each, kinds)]
    keys += [index.columns for index in column.table.indexes if index.unique]
    for key in keys:
        if key.contains_column(column):
            yield [other for other in key if other is not column]


def _resolve_clashes(
    column: sa.Column[str], others: list[sa.Column[str]], old: str, new: str
) -> None:
    """Where the move would break a unique key, null a part of that key, or else delete the row."""
    table, kept = column.table, column.table.alias()
    same = (kept.c[other.name] == other for other in others)
    clashes = (column == old) & sa.exists().where(kept.c[column.name] == new, *same)
    if optional := next((other.name for other in others if other.nullable), None):
        db.session.execute(sa.update(table).where(clashes).values({optional: None}))
    else:
        db.session.execute(sa.delete(table).where(clashes))
