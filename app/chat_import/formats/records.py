"""Chats whose fields have names: JSON, JSON Lines, and tables with a header."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping

from app.chat_import.formats import fields
from app.chat_import.formats.fields import Fields, parsed
from app.chat_import.formats.lines import Line, check_count
from app.core.errors import BadInput
from app.core.i18n import _

SEPARATORS = ",\t;|，；"
HEADER_WITHIN = 20

_LISTS = ("messages", "items", "data", "list", "records", "msgs", "result")
_JSON_LINE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_JSON_PIECE = re.compile(r'[\s\[\]{},]*(?:$|"[^"]*"\s*:)')

# One turn of a meeting can be longer than the default of 128 kB.
csv.field_size_limit(2**31 - 1)


def from_json(text: str, names: Mapping[str, str]) -> list[Line] | None:
    """None if the text is not JSON. `names` are people's, by account."""
    if text.lstrip().startswith(("[", "{")) and (whole := parsed(text)) is not None:
        if isinstance(whole, dict) and "chats" in whole:
            message = _("This export holds a whole account. Export the one chat that you want.")
            raise BadInput(message, reason="several_chats")
        return _lines(enumerate(_messages(whole), 1), names)
    head = text.lstrip().split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    if 2 * sum(bool(_JSON_LINE.match(row)) for row in head) < sum(map(bool, head)):
        if 2 * sum(bool(row and _JSON_PIECE.match(row)) for row in head) > sum(map(bool, head)):
            raise _broken(text)
        return None
    check_count(text.count("\n"))
    rows = ((number, row.strip()) for number, row in enumerate(text.split("\n"), 1) if row.strip())
    found = ((n, each) for n, row in rows for each in _messages(parsed(row.removesuffix(","))))
    return _lines(found, names)


def from_table(text: str) -> list[Line] | None:
    """None if no early row is a header with a column for the text and one more that is known."""
    rows = text.split("\n", HEADER_WITHIN)
    for above, row in enumerate(rows[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            header = next(csv.reader([row[:2000]], delimiter=separator, skipinitialspace=True), [])
            columns = fields.columns(tuple(header))
            if "text" in columns and len(columns) > 1:
                body = "\n".join(rows[above + 1 :])
                return _lines(_rows(body, above + 1, separator, header), {})
    return None


def _rows(body: str, above: int, separator: str, header: list[str]) -> Iterator[tuple[int, object]]:
    text_at = header.index(fields.columns(tuple(header))["text"][0])
    source = io.StringIO(body, newline="\n")
    number = above + 1
    while True:
        start = source.tell()
        # Tab-separated files seldom quote, so a quotation mark there may just be one.
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except StopIteration:
            return
        except csv.Error:
            source.seek(start)
            row, taken = source.readline().rstrip("\n"), 1
            cells = row.split(separator)
            if separator != "\t" and row.count('"') % 2:
                yield number, Line(number, problem=_("A quotation mark is not closed."))
                cells = []
        if any(cell.strip() for cell in cells) and cells != header:
            if len(cells) <= text_at or any(c.strip() for c in cells[len(header) :]):
                yield number, Line(number, problem=_("Its columns do not match the header."))
            else:
                yield number, dict(reversed(list(zip(header, cells, strict=False))))
        number += taken


def _messages(node: object, depth: int = 0) -> Iterator[object]:
    """Out of an API's envelope, its pages and its threads."""
    if depth > 6 or not isinstance(node, dict | list):
        yield node
    elif isinstance(node, list):
        check_count(len(node))
        for each in node:
            yield from _messages(each, depth + 1)
    else:
        inner = next((node[key] for key in _LISTS if isinstance(node.get(key), dict | list)), None)
        is_message = fields.columns(tuple(node)).keys() >= {"text", "time"} and "msg" not in node
        if inner is not None and not is_message:
            yield from _messages(inner, depth + 1)
        elif not node.keys() >= {"code", "msg"}:
            yield node
            yield from _messages(node.get("thread_replies") or [], depth + 1)


def _lines(items: Iterable[tuple[int, object]], names: Mapping[str, str]) -> list[Line]:
    found: list[tuple[int, Fields | Line]] = []
    for number, item in items:
        check_count(len(found))
        if isinstance(item, dict):
            found.append((number, Fields(item)))
        else:
            unreadable = Line(number, problem=_("It is not a JSON object."))
            found.append((number, item if isinstance(item, Line) else unreadable))
    names = {**fields.names_in(each for _n, each in found if isinstance(each, Fields)), **names}
    return [each if isinstance(each, Line) else fields.line(n, each, names) for n, each in found]


def _broken(text: str) -> BadInput:
    """Read as a transcript, its keys would become speakers."""
    number = 1
    try:
        json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        number = getattr(error, "lineno", number)
    message = _("The JSON has a mistake at or just before line %(number)s.", number=number)
    return BadInput(message, reason="bad_json")
