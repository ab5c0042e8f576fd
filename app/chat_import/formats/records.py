"""Chats whose fields have names: JSON, JSON Lines, and tables with a header."""

import csv
import html
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from app.chat_import.formats.lines import FileLine, check_count
from app.core.errors import BadInput
from app.core.i18n import _

NAMES = {
    "id": "messageid msgid id 消息id 消息编号 编号",
    "sender": "senderdisplayname sendercard sendergroupcard senderremark sendername sendernickname "
    "sendernick sendmembername sendnickname userprofilerealname userprofiledisplayname "
    "authornickname authorname fromname fromnickname speakername 发送者名称 发送人名称 发送人姓名 "
    "发送者姓名 发送者昵称 发送人昵称 groupnickname 群昵称 群名片 remark 备注 nickname 昵称 "
    "displayname accountname realname sender speaker author from name username user who "
    "发送人 发送者 发言人 发言者 说话人 姓名 名字 用户名 用户 成员 作者",
    "sender_id": "senderid senderopenid sendersenderidopenid senderusername senderuin senderuserid "
    "senderuid fromid authorid userid user sender qq qq号 发送者id 发送人id",
    "talker": "talker strtalker",
    "is_own": "issender issend isself",
    "time": "dateunixtime time timestamp datetime sentat createdat createtime sendtime msgtime "
    "strtime formattedtime timestampms ts when "
    "时间 发送时间 发言时间 消息时间 日期时间 时间戳 创建时间",
    "date": "date day 日期 发送日期",
    "text": "text content message msg body bodycontent contenttext messagetext messagecontent "
    "strcontent utterance transcript 内容 消息内容 发言内容 聊天内容 消息 正文 文本 发言 "
    "blocks attachments",
    "role": "role 角色",
    "kind": "subtype msgtype messagetype typename type localtype 消息类型 类型",
    "system": "system issystemmessage",
    "recalled": "deleted recalled isrecalled",
    "mentions": "mentions",
}
"""What each field may be called, best first, with no case, spaces or punctuation.

A nested field goes by its path: `{"sender": {"name": …}}` is "sendername".
"""
Record = Mapping[str, Any]

_BLANKS = {"", "null", "none", "nan", "n/a", "na", "-"}
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)
"""A spreadsheet saves long numbers like this, which gives many rows the same one."""
_ACCOUNT = re.compile(r"(?:wxid|ou|on|cli|u)_[\w-]+|[UWB](?=[A-Z]*\d)[A-Z\d]{4,}|\d{5,}", re.ASCII)
_NOTICE = re.compile(
    r"system|service|1000[02]|系统(?:消息|通知|提示)?|(?:channel|group)_\w+|pinned_item|tombstone"
)
_TEXT_KEYS = ("text", "content", "msg", "data", "elements", "textElement", "zh_cn", "en_us")
_MAX_DEPTH = 12
_SLACK_TIME = re.compile(r"\d{10}\.\d{6}")
_SLACK_MARK = re.compile(r"<([@#!]|(?=\w{2,9}:))([^<>|]{1,2000})(?:\|([^<>]{0,2000}))?>")
_WECHAT_AUTHOR = re.compile(r"([A-Za-z][\w-]{4,40}):\n", re.ASCII)
_WECHAT_XML = re.compile(r"\s*<(?:\?xml|msg>|sysmsg)")
_WECHAT_TITLE = re.compile(r"<title>(?:<!\[CDATA\[)?([^<]{0,20000}?)(?:\]\]>)?</title>")

SEPARATORS = ",\t;|，；"
HEADER_WITHIN = 20

_LISTS = ("messages", "items", "data", "list", "records", "msgs", "result")
_JSON_LINE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_JSON_PIECE = re.compile(r'[\s\[\]{},]*(?:$|"[^"]*"\s*:)')

# One turn of a meeting can be longer than the default of 128 kB.
csv.field_size_limit(2**31 - 1)


def parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


