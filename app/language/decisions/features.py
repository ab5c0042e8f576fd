"""A line of talk as the models see it: words with their classes, and times and names masked."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, groupby, pairwise, takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from app.language.reader.linear import ngrams
from app.language.reader.matching import fold, stem

WORDS = Path(__file__).with_name("words.txt")
TIME, NUMBER, PERSON, OTHER = "<time>", "<number>", "<person>", "<other>"
VALUES = (TIME, NUMBER, PERSON)
TELLING = frozenset(
    (*VALUES, OTHER, "meal", "private", "milestone", "topic", "trouble", "outsider")
)
"""The classes that say what a line is about. The others say what it does."""

HEDGES = frozenset(("heard", "they", "if", "laugh", "ask", "?", "meal", "private", "bot", "me"))
_EVEN = (0.1, 0.3, 0.5, 0.7, 0.9)
FINE = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85)
"""Marks for `steps`."""
_MASKS: dict[str | None, str] = {"time": TIME, "number": NUMBER, "person": PERSON}
_REMEMBERED = 512
"""Linking asks again for the lines of a batch, and the next batch for the same decisions."""
_N = r"[\d一二两三四五六七八九十]{1,3}"
# Only to mask them: the time parser would cost more than all the rest of a line's reading.
_TIME = (
    rf"(?:[这本上下]{{1,2}}个?)?(?:周|星期|礼拜)[一二三四五六日天末]|[这本上下]个?(?:周|月)[底初]?"
    rf"|{_N}月(?:{_N}[号日]?|[份底初])?|{_N}[号日]|(?!一点){_N}点半?|\d\d?:\d\d|[今明后][天晚早]"
    r"|[月年][底初]|[上下]午|[早晚]上|\d\d?(?:st|nd|rd|th| ?[ap]m)\b|\d\d?/\d\d?"
    r"|(?:(?:next|this) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:next|this) (?:week|month)"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} \d\d?(?:st|nd|rd|th)?\b"
    r"|(?:today|tonight|tomorrow|mon|tue|wed|thu|fri)\b"
)
_SURNAME = (
    "[王李张刘陈杨赵黄周吴徐孙胡朱何郭林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蒋"
    "蔡杜苏魏孟马高范金姚卢钱江方石白丁沈任秦顾孔汪廖夏贾叶程吕邱侯龙万段雷]"
)
_TOKEN = re.compile(
    rf"(?P<time>{_TIME})|(?P<person>[小老阿]{_SURNAME}|{_SURNAME}(?:[总姐哥]|老师|经理)"
    r"|^(?!we |who )[a-z]+(?= (?:owns|leads|takes over|is (?:taking over|responsible|in charge))))"
    r"|(?P<number>\d+(?:[.,]\d+)*|[一二两三四五六七八九十][十百千万][一二三四五六七八九十百千万]*)"
    r"|\+1\b|[a-z]+-?\d+(?![\d月号])|[a-z]+(?:'[a-z]+)?|(?<=[^\x00-\x7f]) +(?=[^\x00-\x7f])"
    r"|[^\s\ufe0f🏻-🏿]"
)
_NAME = re.compile(
    r"""(?<![A-Za-z0-9])(?:[A-Z]{1,12}-\d{1,8}|[A-Z][a-z]{0,12}[A-Z][A-Za-z0-9]{0,20})(?![A-Za-z0-9])
    |(?<=[《「])[^《「》」\n]{2,30}(?=[》」])""",
    re.VERBOSE,
)
_KIND, _KEY = attrgetter("kind"), attrgetter("key")
_NO_NAMES = {"OK", "TBD", "FYI", "AM", "PM", "LGTM", "ASAP", "TODO", "LOL", "BTW"}


class TalkToken(NamedTuple):
    word: str
    """A Chinese character, or the stem of a word."""
    kind: str
    """The class of the word that it is part of. A mark is its own, and any pause is ","."""
    start: int
    end: int
    key: str
    """Its word, or for a time, a number or a person, only which of those it is."""


@cache
def classes() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, *words in map(str.split, WORDS.read_text("utf-8").splitlines()):
        found.setdefault(name, []).extend(word.replace("_", " ") for word in words)
    del found["#"]
    return found


@cache
def _lexicon() -> dict[tuple[str, ...], str]:
    """Each word's class. The beginning of a longer word is there too, with none."""
    known = {_spelled(word): name for name, words in classes().items() for word in words}
    return {word[:size]: "" for word in known for size in range(1, len(word))} | known


@cache
def _spelled(word: str) -> tuple[str, ...]:
    return tuple(map(stem, _words(word)))


def _words(text: str) -> Iterator[str]:
    return (match[0] for match in _TOKEN.finditer(fold(text)))


def tokenize(text: str, people: Collection[str] = ()) -> Sequence[TalkToken]:
    lower = text.lower()
    return _tokens(text, tuple(name for name in people if name.lower() in lower))


