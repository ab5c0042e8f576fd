"""Runs the learned models: where clauses end, what each asks for, and what its words are for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache
from itertools import groupby
from pathlib import Path

from app.language.reader import features, linear, moments
from app.language.reader.features import LONGEST_CLAUSE, PAUSES, Token
from app.language.reader.matching import fold
from app.language.scene import Scene
from app.language.when import When

WEIGHTS = Path(__file__).with_name("weights.gz")
SEVERAL = "several"
"""The action of a stretch that should have been cut into clauses."""
TIME_ROLES = ("at", "due", "rem", "old", "end", "free", "count")
LENGTH_ROLES = ("len", "later", "earlier", "longer", "shorter", "lead", "gap", "count")
THING_ROLES = ("t", "e", "before", "after", "but")
TAG_OF = dict.fromkeys((*TIME_ROLES, *LENGTH_ROLES), "time") | dict.fromkeys(THING_ROLES, "thing")
"""The tagger finds these spans by their kind, and a classifier then gives each its role."""

_TITLED = ("task", "event", "remind", "also", "need", "plan", "project", "habit")
_PLACE = re.compile(
    r"[\d第首头前后最下末一二两三]|first|second|third|th\b|last|next|final|top|est\b|upcoming|latter|former|bottom"
)
_EDGES = " \n\t,.;:!?，。；：！？、~～…-—–•*"
_PARTICLES = (
    "的地了过着是就在给把被有去来和跟与这那个我你先还又才能可想让为到从往向对下上里中等该应最很太挺"
)
_QUOTES = '"“”「」『』'
_OPENER = re.compile(
    r"^(?:请|帮我|please )*(?:记住|记一下|记下|remember(?: that)?)[\s,，:：]*", re.I
)
_ONWARDS_BEFORE = re.compile(r"\b(?:after|past|later than) $")
_ONWARDS_AFTER = re.compile("[以之往]?后(?!推|移|挪|延)|起| on(?:wards?)?$| or later")


@cache
def models() -> dict[str, linear.Model]:
    return linear.load(WEIGHTS)[1]


@dataclass(frozen=True)
class Span:
    role: str
    text: str
    value: When | timedelta | None = None
    is_masked: bool = False
    """The parser took it for a time, whether or not it could read it."""

    @property
    def is_unread(self) -> bool:
        return self.value is None and (self.is_masked or self.role in ("at", "due", "rem"))


@dataclass
class Clause:
    action: str
    text: str
    spans: Sequence[Span]
    mentions: Sequence[str]
    """Words of the scene's titles that stand outside every span."""
    classes: frozenset[str] = frozenset()
    explained: set[str] = field(default_factory=set)
    """The roles that a builder has asked for."""

    def said(self, *roles: str) -> list[Span]:
        self.explained.update(roles)
        return [span for span in self.spans if span.role in roles]

    def words(self, *roles: str) -> list[str]:
        return [span.text for span in self.said(*roles)]

    def times(self, *roles: str) -> list[When]:
        return [span.value for span in self.said(*roles) if isinstance(span.value, When)]

    def length(self, *roles: str) -> timedelta | None:
        values = (span.value for span in reversed(self.said(*roles)))
        return next((value for value in values if isinstance(value, timedelta)), None)

    def says(self, *classes: str) -> bool:
        """Whether it holds a word of one of these classes in words.txt."""
        return any(f"<{name}>" in self.classes for name in classes)

    def has(self, words: str) -> bool:
        """Whether the clause holds one of some words, given as a regular expression."""
        return bool(re.search(words, fold(self.text)))

    @property
    def title(self) -> str:
        first, *rest = self.words("n") or [""]
        for words in rest:
            first += " " * (first[-1].isascii() and words[0].isascii()) + words
        return first

    def itemised(self, *, shares: bool = True) -> list["Clause"]:
        """A clause for each item of a list, with the details that stand on its side of it."""
        places = [place for place, span in enumerate(self.spans) if span.role == "i"]
        names = [place for place, span in enumerate(self.spans) if span.role in ("n", "i")]
        days = [
            span
            for span in self.spans
            if span.role in ("at", "due", "rem") and getattr(span.value, "day", None)
        ]
        # Several names with a day each are several things, though no cut was made between them.
        if len(names) == len(days) > 1 and len({span.role == "rem" for span in days}) == 1:
            places = names
        if not places:
            return []
        details = [place for place, span in enumerate(self.spans) if span.role not in "ni"]
        leads = bool(details) and details[0] < places[0]
        parts, shared = [], list[Span]()
        for number, place in enumerate(places):
            before, after = ([-1, *places][number], [*places, len(self.spans)][number + 1])
            low, high = (before, place) if leads else (place, after)
            own = [self.spans[n] for n in details if low < n < high]
            if shares and not own:
                own = (
                    shared if leads else [self.spans[n] for n in details if details[0] > places[-1]]
                )
            shared = own
            parts.append(replace(self, spans=[Span("n", self.spans[place].text), *own]))
        return parts

    @property
    def unclassed(self) -> str:
        """Its longest stretch of words of no class: what it is about, if no span says."""
        text = self.text
        for span in self.spans:
            text = text.replace(span.text, "，") if span.value else text
        tokens = features.tokenize(text, moments.Scan(), date.min)
        runs = groupby(tokens, lambda token: not token.classes and token.shape != "mark")
        stretches = [list(run) for is_plain, run in runs if is_plain]
        found = [text[run[0].start : run[-1].end] for run in stretches]
        return max((words.removeprefix("时候") for words in found), key=len, default="")

    def without_opener(self) -> str:
        return _OPENER.sub("", self.text) or self.text

    @property
    def unexplained(self) -> list[Span]:
        unused = (span for span in self.spans if span.role not in (*self.explained, "none"))
        return [span for span in unused if span.value]


