"""Who is reading: their language and time zone, and the translations for them.

Source text is English. Each package keeps its Chinese in a `zh.po` beside its code, and the
catalogs are merged on first use, so there is no compile step.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from babel.messages.pofile import read_po

Locale = Literal["zh", "en"]
LANGUAGES: dict[Locale, str] = {"zh": "简体中文", "en": "English"}
DEFAULT_ZONE = "Asia/Shanghai"
_EVIDENCE = re.compile(r"( \([^()]*\))?\Z")


@dataclass(frozen=True)
class Reader:
    locale: Locale = "en"
    zone: ZoneInfo = ZoneInfo(DEFAULT_ZONE)  # noqa: RUF009 (immutable)


_reader = ContextVar("reader", default=Reader())  # noqa: B039 (frozen)


def reader() -> Reader:
    return _reader.get()


def set_reader(someone: Reader) -> None:
    """Speak to `someone` from here on. Every request starts with this."""
    _reader.set(someone)


@contextmanager
def addressing(someone: Reader) -> Iterator[None]:
    token = _reader.set(someone)
    try:
        yield
    finally:
        _reader.reset(token)


@cache
def chinese() -> dict[str, str]:
    merged: dict[str, str] = {}
    for path in sorted(Path(__file__).parents[1].glob("*/zh.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                source, text = _first(message.id), _first(message.string or "")
                if source and text:
                    merged[source] = text
    return merged


def _first(forms: str | tuple[str, ...] | list[str]) -> str:
    """Chinese has one form, which is filed under the English singular."""
    return forms if isinstance(forms, str) else forms[0]


def gettext(text: str, /, **values: object) -> str:
    if reader().locale == "zh":
        text = chinese().get(text, text)
    return text % values if values else text


def translate_stored(reason: str) -> str:
    """A failure's reason, stored in either language, in the reader's.

    It must be a message with no placeholders, which evidence may follow: "No room. (HTTP 507)".
    """
    message, evidence, *_rest = _EVIDENCE.split(reason, maxsplit=1)
    return gettext(_english().get(message, message)) + (evidence or "")


@cache
def _english() -> dict[str, str]:
    return {text: source for source, text in chinese().items()}


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    """Choose the form for `num`, which the text can name as `%(num)d`."""
    return plural_form(singular, plural, num) % {"num": num, **values}


def plural_form(singular: str, plural: str, num: int) -> str:
    english = singular if num == 1 else plural
    return chinese().get(singular, english) if reader().locale == "zh" else english


_ = gettext
