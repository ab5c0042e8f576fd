"""Plain text: clipping it to a length, and reading it from uploaded files and archives."""

import math
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import charset_normalizer
from werkzeug.datastructures import FileStorage

from app.core.errors import BadInput, TooLarge
from app.core.i18n import _

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252", "big5", "utf_16_le", "utf_16_be"]
"""The likeliest first."""
MOST_CHAOS = 0.2
MAX_NAME = 200
ZIP = b"PK\x03\x04"
MAX_UNPACKED = 50 * 1024 * 1024
MAX_MEMBERS = 20_000
_UTF8_NAME = 0x800


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def clip_line(text: str, longest: int) -> str:
    """On one line, with single spaces."""
    return clip(" ".join(text.split()), longest)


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


def unzip(data: bytes, wanted: Callable[[str], object] = bool) -> Iterator[tuple[str, bytes]]:
    """The name and content of each wanted file. A zip bomb is refused before it is unpacked."""
    if data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise TooLarge(_("The archive holds more than 20,000 files."))
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if wanted(each.filename)]
            if sum(each.file_size for each in members) > MAX_UNPACKED:
                raise TooLarge(_("The file is larger than 50 MB when unpacked."))
            for each in members:
                # A size may be a lie, and only deflate stops at the amount that is asked for.
                if each.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile
                name = each.filename
                if not (name.isascii() or each.flag_bits & _UTF8_NAME):
                    name = decode(name.encode("cp437", "replace"))
                with archive.open(each) as file:
                    yield name, file.read(each.file_size + 1)
    except (BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        message = _("The archive is damaged or has a password. Unpack it, and choose its file.")
        raise BadInput(message, reason="bad_archive") from None
