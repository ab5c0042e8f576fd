"""A masked message with its language's grammar, and the details that can be read from any part."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.language import titles
from app.language.en import ENGLISH
from app.language.grammar import Grammar, Phrase
from app.language.languages import detect
from app.language.masks import Masked, mask
from app.language.reading import Act, Mention, Reading
from app.language.when import When
from app.language.zh import CHINESE

_PRIORITIES = {(True, True): 1, (True, False): 2, (False, True): 3, (False, False): 4}


def grammar_of(text: str) -> Grammar:
    return CHINESE if detect(text) == "zh" else ENGLISH


@dataclass(frozen=True)
class Sentence:
    masked: Masked
    grammar: Grammar
    now: datetime

    @classmethod
    def of(cls, text: str, now: datetime) -> "Sentence":
        return cls(mask(text, now), grammar_of(text), now)

    @property
    def text(self) -> str:
        return self.masked.text

    @property
    def body(self) -> str:
        """Without closing politeness and punctuation."""
        return self.grammar.commands.tail.sub("", self.text)

    @property
    def is_question(self) -> bool:
        return bool(self.grammar.commands.asks.search(self.text))

    def without_lead(self, piece: str) -> str:
        lead = self.grammar.commands.lead.match(piece)
        return piece[lead.end() if lead else 0 :]

    def title(self, piece: str) -> str | None:
        return titles.core(piece, self.masked, self.grammar.details)

    def mention(self, piece: str) -> Mention:
        return titles.mention(piece, self.masked, self.grammar.details)

    def is_past(self, when: When) -> bool:
        last = when.last_day or when.day
        return last is not None and last < self.now.date()

    def details(self, act: Act, piece: str) -> Reading:
        return Reading(
            act=act,
            when=self.masked.time(piece),
            duration=self.masked.length(piece),
            sections=self.number(self.grammar.details.sections, piece),
            priority=self.priority(piece),
            unread_time=self.masked.unread(piece),
        )

    def change(self, act: Act, piece: str) -> Reading:
        """Like `details`, where a length may be how far something moves."""
        reading = self.details(act, piece)
        if reading.duration and not reading.when and (shift := self._shift(piece)):
            return reading.model_copy(update={"shift": shift, "duration": None})
        return reading

    def number(self, phrase: Phrase, piece: str) -> int | None:
        if not (found := phrase.search(piece)):
            return None
        word = next(filter(None, found.groups())).lower()
        return (int(word) if word.isdecimal() else self.grammar.details.numbers.get(word)) or None

    def ordinal(self, piece: str) -> int | None:
        words = self.grammar.details
        place = self.number(words.ordinal, piece)
        return -abs(place) if place and words.from_the_end.search(piece) else place

    def priority(self, piece: str) -> int | None:
        words = self.grammar.details
        important = _said(piece, words.important, words.unimportant)
        urgent = _said(piece, words.urgent, words.not_urgent)
        if important is None and urgent is None:
            return None
        # Work counts as important until someone says that it is not.
        return _PRIORITIES[important is not False, bool(urgent)]

    def _shift(self, piece: str) -> timedelta | None:
        words, length = self.grammar.details, self.masked.length(piece)
        if length and words.earlier.search(piece):
            return -length
        return length if words.later.search(piece) else None


def _said(piece: str, yes: re.Pattern[str], no: re.Pattern[str]) -> bool | None:
    return False if no.search(piece) else True if yes.search(piece) else None
