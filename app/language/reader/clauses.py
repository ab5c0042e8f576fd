"""Runs the learned models: where clauses end, what each asks for, and what its words are for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache
from itertools import groupby
from pathlib import Path

from app.language import keywords
from app.language.reader import features, linear, moments
from app.language.reader.features import PAUSES, Token
from app.language.reader.matching import fold, is_generic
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

_TITLED = ("task", "event", "remind", "also", "need", "plan", "project", "habit", "comment", "meet")
_NAMED = ("task", "plan", "project")
_FOR_WHOM = re.compile(r"(?:(?<=任务)给|(?<=待办)给|(?<=[，, ])给|(?<=交给))\w{2,4}(?=$|[，, ])")
_POINTING = re.compile(r"把?(?:[这那][个事]|它|上面的?)(?:[建设交].*)?")
_TIMED = ("task", "event", "remind", "place", "change", "also")
_NAMES = ("n", "i", "thing")
PLACE = re.compile(
    r"[\d第首头前后最下末中一二两三]|first|second|third|th\b|last|next|final|top|est\b|upcoming|latter|former|bottom|middle"
)
_HINGE_BEFORE = re.compile(
    r"\b(?:(?P<before>before|ahead of|prior to)|(?P<after>after|following)"
    r"|(?P<on>(?:day|morning|evening|night) of|same \w+ as)) (?:the |my |our )?$"
)
_HINGE_AFTER = re.compile(
    r"会?[一的]?(?:(?:结束|开始|截止|到期|完)了?的?)?"
    r"(?:[之以]?(?:(?P<before>前)|(?P<after>后))(?![天推挪移延提端台])|(?=第二天|次日)"
    r"|(?P<on>那天|当天|同一?[天时]|一[个样]的?时间))|一?(?:结束|完)(?=就|接着|马上|直接)"
)
_EDGES = " \n\t,.;:!?，。；：！？、~～…-—–•*"
_PARTICLES = (
    "的地了过着是就在给把被有去来和跟与这那个我你先还又才能可想让为"
    "到从往向对下上里中等该应最很太挺设"
)
_QUOTES = '"“”「」『』'
_OPENER = re.compile(
    r"^(?:请|帮我|please )*(?:记住|记一下|记下|remember(?: that)?)[\s,，:：]*", re.I
)
_GROWS = re.compile("[延加拉]长|extend|lengthen|longer")
_SHRINKS = re.compile("缩短|压缩|shorten|shorter|trim")
_ONWARDS_BEFORE = re.compile(r"\b(?:after|past|later than) $")
_ONWARDS_AFTER = re.compile("[以之往]?后(?!推|移|挪|延)|起(?![不床来])| on(?:wards?)?$| or later")


@cache
def models() -> dict[str, linear.Model]:
    return linear.load(WEIGHTS)[1]


@dataclass(frozen=True)
class WordSpan:
    role: str
    text: str
    value: When | timedelta | None = None
    is_masked: bool = False
    """The parser took it for a time, whether or not it could read it."""

    @property
    def is_unread(self) -> bool:
        is_a_time = self.role in ("at", "due", "rem") or (self.is_masked and self.role != "n")
        return self.value is None and is_a_time


@dataclass
class Clause:
    action: str
    text: str
    spans: Sequence[WordSpan]
    mentions: Sequence[str]
    """Words of the scene's titles that stand outside every span."""
    classes: frozenset[str] = frozenset()
    plain: str = ""
    """Its words that are no time, no new name and no part of an order."""
    explained: set[str] = field(default_factory=set)
    """The roles that a builder has asked for."""

    def said(self, *roles: str) -> list[WordSpan]:
        self.explained.update(roles)
        return [span for span in self.spans if span.role in roles]

    def words(self, *roles: str) -> list[str]:
        return [span.text for span in self.said(*roles)]

    def times(self, *roles: str) -> list[When]:
        return [span.value for span in self.said(*roles) if isinstance(span.value, When)]

    def when(self, *roles: str) -> When | None:
        """The first time in these roles, with its day and its hour if they were said apart."""
        return next(iter(moments.joined(self.times(*roles))), None)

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
        return re.sub("^an? (?=[a-z])", "", first)

    def itemised(self, *, shares: bool = True) -> list["Clause"]:
        """A clause for each item of a list, with the details that stand on its side of it."""
        places = [place for place, span in enumerate(self.spans) if span.role == "i"]
        names = [place for place, span in enumerate(self.spans) if span.role in ("n", "i")]
        timed = [s for s in self.spans if s.role in ("at", "due", "rem") and s.value]
        # Several names with a time each are several things, though no cut was made between them.
        days, hours = (
            [s for s in timed if getattr(s.value, part, None)] for part in ("day", "clock")
        )
        for own in (days, hours, timed if timed[1:] and timed[-1] in days else []):
            if len(names) == len(own) > 1 and len({span.role == "rem" for span in own}) == 1:
                places = names
        if places and len(names) > 1 + (places[0] > names[0]) and self.action == "task":
            places = names
        if not places:
            return []
        details = [place for place, span in enumerate(self.spans) if span.role not in "ni"]
        leads = bool(details) and details[0] < places[0]
        parts, shared = [], list[WordSpan]()
        for number, place in enumerate(places):
            before, after = ([-1, *places][number], [*places, len(self.spans)][number + 1])
            low, high = (before, place) if leads else (place, after)
            own = [self.spans[n] for n in details if low < n < high]
            if shares and not own:
                own = (
                    shared if leads else [self.spans[n] for n in details if details[0] > places[-1]]
                )
            shared = own
            parts.append(replace(self, spans=[WordSpan("n", self.spans[place].text), *own]))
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

    @property
    def stray(self) -> str:
        """Its words that are in no span and steer nothing: perhaps a name that was not marked."""
        words = re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", self.plain)
        for span in self.spans:
            words = words.replace(span.text, "，")
        stretches = (one.strip(_PARTICLES + "成至位") for one in keywords.stretches(words))
        return " ".join(one for one in stretches if not is_generic(one))

    def follows(self, words: str, span: WordSpan) -> bool:
        """Whether one of some words, given as a regular expression, comes just before the span."""
        return self.has(rf"(?:{words}) ?{re.escape(fold(span.text))}")

    def recast(self, role: str, *spans: WordSpan) -> "Clause":
        """With another role for some of its spans."""
        self.explained.update(span.role for span in spans)
        return replace(self, spans=[replace(s, role=role) if s in spans else s for s in self.spans])

    def without(self, *roles: str) -> "Clause":
        return replace(self, spans=[span for span in self.spans if span.role not in roles])

    def without_opener(self) -> str:
        return _OPENER.sub("", self.text) or self.text

    @property
    def unexplained(self) -> list[WordSpan]:
        unused = (span for span in self.spans if span.role not in (*self.explained, "none"))
        return [span for span in unused if span.value]


