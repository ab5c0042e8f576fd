"""Splitting a long text where a reader would pause. The parts add up to the whole."""

import re
from collections.abc import Iterator

LONGEST = 1500

_PAUSES = [re.compile(end) for end in (r"\n", r"[。！？；]|[.!?;]\s", r"[，、,\s]")]


def split(text: str, *, by_line: bool = False) -> Iterator[tuple[int, str]]:
    """Each part, and the code point at which it starts."""
    start = 0
    while start < len(text):
        part = text[start : start + LONGEST]
        if by_line and "\n" in part:
            part = part[: part.index("\n") + 1]
        elif start + LONGEST < len(text):
            ends = (m.end() for pause in _PAUSES for m in reversed(list(pause.finditer(part))))
            part = part[: next((end for end in ends if end > LONGEST // 3), LONGEST)]
        yield start, part
        start += len(part)
