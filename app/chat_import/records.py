"""Chats whose fields have names: JSON Lines, a JSON list, and tables with a header."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from app.chat_import.lines import Line
from app.core.errors import BadInput
from app.core.i18n import _

NAMES = {
    "id": "messageid msgid id 消息id 消息编号 编号",
    "sender": "sendername sender speakername speaker author from name username nickname user who "
    "发送人 发送者 发言人 发言者 说话人 姓名 昵称 名字 用户名 用户 成员 作者",
    "time": "time timestamp datetime sentat createdat createtime sendtime strtime ts when "
    "时间 发送时间 发言时间 消息时间 日期时间 时间戳 创建时间",
    "date": "date day 日期 发送日期",
    "text": "text content message msg body messagetext strcontent utterance transcript "
    "内容 消息内容 发言内容 聊天内容 消息 正文 文本 发言",
    "role": "role 角色",
}
"""What each field may be called, best first, with no case, spaces or punctuation."""
SEPARATORS = ",\t;|，；"
HEADER_WITHIN = 20

_BLANKS = {"null", "none", "nan", "n/a", "na", "-"}
_JSON_LINE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_JSON_PIECE = re.compile(r'[\s\[\]{},]*(?:$|"[^"]*"\s*:)')
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)
"""A spreadsheet saves long numbers like this, which gives many rows the same one."""

# One turn of a meeting can be longer than the default of 128 kB.
csv.field_size_limit(2**31 - 1)


def from_json(text: str) -> list[Line] | None:
    """None if the text is not JSON."""
    start = text.lstrip()[:2000]
    if start.startswith(("[", "{")):
        whole = _parsed(text)
        if isinstance(whole, dict):
            whole = whole.get("messages", [whole])
        if isinstance(whole, list):
            return [_from_object(number, item) for number, item in enumerate(whole, 1)]
    head = text.lstrip().split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    if 2 * sum(bool(_JSON_LINE.match(row)) for row in head) < sum(map(bool, head)):
        if 2 * sum(bool(row and _JSON_PIECE.match(row)) for row in head) > sum(map(bool, head)):
            raise _broken(text)
        return None
    return [
        _from_object(number, _parsed(row.strip().removesuffix(",")))
        for number, row in enumerate(text.split("\n"), 1)
        if row.strip()
    ]


def from_table(text: str) -> list[Line] | None:
    """None if no early row is a header with a column for the text and one more that is known."""
    rows = text.split("\n", HEADER_WITHIN)
    for above, row in enumerate(rows[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            header = next(csv.reader([row[:2000]], delimiter=separator, skipinitialspace=True), [])
            columns = _columns(tuple(header))
            if "text" in columns and len(columns) > 1:
                return list(_rows("\n".join(rows[above + 1 :]), above + 1, separator, header))
    return None


def _rows(body: str, above: int, separator: str, header: list[str]) -> Iterator[Line]:
    columns, source = _columns(tuple(header)), io.StringIO(body, newline="\n")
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
                yield Line(number, problem=_("A quotation mark is not closed."))
                cells = []
        if any(cell.strip() for cell in cells) and cells != header:
            if len(cells) <= columns["text"] or any(c.strip() for c in cells[len(header) :]):
                yield Line(number, problem=_("Its columns do not match the header."))
            else:
                yield _line(number, {f: cells[at] for f, at in columns.items() if at < len(cells)})
        number += taken


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def _broken(text: str) -> BadInput:
    """Read as a transcript, its keys would become speakers."""
    number = 1
    try:
        json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        number = getattr(error, "lineno", number)
    message = _("The JSON has a mistake at or just before line %(number)s.", number=number)
    return BadInput(message, reason="bad_json")


def _from_object(number: int, record: object) -> Line:
    if not isinstance(record, dict):
        return Line(number, problem=_("It is not a JSON object."))
    values = list(record.values())
    fields = {field: values[at] for field, at in _columns(tuple(record)).items()}
    if isinstance(sender := fields.get("sender"), dict):
        fields["sender"] = sender.get("name") or sender.get("id")
    if any(isinstance(value, dict | list | bool) for value in fields.values()):
        return Line(number, problem=_("Its id, sender, time and text must be plain values."))
    return _line(number, {f: str(value) for f, value in fields.items() if value is not None})


def _line(number: int, fields: Mapping[str, str]) -> Line:
    given = {f: value.strip() for f, value in fields.items()}
    text = given.pop("text", "").replace("\r\n", "\n")
    given = {f: value for f, value in given.items() if value.lower() not in _BLANKS}
    day, at, id_ = (given.get(field, "") for field in ("date", "time", "id"))
    return Line(
        number,
        text,
        sender=given.get("sender") or given.get("role", ""),
        time=at if re.search(r"\d{4}", at) else f"{day} {at}".strip(),
        id="" if _ROUNDED_ID.fullmatch(id_) else id_,
        role=given.get("role", ""),
    )


@lru_cache(maxsize=64)
def _columns(header: tuple[str, ...]) -> dict[str, int]:
    plain = [re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", h)).lower() for h in header]
    return {
        field: plain.index(name)
        for field, names in NAMES.items()
        if (name := next((name for name in names.split() if name in plain), None))
    }
