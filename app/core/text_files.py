"""Text files as people upload them: in any usual encoding, under any name."""

import math
import re
from dataclasses import dataclass

import charset_normalizer
from werkzeug.datastructures import FileStorage

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252", "big5", "utf_16_le", "utf_16_be"]
"""The likeliest first."""
MOST_CHAOS = 0.2
MAX_NAME = 200


@dataclass(frozen=True)
class Skipped:
    """A part of a file that was left out."""

    where: str
    reason: str


def name_of(file: FileStorage) -> str:
    base = (file.filename or "").replace("\\", "/").rpartition("/")[2]
    return "".join(filter(str.isprintable, base))[:MAX_NAME]


def decode(data: bytes) -> str:
    """The text with no byte order marks, and with "\\n" for every kind of line end."""
    # The library's own threshold would turn down valid UTF-8 that is full of symbols.
    fits = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # UTF-8 with a character cut short fits nothing well, and loses only that character.
    _chaos, rank = min([(MOST_CHAOS, 0), *map(_score, fits)])
    text = data.decode(ENCODINGS[rank], "replace")
    return re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "")


def _score(fit: charset_normalizer.CharsetMatch) -> tuple[float, int]:
    """A few short titles fit several encodings equally, and `best()` then takes GBK for Big5."""
    rank = min(ENCODINGS.index(name) for name in fit.could_be_from_charset if name in ENCODINGS)
    return 0 if rank == 0 and b"\0" not in fit.raw else fit.chaos, rank
