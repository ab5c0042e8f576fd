"""A message as the models see it: tokens, with its times and the scene's things masked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import accumulate, combinations, takewhile
from pathlib import Path

from app.language.reader.linear import ngrams
from app.language.reader.matching import Index, fold, stem
from app.language.reader.moments import Scan, is_stale
from app.language.when import When

LONGEST_CLAUSE = 120
"""In tokens. Longer stretches are cut, so that the work stays linear."""
PAUSES = frozenset(",.;!?:、_¶~…")
TASK, EVENT, PERSON = "<task>", "<event>", "<person>"
WORDS = Path(__file__).with_name("words.txt")

_BULLET = re.compile(
    r"^ *(?:[-*•·]|\(?\d\d?[.、)](?!\d)|[一二三四五六七八九十]、|[①-⑳]) *"
    r"|(?<=[:;。]) ?\d[.、)](?!\d)",
    re.M,
)
_TOKEN = re.compile(r"'(?:s|t|m|d|ll|ve|re)\b|[a-z]+|\d+(?:[.,:]\d+)*|\s*\n\s*|\s+|\S")
_QUOTE = re.compile(r'[“"「『]([^“”"「」『』,.;!?\n]{1,40})[”"」』]')
_GIVEN = re.compile(r"[^:\n]{0,16}(?:任务|待办|task|to-?do) ?: *([^\n、,;]{1,200})$")
"""What follows "new task:" is as good as quoted."""
_NAMED = re.compile(r"(?:标题|名字|名称|项目名)就?(?:叫做?|是|为|写|:) ?([^\n,.; ]{2,60})")
_HUNG = re.compile(r"^\D+[前后]$|^(?:before|after) \D+$")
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
    classes: Sequence[str] = ()
    """Those in words.txt, of the word that it is part of."""
    is_continued: bool = False
    """The next token is part of that word too."""

    @property
    def is_time(self) -> bool:
        return self.word in ("<time>", "<by>", "<length>")

    @property
    def is_plain(self) -> bool:
        """It may be part of a name: no time, mark or word that steers an order."""
        return not (self.is_time or self.shape == "mark" or (self.classes and not self.mention))


def tokenize(text: str, found: Scan, today: date) -> list[Token]:
    folded = _BULLET.sub(lambda bullet: "\n" * len(bullet[0]), fold(text))
    masks = [Token("<quote>", *quote.span(), "quote") for quote in _QUOTE.finditer(folded)]
    given = _NAMED.search(folded) or _GIVEN.match(folded)
    if given and not (found.times or found.lengths or found.unread):
        masks = [Token("<quote>", *given.span(1), "quote")]
    masks += [_time(when, today) for when in found.times]
    for length in found.lengths:
        end, shape = length.offset + len(length.text), "days" if length.value.days else "hours"
        masks.append(Token("<length>", length.offset, end, shape, length.value))
    # "Before the defence" is no time to the parser, but the scene may hold that event.
    unread = (it for it in found.unread if not _HUNG.search(it.text))
    masks += [Token("<time>", it.offset, it.offset + len(it.text), "unread") for it in unread]
    tokens: list[Token] = []
    position = 0
    for mask in sorted(masks, key=lambda mask: mask.start):
        if mask.start >= position:
            mask.inner = [word.word for word in _words(folded, mask.start, mask.end)]
            tokens += [*_words(folded, position, mask.start), mask]
            position = mask.end
    tokens += _words(folded, position, len(text))
    _classify(tokens)
    return tokens[bool(tokens) and tokens[0].word == "¶" :]


@cache
def _classes() -> dict[tuple[str, ...], list[str]]:
    classes: dict[tuple[str, ...], list[str]] = {}
    for row in WORDS.read_text("utf-8").splitlines():
        name, *words = row.split()
        for word in words if name != "#" else ():
            parts = map(stem, word.split("_")) if word.isascii() else word
            classes.setdefault(tuple(parts), []).append(f"<{name}>")
    return classes


def _classify(tokens: Sequence[Token]) -> None:
    """From left to right, by the longest word."""
    classes, keys, place = _classes(), tuple(stem(token.word) for token in tokens), 0
    while place < len(keys):
        size = next((size for size in (5, 4, 3, 2) if keys[place : place + size] in classes), 1)
        size = min(size, len(keys) - place)
        for token in tokens[place : place + size]:
            token.classes = classes.get(keys[place : place + size], ())
            token.is_continued = token is not tokens[place + size - 1]
        place += size


def _outline(tokens: Sequence[Token]) -> list[str]:
    """Only the anchors and the classes of words, in their order."""
    keys: list[str] = []
    for token in tokens:
        is_thing = token.is_title or (token.mention and not token.classes)
        own = ["<thing>"] if is_thing else [token.word] if token.is_time else list(token.classes)
        if keys[-len(own) :] != own:
            keys += own
    return keys


def _time(when: When, today: date) -> Token:
    holds = {
        "past": is_stale(when, today),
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


def for_action(tokens: Sequence[Token], previous: str, following: Sequence[Token]) -> list[str]:
    """`previous` is the action of the clause before, and `following` is what comes after."""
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
    found.update(f"whole {n} {' '.join(plain)}" for n in range(3 * (len(plain) < 5)))
    found.add(f"place {bool(previous)} {bool(following)} {anchors}")
    found.update(f"followed by {key}" for key in _outline(following[:15]))
    head = takewhile(lambda token: "<rename>" not in token.classes and token.word != ":", tokens)
    found.update(f"head {gram}" for gram in ngrams([_key(token) for token in head][:12], 2))
    outline = _outline(tokens)
    found.update(f"outline {gram}" for gram in ngrams(["^", *outline, "$"], 2))
    found.update(map(" & ".join, combinations(sorted(set(outline[:16])), 2)))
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
    outlines = _outline(piece), _outline(after)
    found.update(f"{kind} left {key}" for key in outlines[0])
    found.update(f"{kind} right {key}" for key in outlines[1])
    found.add(f"{kind} meet {outlines[0][-1:]} {outlines[1][:1]}")
    found.add(f"{kind} begin {outlines[0][:1]} {outlines[1][:1]}")
    found.add(f"{kind} right opens {outlines[1][:2]}")
    found.add(f"{kind} left ends {outlines[0][-2:]}")
    if kind != "none":
        found.update(f"left {gram}" for gram in ngrams(left, 2))
        found.update(f"right {gram}" for gram in ngrams(right, 2))
    return sorted(found)


def _to_pause(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[: next((n for n, t in enumerate(tokens) if t.word in PAUSES), len(tokens))]


def for_tags(tokens: Sequence[Token], action: str) -> list[list[str]]:
    keys = ["^", "^", *map(_key, tokens), "$", "$"]
    kinds = ["^", *((token.mention and "thing") or token.shape for token in tokens), "$"]
    roles = [
        "^",
        *(t.classes[0] if t.classes else t.word if t.is_time else t.shape for t in tokens),
        "$",
    ]
    since, until = _nearest(tokens), _nearest(tokens[::-1])[::-1]
    named = [False, *accumulate(("<rename>" in t.classes or t.word == ":" for t in tokens), max)]
    items = []
    for place, token in enumerate(tokens):
        second, last, key, following, then = keys[place : place + 5]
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
                f"-1 0 +1 {last} {key} {following}",
                f"{action} 0 {key}",
                f"{action} -1 {last}",
                f"{action} +1 {following}",
                f"{token.mention} {token.word[-2:] if token.shape == 'latin' else token.shape}",
                f"roles {' '.join(roles[place : place + 3])}",
                f"{action} role {roles[place + 1]}",
                f"{action} role -1 {roles[place]} {roles[place + 1]}",
                f"{action} role +1 {roles[place + 1]} {roles[place + 2]}",
                f"{action} since {since[place]} {kinds[place + 1]}",
                f"{action} until {until[place]} {kinds[place + 1]}",
                f"{action} named {named[place]} {kinds[place + 1]} {'<rename>' in token.classes}",
                f"between {since[place]} {until[place]} {bool(token.classes)}",
            ]
        )
    return items


def _nearest(tokens: Sequence[Token]) -> list[str]:
    """For each token, the last time, pause or classed word before it."""
    found = ["^"]
    for token in tokens[:-1]:
        mark = token.word if token.is_time else "," if token.word in PAUSES else ""
        found.append(mark or (token.classes[0] if token.classes else found[-1]))
    return found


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
    outlines = _outline(tokens[:start]), _outline(tokens[end:])
    found.update(f"{kind} had {key}" for key in outlines[0])
    found.update(f"{kind} then {key}" for key in outlines[1])
    found.update((f"{kind} just had {outlines[0][-1:]}", f"{kind} just then {outlines[1][:1]}"))
    inner = [word for token in tokens[start:end] for word in token.inner or [_key(token)]]
    found.update((f"{kind} opens {inner[0]}", f"{kind} closes {inner[-1]}"))
    found.add(f"{kind} {action} {_anchors(tokens[:start])}|{_anchors(tokens[end:])}")
    return sorted(found)
