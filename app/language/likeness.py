"""Matching what someone called a thing against titles."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

ENOUGH = 0.5
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_FILLERS = {"的", "了", "个", "这", "那", "我", "the", "a", "an", "my", "that", "this", "one"}
_GENERIC = re.compile(
    "会议?|课程?|日程|活动|安排|事情?|事件|时间块|任务|meeting|event|class|appointment|call|block|task|偏好|preference"
)


def best(words: str, things: Iterable[T], key: Callable[[T], str]) -> list[T]:
    """The things whose titles match `words` best, or none if none is close."""
    scored = [(score(words, key(thing)), thing) for thing in things]
    top = max((points for points, _ in scored), default=0)
    return [thing for points, thing in scored if points == top >= ENOUGH]


def score(words: str, title: str) -> float:
    said, named = _tokens(words), _tokens(title)
    if not said or not named:
        return 0
    if said == named:
        return 3
    if _holds(named, said):
        return 2
    # "REQ-052" is not "REQ-053", however alike they look.
    if _numbers(said) - _numbers(named):
        return 0
    if _holds(said, named):
        return 1 + len(named) / len(said)
    rest = iter(named)
    if all(token in rest for token in said):
        return 1  # An abbreviation, as "高数" is of "高等数学".
    pairs = _pairs(said)
    return len(pairs & _pairs(named)) / (len(pairs) + 0.01) if pairs else 0


def is_generic(words: str) -> bool:
    """Whether the words only name a kind of thing."""
    return bool(_GENERIC.fullmatch("".join(_tokens(words))))


def _tokens(text: str) -> list[str]:
    found = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    return [token for token in found if token not in _FILLERS]


def _holds(whole: list[str], part: list[str]) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(whole)} "


def _numbers(tokens: list[str]) -> set[str]:
    return {token for token in tokens if any(character.isdigit() for character in token)}


def _pairs(tokens: list[str]) -> set[tuple[str, str]]:
    return set(itertools.pairwise(tokens))