def trimmed(text: str) -> str:
    text = text.strip(_EDGES)
    is_quoted = len(text) > 2 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1] if is_quoted else text


def splits(tokens: Sequence[Token], most: int) -> Iterator[tuple[list[int], float]]:
    """The likeliest cuts, then those that differ in one doubtful place, with their odds."""
    model = models()["break"]
    chances = {
        place: model.classify(features.for_break(tokens, place))["cut"]
        for place in features.breaks(tokens)
    }
    cuts = {place for place, chance in chances.items() if chance > 0.45}
    yield _bounds(cuts, len(tokens)), 1
    odds = {place: min(p, 1 - p) / max(p, 1 - p) for place, p in chances.items()}
    for place in sorted(odds, key=odds.__getitem__, reverse=True)[: most - 1]:
        if odds[place] > 0.03:
            yield _bounds(cuts ^ {place}, len(tokens)), odds[place]
    if len(tokens) < 30 and cuts and (len(cuts) > 1 or odds[min(cuts)] <= 0.03):
        yield [0, len(tokens)], 0.03


def _bounds(cuts: set[int], size: int) -> list[int]:
    bounds = [0]
    for cut in [*sorted(cuts), size]:
        bounds += [*range(bounds[-1] + LONGEST_CLAUSE, cut, LONGEST_CLAUSE), cut]
    return bounds


def actions(tokens: Sequence[Token], previous: str, following: Sequence[Token]) -> dict[str, float]:
    return models()["action"].classify(features.for_action(tokens, previous, following))