@lru_cache(maxsize=256)
def columns_of(header: tuple[str, ...]) -> dict[str, list[str]]:
    """The headings that hold each field, best first."""
    plain = {
        re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", each[:80])).lower(): each
        for each in reversed(header)
    }
    if not plain.keys() & {"nickname", "昵称"}:
        # Only beside a nickname is a remark what WeChat means by it: one's own name for someone.
        plain = {name: each for name, each in plain.items() if name not in ("remark", "备注")}
    found = {
        field: [plain[n] for n in names.split() if n in plain] for field, names in NAMES.items()
    }
    return {field: headings for field, headings in found.items() if headings}


class Fields:
    def __init__(self, record: Record) -> None:
        self._values = dict(_paths(record))
        self._columns = columns_of(tuple(self._values))

    def raw(self, field: str) -> list[Any]:
        return [self._values[heading] for heading in self._columns.get(field, ())]

    def all(self, field: str) -> list[str]:
        plain = (
            str(each).strip() for each in self.raw(field) if isinstance(each, str | int | float)
        )
        return [each for each in plain if not (each.lower() in _BLANKS or _ROUNDED.fullmatch(each))]

    def one(self, field: str) -> str:
        return next(iter(self.all(field)), "")

    def is_set(self, field: str) -> bool:
        return self.one(field).lower() in ("1", "true")

    @property
    def name(self) -> str:
        return next((each for each in self.all("sender") if not _ACCOUNT.fullmatch(each)), "")

    @property
    def mentions(self) -> list[Record]:
        listed = (parsed(each) if isinstance(each, str) else each for each in self.raw("mentions"))
        found = (one for each in listed if isinstance(each, list) for one in each)
        return [one for one in found if isinstance(one, dict) and isinstance(one.get("name"), str)]


def names_in(records: Iterable[Fields]) -> dict[str, str]:
    """By account. A file may name someone only in some messages, or only where they are @-ed."""
    names: dict[str, str] = {}
    for record in records:
        names |= {str(each.get("id")): each["name"] for each in record.mentions}
        if (account := record.one("sender_id")) and (name := record.name):
            names[account] = name
    return names


def _line_of(number: int, record: Fields, names: Mapping[str, str]) -> FileLine:
    day, at, id_ = record.one("date"), record.one("time"), record.one("id")
    text, sender = _text(record), record.name or record.one("sender") or record.one("sender_id")
    if not sender and (talker := record.one("talker")):
        # WeChat's own table names the other side, and puts a group's speaker above the text.
        if talker.endswith("@chatroom") and (author := _WECHAT_AUTHOR.match(text)):
            talker, text = author[1], text[author.end() :]
        sender = _("Me") if record.is_set("is_own") else talker
    if _WECHAT_XML.match(text):
        text = html.unescape(title[1]) if (title := _WECHAT_TITLE.search(text)) else ""
    if _SLACK_TIME.fullmatch(at) and record.one("kind"):
        id_ = id_ or at
        text = html.unescape(_SLACK_MARK.sub(lambda mark: _slack_mark(mark, names), text))
    if "@_" in text:
        keys = {str(each.get("key")): f"@{each['name']}" for each in record.mentions}
        keys["@_all"] = "@all"
        text = re.sub(r"@_user_\d+|@_all", lambda key: keys.get(key[0], key[0]), text)
    is_notice = record.is_set("system") or any(map(_NOTICE.fullmatch, record.all("kind")))
    return FileLine(
        number,
        text.strip().replace("\r\n", "\n"),
        sender=names.get(sender, sender) or record.one("role"),
        time=at if re.search(r"\d{4}", at) else f"{day} {at}".strip(),
        id=id_,
        role="system" if is_notice else record.one("role"),
        problem=_("It was recalled.") if record.is_set("recalled") else "",
    )


