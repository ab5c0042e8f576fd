"""From a chat's file to messages that have an id and a time. Nothing is stored here."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from app.chat_import.formats import archives, recordings, records, times, transcripts
from app.chat_import.formats.lines import PART, Line, check_count, digest
from app.chat_import.formats.times import DateOrder, Stamp
from app.core import text_files
from app.core.errors import BadInput
from app.core.i18n import _

MAX_ID = 200
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCE = re.compile(r"\s*```[\w-]*[ \t]*(?=\n)")


@dataclass(frozen=True)
class Reading:
    messages: list[tuple[Line, datetime]]
    unreadable: list[Line]
    is_undated: bool = False
    """Nothing says on which day it was, so it is dated by its import."""
    channels: list[str] = field(default_factory=list)


def read(
    data: bytes,
    name: str = "",
    began: Stamp | None = None,
    order: DateOrder | None = None,
    channel: str | None = None,
) -> Reading:
    """`began` is for a file that does not say when it did."""
    if not data.startswith(text_files.ZIP):
        return _placed(_lines(text_files.decode(data), name, {}), name, began, order)
    export = archives.read(data, channel)
    private = _("It is private. Choose it as the channel to import it.")
    lines = [Line(0, file=each, problem=private) for each in export.left_out]
    for path, text in export.texts.items():
        try:
            found = _lines(text, path, export.names)
        except BadInput as refusal:
            found = [Line(0, problem=refusal.message)]
        for line in found:
            line.file = path
        lines += found
        check_count(len(lines))
    reading = _placed(lines, name, began, order)
    if export.channels:
        reading.messages.sort(key=lambda message: message[1])
    return replace(reading, channels=export.channels)


def _placed(lines: list[Line], name: str, began: Stamp | None, order: DateOrder | None) -> Reading:
    order = order or times.order_in(line.time for line in lines)
    stamped: dict[str, tuple[Line, Stamp]] = {}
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
            named = times.read(recordings.start_in_name(name), None)
            began = replace(began, day=named.day) if began.at else named
    kept = [line for line, _stamp in stamped.values()]
    messages = list(zip(kept, times.place(stamps, began), strict=True))
    if kept and all(line.is_dated for line in kept) and messages[0][1] > messages[-1][1]:
        # Feishu's CLI and Slack's API list the newest first.
        messages.reverse()
        messages.sort(key=lambda message: message[1])
    return Reading(messages, [line for line in lines if line.problem], not (is_dated or began.day))


def _lines(text: str, name: str, names: Mapping[str, str]) -> list[Line]:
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
    if (lines := recordings.from_subtitles(plain)) is not None:
        return lines
    if (lines := records.from_table(text)) is not None:
        return lines
    if name.lower().endswith(".csv"):
        message = _("The table needs a header row with columns such as sender, time and text.")
        raise BadInput(message, reason="no_header")
    return transcripts.read(plain)


def _checked(line: Line, order: DateOrder | None) -> Stamp:
    if line.problem:
        raise BadInput(line.problem)
    if line.role.lower() in ("system", "tool"):
        raise BadInput(_("It is a system message."))
    if not line.text:
        raise BadInput(_("It has no text."))
    if _UNSTORABLE.search(line.text + line.sender + line.id + line.time):
        raise BadInput(_("This contains a character that cannot be stored."))
    stamp = times.read(line.time, order) if line.time else Stamp()
    return stamp if line.offset is None else replace(stamp, offset=line.offset)