def stretches(tokens: Sequence[Token], tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Each span's start, end and tag. A time is a span of its own unless it is part of a name."""
    for tag, group in groupby(range(len(tokens)), tags.__getitem__):
        places = list(group)
        timed = [place for place in places if tokens[place].is_time]
        if timed and tag in ("-", "time"):
            yield from ((place, place + 1, "time") for place in timed)
        elif tag != "-":
            yield places[0], places[-1] + 1, tag


def parse(text: str, tokens: Sequence[Token], action: str, scene: Scene) -> Clause:
    """The clause's spans, supposing that it asks for `action`."""
    items = features.for_tags(tokens, action)
    tags = models()["tags"].tag(items)
    renames = action == "change" and any("<rename>" in token.classes for token in tokens)
    for favour in (0.9, 1.6, 2.4)[: 2 + renames] if action in _TITLED or renames else ():
        # Most such clauses do name something, so a doubtful title is better than none.
        if "n" in tags or "i" in tags or (action == "remind" and "thing" in tags):
            break
        favoured = zip(tokens, tags, models()["tags"].tag(items, "n", favour), strict=True)
        tags = [old if token.is_time and not renames else new for token, old, new in favoured]
    if action == "swap" and sum(tag == "thing" for tag, _run in groupby(tags)) < 2:
        tags = models()["tags"].tag(items, "thing", 1.5)
    for place in range(1, len(tokens) - 1):
        # One character left between a name and a known word is the name's last.
        token, is_named = tokens[place], tags[place - 1] in ("n", "i", "thing")
        is_orphan = token.shape == "han" and not token.classes and tokens[place + 1].classes
        if (
            is_named
            and is_orphan
            and tags[place] == tags[place + 1] == "-"
            and token.word not in _PARTICLES
        ):
            tags[place] = tags[place - 1]
    hinges = dict(_hinges(tokens)) if action in ("task", "event", "remind", "place") else {}
    tags = ["thing" if place in hinges else tag for place, tag in enumerate(tags)]
    spans = []
    for start, end, tag in stretches(tokens, tags):
        words = trimmed(text[tokens[start].start : tokens[end - 1].end])
        if not words:
            continue
        value, role = None, tag
        if end == start + 1 and tokens[start].is_time:
            value = _with_direction(text, tokens[start])
        elif tag == "time":
            value = moments.reread(words, scene)
        if (
            isinstance(value, When)
            and (shift := moments.as_shift(value, scene))
            and action == "change"
        ):
            value, role = abs(shift), "later" if shift > timedelta() else "earlier"
        elif end - 1 in hinges:
            role = hinges[end - 1]
        elif tag in ("time", "thing"):
            chances = models()["role"].classify(features.for_role(tokens, start, end, tag, action))
            role = max(_roles(tag, value), key=lambda role: chances.get(role, 0))
        if tokens[start].is_time and (leaning := moments.leaning(words, value, scene)):
            gap, value = leaning
            spans += [Span("gap", words, gap)] * bool(gap)
            role = "rem" if action == "remind" else role if role in TIME_ROLES else "at"
            if value is None:
                continue
        if role == "nth" and not _PLACE.search(fold(words)):
            continue
        spans.append(Span(role, words, value, tokens[start].is_time))
    loose = groupby(zip(tokens, tags, strict=True), lambda it: it[1] == "-" and it[0].mention)
    runs = [[token for token, _tag in group] for mention, group in loose if mention]
    mentions = [trimmed(text[run[0].start : run[-1].end]) for run in runs]
    return Clause(action, words_of(text, tokens), spans, mentions, classes_of(tokens))


def _hinges(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """The places of a thing in the scene that "before" or "after" stands beside, with that word."""
    for mention, group in groupby(range(len(tokens)), lambda place: tokens[place].mention):
        places = list(group)
        if mention != features.EVENT:
            continue
        is_latin = tokens[places[0]].shape == "latin"
        beside = (
            tokens[max(places[0] - 2, 0) : places[0]] if is_latin else tokens[places[-1] + 1 :][:1]
        )
        for role in ("before", "after"):
            if any(f"<{role}>" in token.classes for token in beside):
                yield from ((place, role) for place in places)


def classes_of(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(name for token in tokens if not token.is_title for name in token.classes)


def words_of(text: str, tokens: Sequence[Token]) -> str:
    is_question = tokens[-1].word == "?"
    end = next((token.end for token in reversed(tokens) if token.word not in PAUSES), 0)
    return text[tokens[0].start : tokens[-1].end if is_question else end].strip()


def _roles(tag: str, value: When | timedelta | None) -> Sequence[str]:
    if tag == "thing":
        return THING_ROLES
    if value is None:
        return (*TIME_ROLES, *LENGTH_ROLES, "none")
    return (*(TIME_ROLES if isinstance(value, When) else LENGTH_ROLES), "none")


def _with_direction(text: str, token: Token) -> When | timedelta | None:
    if not isinstance(token.value, When):
        return token.value
    before = fold(text[max(token.start - 12, 0) : token.start])
    if _ONWARDS_BEFORE.search(before) or _ONWARDS_AFTER.match(text[token.end : token.end + 9]):
        return token.value.model_copy(update={"is_onwards": True})
    return token.value
