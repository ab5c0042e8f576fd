"""What still stands in a space, and which of it a new statement means."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import pairwise

from app.language import times
from app.language.decisions import subjects
from app.language.decisions.grammar import Act, Value
from app.language.decisions.shapes import Kind, Known
from app.language.decisions.statements import Statement, grammar_of, value_of

# How well a subject fits, best first.
SAME, PART, MENTIONED = 4, 3, 2
_PER_TOKEN = 40
_FIGURES = {Value.MONEY, Value.AMOUNT, Value.CHOICE}


def _core(words: str) -> str:
    return subjects.core(words, grammar_of(words))


@dataclass
class Thing:
    known: Known

    @cached_property
    def subject(self) -> str:
        return _core(self.known.subject[:100])

    @cached_property
    def words(self) -> str:
        return _core(self.known.text[:300])

    @cached_property
    def value(self) -> Value:
        return value_of(self.known.text, self.known.at)

    def fit(self, subject: str) -> int:
        """How surely `subject` names this thing."""
        said = _core(subject)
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
        words = set(_core(text).split())
        due = _days(text, said.line.at)

        def points(thing: Thing) -> int:
            has_all = words <= set((thing.subject + thing.words).split()) or (
                said.act is Act.DECISION and thing.words in _core(text) and len(thing.words) > 8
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
        value = Value.OWNER if said.owner else value_of(said.text, said.line.at)
        olds = [core for old in said.olds if (core := _core(old))]
        around, reason = _core(context + " " + said.reason), _core(said.reason)
        has_subject = bool(_core(said.subject))
        old_days = _days(" ".join((said.reason, *said.olds)), said.line.at)

        def points(thing: Thing) -> int:
            if thing.known.at > said.line.at:
                return 0
            fit = thing.fit(said.subject)
            names_old = any(old in thing.words for old in olds)
            if said.act is Act.CANCEL:
                if olds and not names_old:
                    return 0
                is_whole = fit >= (SAME if thing.value is Value.OWNER else MENTIONED)
                return fit + 4 * names_old if is_whole or (names_old and not has_subject) else 0
            is_alike = value is thing.value or {value, thing.value} == {Value.PLACE, Value.CHOICE}
            is_near = {value, thing.value} <= _FIGURES and bool(
                subjects.marks(thing.words) and subjects.marks(said.text)
            )
            if not (is_alike or is_near or (names_old and value is not Value.OWNER)):
                return 0
            if value is Value.TIME:
                names_old |= bool(old_days & _days(thing.known.text, thing.known.at))
            if fit >= MENTIONED or (fit and names_old):
                return fit + 4 * names_old + is_alike
            if names_old and not (has_subject and thing.subject):
                return 4
            if has_subject:
                # "金禾不要了，面粉换回老李家": a name is enough, where a date or a person is not.
                is_named = _core(said.subject) in olds and names_old
                return 3 * is_named
            if said.subject and not thing.subject:
                return 2 * (said.subject == thing.known.subject)
            is_meant = thing.subject and thing.subject in (
                reason if value is Value.CHOICE else around
            )
            return bool(is_meant and is_alike)

        return self._best(" ".join((said.subject, said.quote, context)), Kind.DECISION, points)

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
    found = subjects.tokens(words)
    pairs = {first + second for first, second in pairwise(found) if not first.isascii()}
    return pairs | {token[:4] if token.isalpha() else token for token in found if token.isascii()}


@lru_cache(maxsize=1024)
def _days(text: str, at: datetime) -> frozenset[date]:
    return frozenset(w.day for w in times.scan(text[:300], at).times if w.day and not w.rule)
