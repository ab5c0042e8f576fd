"""Which decision a change takes back: by what it names, or else by the talk that led to it."""

import re

from app.language.decisions import subjects
from app.language.decisions.clauses import CLAUSE, grammar_of, value_of
from app.language.decisions.grammar import Act, Value
from app.language.decisions.statements import Statement
from app.language.decisions.subjects import core
from app.language.decisions.things import MENTIONED, PART, SAME, Thing, days

_OLD = 4
"""What naming the old value is worth."""
_FIGURE = re.compile(r"(?<![A-Za-z\d-])\d|[一二两三四五六七八九十][十百千万]")
_FIGURES = {Value.MONEY, Value.AMOUNT, Value.CHOICE}
_FARTHEST = 4
"""A figure with no unit replaces one that is at most so many times larger or smaller."""


def may_retire(said: Statement, thing: Thing) -> bool:
    """Not a later decision, nor a routine to which it makes one exception."""
    signs = grammar_of(said.quote).signs
    is_exception = signs.once.search(said.quote) and signs.routine.search(thing.known.text)
    return thing.known.at <= said.line.at and not is_exception


class Change:
    """Weighs the signs that a statement takes back a thing. No points means that it does not."""

    def __init__(self, said: Statement, context: str) -> None:
        self._said = said
        self._value = Value.OWNER if said.owner else value_of(said.text, said.line.at)
        self._subject = core(said.subject)
        self._olds = [*filter(None, map(core, said.olds))]
        self._olds += [core(name) for old in said.olds for name in subjects.names(old)]
        self._old_days = days(" ".join((said.reason, *said.olds)), said.line.at)
        is_vague = self._value is Value.CHOICE or said.act is Act.CANCEL
        self._around = core(said.reason if is_vague else f"{context} {said.reason}")

    def points(self, thing: Thing) -> int:
        said = self._said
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
            names_old |= bool(self._old_days & days(thing.known.text, thing.known.at))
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


class Clues:
    """For a change that names no decision: "老刘又涨价" … "那换双汇".

    The old decision must fix the same kind of value, and the talk must point at it: by its figure,
    by opening on one of its words, or by a unit that only it has.
    """

    def __init__(self, said: Statement, context: str) -> None:
        self._said = said
        self._grammar = grammar_of(said.quote)
        self._value = Value.OWNER if said.owner else value_of(said.text, said.line.at)
        self._figures = self._figures_in(said.text)
        before = f"{context}\n{said.reason}"
        self._recalled = self._figures_in(f"{before}\n{said.quote}")
        clauses = (m[0] for line in before.splitlines() for m in CLAUSE.finditer(line))
        self._openings = {word for clause in clauses for word in self._telling(clause)[:1]}
        self._dismisses = bool(self._grammar.signs.dismissing.search(said.quote))
        self._own = set(self._telling(said.quote))

    def points(self, thing: Thing) -> int:
        old = self._figures_in(thing.known.text)
        if not self._is_comparable(thing, old):
            return 0
        words = set(self._telling(f"{thing.known.subject} {thing.known.text[:300]}"))
        recalls = any(
            number == other and (unit == its or (len(number) > 1 and not (unit and its)))
            for number, unit in old
            for other, its in self._recalled
        )
        is_spoken_of = bool(words & self._openings)
        shares_unit = self._value is not Value.TIME and any(
            not self._grammar.wording.common_unit.fullmatch(unit)
            for unit in _units(old) & _units(self._figures)
        )
        if self._said.subject and not self._is_akin(thing, is_spoken_of):
            return 0
        clues = 3 * recalls + 2 * is_spoken_of + (shares_unit and not self._said.subject)
        return clues and clues + bool(words & self._own)

    def _is_comparable(self, thing: Thing, old: set[tuple[str, str]]) -> bool:
        values = {self._value, thing.value}
        if self._dismisses and values == {Value.OWNER, Value.CHOICE}:
            return True
        if values & {Value.OWNER, Value.TIME}:
            return len(values) == 1
        if not (old and self._figures):
            return not self._figures and values <= {Value.CHOICE, Value.PLACE}
        return any(_may_follow(one, other) for one in old for other in self._figures - old)

    def _is_akin(self, thing: Thing, is_spoken_of: bool) -> bool:
        """Whether its own subject may be another word for the thing's: "车队" for "婚车"."""
        said, wording = self._said, self._grammar.wording
        new, old = core(said.subject).split(), thing.subject.split()
        is_sibling = new[-1:] == old[-1:] and new[:1] != old[:1] and min(len(new), len(old)) > 1
        is_separate = wording.separate.findall(said.subject) != wording.separate.findall(
            thing.known.subject
        )
        if is_sibling or is_separate or subjects.marks(said.subject) - subjects.marks(thing.words):
            return False
        if is_spoken_of and self._dismisses:
            return True
        heard = core(" ".join((thing.known.subject, thing.known.text, *thing.known.quotes))[:600])
        return not new or bool(set(new) & set(heard.split()))

    def _figures_in(self, text: str) -> set[tuple[str, str]]:
        found = self._grammar.wording.figure.finditer(text[:900])
        return {(match["number"], match["unit"] or "") for match in found}

    def _telling(self, text: str) -> list[str]:
        """The words that could name something, in order."""
        wording = self._grammar.wording
        parts = wording.empty.split(wording.lead.sub("", text))
        return [word for part in parts for word in subjects.words(part) if not word[0].isdigit()]


def _units(figures: set[tuple[str, str]]) -> set[str]:
    return {unit for _, unit in figures if unit}


def _may_follow(old: tuple[str, str], new: tuple[str, str]) -> bool:
    if old[1] and new[1]:
        return old[1] == new[1]
    if not (old[0][0].isdecimal() and new[0][0].isdecimal()):
        return False
    low, high = sorted((float(old[0]), float(new[0])))
    return high <= low * _FARTHEST
