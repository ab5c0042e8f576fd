"""A message with each time, length and quotation replaced by a single private character.

The grammar can then say "a time goes here", and a verb inside quotation marks commands nothing.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from app.language import characters
from app.language.times import scan
from app.language.when import When

_TIMES, _UNREAD, _LENGTHS, _QUOTES = 0xE000, 0xE400, 0xE800, 0xEC00
MOST = 0x400
"""How many masks of one kind there are, and so the longest text that can be masked."""

TIME, LENGTH, QUOTE = "[\ue000-\ue7ff]", "[\ue800-\uebff]", "[\uec00-\uefff]"

_ANY = re.compile("[\ue000-\uefff]")
_QUOTED = re.compile(
    r"""“[^”\n]+”|"[^"\n]+"|「[^」\n]+」|『[^』\n]+』|《[^》\n]+》|【[^】\n]+】|‘[^’\n]+’"""
    r"|(?<![A-Za-z0-9])'[^'\n]+'(?![A-Za-z0-9])"
)


@dataclass
class Masked:
    text: str = ""
    words: dict[str, str] = field(default_factory=dict)
    whens: dict[str, When] = field(default_factory=dict)
    lengths: dict[str, timedelta] = field(default_factory=dict)
    traditional: dict[int, str] = field(default_factory=dict)
    """The characters that `text` holds in simplified form, as they were written."""

    def restore(self, piece: str) -> str:
        piece = piece.translate(self.traditional)
        return _ANY.sub(lambda found: self.words[found[0]], piece)

    def times(self, piece: str) -> list[When]:
        """The times in a piece. A day and an hour that were said apart become one."""
        found: list[When] = []
        for when in (self.whens[char] for char in piece if char in self.whens):
            if found and (whole := _joined(found[-1], when) or _joined(when, found[-1])):
                found[-1] = whole
            else:
                found.append(when)
        return found

    def time(self, piece: str) -> When | None:
        return next(iter(self.times(piece)), None)

    def length(self, piece: str) -> timedelta | None:
        return next((self.lengths[char] for char in piece if char in self.lengths), None)

    def unread(self, piece: str) -> str | None:
        masks = (char for char in piece if _UNREAD <= ord(char) < _LENGTHS)
        return next((self.words[char] for char in masks), None)


def mask(text: str, now: datetime) -> Masked:
    text = _ANY.sub(" ", text[:MOST])
    masked, cells = Masked(), list(text)

    def cover(base: int, offset: int, words: str) -> str:
        char = chr(base + offset)
        cells[offset : offset + len(words)] = [char, *[""] * (len(words) - 1)]
        masked.words[char] = words
        return char

    for quoted in _QUOTED.finditer(text):
        cover(_QUOTES, quoted.start(), quoted[0])
    found = scan(_QUOTED.sub(lambda quoted: "\ufffc" * len(quoted[0]), text), now)
    for unread in found.unread:
        cover(_UNREAD, unread.offset, unread.text)
    for length in found.lengths:
        masked.lengths[cover(_LENGTHS, length.offset, length.text)] = length.value
    for when in found.times:
        masked.whens[cover(_TIMES, when.offset, when.text)] = when
    simplified = characters.reversible(text)
    masked.traditional = {ord(new): old for old, new in simplified.items()}
    plain = "".join(simplified.get(cell, cell) for cell in cells)
    masked.text = re.sub(r"[^\S\n]+", " ", plain).replace("’", "'").strip()
    return masked


def _joined(day: When, hour: When) -> When | None:
    if day.clock or day.part or hour.day or not (hour.clock or hour.part):
        return None
    kept = {"day": day.day, "last_day": day.last_day, "rule": day.rule}
    return hour.model_copy(update={**kept, "is_deadline": day.is_deadline or hour.is_deadline})
