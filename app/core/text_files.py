"""Text files as people upload them: in any usual encoding, under any name."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

import charset_normalizer
from werkzeug.datastructures import FileStorage

LEGACY_ENCODINGS = ["gb18030", "big5", "cp932", "cp1251", "cp1252"]
MAX_NAME = 200
_SAMPLE_BYTES = 4096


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
    return re.sub(r"\r+\n|\r", "\n", decode_narrow(narrow(data))).replace("\ufeff", "")


def narrow(data: bytes) -> bytes:
    """Recode UTF-16, with or without its mark, so that line ends are single bytes."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace").encode()
    even, odd = (data[start:_SAMPLE_BYTES:2].count(0) for start in (0, 1))
    # Even Chinese text has spaces, digits and line ends, whose high byte is zero.
    if max(even, odd) > 3 * min(even, odd) + len(data[:_SAMPLE_BYTES]) // 100 + 1:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def decode_narrow(data: bytes) -> str:
    """UTF-8 if it mostly is, and otherwise the legacy encoding that fits."""
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd")
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if damaged * 2 <= intact:
        return text
    # A few short titles are too little for statistics, so the two usual cases come first.
    with suppress(UnicodeDecodeError):
        data.decode("gb2312")
        return data.decode("gb18030")
    if not re.search(rb"[\x80-\xff]{3}", data):
        return data.decode("cp1252", "replace")
    sample = b"\n".join([line for line in data.split(b"\n") if not line.isascii()][:500])
    fits = charset_normalizer.from_bytes(sample, cp_isolation=LEGACY_ENCODINGS).best()
    return data.decode(fits.encoding if fits else "gb18030", "replace")
