"""A message as the models see it: tokens, with its times and the scene's things masked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from app.language.reader.linear import ngrams
from app.language.reader.matching import Index, fold, stem
from app.language.times import Scan
from app.language.when import When

LONGEST_CLAUSE = 120
"""In tokens. Longer stretches are cut, so that the work stays linear."""
PAUSES = frozenset(",.;!?:、_¶~…")
TASK, EVENT, PERSON = "<task>", "<event>", "<person>"

_TOKEN = re.compile(r"'(?:s|t|m|d|ll|ve|re)\b|[a-z]+|\d+(?:[.,:]\d+)*|\s*\n\s*|\s+|\S")
_QUOTE = re.compile(r'[“"「『]([^“”"「」『』,.;!?\n]{1,40})[”"」』]')
_HAN = re.compile("[\u3400-\u9fff]")
_OPENERS = frozenset(
    ["and", "also", "then", "but", "so", "plus", "oh", "btw", *"然另顺还再把对并但"]
)
_MOST_OF_A_TITLE = 0.6


@dataclass(slots=True)
class Token:
    word: str
    """Folded, or a placeholder in angle brackets."""
    start: int
    end: int
    shape: str = ""
    """For a time, what it holds. For a word, its script."""
    value: When | timedelta | None = None
    inner: Sequence[str] = ()
    """The words that a placeholder stands for."""
    mention: str = ""
    """TASK, EVENT or PERSON, where the word is part of such a title or name in the scene."""
    is_title: bool = False
    """The mention holds most of that title, so its words say nothing about the action."""

    @property
    def is_time(self) -> bool:
        return self.word in ("<time>", "<by>", "<length>")


def tokenize(text: str, found: Scan, today: date) -> list[Token]:
    folded = fold(text)
    masks = [Token("<quote>", *quote.span(), "quote") for quote in _QUOTE.finditer(folded)]
    masks += [_time(when, today) for when in found.times]
    for length in found.lengths:
        end, shape = length.offset + len(length.text), "days" if length.value.days else "hours"
        masks.append(Token("<length>", length.offset, end, shape, length.value))
    masks += [Token("<time>", it.offset, it.offset + len(it.text), "unread") for it in found.unread]
    tokens: list[Token] = []
    position = 0
    for mask in sorted(masks, key=lambda mask: mask.start):
        if mask.start >= position:
            mask.inner = [word.word for word in _words(folded, mask.start, mask.end)]
            tokens += [*_words(folded, position, mask.start), mask]
            position = mask.end
    return tokens + list(_words(folded, position, len(text)))


def _time(when: When, today: date) -> Token:
    holds = {
        "past": when.day and (when.last_day or when.day) < today,
        "rule": when.rule,
        "days": when.last_day,
        "day": when.day and not when.last_day,
        "part": when.part,
        "hour": when.clock,
        "range": when.end_clock,
    }
    shape = "+".join(name for name, held in holds.items() if held)
    word = "<by>" if when.is_deadline else "<time>"
    return Token(word, when.offset, when.offset + len(when.text), shape, when)


def _words(folded: str, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(folded, start, end):
        word = match[0]
        if "\n" in word:
            yield Token("¶", *match.span(), "mark")
        elif word.isspace():
            # In Chinese a space is a pause. In English it is nothing.
            around = folded[max(match.start() - 1, 0)] + folded[match.end() : match.end() + 1]
            if _HAN.search(around) and around.isalnum():
                yield Token("_", *match.span(), "mark")
        else:
            script = "latin" if word.isascii() else "han"
            shape = "number" if word[0].isdigit() else script if word[-1].isalpha() else "mark"
            yield Token(word, *match.span(), shape)


def mark_mentions(tokens: Sequence[Token], index: Index, kinds: Mapping[str, str]) -> None:
    """`kinds` says of each title in the index whether it is a TASK, an EVENT or a PERSON."""
    owners = [token for token in tokens for _ in _spelled(token)]
    words = [word for token in tokens for word in _spelled(token)]
    for start, end, title, share in index.stretches(words):
        for token in owners[start:end]:
            token.mention, token.is_title = kinds[title], share >= _MOST_OF_A_TITLE


def _spelled(token: Token) -> Sequence[str]:
    return token.inner if token.shape == "quote" else [token.word]


def _key(token: Token) -> str:
    return "0" if token.shape == "number" else stem(token.word)


def _masked(tokens: Sequence[Token], *, partly: bool = True) -> list[str]:
    """A mention becomes one placeholder; without `partly`, only if it is most of its title."""
    keys: list[str] = []
    for token in tokens:
        if not (token.is_title or (partly and token.mention)):
            keys.append(_key(token))
        elif keys[-1:] != [token.mention]:
            keys.append(token.mention)
    return keys


def _anchors(tokens: Sequence[Token]) -> str:
    return "".join(sorted({t.word if t.is_time else t.mention and "<thing>" for t in tokens}))


def for_action(tokens: Sequence[Token], previous: str) -> list[str]:
    """`previous` is the action of the clause before, if there is one."""
    while len(tokens) > 1 and tokens[-1].word in PAUSES and tokens[-1].word != "?":
        tokens = tokens[:-1]
    masked, plain = _masked(tokens), _masked(tokens, partly=False)
    either = ["<thing>" if key in (TASK, EVENT) else key for key in masked]
    found = {"bias", f"previous {previous}", f"size {len(masked).bit_length()}"}
    for keys in (masked, plain, either):
        found.update(ngrams(["^", *keys, "$"]))
    anchors, shapes = _anchors(tokens), {t.shape for t in tokens if t.is_time}
    timing = "hour" if any("hour" in shape for shape in shapes) else bool(shapes)
    found.update(f"{key} with {timing}" for key in plain)
    found.update(f"{key} with thing" for key in either if "<thing>" in anchors)
    found.update(f"shape {shape} {'<thing>' in anchors}" for shape in shapes)
    found.update(f"in time {word}" for token in tokens if token.is_time for word in token.inner)
    found.update(f"early {key}" for key in either[:3])
    found.update(f"late {key}" for key in either[-3:])
    found.add(f"anchors {anchors} {timing}")
    return sorted(found)


def breaks(tokens: Sequence[Token]) -> Iterator[int]:
    """The places where a new clause could begin."""
    for place in range(1, len(tokens)):
        last, token = tokens[place - 1], tokens[place]
        if token.word in PAUSES:
            continue
        is_anchor = token.is_time or (token.mention and not last.mention)
        if last.word in PAUSES or token.word in _OPENERS or (is_anchor and last.shape == "han"):
            yield place


def for_break(tokens: Sequence[Token], place: int) -> list[str]:
    before, after = tokens[max(place - 40, 0) : place], tokens[place : place + 20]
    mark = before[-1].word if before[-1].word in PAUSES else "none"
    before = before if mark == "none" else before[:-1]
    piece = _to_pause(before[::-1])[::-1]
    after = _to_pause(after)
    left, right = ["^", *_masked(piece)], [*_masked(after), "$"]
    kind = "none" if mark == "none" else "stop" if mark in ".;!?¶" else "pause"
    sides = f"{_anchors(piece)}|{_anchors(after)}"
    found = {"bias", f"mark {mark}", f"{kind} {sides}", f"{mark} {right[0]}", f"{left[-1]} {mark}"}
    found.add(f"{kind} so far {_anchors(before)}|{_anchors(after)}")
    found.add(f"{kind} sizes {len(left).bit_length()} {len(right).bit_length()}")
    shapes = ["/".join(t.shape for t in side if t.is_time) for side in (piece, after)]
    found.add(f"{kind} shapes {shapes}")
    for size in (1, 2, 3):
        found.add(f"{kind} ends {' '.join(left[-size:])}")
        found.add(f"{kind} opens {' '.join(right[:size])}")
    if kind != "none":
        found.update(f"left {gram}" for gram in ngrams(left, 2))
        found.update(f"right {gram}" for gram in ngrams(right, 2))
    return sorted(found)


def _to_pause(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[: next((n for n, t in enumerate(tokens) if t.word in PAUSES), len(tokens))]


def for_tags(tokens: Sequence[Token], action: str) -> list[list[str]]:
    keys = ["^", "^", "^", *map(_key, tokens), "$", "$"]
    kinds = ["^", *((token.mention and "thing") or token.shape for token in tokens), "$"]
    items = []
    for place, token in enumerate(tokens):
        far, second, last, key, following, then = keys[place : place + 6]
        items.append(
            [
                f"{action} {kinds[place + 1]} {token.is_title}",
                f"kinds {' '.join(kinds[place : place + 3])}",
                f"0 {key}",
                f"-1 {last}",
                f"+1 {following}",
                f"-2 {second}",
                f"+2 {then}",
                f"-1 0 {last} {key}",
                f"0 +1 {key} {following}",
                f"-2 -1 {second} {last}",
                f"+1 +2 {following} {then}",
                f"-3 -2 -1 {far} {second} {last}",
                f"-1 0 +1 {last} {key} {following}",
                f"{action} 0 {key}",
                f"{action} -1 {last}",
                f"{action} +1 {following}",
                f"{token.mention} {token.word[-2:] if token.shape == 'latin' else token.shape}",
            ]
        )
    return items


def for_role(tokens: Sequence[Token], start: int, end: int, tag: str, action: str) -> list[str]:
    """What a time, a thing or a person is there for: the old or the new, a target or a limit."""
    first = tokens[start]
    kind = first.word if first.is_time else tag
    left, right = ["^", *_masked(tokens[:start])], [*_masked(tokens[end:]), "$"]
    found = {kind, f"{kind} {action}", f"{kind} {first.shape} {action}", f"{kind} {first.mention}"}
    for size in (1, 2, 3):
        for near in (f"{' '.join(left[-size:])} _", f"_ {' '.join(right[:size])}"):
            found.update((f"{kind} {near}", f"{kind} {action} {near}"))
    found.update(f"{kind} left {gram}" for gram in ngrams(left[-7:], 2))
    found.update(f"{kind} right {gram}" for gram in ngrams(right[:7], 2))
    inner = [word for token in tokens[start:end] for word in token.inner or [_key(token)]]
    found.update((f"{kind} opens {inner[0]}", f"{kind} closes {inner[-1]}"))
    found.add(f"{kind} {action} {_anchors(tokens[:start])}|{_anchors(tokens[end:])}")
    return sorted(found)
