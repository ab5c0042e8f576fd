"""Which language a message is in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.core.i18n import Locale, Reader

_HAN = re.compile("[\u3400-\u9fff]")
_WORD = re.compile(r"[A-Za-z]{2,}")
_QUOTED = re.compile(r"[\"“「『].*?[\"”」』]")
_ENGLISH_GRAMMAR = re.compile(
    r"\b(the|an?|to|me|my|i|is|at|by|on|for|add|create|move|delete|remind|please)\b", re.I
)
_EVERYONES = {"ok", "okay", "hi", "no", "am", "pm"}


def detect(text: str) -> Locale | None:
    """None when the message does not tell, as with "OK" or "15:00"."""
    text = _QUOTED.sub("", text).strip() or text
    words = [word for word in _WORD.findall(text) if word.lower() not in _EVERYONES]
    if not _HAN.search(text):
        return "en" if words else None
    # Chinese borrows English nouns freely, but not English grammar.
    least = 2 if text[0].isascii() else 3
    return "en" if len(_ENGLISH_GRAMMAR.findall(text)) >= least else "zh"


def reader_of(text: str, usual: Reader, earlier: Sequence[str] = ()) -> Reader:
    """A message that does not tell is in the language of the last one that did."""
    told = filter(None, map(detect, [text, *reversed(earlier)]))
    return replace(usual, locale=next(told, usual.locale))


def sentences(parts: Iterable[str], reader: Reader) -> str:
    """Chinese has no space after a full stop."""
    return ("" if reader.locale == "zh" else " ").join(filter(None, parts))
