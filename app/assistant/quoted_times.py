"""A model says which words are which time. Only our own parser says what they mean."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from app.language import times
from app.language.reading import Item, Reading
from app.language.when import When

_JOINING_WORDS = re.compile(
    r"\b(at|on|by|in|to|for|from|until|before|due|the|of|around|about)\b"
    r"|之前|以前|截止|左右|开始|提醒我?|[改挪移换调][到成]|[的在到于从前]|\W",
    re.I,
)


class Slot(StrEnum):
    WHEN = "when"
    REMIND = "remind"
    TARGET = "target_time"
    OTHER = "other_time"


class QuotedTimes:
    def __init__(
        self, text: str, now: datetime, ruled: Reading, names: Sequence[str | None]
    ) -> None:
        """`names` are the words that the model took for titles, which are therefore no times."""
        self.unread = ruled.unread_time
        self._text, self._now = text, now
        self._names = [name for name in names if name]
        self._ruled = {
            Slot.WHEN: ruled.when,
            Slot.REMIND: ruled.remind,
            Slot.TARGET: ruled.target.when if ruled.target else None,
            Slot.OTHER: ruled.other.when if ruled.other else None,
        }
        placed = [when for when in self._ruled.values() if when]
        self._spare = [when for when in times.scan(text, now).times if not _is_among(when, placed)]
        self._found = placed + self._spare

    def resolve(self, quote: str | None) -> When | None:
        """None for words that were never said, and for ones that we cannot read."""
        said = re.search(re.escape(quote), self._text, re.I) if quote else None
        if not said:
            return None
        span = set(range(*said.span()))
        inside = [when for when in self._found if span & _span(when)]
        rest = "".join(self._text[at] for at in sorted(span.difference(*map(_span, inside))))
        if self._is_unread(rest):
            self.unread = self.unread or said[0]
        return inside[0] if inside else None

    def length(self, quote: str | None) -> timedelta | None:
        found = times.scan(quote, self._now).lengths if quote and quote in self._text else []
        return found[0].value if found else None

    def assign(
        self, quoted: Mapping[Slot, str | None], items: Sequence[Item]
    ) -> dict[Slot, When | None]:
        """Give each slot its time, so that none which our parser found is lost."""
        slots = {slot: self.resolve(quote) for slot, quote in quoted.items()}
        if self._ruled[Slot.REMIND] and slots[Slot.WHEN] == self._ruled[Slot.REMIND]:
            slots[Slot.WHEN] = None

        def is_lost(when: When) -> bool:
            return not _is_among(when, [*slots.values(), *(item.when for item in items)])

        for slot, when in self._ruled.items():
            if when and is_lost(when):
                if slots[slot]:
                    return self._ruled
                slots[slot] = when
        for when in filter(is_lost, self._spare):
            if not any(when.text in name for name in self._names):
                slots[Slot.WHEN] = slots[Slot.WHEN] or when
        return slots

    def _is_unread(self, words: str) -> bool:
        """Whether what is left of a quote may change its meaning, as "答辩那天" does "三点"."""
        for name in self._names:
            words = words.replace(name, " ")
        if len(_JOINING_WORDS.sub("", words)) < 2:
            return False
        return not times.scan(words, self._now).lengths


def _span(when: When) -> set[int]:
    return set(range(when.offset, when.offset + len(when.text)))


def _is_among(when: When, others: Sequence[When | None]) -> bool:
    return any(other == when or _span(when) & _span(other) for other in others if other)