def trimmed(text: str) -> str:
    text = text.strip(_EDGES)
    is_quoted = len(text) > 2 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1] if is_quoted else text


def cuts(tokens: Sequence[Token]) -> dict[int, float]:
    """The chance that a clause begins, for each place where one could."""
    model = models()["break"]
    return {
        place: model.classify(features.for_break(tokens, place))["cut"]
        for place in features.breaks(tokens)
    }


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
    tags = _tags(tokens, action)
    hinges = dict(_hinges(text, tokens)) if action in _TIMED else {}
    tags = [hinges.get(place, tag) for place, tag in enumerate(tags)]
    spans = [
        span
        for start, end, tag in stretches(tokens, tags)
        for span in _spans(text, tokens, slice(start, end), tag, action, scene)
    ]
    spans = _tidy_names(words_of(text, tokens), spans) if action in _NAMED else spans
    loose = groupby(zip(tokens, tags, strict=True), lambda it: it[1] == "-" and it[0].mention)
    runs = [[token for token, _tag in group] for mention, group in loose if mention]
    mentions = [trimmed(text[run[0].start : run[-1].end]) for run in runs]
    unnamed = [token for token, tag in zip(tokens, tags, strict=True) if tag not in "ni"]
    said = words_of(text, tokens)
    return Clause(action, said, spans, mentions, classes_of(tokens), plain_words(text, unnamed))


