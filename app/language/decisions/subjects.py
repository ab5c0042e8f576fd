"""What a statement is about, and whether two are about the same thing."""

import re
import unicodedata
from datetime import datetime
from itertools import pairwise

from app.language import times
from app.language.decisions import en, zh
from app.language.decisions.grammar import Grammar

LONGEST = 14
"""In tokens: Chinese characters, or words."""

_TOKEN = re.compile(r"[一-鿿]|[a-z]+-?\d+(?:\.\d+)*|\d+(?:\.\d+)*|[^\W\d_一-鿿]+")
_NAME = re.compile(
    r"""(?<![A-Za-z0-9])(?:[A-Z]{1,12}-\d{1,8}|[A-Z][a-z]{0,12}[A-Z][A-Za-z0-9]{0,20})(?![A-Za-z0-9])
    |(?<=[《「])[^《「》」\n]{2,30}(?=[》」])""",
    re.VERBOSE,
)
_NO_NAMES = {"OK", "TBD", "FYI", "AM", "PM", "LGTM", "ASAP", "TODO", "LOL", "BTW"}
_MARKS = re.compile(r"[^\w .+#/&'-]|^[ .-]+")


def names(text: str) -> list[str]:
    """Things named in a way that cannot be mistaken: "CRM", "REQ-052", "《员工手册》"."""
    found = _NAME.findall(unicodedata.normalize("NFKC", text))
    return [name for name in dict.fromkeys(found) if name not in _NO_NAMES]


def tokens(text: str) -> list[str]:
    found = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    return [token.replace("-", "") for token in found]


def words(text: str) -> list[str]:
    """Neighbouring characters stand in for Chinese words."""
    neighbours = pairwise([*tokens(text), ""])
    return [a if a.isascii() else a + b for a, b in neighbours if a.isascii() or not b.isascii()]


def pairs(text: str) -> set[str]:
    return set(words(text))


def without_times(text: str, at: datetime) -> str:
    for when in reversed(times.scan(text, at).times):
        text = text[: when.offset] + text[when.offset + len(when.text) :]
    return text


def clean(words: str, at: datetime, grammar: Grammar) -> str:
    """The noun phrase in these words, or nothing."""
    if not words:
        return ""
    words = _MARKS.sub("", without_times(words, at).rpartition("：")[2])
    words = grammar.wording.subject_lead.sub("", words)
    words = grammar.wording.subject_tail.sub("", words).strip()
    is_noun = len(words) > 1 and not grammar.wording.no_noun.search(words)
    return words if is_noun and 0 < len(tokens(words)) <= LONGEST else ""


def topic(text: str, at: datetime, grammar: Grammar) -> str:
    """A guess at the subject of a clause that no form has read."""
    words = without_times(grammar.wording.lead.sub("", re.split("[，,]", text)[0]), at)
    if (milestone := grammar.signs.milestone.search(words)) and not words.isascii():
        return clean(words[: milestone.end()], at, grammar)
    found = (phrase.match(words.rstrip("?？。.")) for phrase in grammar.topics)
    return next(filter(None, (clean(m["subject"], at, grammar) for m in found if m)), "")


def label(text: str, at: datetime, grammar: Grammar) -> str:
    """For a statement with no subject to be found: its first few words."""
    milestone = grammar.signs.milestone.search(text)
    if milestone and text.isascii():
        return re.split(r"\W", text[milestone.start() :])[0].removesuffix("ing").lower()
    first = re.split("[，,]", text)[0]
    if first.isascii():
        return clean(first, at, grammar) or " ".join(first.split()[:4])[:40]
    return clean(first, at, grammar) or grammar.wording.tail.sub("", first)[:LONGEST] or first


def core(words: str) -> str:
    """Its telling tokens, spaced so that `in` compares whole ones. Empty if there are none."""
    for grammar in (zh.GRAMMAR, en.GRAMMAR):
        words = grammar.wording.generic.sub("", words)
    found = tokens(words)
    return f" {' '.join(found)} " if found else ""


def marks(words: str) -> set[str]:
    """The tokens that number a thing: "REQ-052" is not "REQ-053", nor "A 版" "B 版"."""
    return {t for t in tokens(words) if t.isascii() and (len(t) == 1 or not t.isalpha())}


def differ(one: str, other: str) -> bool:
    """Whether each has a number that the other lacks."""
    return bool(marks(one) - marks(other) and marks(other) - marks(one))
