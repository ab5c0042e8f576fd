"""Which standing statement a new one is about, and the features for judging what it does to it."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, pairwise

from app.language.decisions import features
from app.language.decisions.features import (
    FINE,
    NUMBER,
    OTHER,
    PERSON,
    TELLING,
    VALUES,
    grams_of,
    steps,
)
from app.language.decisions.shapes import PAUSE, FindingKind, KnownStatement
from app.language.decisions.talk import FIRM, Exchange

_CODE = re.compile(r"[a-z]+-?\d+")
_FIGURE = re.compile(r"\d{1,12}(?:\.\d+)?")
_TIME_FORM = re.compile(r"(周|星期|礼拜|day)|([号日月]|\d[a-z]{2}$| \d)|(点|:|[ap]m)")
_DATE_OF = re.compile(r"(?<=..)(?:时间|日期| date| time)$")
_REPEATING = re.compile(r"每|\b(?:every|each|weekly|daily)\b", re.IGNORECASE)
_ONCE = re.compile(r"[这本下][周次个]|[今明]天|\b(?:this|next|today|tomorrow)\b", re.IGNORECASE)
"""Calling off this week's meeting does not end the weekly one."""
_WEIGHTS = {
    "own": 1.0,
    "lead": 1.0,
    "around": 0.5,
    "names its subject": 0.25,
    "lead names its subject": 0.1,
    "same value": 0.08,
    "same figure": 0.2,
    "near figure": 0.1,
    "same form of time": 0.1,
    "other value": -0.1,
    "other subject": -0.05,
    "recent": -0.05,
    "just said": 0.3,
}


@dataclass
class Episode:
    """A statement, with the talk around it."""

    known: KnownStatement
    people: Collection[str] = ()

    @cached_property
    def tokens(self) -> Sequence[features.TalkToken]:
        return features.tokenize(self.known.text, self.people)

    @cached_property
    def subject(self) -> Set[str]:
        """Its subject's grams, without a closing "date" or "time": "上线时间" is "上线"."""
        return grams_of(_DATE_OF.sub("", self.known.subject))

    @cached_property
    def changed(self) -> set[str]:
        """The words that lead up to "改成" in their clause: "单科班" is not "全科班"."""
        end = next((token.start for token in self.tokens if token.kind == "change"), 0)
        clause = re.split(r"[，,。：；\s]", self.known.text[:end])[-1]
        return {t.word for t in features.tokenize(_DATE_OF.sub("", clause)) if t.kind == OTHER}

    @cached_property
    def figures(self) -> list[float]:
        """As logarithms, since a price or a count seldom changes by more than double."""
        words = (token.word.replace(",", "") for token in self.tokens if token.kind == NUMBER)
        return [math.log2(float(word) + 1) for word in words if _FIGURE.fullmatch(word)]

    @cached_property
    def time_forms(self) -> set[int | None]:
        """Whether it names a weekday, a date or an hour. A change tends to name the same."""
        times = (token.word for token in self.tokens if token.kind == features.TIME)
        return {form.lastindex for word in times for form in _TIME_FORM.finditer(word)}

    @cached_property
    def stated(self) -> Set[str]:
        return grams_of(self.known.subject) | grams_of(self.known.text)

    @cached_property
    def own(self) -> set[str]:
        return set(self.stated).union(*map(grams_of, self.known.quotes))

    @cached_property
    def around(self) -> set[str]:
        return set[str]().union(*map(grams_of, self.known.around)) - self.own

    @cached_property
    def values(self) -> set[str]:
        """The kinds of thing that it fixes, and the units of its figures."""
        units = {b.word for a, b in pairwise(self.tokens) if a.kind == NUMBER and b.kind != ","}
        kinds = {PERSON if token.kind == "own" else token.kind for token in self.tokens}
        return units | kinds.intersection(VALUES)


@dataclass(frozen=True)
class Match:
    known: KnownStatement
    score: float
    is_named: bool
    """The new one's own words point at this one alone, and nothing in them points away."""
    own: Set[str]
    """The old one's words."""
    signs: dict[str, float]
    margin: float
    """Its lead over the next best."""


def best(new: Episode, standing: Sequence[Episode], *, is_change: bool = False) -> Match | None:
    """`new` has only a subject that it names itself, and only the lines before it."""
    compared = _compared(new, standing, is_change=is_change) if standing else []
    rated = [
        (sum(_WEIGHTS[n] * v for n, v in signs.items()), signs, old) for signs, old in compared
    ]
    if not rated:
        return None
    (score, signs, old), *others = sorted(rated, key=lambda r: (r[0], r[2].known.at), reverse=True)
    is_named = (
        (
            signs["names its subject"] == 1
            or (signs["own"] > 0.3 and not new.subject)
            or signs["just said"] > 0
        )
        and not (signs["other subject"] or signs["other value"] or new.changed - old.stated)
        and not (_REPEATING.search(old.known.text) and _ONCE.search(new.known.text))
        and all(
            rest < score * 0.7 and rival["own"] < signs["own"] * 0.8 + 0.01
            for rest, rival, _ in others
        )
    )
    margin = score - (others[0][0] if others else 0)
    return Match(old.known, score, is_named, old.own, signs, margin)