def _paths(record: Record, above: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if key == "sender" and isinstance(value, str) and value.startswith("{"):
            value = parsed(value)  # An object, in a cell of a table.
        yield above + key, value
        if isinstance(value, dict) and above.count(".") < 2:
            yield from _paths(value, f"{above}{key}.")


def _text(record: Fields) -> str:
    """Feishu, and some WeChat tools, write a message's body as JSON inside a string."""
    kind = record.one("kind")
    for value in record.raw("text"):
        while kind and isinstance(value, dict) and value.keys() == {"content"}:
            value = value["content"]
        if kind and isinstance(value, str) and value.startswith('{"'):
            body = parsed(value)
            if isinstance(body, dict) and (kind != "text" or "text" in body):
                value = body
        if (text := _words(value, 0)).strip():
            return text
    return ""


def _words(node: object, depth: int) -> str:
    """Rich text is a list of runs, or of paragraphs that are lists of runs."""
    if depth > _MAX_DEPTH or node is None or isinstance(node, bool):
        return ""
    if isinstance(node, list):
        joint = "\n" if any(isinstance(each, list) for each in node) else ""
        return joint.join(filter(None, (_words(each, depth + 1) for each in node)))
    if not isinstance(node, dict):
        return str(node)
    if node.get("tag") == "at":
        return f"@{name} " if (name := node.get("user_name")) else f"{node.get('user_id', '')} "
    inner = (_words(node[key], depth + 1) for key in _TEXT_KEYS if key in node)
    text = next(filter(None, inner), "")
    if isinstance(address := node.get("href"), str) and address not in text:
        text = f"{text} ({address})" if text else address
    return "\n".join(filter(None, [_words(node.get("title"), depth + 1), text]))


def _slack_mark(mark: re.Match[str], names: Mapping[str, str]) -> str:
    sign, target, label = mark.groups()
    if sign:
        return f"{sign.replace('!', '@')}{names.get(target, label or target).lstrip('@')}"
    return f"{label} ({target})" if label and label not in target else label or target


def from_json(text: str, names: Mapping[str, str]) -> list[FileLine] | None:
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


def from_table(text: str) -> list[FileLine] | None:
    """None if no early row is a header with a column for the text and one more that is known."""
    rows = text.split("\n", HEADER_WITHIN)
    for above, row in enumerate(rows[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            header = next(csv.reader([row[:2000]], delimiter=separator, skipinitialspace=True), [])
            columns = columns_of(tuple(header))
            if "text" in columns and len(columns) > 1:
                body = "\n".join(rows[above + 1 :])
                return _lines(_rows(body, above + 1, separator, header), {})
    return None


def _rows(body: str, above: int, separator: str, header: list[str]) -> Iterator[tuple[int, object]]:
    text_at = header.index(columns_of(tuple(header))["text"][0])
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
                yield number, FileLine(number, problem=_("A quotation mark is not closed."))
                cells = []
        if any(cell.strip() for cell in cells) and cells != header:
            if len(cells) <= text_at or any(c.strip() for c in cells[len(header) :]):
                yield number, FileLine(number, problem=_("Its columns do not match the header."))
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
        is_message = columns_of(tuple(node)).keys() >= {"text", "time"} and "msg" not in node
        if inner is not None and not is_message:
            yield from _messages(inner, depth + 1)
        elif not node.keys() >= {"code", "msg"}:
            yield node
            yield from _messages(node.get("thread_replies") or [], depth + 1)


def _lines(items: Iterable[tuple[int, object]], names: Mapping[str, str]) -> list[FileLine]:
    found: list[tuple[int, Fields | FileLine]] = []
    for number, item in items:
        check_count(len(found))
        if isinstance(item, dict):
            found.append((number, Fields(item)))
        else:
            unreadable = FileLine(number, problem=_("It is not a JSON object."))
            found.append((number, item if isinstance(item, FileLine) else unreadable))
    names = {**names_in(each for _n, each in found if isinstance(each, Fields)), **names}
    return [each if isinstance(each, FileLine) else _line_of(n, each, names) for n, each in found]


def _broken(text: str) -> BadInput:
    """Read as a transcript, its keys would become speakers."""
    number = 1
    try:
        json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        number = getattr(error, "lineno", number)
    message = _("The JSON has a mistake at or just before line %(number)s.", number=number)
    return BadInput(message, reason="bad_json")