def _tidy_names(said: str, spans: list[WordSpan]) -> list[WordSpan]:
    """Of the pieces of a new name, those that belong to it, and each with its whole words."""
    names = [span.text for span in spans if span.role == "n"]
    tidied = []
    for span in spans:
        others = [name for name in names if name != span.text]
        if span.role != "n":
            tidied.append(span)
        elif others and len(span.text) < 6 and span.text in _FOR_WHOM.findall(said):
            tidied.append(WordSpan("p", span.text.removeprefix("给")))
        elif not (_POINTING.fullmatch(span.text) or any(span.text in name for name in others)):
            called = re.search(rf"叫做?(\w{{0,4}}{re.escape(span.text)})", said)
            words = called[1] if called and re.search("计划|项目|任务", said) else span.text
            tidied.append(replace(span, text=words.removeprefix("的").partition("。")[0]))
    return tidied


def _tags(tokens: Sequence[Token], action: str) -> list[str]:
    items, tagger = features.for_tags(tokens, action), models()["tags"]
    tags = tagger.tag(items)
    renames = action == "change" and any("<rename>" in token.classes for token in tokens)
    for favour in (0.9, 1.6, 2.4)[: 2 + renames] if action in _TITLED or renames else ():
        # Most such clauses do name something, so a doubtful title is better than none.
        if "n" in tags or "i" in tags or (action == "remind" and "thing" in tags):
            break
        favoured = zip(tokens, tags, tagger.tag(items, "n", favour), strict=True)
        tags = [old if token.is_time and not renames else new for token, old, new in favoured]
    for favour in (1, 2.5) if action == "assign" else ():
        if "thing" not in tags and not any("<it>" in token.classes for token in tokens):
            tags = tagger.tag(items, "thing", favour)
    if action == "swap" and sum(tag == "thing" for tag, _run in groupby(tags)) < 2:
        tags = tagger.tag(items, "thing", 1.5)
    for place, token in enumerate(tokens):
        last, following = tags[place - 1] if place else "-", [*tags, "-"][place + 1]
        if last in _NAMES and tags[place] == "-" and _is_orphan(tokens, tags, place):
            tags[place] = last
        elif place and tokens[place - 1].is_continued and last == "-" and tags[place] == "n":
            # No name begins in the middle of a known word.
            tags[place] = "-"
        elif tags[place] == "thing" and "<except>" in token.classes and not token.mention:
            tags[place] = "-"
        elif last == following == "thing" and token.word in ("的", "'s"):
            tags[place] = last
        elif token.is_time and not renames and _is_misplaced(token, tags[place], action):
            tags[place] = "time"
    return tags


def _is_orphan(tokens: Sequence[Token], tags: Sequence[str], place: int) -> bool:
    """One character left between a name and something known is the name's last."""
    token, following = tokens[place], tokens[place + 1 : place + 2]
    if token.shape != "han" or token.classes or token.word in _PARTICLES:
        return False
    is_known = following and (following[0].classes or following[0].word in _PARTICLES)
    return bool(is_known) and tags[place + 1] == "-"


def _is_misplaced(time: Token, tag: str, action: str) -> bool:
    """A day in an old thing's name picks it out, and a length in a new event's is its length."""
    if tag == "thing" or (tag, action) == ("n", "change"):
        return isinstance(time.value, When)
    return tag == "n" and action == "event" and time.shape == "hours"


def _spans(
    text: str, tokens: Sequence[Token], where: slice, tag: str, action: str, scene: Scene
) -> Iterator[WordSpan]:
    first, last = tokens[where][0], tokens[where][-1]
    words, role, value = trimmed(text[first.start : last.end]), tag, None
    if first is last and first.is_time:
        value = _with_direction(text, first)
    elif tag == "time" and _is_no_hour(tokens, where):
        return
    elif tag == "time":
        value = moments.reread(words, scene)
    if tag == "gap" and isinstance(value, When) and value.day:
        value = value.day - scene.now.date()
    elif isinstance(value, When) and action == "change" and (by := moments.as_shift(value, scene)):
        value, role = abs(by), "later" if by > timedelta() else "earlier"
    elif tag == "thing" and _is_excepted(tokens[: where.start]):
        role = "but"
    elif tag in ("time", "thing"):
        item = features.for_role(tokens, where.start, where.stop, tag, action)
        chances = models()["role"].classify(item)
        role = max(_roles(tag, value, action), key=lambda role: chances.get(role, 0))
        role = _overruled(role, value, tokens, words_of(text, tokens), action)
    is_own_day = action == "change" and role != "old"
    if first.is_time and (leaning := moments.leaning(words, None if is_own_day else value, scene)):
        gap, value = leaning
        yield from [WordSpan("gap", words, gap)] * bool(gap)
        role = "rem" if action == "remind" else role if role in TIME_ROLES else "at"
        words = words if value else ""
    if words and (role != "nth" or PLACE.search(fold(words))):
        yield WordSpan(role, words, value, first.is_time)


