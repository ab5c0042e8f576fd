"""What each line of a passage does, and which lines together make one point."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from app.language.decisions import features
from app.language.decisions.features import Token, steps
from app.language.decisions.shapes import LINES_AFTER, LINES_BEFORE, PAUSE, Line
from app.language.reader.linear import Model

Models = Mapping[str, Model]

FIRM = ("rule", "change", "cancel")
NOTED = ("open", "option", "keep", "done")
REACH = 6
"""How many lines after a proposal its answer may come."""

_STATING = (*FIRM, "prop", "ask")
_ANSWERING = (*FIRM, "yes", "seal", "will")
_RULING = {"decide", "use", "change", "cancel", "own"}
_PLAINLY_FIRM, _FIRM_ENOUGH, _AGREED = 0.27, 0.45, 0.45
_PLAIN = 0.95
_FINE = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85)
_LONGEST = 200
_SENTENCE = re.compile(rf"(?:[^。；！.]|\.(?! )){{1,{_LONGEST}}}")


@dataclass(eq=False)
class Said:
    """A short line, or one sentence of a long one."""

    line: Line
    text: str
    tokens: Sequence[Token]
    acts: Mapping[str, float]
    """The probability of each label in `lines/`."""
    before: Sequence["Said"] = ()
    """The few that came since the last pause, the nearest first."""

    def chance(self, *acts: str) -> float:
        return sum(self.acts[act] for act in acts)

    @cached_property
    def act(self) -> str:
        return max(self.acts, key=self.acts.__getitem__)

    @cached_property
    def grams(self) -> set[str]:
        return features.grams(self.tokens)


@dataclass
class Point:
    kind: str
    """"decision", "promise", or one of `NOTED`."""
    said: list[Said]
    """A statement, and those that agree with it or make it final."""
    around: list[Said] = field(default_factory=list)

    @property
    def head(self) -> Said:
        """The line that says it best: the first, unless a later ruling says more."""
        best = self.said[0]
        for later in self.said[1:]:
            adds = later.grams - best.grams and len(later.grams) > 0.7 * len(best.grams)
            if later.act in FIRM and (adds or (later.grams and best.act not in _STATING)):
                best = later
        return best


def hear(lines: Sequence[Line], models: Models) -> list[Said]:
    people = {line.speaker for line in lines if len(line.speaker) > 1}
    heard: list[Said] = []
    for line in lines:
        for text in _sentences(line.text):
            before = [s for s in heard[: -REACH - 1 : -1] if line.at - s.line.at < PAUSE]
            heard.append(judged(line, text, models, before, people))
    return heard


def judged(
    line: Line, text: str, models: Models, before: Sequence[Said] = (), people: Collection[str] = ()
) -> Said:
    tokens = features.tokenize(text, people)
    is_same = bool(before) and before[0].line.speaker == line.speaker
    item = features.for_act(tokens, before[0].tokens if before else (), is_same_speaker=is_same)
    return Said(line, text, tokens, models["act"].classify(item), before)


def _sentences(text: str) -> Iterator[str]:
    for row in text.splitlines():
        parts = _SENTENCE.findall(row) if len(row.encode()) > _LONGEST else [row]
        yield from filter(None, map(str.strip, parts))


def in_context(heard: Sequence[Said], models: Models) -> list[Said]:
    """A second opinion of each line, knowing what the lines around it seemed to do."""
    again: dict[Said, Said] = {}
    for said, item in zip(heard, for_context(heard), strict=True):
        acts = models["context"].classify(item) if item else said.acts
        again[said] = replace(said, acts=acts, before=[again[one] for one in said.before])
    return list(again.values())


def for_context(heard: Sequence[Said]) -> Iterator[list[str]]:
    """Nothing for what is plainly chatter."""
    rulings: dict[str, list[float]] = defaultdict(list)
    for said in heard:
        rulings[said.line.speaker].append(said.chance(*FIRM, "seal", "ask"))
    sway = {name: (sum(own) + 0.6, len(own) + 2) for name, own in rulings.items()}
    for place, said in enumerate(heard):
        if said.acts["chat"] > _PLAIN:
            yield []
            continue
        total, count = sway[said.line.speaker]
        item = [
            "any",
            *(f for act, p in said.acts.items() if p > _FINE[0] for f in steps(act, p, _FINE)),
            *steps("firm", said.chance(*FIRM), _FINE),
            *steps("sway", (total - said.chance(*FIRM, "seal", "ask")) / count, _FINE),
            *{f"has {token.kind}" for token in said.tokens},
            *steps("length", len(said.tokens), (3, 6, 10, 16, 24)),
        ]
        after = [one for one in heard[place + 1 : place + 3] if said in one.before]
        for side, near in (("before", said.before[:2]), ("after", after)):
            for distance, other in enumerate(near):
                who = f"{side} {distance} {other.line.speaker == said.line.speaker}"
                item += [f"{who} {act}" for act, p in other.acts.items() if p > 0.25]
                item += [f"{side} {other.act} shares"] * (len(other.grams & said.grams) > 1)
        yield item


def points(heard: Sequence[Said], models: Models) -> list[Point]:
    point_of: dict[Said, Point] = {}
    by_key = {s.line.key: s for s in sorted(heard, key=lambda s: s.chance(*_STATING))}
    for said in heard:
        if answered := _answered(said, by_key.get(said.line.reply_to or ""), models):
            earlier, kind = answered
            if earlier not in point_of or point_of[earlier].kind in NOTED:
                point_of[earlier] = Point(kind, [earlier])
            point_of[said] = point_of[earlier]
            point_of[said].said.append(said)
        elif _is_ruling(said):
            point_of[said] = Point("decision", [said])
        elif set(said.line.agreed_by) - {said.line.speaker} and said.act in ("prop", "ask"):
            point_of[said] = Point("promise" if said.act == "ask" else "decision", [said])
        elif said.act in NOTED:
            point_of[said] = Point(said.act, [said])
        elif said.act == "no" and said.before and not said.grams:
            agreed = point_of.get(said.before[0])
            if agreed and agreed.head.act == "prop":
                point_of.pop(agreed.said[0], None)
    found = []
    for place, said in enumerate(heard):
        if (point := point_of.get(said)) and point.said[0] is said:
            point.around = around(heard, place)
            found.append(point)
    return found


def around(heard: Sequence[Said], place: int) -> list[Said]:
    said = heard[place]
    after = heard[place + 1 : place + 1 + LINES_AFTER]
    return [*said.before[:LINES_BEFORE], *(later for later in after if said in later.before)]


def _is_ruling(said: Said) -> bool:
    """A short line gives the models little to be sure by, so a plain word of ruling counts."""
    kinds = {token.kind for token in said.tokens}
    is_plain = len(said.tokens) < 14 and kinds & _RULING and not kinds & features.HEDGES
    if is_plain and features.outline(said.tokens)[:2] == ["we", "decide"] and "open" not in kinds:
        return True
    chance = said.chance(*FIRM) + said.acts["seal"] * (len(said.grams) > 3)
    return chance > (_PLAINLY_FIRM if is_plain else _FIRM_ENOUGH)


def _answered(said: Said, quoted: Said | None, models: Models) -> tuple[Said, str] | None:
    """The statement that this agrees with, and what the two make."""
    best, found = _AGREED, None
    for earlier in answerable(said, quoted):
        chances = models["answer"].classify(for_answer(earlier, said, is_quoted=bool(quoted)))
        # "那场地就学活201" closes a proposal, and is no second decision.
        is_repeated = (earlier.act, said.act) == ("prop", "rule") and (
            2 * len(earlier.grams & said.grams) > len(said.grams)
        )
        if is_repeated:
            return earlier, "decision"
        if 1 - chances["none"] > best:
            best, found = (
                1 - chances["none"],
                (earlier, max(("decision", "promise"), key=chances.__getitem__)),
            )
    return found


def answerable(said: Said, quoted: Said | None = None) -> Iterator[Said]:
    if said.chance(*_ANSWERING) < 0.15:
        return
    for earlier in [quoted] if quoted else said.before:
        if earlier.act == "no" and said.act == "yes" and not quoted:
            return
        is_own_yes = earlier.line.speaker == said.line.speaker and said.act == "yes"
        is_content = said.act == "seal" and earlier.grams
        if not is_own_yes and (earlier.chance(*_STATING) > 0.22 or is_content):
            yield earlier


def for_answer(earlier: Said, said: Said, *, is_quoted: bool = False) -> list[str]:
    between = [] if is_quoted else said.before[: said.before.index(earlier)]
    is_same = earlier.line.speaker == said.line.speaker
    shared = len(earlier.grams & said.grams)
    return [
        "any",
        f"{earlier.act} {said.act}",
        f"{said.act} same speaker {is_same}",
        f"{said.act} adds {bool(said.grams - earlier.grams)} shares {min(shared, 2)}",
        f"{said.act} after {min(len(between), 2)}",
        *steps("distance", len(between), (1, 2, 3, 4)),
        *steps("shared", shared, (1, 2, 3, 5, 8)),
        *steps("shared part", shared / max(len(said.grams), 1)),
        *steps("stating", earlier.chance(*_STATING)),
        *steps("names", said.line.speaker in earlier.text, (1,)),
        *steps("stated between", max((s.chance(*_STATING) for s in between), default=0)),
        *steps("refused between", max((s.acts["no"] for s in between), default=0)),
        *(step for act, p in earlier.acts.items() if p > 0.1 for step in steps(f"first {act}", p)),
        *(step for act, p in said.acts.items() if p > 0.1 for step in steps(f"then {act}", p)),
        *{f"between {s.act}" for s in between},
        *{f"first has {token.kind}" for token in earlier.tokens},
        *{f"then has {token.kind}" for token in said.tokens},
    ]
