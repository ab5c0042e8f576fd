"""What still stands in a space, and which of it a new statement means."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache

from app.language import times
from app.language.decisions import subjects
from app.language.decisions.clauses import grammar_of, value_of
from app.language.decisions.grammar import Act, Value
from app.language.decisions.shapes import Kind, Known
from app.language.decisions.statements import Statement
from app.language.decisions.subjects import core

# How well a subject fits, best first.
SAME, PART, MENTIONED = 4, 3, 2
_OLD = 4
"""What naming the old value is worth."""
_PER_TOKEN = 40
_FIGURE = re.compile(r"(?<![A-Za-z\d-])\d|[一二两三四五六七八九十][十百千万]")
_FIGURES = {Value.MONEY, Value.AMOUNT, Value.CHOICE}


@dataclass
class Thing:
    known: Known

    @cached_property
    def subject(self) -> str:
        return core(self.known.subject[:100])

    @cached_property
    def words(self) -> str:
        return core(self.known.text[:300])

    @cached_property
    def value(self) -> Value:
        return value_of(self.known.text, self.known.at)

    def fit(self, subject: str) -> int:
        """How surely `subject` names this thing."""
        said = core(subject)
        if not said or subjects.marks(said) - subjects.marks(self.subject + self.words):
            return 0
        if said == self.subject:
            return SAME
        if len(said.strip()) < 2:
            return 0
        if self.subject and (said in self.subject or self.subject in said):
            short, long = sorted((said, self.subject), key=len)
            after = long.partition(short)[2]
            is_other = grammar_of(long).wording.separate.search(
                after if long.isascii() else after.replace(" ", "")
            )
            # A narrower subject leaves the rest of a wide decision standing.
            is_narrower = long is said and not set(said.split()) <= set(self.words.split())
            return 0 if is_other else MENTIONED - 1 if is_narrower else PART
        return MENTIONED if said in self.words else 0


class _Change:
    """Weighs the signs that a statement takes back a thing. No points means that it does not."""

    def __init__(self, said: Statement, context: str) -> None:
        self._said = said
        self._signs = grammar_of(said.quote).signs
        self._value = Value.OWNER if said.owner else value_of(said.text, said.line.at)
        self._subject = core(said.subject)
        self._olds = [*filter(None, map(core, said.olds))]
        self._olds += [core(name) for old in said.olds for name in subjects.names(old)]
        self._old_days = _days(" ".join((said.reason, *said.olds)), said.line.at)
        is_vague = self._value is Value.CHOICE or said.act is Act.CANCEL
        self._around = core(said.reason if is_vague else f"{context} {said.reason}")

    def points(self, thing: Thing) -> int:
        said, old = self._said, thing.known
        is_exception = self._signs.once.search(said.quote) and self._signs.routine.search(old.text)
        if old.at > said.line.at or is_exception:
            return 0
        names_old = any(name and name in thing.words for name in self._olds)
        if said.act is Act.CANCEL:
            return self._cancels(thing, names_old)
        return self._changes(thing, names_old)

    def _cancels(self, thing: Thing, names_old: bool) -> int:
        if not self._subject:
            return _OLD * names_old or (not self._olds and self._is_meant(thing))
        if self._said.olds and not names_old:
            return 0
        # Dropping one part of a longer decision leaves the rest.
        least = PART if "，" in thing.known.text else MENTIONED
        fit = thing.fit(self._said.subject)
        return (
            fit + _OLD * names_old if fit >= (SAME if thing.value is Value.OWNER else least) else 0
        )

    def _changes(self, thing: Thing, names_old: bool) -> int:
        values = {self._value, thing.value}
        is_alike = len(values) == 1 or values == {Value.PLACE, Value.CHOICE}
        has_figures = all(_FIGURE.search(text) for text in (thing.known.text, self._said.text))
        is_near = values <= _FIGURES and has_figures
        if not (is_alike or is_near or (names_old and Value.OWNER not in values)):
            return 0
        fit = thing.fit(self._said.subject)
        if self._value is Value.TIME:
            names_old |= bool(self._old_days & _days(thing.known.text, thing.known.at))
        # "礼盒单价" is a figure of "礼盒", where "安卓上线" is only one of several launches.
        is_its_figure = self._value is Value.MONEY and self._subject.startswith(thing.subject)
        if fit >= MENTIONED or (fit and (names_old or (is_alike and is_its_figure))):
            return fit + _OLD * names_old + is_alike
        if names_old and not (self._subject and thing.subject):
            return _OLD
        if self._subject:
            # "金禾不要了，换回老李家" has the old value where a subject would stand.
            return PART * (names_old and self._subject in self._olds)
        if self._said.subject and not thing.subject:
            return MENTIONED * (self._said.subject == thing.known.subject)
        return is_alike and self._is_meant(thing)

    def _is_meant(self, thing: Thing) -> bool:
        """With no subject of its own, a statement is about what was just spoken of."""
        return bool(thing.subject) and thing.subject in self._around


class Standing:
    def __init__(self, known: Iterable[Known]) -> None:
        self._things: dict[str, Thing] = {}
        self._by_token: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_PER_TOKEN))
        self._waiting = sorted(known, key=lambda thing: thing.at)

    def add(self, known: Known) -> None:
        self._waiting.append(known)

    def retire(self, key: str) -> None:
        self._things.pop(key, None)

    def about(self, subject: str, kind: Kind, least: int = PART) -> Known | None:
        def points(thing: Thing) -> int:
            return fit if (fit := thing.fit(subject)) >= least else 0

        return self._best(subject, kind, points)

    def repeated(self, said: Statement, text: str) -> Known | None:
        """The decision that already says all of this."""
        words = set(core(text).split())
        due = _days(text, said.line.at)

        def points(thing: Thing) -> int:
            has_all = words <= set((thing.subject + thing.words).split()) or (
                said.act is Act.DECISION and thing.words in core(text) and len(thing.words) > 8
            )
            is_same = has_all and thing.fit(said.subject) >= PART
            return is_same and due == _days(thing.known.text, thing.known.at)

        return self._best(text, Kind.DECISION, points)

    def rival(self, said: Statement) -> Known | None:
        """A decision that fixes the same thing otherwise, though nobody spoke of a change."""
        value = value_of(said.text, said.line.at)
        if value is Value.CHOICE:
            return None
        return self._best(
            said.subject,
            Kind.DECISION,
            lambda thing: thing.fit(said.subject) == SAME and thing.value is value,
        )

    def replaced(self, said: Statement, context: str) -> Known | None:
        """The decision that a change or a cancellation retires, if exactly one fits best."""
        words = " ".join((said.subject, said.quote, context))
        return self._best(words, Kind.DECISION, _Change(said, context).points)

    def _best(self, words: str, kind: Kind, points: Callable[[Thing], int]) -> Known | None:
        scored = [(points(t), t.known) for t in self._sharing(words) if t.known.kind is kind]
        top = max((score for score, _ in scored), default=0)
        best = [known for score, known in scored if score == top > 0]
        return best[0] if len(best) == 1 else None

    def _sharing(self, words: str) -> list[Thing]:
        """The latest few things for each token, so that a long history costs no more."""
        for known in self._waiting:
            self._things[known.key] = Thing(known)
            for token in _keys(f"{known.subject[:100]} {known.text[:300]}"):
                self._by_token[token].append(known.key)
        self._waiting = []
        keys = {key for token in _keys(words) for key in self._by_token.get(token, ())}
        return [self._things[key] for key in keys if key in self._things]


def _keys(words: str) -> set[str]:
    return {pair[:4] if pair.isalpha() else pair for pair in subjects.pairs(words)}


@lru_cache(maxsize=1024)
def _days(text: str, at: datetime) -> frozenset[date]:
    return frozenset(w.day for w in times.scan(text[:300], at).times if w.day and not w.rule)
