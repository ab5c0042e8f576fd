"""What still stands in a space, and which of it a new statement means."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from app.language.decisions import subjects
from app.language.decisions.changes import Change, Clues, may_retire
from app.language.decisions.clauses import grammar_of, value_of
from app.language.decisions.grammar import Act, Value
from app.language.decisions.shapes import Kind, Known
from app.language.decisions.statements import Statement
from app.language.decisions.subjects import core
from app.language.decisions.things import PART, SAME, Thing, days

_PER_TOKEN = 40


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
        due = days(text, said.line.at)

        def points(thing: Thing) -> int:
            has_all = words <= set((thing.subject + thing.words).split()) or (
                said.act is Act.DECISION and thing.words in core(text) and len(thing.words) > 8
            )
            is_same = has_all and thing.fit(said.subject) >= PART
            return is_same and due == days(thing.known.text, thing.known.at)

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
        things = [thing for thing in self._sharing(words, Kind.DECISION) if may_retire(said, thing)]
        named = _leaders(things, Change(said, context).points)
        if len(named) == 1 or said.act is Act.CANCEL:
            return _only(named)
        return _only(_leaders(named or things, Clues(said, context).points))

    def _best(self, words: str, kind: Kind, points: Callable[[Thing], int]) -> Known | None:
        return _only(_leaders(self._sharing(words, kind), points))

    def _sharing(self, words: str, kind: Kind) -> list[Thing]:
        """The latest few things for each token, so that a long history costs no more."""
        for known in self._waiting:
            self._things[known.key] = Thing(known)
            for token in _keys(f"{known.subject[:100]} {known.text[:300]}"):
                self._by_token[token].append(known.key)
        self._waiting = []
        keys = {key for token in _keys(words) for key in self._by_token.get(token, ())}
        things = (self._things[key] for key in keys if key in self._things)
        return [thing for thing in things if thing.known.kind is kind]


def _leaders(things: list[Thing], points: Callable[[Thing], int]) -> list[Thing]:
    scores = [points(thing) for thing in things]
    top = max(scores, default=0)
    return [thing for thing, score in zip(things, scores, strict=True) if score == top > 0]


def _only(things: list[Thing]) -> Known | None:
    return things[0].known if len(things) == 1 else None


def _keys(words: str) -> set[str]:
    figures = grammar_of(words).wording.figure.finditer(words)
    units = {figure["unit"] for figure in figures if figure["unit"]}
    return units | {pair[:4] if pair.isalpha() else pair for pair in subjects.pairs(words)}
