"""Matching what someone called a thing against titles, by n-grams weighted by their rarity."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from app.language.characters import SIMPLIFIED

SYNONYMS = Path(__file__).with_name("synonyms.txt")

# One character for one, so that offsets hold in the original.
_FOLD: dict[int, str | int] = {
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)},
    **{ord(old): new for old, new in SIMPLIFIED.items()},
    **str.maketrans("\u3000\u00a0\t\r’。–—", "    '.--"),
}
_WORD = re.compile(r"[a-z]+|\d+|[^\W_]")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$")
_FILLER = re.compile(
    "[的了个这那我和跟与把场节条项啊吧呢]|the|an?|my|our|that|this|one|with|to|for|of|and|on|in|at|s"
)
_GENERIC = re.compile(
    "[会议课程日活动安排事情件任务儿提醒待办约老师小总]"
    "|meet|event|class|appoin|appt|call|block|task|thing|sessio|remind|item|deadli|ddl|[都全部所有些活]|all|every|each"
)


def fold(text: str) -> str:
    return text.translate(_FOLD)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return _ENDING.sub("", word)[:6] if word.isalpha() else word


def resemblances(text: str, titles: Sequence[str]) -> list[float]:
    """From 0 to 1, how much of each title is in the text. What few titles share counts most."""
    said = _grams(text).keys()
    grams = {title: _grams(title) for title in titles}
    holders = Counter(gram for held in grams.values() for gram in held.keys() & said)
    scores = dict.fromkeys(grams, 0.0)
    for title, held in grams.items():
        if shared := held.keys() & said:
            rare = sum(held[gram] / (1 + 0.3 * math.log(holders[gram])) for gram in sorted(shared))
            scores[title] = rare and rare / (rare + 1) * (1 + rare / sum(held.values())) / 2
    return [scores[title] for title in titles]


def is_generic(text: str) -> bool:
    """Whether the words only name a kind of thing, as 会议 and "my meetings" do."""
    return all(_GENERIC.fullmatch(gram) for gram in _grams(text) if " " not in gram)


def stems(text: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in _WORD.findall(fold(text)))


@cache
def _synonyms() -> dict[tuple[str, ...], list[str]]:
    groups = defaultdict(list)
    for words in map(str.split, SYNONYMS.read_text("utf-8").splitlines()):
        for word in words if words[0] != "#" else ():
            groups[stems(word)].append(f"~{words[0]}")
    return dict(groups)


@lru_cache(maxsize=512)
def _grams(text: str) -> dict[str, float]:
    """Words, Chinese characters, pairs of them and synonyms, with their worth before rarity."""
    words = stems(text)
    worth = {
        word: (1.7 if word.isascii() else 0.6) * (0.2 if _GENERIC.fullmatch(word) else 1)
        for word in words
        if not _FILLER.fullmatch(word)
    }
    pairs = {
        f"{first} {second}": min(worth.get(first, 0), worth.get(second, 0), 0.5)
        for first, second in pairwise(words)
    }
    phrases = (words[n : n + size] for n in range(len(words)) for size in (1, 2, 3, 4))
    groups = (group for phrase in phrases for group in _synonyms().get(phrase, ()))
    return worth | pairs | dict.fromkeys(groups, 1.2)


def _literal(text: str) -> float:
    return sum(worth for gram, worth in _grams(text).items() if gram[0] != "~")


class Index:
    """Titles, to be found by a part or a loose form of them."""

    def __init__(self, titles: Iterable[str]) -> None:
        self._holders: dict[str, set[str]] = defaultdict(set)
        for title in set(titles):
            for gram in _grams(title):
                self._holders[gram].add(title)

    def _weights(self, text: str) -> dict[str, float]:
        return {
            gram: worth / (1 + 0.3 * math.log(len(self._holders.get(gram, ())) or 1))
            for gram, worth in _grams(text).items()
        }

    def overlaps(self, text: str) -> dict[str, float]:
        """How much each title shares with `text`, however much else either holds."""
        shared: dict[str, float] = defaultdict(float)
        for gram, weight in self._weights(text).items():
            for title in self._holders.get(gram, ()) if weight else ():
                shared[title] += weight
        return shared

    def scores(self, text: str) -> dict[str, float]:
        """From 0 to 1, for each title that shares anything with `text`."""
        said = self._weights(text)
        whole, numbers = sum(said.values()), set(filter(str.isdigit, said))
        scores = {}
        for title, weight in self.overlaps(text).items():
            grams = _grams(title)
            of_said = weight / whole
            of_title = sum(grams[gram] for gram in said if gram in grams) / sum(grams.values())
            scores[title] = max(0.85 * of_said + 0.15 * of_title, 0.7 * of_title**2 + 0.3 * of_said)
            # "REQ-052" is not "REQ-053", however alike they look.
            if numbers - grams.keys() and any(map(str.isdigit, grams)):
                scores[title] /= 2
        return scores

    def stretches(self, words: Sequence[str]) -> Iterator[tuple[int, int, str, float]]:
        """Where folded words follow a title: the start, the end, the title and its share."""
        stems = [stem(word) for word in words]
        start = 0
        while start < len(stems):
            end, titles = start + 1, self._holders.get(stems[start], set())
            while titles and end < len(stems):
                longer = titles & self._holders.get(f"{stems[end - 1]} {stems[end]}", set())
                if not longer:
                    break
                end, titles = end + 1, longer
            worth = _literal(" ".join(words[start:end])) if titles else 0
            if worth > 0.8 and not (end == start + 1 and words[start].isdigit()):
                title = min(titles, key=lambda title: (len(title), title))
                yield start, end, title, worth / _literal(title)
                start = end
            else:
                start += 1