def _overruled(
    role: str, value: When | timedelta | None, tokens: Sequence[Token], said: str, action: str
) -> str:
    """The role of a time, where plain words say otherwise than the classifier."""
    classes = classes_of(tokens)
    is_resized = role == "later" and "<length>" in classes and "<move>" not in classes
    if is_resized or role in ("longer", "shorter"):
        grows, shrinks = (bool(words.search(fold(said))) for words in (_GROWS, _SHRINKS))
        return "shorter" if shrinks > grows or (role == "shorter" and not grows) else "longer"
    is_from_then = isinstance(value, When) and value.is_onwards and not value.clock
    return "old" if role == "none" and action == "change" and is_from_then else role


def _is_no_hour(tokens: Sequence[Token], where: slice) -> bool:
    """The "2" of "remind me 2 pay" stands for "to", and that of "more than 2" is a count."""
    words = [token.word for token in tokens[max(where.start - 1, 0) : where.stop]]
    is_followed = any(token.shape == "latin" for token in tokens[where.stop :][:1])
    is_to = is_followed and words[1:] == ["2"] and words[0] in ("me", "need", "have", "forget")
    return is_to or (words[0] == "than" and words[-1].isdigit())


def _is_excepted(before: Sequence[Token]) -> bool:
    words = [token for token in before[-3:] if token.word not in ("the", "my", "for", "from")]
    is_kept = [token.word for token in words[-2:]] in (["but", "keep"], ["but", "leave"])
    return is_kept or (bool(words) and "<except>" in words[-1].classes)


def _hinges(text: str, tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """The roles of a thing in the scene that a time hangs on, and of the distance from it."""
    for mention, group in groupby(range(len(tokens)), lambda place: tokens[place].mention):
        places = list(group)
        if mention not in (features.EVENT, features.TASK):
            continue
        start, end = tokens[places[0]].start, tokens[places[-1]].end
        folded = fold(text[max(start - 30, 0) : start]), fold(text[end : end + 12])
        found = _HINGE_BEFORE.search(folded[0]) or _HINGE_AFTER.match(folded[1])
        if not found:
            continue
        yield from ((place, found.lastgroup or "after") for place in places)
        is_english = found.re is _HINGE_BEFORE
        low, high = (start - len(found[0]) - 1, start) if is_english else (end, end + found.end())
        for place, token in enumerate(tokens):
            is_beside = token.end == low if is_english else token.start == high
            if is_beside and (token.word == "<length>" or token.inner[-1:] == ["内"]):
                yield place, "gap"
            elif low <= token.start < high and not (token.is_time or place in places):
                yield place, "-"


def plain_words(text: str, tokens: Sequence[Token]) -> str:
    runs = (list(run) for is_plain, run in groupby(tokens, lambda t: t.is_plain) if is_plain)
    return "，".join(" ".join(text[token.start : token.end] for token in run) for run in runs)


def classes_of(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(name for token in tokens if not token.is_title for name in token.classes)


def words_of(text: str, tokens: Sequence[Token]) -> str:
    is_question = tokens[-1].word == "?"
    end = next((token.end for token in reversed(tokens) if token.word not in PAUSES), 0)
    return text[tokens[0].start : tokens[-1].end if is_question else end].strip()


def _roles(tag: str, value: When | timedelta | None, action: str) -> Sequence[str]:
    if tag == "thing":
        return THING_ROLES
    if isinstance(value, When) and action in ("done", "delete", "swap", "keep", "only"):
        return ("old", "none")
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