@lru_cache(maxsize=_REMEMBERED)
def _tokens(text: str, people: tuple[str, ...]) -> Sequence[TalkToken]:
    lexicon = _lexicon()
    matches = list(_TOKEN.finditer(fold(text)))
    words = tuple([stem(word) if word.isascii() else word for word in map(re.Match.group, matches)])
    named = [tuple(map(stem, _words(name))) for name in people]
    tokens: list[TalkToken] = []
    until, kind = 0, ""
    for start, match in enumerate(matches):
        word = words[start]
        if start >= until:
            until = end = start + 1
            kind = _MASKS.get(match.lastgroup) or (OTHER if word[-1].isalnum() else word)
            kind = "," if kind.isspace() or kind in ".;!~…、" else kind
            while end <= len(words) and (found := lexicon.get(words[start:end])) is not None:
                until, kind = (end, found) if found else (until, kind)
                end += 1
            for name in named:
                if start + len(name) >= until and words[start : start + len(name)] == name:
                    until, kind = start + len(name), PERSON
        tokens.append(TalkToken(word, kind, *match.span(), kind if kind in VALUES else word))
    return tokens


def outline(tokens: Sequence[TalkToken]) -> list[str]:
    return [kind for kind, _same in groupby(map(_KIND, tokens))]


def for_act(
    tokens: Sequence[TalkToken], before: Sequence[TalkToken], *, is_same_speaker: bool
) -> set[str]:
    keys = [key for key, _same in groupby(map(_KEY, tokens))]
    kinds = outline(tokens)
    brief = [kind for kind in kinds if kind not in ("small", OTHER)]
    plain = brief if HEDGES.isdisjoint(kinds) else ()
    return {
        f"length {len(tokens).bit_length()}",
        f"same speaker {is_same_speaker}",
        *ngrams(["^", *keys, "$"], 2),
        *map("~".__add__, ngrams(["^", *kinds, "$"])),
        # A class is said three times, so that it outweighs the rare words around it.
        *[f"{copy} {kind}" for kind in kinds for copy in "#%"],
        *[f"{copy} plain {kind}" for kind in plain for copy in "#%"],
        *map("<".join, combinations(dict.fromkeys(brief), 2)),
        *map("ends ".__add__, takewhile(",".__ne__, kinds[-2::-1])),
        *map("before ".__add__, map(_KIND, before)),
        *map("opens ".__add__, takewhile(",".__ne__, kinds)),
        *map("first ".__add__, takewhile(",".__ne__, keys[:4])),
    }


def for_subject(tokens: Sequence[TalkToken]) -> list[list[str]]:
    keys = ["^", "^", *(token.key for token in tokens), "$", "$"]
    runs = [(kind, len(list(same))) for kind, same in groupby(token.kind for token in tokens)]
    kinds = ["^", "^", *(kind for kind, _size in runs), "$", "$"]
    items: list[list[str]] = []
    for number, (kind, size) in enumerate(runs):
        far_left, left, _own, right, far_right = kinds[number : number + 5]
        for offset in range(size):
            last, key, following = keys[len(items) + 1 : len(items) + 4]
            words = [key, f"{last}<", f">{following}", f"{last} {key}<", f">{key} {following}"]
            around = [f"{left}<{kind}", f"{kind}>{right}", f"{left}<{kind}>{right}"]
            further = [f"{far_left} {left}<{kind}", f"{kind}>{right} {far_right}"]
            place = [f"{kind} from {min(offset, 6)}", f"{kind} to {min(size - offset, 6)}"]
            place += [
                f"{kind} {min(offset, 6)} of {min(size, 7)} {key.isascii()}",
                f"{key} at {min(offset, 4)}",
            ]
            items.append([*words, *around, *further, *place, f"{kind} {key.isascii()}"])
    return items


def grams(tokens: Sequence[TalkToken]) -> set[str]:
    """The telling words and characters, their neighbouring pairs, and the figures in times."""
    found, last = set[str](), ""
    for word, kind, _start, _end, _key in tokens:
        if kind in TELLING:
            found.update((word, f"{last} {word}") if last else (word,))
        if kind == TIME:
            found.update(re.findall(r"\d+|周.|[a-z]{3}(?=[a-z]*day?)", word))
        last = word if kind in TELLING else ""
    return found


@lru_cache(maxsize=_REMEMBERED)
def grams_of(text: str) -> frozenset[str]:
    return frozenset(grams(tokenize(text)))


def goal(text: str) -> set[str]:
    """The grams of what it changes something to."""
    tokens = tokenize(text)
    changes = [place for place, token in enumerate(tokens) if token.kind == "change"]
    return grams(tokens[changes[-1] :]) if changes else set()


def steps(name: str, value: float, marks: tuple[float, ...] = _EVEN) -> tuple[str, ...]:
    """A number, as one feature for each mark that it reaches."""
    return _named_marks(name, marks)[: bisect_right(marks, value)]


@cache
def _named_marks(name: str, marks: tuple[float, ...]) -> tuple[str, ...]:
    return tuple(f"{name} {mark}" for mark in marks)


def names(text: str) -> list[str]:
    """Things named in a way that cannot be mistaken: "CRM", "REQ-052", "《员工手册》"."""
    found = _NAME.findall(unicodedata.normalize("NFKC", text))
    return [name for name in dict.fromkeys(found) if name not in _NO_NAMES]


def has(text: str, kind: str) -> bool:
    return kind in outline(tokenize(text))


def is_lasting(text: str) -> bool:
    """Whether it sets a convention. In "上线以后", the same word only says when."""
    pairs = pairwise(["", *outline(tokenize(text))])
    return any(kind == "lasting" and last not in ("milestone", "done") for last, kind in pairs)
