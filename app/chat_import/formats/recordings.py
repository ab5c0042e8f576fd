"""Transcripts of recordings, whose times count from the start: subtitles, and their headers."""

import html
import re
from datetime import timedelta
from itertools import pairwise

from webvtt import Caption, WebVTT
from webvtt.errors import MalformedCaptionError, MalformedFileError

from app.chat_import.formats.lines import LABEL, NAME, Line
from app.chat_import.formats.times import DATE, STAMP
from app.core.errors import BadInput
from app.core.i18n import _

HEADER_WITHIN = 40

_SIGNS = {
    "vtt": re.compile(r"WEBVTT"),
    "srt": re.compile(r"\d+ *\n[\d:,. ]+-->"),
    "sbv": re.compile(r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\n"),
}
_TIMING = re.compile(r"\s*[\d:][^\s>]* *-->|\d+:\d\d:\d\d\.\d+,\d")
_SPEAKER = re.compile(
    rf"(?:>> ?|- )?(?:[\[【](?P<marked>[^\]】]{{1,40}})[\]】][:：]?|\((?P<alone>[^)]{{1,40}})\)$"
    rf"|(?P<name>{NAME}) ?(?:：|:(?!//|\d\d)))\s*"
)
_OFFSET = re.compile(r"(?:(\d\d?):)?(\d{1,3}):([0-5]\d)(?:\.\d+)?")
_FULL_DATE = re.compile(rf"(?<!\d)(?:{STAMP}|{DATE})", re.IGNORECASE)
_MINUTES_OPENING = re.compile(rf"\s*{STAMP} ?[|｜]", re.IGNORECASE)
_MINUTES_KEYWORDS = re.compile(r"(?:关键词|關鍵詞|keywords?) ?[:：]?", re.IGNORECASE)
_MINUTES_TEXT = re.compile(r"(?:文字记录|文字記錄|transcript) ?[:：]?", re.IGNORECASE)
_IN_FILE_NAME = re.compile(
    r"(?<!\d)(GMT)?(20\d\d)[-_.年]?(\d\d)[-_.月]?(\d\d)日?"
    r"(?:[-_ T]?(\d\d)[-_.:]?(\d\d)(?:[-_.:]?(\d\d))?)?(?!\d)"
)


def offset(written: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(written)):
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


def minutes_header(rows: list[str]) -> int:
    """How many rows Feishu Minutes has put above the talk: its date, length and keywords."""
    filled = [(at, row.strip()) for at, row in enumerate(rows[:HEADER_WITHIN]) if row.strip()]
    end = next((at + 1 for at, row in filled[:3] if _MINUTES_OPENING.match(row)), 0)
    for (_at, row), (below, words) in pairwise(filled[:6]):
        if end and _MINUTES_KEYWORDS.fullmatch(row):
            end = below if _OFFSET.search(words) else below + 1
    return next((at + 1 for at, row in filled[:8] if _MINUTES_TEXT.fullmatch(row)), end)


def start_in_header(rows: list[str]) -> str:
    found = (each[0] for row in rows for each in _FULL_DATE.finditer(row[:200]))
    return next((each for each in found if re.search(r"\d{4}", each)), "")


def start_in_name(file_name: str) -> str:
    """Zoom calls a file GMT20260302-013000_Recording.vtt, and others date theirs locally."""
    if not (found := _IN_FILE_NAME.search(file_name)):
        return ""
    utc, year, month, day, hour, minute, second = found.groups()
    at = f" {hour}:{minute}:{second or '00'}{'Z' if utc else ''}" if hour else ""
    return f"{year}-{month}-{day}{at}"


def from_subtitles(text: str) -> list[Line] | None:
    """A message for each cue. None if the text is not WebVTT, SRT or SBV."""
    kind = next((kind for kind, sign in _SIGNS.items() if sign.match(text.lstrip())), None)
    if kind is None:
        return None
    rows = [row.strip() for row in text.split("\n")]
    try:
        cues = WebVTT.from_buffer("\n".join(rows).strip().split("\n"), format=kind).captions
    except (MalformedFileError, MalformedCaptionError):
        raise BadInput(_("The subtitles cannot be read."), reason="no_messages") from None
    has_voices = any(cue.voice for cue in cues)
    labels = [_label(cue.text.partition("\n")[0])[0] for cue in cues if not has_voices]
    # In subtitles that name nobody, a colon is only a colon.
    has_labels = any(labels[:1]) or 2 * sum(map(bool, labels)) >= len(cues)
    lines, taken = [], 0
    for at in (at for at, row in enumerate(rows) if _TIMING.match(row)):
        # The library passes over a broken cue, which has to be named.
        cue = cues[taken] if taken < len(cues) else None
        if cue and rows[at + 1 : at + 1 + len(cue.lines)] == cue.lines:
            lines += _turns(at + 1, cue, has_labels)
            taken += 1
        else:
            lines.append(Line(at + 1, problem=_("Its times cannot be read.")))
    # Some tools name the speaker in every cue that they can, and some only when it changes.
    if not any(one.sender and one.sender == other.sender for one, other in pairwise(lines)):
        for above, line in pairwise(lines):
            line.sender = line.sender or above.sender
    return lines


def _turns(number: int, cue: Caption, has_labels: bool) -> list[Line]:
    turns: list[Line] = []
    for row in cue.lines:
        part = Caption(text=row)
        name, words = _label(part.text) if has_labels else (part.voice or "", part.text)
        if name or not turns:
            after = timedelta(seconds=cue.start_in_seconds)
            turns.append(Line(number, sender=html.unescape(name).strip(), offset=after))
        before, words = turns[-1].text, html.unescape(words).strip()
        gap = "" if not before or min(before[-1], words[:1]) >= "\u2e80" else " "
        turns[-1].text = f"{before}{gap}{words}".strip()
    return turns


def _label(row: str) -> tuple[str, str]:
    """The speaker, if the row begins with one, and the rest."""
    found = _SPEAKER.match(row)
    name = found[found.lastgroup or 0] if found else ""
    is_sound = found and found["marked"] and found.end() == len(row) and ":" not in row
    if not found or is_sound or LABEL.fullmatch(name):
        return "", row
    return name, row[found.end() :]
