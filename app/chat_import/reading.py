"""From a chat's text to messages that have an id and a time. Nothing is stored here."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from app.chat_import import records, times, transcripts
from app.chat_import.lines import PART, Line, digest
from app.chat_import.times import DateOrder, Stamp
from app.core.errors import BadInput
from app.core.i18n import _

MAX_ID = 200
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a]")
_FENCE = re.compile(r"\s*```[\w-]*[ \t]*(?=\n)")


@dataclass(frozen=True)
class Reading:
    messages: list[tuple[Line, datetime]]
    unreadable: list[Line]


def read(text: str, name: str, day: date | None, order: DateOrder | None) -> Reading:
    lines = _lines(text, name)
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
    moments = times.place([stamp for _line, stamp in stamped.values()], day)
    return Reading(
        [(line, at) for (line, _stamp), at in zip(stamped.values(), moments, strict=True)],
        [line for line in lines if line.problem],
    )


def _lines(text: str, name: str) -> list[Line]:
    if fence := _FENCE.match(text):
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise BadInput(_("There is nothing in it to import."), reason="no_messages")
    if text.startswith(("%PDF", "PK\x03")) or len(_CONTROLS.findall(text[:2000])) > 10:
        message = _("This is not a text file. Save it as CSV or plain text, or paste its text.")
        raise BadInput(message, reason="not_text")
    for reader in (records.from_json, records.from_table):
        if (lines := reader(text)) is not None:
            return lines
    if name.lower().endswith(".csv"):
        message = _("The table needs a header row with columns such as sender, time and text.")
        raise BadInput(message, reason="no_header")
    return transcripts.read(text)


def _checked(line: Line, order: DateOrder | None) -> Stamp:
    if line.problem:
        raise BadInput(line.problem)
    if not line.text:
        raise BadInput(_("It has no text."))
    if line.role.lower() in ("system", "tool"):
        raise BadInput(_("It is a system message."))
    if _UNSTORABLE.search(line.text + line.sender + line.id + line.time):
        raise BadInput(_("This contains a character that cannot be stored."))
    return times.read(line.time, order) if line.time else Stamp()
