"""From a chat's file or archive to messages that have an id and a time."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import PurePosixPath

from app.chat_import.formats import records, times, transcripts
from app.chat_import.formats.lines import PART, FileLine, check_count, digest
from app.chat_import.formats.times import DateOrder, Stamp
from app.core import text as core_text
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import is_storable

_TEXT = re.compile(r"(?!__MACOSX/).*\.(?:jsonl?|ndjson|[ct]sv|txt|vtt|srt|sbv)", re.IGNORECASE)
_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")

MAX_ID = 200
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCE = re.compile(r"\s*```[\w-]*[ \t]*(?=\n)")


@dataclass
class Archive:
    texts: dict[str, str]
    """By path."""
    names: dict[str, str] = field(default_factory=dict)
    channels: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Private channels and direct messages, which are read only when asked for by name."""


def _read_archive(data: bytes, channel: str | None) -> Archive:
    files = {
        PurePosixPath(name): content for name, content in core_text.unzip(data, _TEXT.fullmatch)
    }
    if days := sorted(path for path in files if _SLACK_DAY.fullmatch(path.name)):
        return _slack(files, days, channel)
    chats = [path for path in files if re.match("_chat|.*WhatsApp", path.name)] or list(files)
    if len(chats) != 1:
        message = _("The archive must be a Slack export or hold one chat as text. Unpack it.")
        raise BadInput(message, reason="not_text")
    return Archive({chats[0].name: core_text.decode(files[chats[0]])})


def _slack(
    files: dict[PurePosixPath, bytes], days: list[PurePosixPath], channel: str | None
) -> Archive:
    def listed(name: str) -> list[records.Record]:
        content = files.get(days[0].parent.parent / name)
        items = records.parsed(core_text.decode(content)) if content else None
        return [one for one in items if isinstance(one, dict)] if isinstance(items, list) else []

    channels = sorted({path.parent.name for path in days})
    if channel and channel not in channels:
        message = _("The export has no channel called “%(name)s”.", name=channel)
        raise BadInput(message, field="channel")
    if channel or len(channels) == 1:
        wanted = {channel or channels[0]}
    else:
        public = listed("channels.json")
        wanted = {str(each.get("name")) for each in public} if public else set(channels)
    return Archive(
        {str(p): core_text.decode(files[p]) for p in days if p.parent.name in wanted},
        {str(user.get("id")): _name(user) for user in listed("users.json")},
        channels,
        [] if channel else [each for each in channels if each not in wanted],
    )


def _name(user: records.Record) -> str:
    profile = user["profile"] if isinstance(user.get("profile"), dict) else {}
    known = (user.get("real_name"), profile.get("real_name"), profile.get("display_name"))
    return str(next(filter(None, known), user.get("name") or user.get("id")))


@dataclass(frozen=True)
class ParsedFile:
    messages: list[tuple[FileLine, datetime]]
    unreadable: list[FileLine]
    is_undated: bool = False
    """Nothing says on which day it was, so it is dated by its import."""
    channels: list[str] = field(default_factory=list)


def read(
    data: bytes,
    name: str = "",
    began: Stamp | None = None,
    order: DateOrder | None = None,
    channel: str | None = None,
) -> ParsedFile:
    """`began` is for a file that does not say when it did."""
    if not data.startswith(core_text.ZIP):
        return _assign_ids_and_times(_lines(core_text.decode(data), name, {}), name, began, order)
    export = _read_archive(data, channel)
    private = _("It is private. Choose it as the channel to import it.")
    lines = [FileLine(0, file=each, problem=private) for each in export.left_out]
    for path, text in export.texts.items():
        try:
            found = _lines(text, path, export.names)
        except BadInput as refusal:
            found = [FileLine(0, problem=refusal.message)]
        for line in found:
            line.file = path
        lines += found
        check_count(len(lines))
    reading = _assign_ids_and_times(lines, name, began, order)
    if export.channels:
        reading.messages.sort(key=lambda message: message[1])
    return replace(reading, channels=export.channels)


def _assign_ids_and_times(
    lines: list[FileLine], name: str, began: Stamp | None, order: DateOrder | None
) -> ParsedFile:
    order = order or times.order_in(line.time for line in lines)
    stamped: dict[str, tuple[FileLine, Stamp]] = {}
    repeats: Counter[str] = Counter()
    for line in lines:
        try:
            stamp = _checked(line, order)
        except BadInput as refusal:
            line.problem = refusal.message
            continue
        line.is_dated = stamp.day is not None and stamp.at is not None
        if not line.id:
            # From what the line itself says: a time that was filled in may differ next time.
            said = digest(f"{line.sender}\n{stamp.key}\n{' '.join(line.text.split())}")
            repeats[said] += 1
            line.id, line.has_own_id = f"{said}-{repeats[said]}", False
        elif len(line.id) > MAX_ID or PART in line.id:
            line.id = digest(line.id)
        if line.id in stamped and (earlier := stamped[line.id][0]).text != line.text:
            earlier.problem = _("Line %(number)s has the same id.", number=line.number)
        stamped[line.id] = line, stamp
    stamps, began = [stamp for _line, stamp in stamped.values()], began or Stamp()
    is_dated = any(stamp.day for stamp in stamps)
    if not (is_dated or began.day):
        with suppress(BadInput):
            named = times.read(transcripts.start_in_name(name), None)
            began = replace(began, day=named.day) if began.at else named
    kept = [line for line, _stamp in stamped.values()]
    messages = list(zip(kept, times.place(stamps, began), strict=True))
    if kept and all(line.is_dated for line in kept) and messages[0][1] > messages[-1][1]:
        # Feishu's CLI and Slack's API list the newest first.
        messages.reverse()
        messages.sort(key=lambda message: message[1])
    return ParsedFile(
        messages, [line for line in lines if line.problem], not (is_dated or began.day)
    )


def _lines(text: str, name: str, names: Mapping[str, str]) -> list[FileLine]:
    if fence := _FENCE.match(text):
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise BadInput(_("There is nothing in it to import."), reason="no_messages")
    if text.startswith("%PDF") or len(_CONTROLS.findall(text[:2000])) > 10:
        message = _("This is not a text file. Save it as CSV or plain text, or paste its text.")
        raise BadInput(message, reason="not_text")
    if (lines := records.from_json(text, names)) is not None:
        return lines
    check_count(text.count("\n") // 4)
    # As copied from a terminal, a web page or a phone.
    plain = re.sub("[\u00a0\u2005\u202f]", " ", _COLOUR.sub("", text))
    if (lines := transcripts.from_subtitles(plain)) is not None:
        return lines
    if (lines := records.from_table(text)) is not None:
        return lines
    if name.lower().endswith(".csv"):
        message = _("The table needs a header row with columns such as sender, time and text.")
        raise BadInput(message, reason="no_header")
    return transcripts.read(plain)


def _checked(line: FileLine, order: DateOrder | None) -> Stamp:
    if line.problem:
        raise BadInput(line.problem)
    if line.role.lower() in ("system", "tool"):
        raise BadInput(_("It is a system message."))
    if not line.text:
        raise BadInput(_("It has no text."))
    if not is_storable(line.text + line.sender + line.id + line.time):
        raise BadInput(_("This contains a character that cannot be stored."))
    stamp = times.read(line.time, order) if line.time else Stamp()
    return stamp if line.offset is None else replace(stamp, offset=line.offset)
