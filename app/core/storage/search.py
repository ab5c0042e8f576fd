"""Text search: one index for every kind of row, on SQLite's FTS5 or PostgreSQL's full text.

Text is split here, so both databases see the same tokens and none of people's punctuation.
Chinese has no spaces to split at: each character is a token, and a word is a phrase of them.

The tables are not models. A new kind of row needs a trigger that erases its entry, in a
migration like the one that made them, so that cascades reach the index too.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import sqlalchemy as sa
from markupsafe import Markup, escape

from app.core.db import db, is_sqlite, transaction

TABLE_PREFIX = "search_"
MAX_TERMS = 16
MAX_WORD_LENGTH = 64
EXCERPT_LENGTH, EXCERPT_LEAD = 90, 12

_HAN = "\u3007\u3041-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_TERM = re.compile(f"(?P<han>[{_HAN}]+)|[^\\W_{_HAN}]+")
_GAP = "¦"
"""Ends each run of characters, so that no phrase is found across a comma."""

_PUT = sa.text(
    "INSERT INTO search_entries (kind, row_id, space_id, tokens)"
    " VALUES (:kind, :row_id, :space_id, :tokens)"
    " ON CONFLICT (kind, row_id)"
    " DO UPDATE SET space_id = excluded.space_id, tokens = excluded.tokens"
)
_ERASE = sa.text("DELETE FROM search_entries WHERE kind = :kind AND row_id = :row_id")
_ENTRIES = sa.table(
    "search_entries", *map(sa.column, ("id", "kind", "row_id", "space_id", "tokens"))
)
_FTS5 = sa.table("search_words", sa.column("rowid"), sa.column("tokens"))


@dataclass(frozen=True)
class _Term:
    """A run of Chinese characters, or one word of a language that has spaces."""

    text: str
    is_han: bool
    start: int
    end: int

    @property
    def tokens(self) -> str:
        return " ".join(self.text) if self.is_han else self.text


def index(kind: str, row_id: str, space_id: str, text: str) -> None:
    """Make a row findable by `text`, in place of whatever it said before."""
    index_all(kind, space_id, {row_id: text})


def index_all(kind: str, space_id: str, texts: Mapping[str, str]) -> None:
    """`index` for one or more rows, given by their ids."""
    entries = [
        {"kind": kind, "row_id": row_id, "space_id": space_id, "tokens": _tokens(text)}
        for row_id, text in texts.items()
    ]
    with transaction():
        db.session.connection().execute(_PUT, entries)


def erase(kind: str, row_id: str) -> None:
    with transaction():
        db.session.connection().execute(_ERASE, {"kind": kind, "row_id": row_id})


def move(space_id: str, to_space_id: str) -> None:
    """Follow rows that have all moved to another space."""
    entries = sa.update(_ENTRIES).where(_ENTRIES.c.space_id == space_id)
    with transaction():
        db.session.connection().execute(entries.values(space_id=to_space_id))


def find(kind: str, spaces: Collection[str], words: str, limit: int) -> list[str]:
    """The ids of the rows that have all of `words`, newest first."""
    return [row_id for _place, row_id in page(kind, spaces, words, limit)]


def page(
    kind: str, spaces: Collection[str], words: str, limit: int, before: int | None = None
) -> list[tuple[int, str]]:
    """`find`, with each row's place in the index. The last place is the next page's `before`."""
    terms = _query_terms(words)
    if not terms:
        return []
    # Ordered by its own column, FTS5 stops at the limit and does not read every match.
    place = _FTS5.c.rowid if is_sqlite() else _ENTRIES.c.id
    rows = sa.select(place, _ENTRIES.c.row_id).where(
        _ENTRIES.c.kind == kind,
        _ENTRIES.c.space_id.in_(list(spaces)),
        _in_fts5(terms) if is_sqlite() else _in_tsvector(terms),
    )
    if before is not None:
        rows = rows.where(place < before)
    return [(at, id_) for at, id_ in db.session.execute(rows.order_by(place.desc()).limit(limit))]


def has_all(text: str, words: str) -> bool:
    """Whether `words` would find `text`, if that were in the index."""
    asked = _query_terms(words)
    return bool(asked) and all(_matches(text, term.text) for term in asked)


def excerpt(text: str, words: str) -> str:
    """One line of `text`, from just before the first of `words`."""
    line = " ".join(text.split())
    first, _end = next(iter(_matches(line, words)), (0, 0))
    start = first - EXCERPT_LEAD if first > 2 * EXCERPT_LEAD else 0
    end = start + EXCERPT_LENGTH
    return f"{'…' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"


def highlight(text: str, words: str) -> Markup:
    html, written = Markup(), 0
    for start, end in _matches(text, words):
        if end > written:
            start = max(start, written)
            html += Markup("{}<mark>{}</mark>").format(text[written:start], text[start:end])
            written = end
    return html + escape(text[written:])


def _in_fts5(terms: list[_Term]) -> sa.ColumnElement[bool]:
    query = " ".join(f'"{term.tokens}"{"" if term.is_han else "*"}' for term in terms)
    # The sum keeps SQLite from walking the entries and asking FTS5 about each.
    return _FTS5.c.tokens.match(query) & (_ENTRIES.c.id == _FTS5.c.rowid + 0)


def _in_tsvector(terms: list[_Term]) -> sa.ColumnElement[bool]:
    """A tsvector keeps too few positions for a long text, so phrases are checked on the tokens."""
    query = " & ".join(
        f"'{token}'{'' if term.is_han else ':*'}" for term in terms for token in term.tokens.split()
    )
    indexed = sa.text("array_to_tsvector(string_to_array(tokens, ' ')) @@ CAST(:query AS tsquery)")
    phrases = [_ENTRIES.c.tokens.contains(term.tokens) for term in terms if term.is_han]
    return sa.and_(indexed.bindparams(query=query), *phrases)


def _tokens(text: str) -> str:
    return " ".join(f"{t.tokens} {_GAP}" if t.is_han else t.tokens for t in _terms(text))


def _query_terms(words: str) -> list[_Term]:
    return list(_terms(words))[:MAX_TERMS]


def _terms(text: str) -> Iterator[_Term]:
    for found in _TERM.finditer(text):
        if term := found["han"] or _fold(found[0]):
            yield _Term(term, bool(found["han"]), *found.span())


def _fold(word: str) -> str:
    """Without case, accents or full-width forms."""
    if not word.isascii():
        word = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold()))
    return word.lower()[:MAX_WORD_LENGTH]


def _matches(text: str, words: str) -> list[tuple[int, int]]:
    asked = _query_terms(words)
    prefixes = tuple(term.text for term in asked if not term.is_han)
    spans = [(term.start, term.end) for term in _terms(text) if term.text.startswith(prefixes)]
    spans += [at.span() for term in asked if term.is_han for at in re.finditer(term.text, text)]
    return sorted(spans)