def _compared(
    new: Episode, standing: Sequence[Episode], *, is_change: bool
) -> list[tuple[dict[str, float], Episode]]:
    # "REQ-052" is not "REQ-053", however alike they look.
    codes = set(filter(_CODE.fullmatch, new.own))
    standing = [
        old
        for old in standing
        if not (codes and any(map(_CODE.fullmatch, old.subject)) and codes.isdisjoint(old.subject))
    ]
    holders = Counter(chain.from_iterable(old.own for old in standing))

    @cache
    def rarity(gram: str) -> float:
        return _worth(gram) / math.pow(max(holders[gram], 1), 0.7)

    def weight(grams: Collection[str]) -> float:
        return sum(map(rarity, grams))

    def cosine(one: Set[str], other: Set[str]) -> float:
        if one.isdisjoint(other):
            return 0
        return weight(one & other) / math.sqrt((weight(one) + 2) * (weight(other) + 2))

    def share(part: Set[str], whole: Set[str]) -> float:
        return len(part & whole) / max(len(part), 1)

    stated = {quote for old in standing for quote in old.known.quotes}
    lead = [grams_of(text) for text in new.known.around if text not in stated]
    near, kinds = set[str]().union(*lead[:2]), new.values.intersection(VALUES)
    is_bare = is_change and sum(t.kind in TELLING.difference(VALUES) for t in new.tokens) < 2
    found, last, own_and_near = [], next(iter(new.known.around), ""), new.own | near
    for old in standing:
        # Statements made in one sitting have the same lines around them, which shows nothing.
        is_recent = new.known.at - old.known.at < PAUSE
        heed = is_change or not is_recent
        if not (heed and new.known.kind is FindingKind.DECISION) and new.own.isdisjoint(old.own):
            continue
        signs = {
            "own": cosine(new.own, old.own),
            "lead": heed
            * max((cosine(g, old.own) * 0.8**n for n, g in enumerate(lead)), default=0),
            "around": not is_recent and cosine(own_and_near, old.around),
            "names its subject": max(share(old.subject, new.own), share(new.subject, old.own)),
            "lead names its subject": heed * share(old.subject, near),
            "same value": min(len(new.values & old.values), 2),
            "same figure": any(map(str.isdigit, old.own & (own_and_near if heed else new.own))),
            "near figure": is_change
            and any(0 < abs(a - b) < 1.1 for a in new.figures for b in old.figures),
            "same form of time": is_change and bool(new.time_forms & old.time_forms),
            "other value": bool(kinds) and not kinds & old.values,
            "other subject": bool(new.subject - old.own - old.around),
            "recent": is_recent,
            "just said": is_bare and bool(kinds & old.values) and last in old.known.quotes,
        }
        found.append((signs, old))
    return found


def _worth(gram: str) -> float:
    """An English word is worth a Chinese one, which is two characters and their pair."""
    return 0.5 if len(gram) == 1 else 2 if gram.isascii() and gram.isalpha() else 1


def for_verdict(
    point: Exchange, new: Episode, match: Match | None, standing: Sequence[Episode]
) -> list[str]:
    """To tell whether it is "new", "replaces" its match, says the "same" again, or is "none"."""
    head, (first, *answers) = point.head, point.said
    changing = max(said.chance("change", "cancel") for said in point.said)
    item = [
        "any",
        f"{first.act} {answers[0].act if answers else 'alone'}",
        *(step for act, p in head.acts.items() for step in steps(act, p, FINE[1::2])),
        *steps("firm", max(said.chance(*FIRM) for said in point.said), FINE),
        *steps("firm alone", head.firmness, (*FINE[3:], 0.92, 0.97)),
        *steps("stating", head.chance(*FIRM, "prop"), FINE),
        *steps("changing", changing, FINE),
        *steps("agreed", point.agreed, FINE[4:]),
        *steps("answers", len(answers), (1, 2)),
        *steps("grams", len(head.grams), (1, 4, 10, 20, 35)),
        *{f"has {token.kind}" for token in head.tokens if token.kind.isalpha()},
        f"has a subject {bool(new.subject)}",
    ]
    asked = [token.kind for said in first.before[:2] if said.act == "q" for token in said.tokens]
    if not {"meal", "private"}.isdisjoint(asked):
        item += ["has meal", "has private", "answers small talk"]
    if not match:
        return [*item, "no match"]
    # A recap draws on several decisions, so its words are looked for in all of them.
    decided = [old.own for old in standing if old.known.kind is FindingKind.DECISION]
    words = [token for token in head.tokens if token.kind in features.TELLING]
    unheard = [t for t in words if not any(t.word in own for own in decided)]
    values = [t.word for t in words if t.kind in VALUES or t.word.isascii() != head.text.isascii()]
    differs = any(value not in match.own for value in values)
    has_news = any(token.word in values for token in unheard)
    alike = len(head.grams & match.own) / max(len(head.grams), 1)
    return [
        *item,
        *steps("score", match.score, (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55, 0.7, 0.9)),
        *steps(f"score changing {changing > 0.25}", match.score, (0.1, 0.2, 0.3, 0.5)),
        *steps(f"score differs {differs}", match.score, (0.1, 0.2, 0.3, 0.5)),
        *steps("margin", match.margin, (0.03, 0.1, 0.2)),
        *(step for sign, size in match.signs.items() for step in steps(sign, size, FINE[1::2])),
        *steps(f"alike {differs}", alike, FINE[3:]),
        *steps(f"heard {has_news}", 1 - len(unheard) / max(len(words), 1), FINE[5:]),
        f"values {bool(values)} {differs} {has_news} {match.score > 0.3}",
        f"named {match.is_named} {differs}",
    ]
