"""What each line of a passage does, and which lines together make one point."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from app.language.decisions import features
from app.language.decisions.features import FINE, TalkToken, steps
from app.language.decisions.shapes import LINES_AFTER, LINES_BEFORE, PAUSE, TalkLine
from app.language.reader.linear import Model

Models = Mapping[str, Model]

FIRM = ("rule", "change", "cancel")
NOTED = ("open", "option", "keep", "done")
REACH = 6
"""How many lines after a proposal its answer may come."""

_STATING = (*FIRM, "prop", "ask")
_ANSWERING = (*FIRM, "yes", "seal", "will")
_FIRM_ENOUGH, _AGREED = 0.2, 0.35
"""Low, since a possible decision still has to pass the verdict."""
_PLAIN = 0.95
_LONGEST = 200
_SENTENCE = re.compile(rf"(?:[^。；！.]|\.(?! )){{1,{_LONGEST}}}")


@dataclass(eq=False, slots=True)
class Utterance:
    """A short line, or one sentence of a long one."""

    line: TalkLine
    text: str
    tokens: Sequence[TalkToken]
    grams: Set[str]
    acts: Mapping[str, float]
    """The probability of each label in `lines/`."""
    firmness: float
    """The chance that it is a ruling or a change, by its words alone."""
    before: Sequence["Utterance"] = ()
    """The few that came since the last pause, the nearest first."""
    act: str = field(init=False)
    """The likeliest label."""

    def __post_init__(self) -> None:
        self.act = max(self.acts, key=self.acts.__getitem__)

    def chance(self, *acts: str) -> float:
        return sum(map(self.acts.__getitem__, acts))


@dataclass
class Exchange:
    kind: str
    """"decision", "promise", or one of `NOTED`."""
    said: list[Utterance]
    """A statement, and those that agree with it or make it final."""
    around: list[Utterance] = field(default_factory=list)
    agreed: float = 0
    """The chance that the surest answer does agree with it."""

    @property
    def head(self) -> Utterance:
        """The line that says it best: the first, unless a later ruling says more."""
        best = self.said[0]
        for later in self.said[1:]:
            adds = later.grams - best.grams and len(later.grams) > 0.7 * len(best.grams)
            if later.act in FIRM and (adds or (later.grams and best.act not in _STATING)):
                best = later
        return best


def hear(lines: Sequence[TalkLine], models: Models) -> list[Utterance]:
    people = {line.speaker for line in lines if len(line.speaker) > 1}
    heard: list[Utterance] = []
    for line in lines:
        since = line.at - PAUSE
        for text in _sentences(line.text):
            before = [said for said in heard[: -REACH - 1 : -1] if said.line.at > since]
            heard.append(judged(line, text, models, before, people))
    return heard


def judged(
    line: TalkLine,
    text: str,
    models: Models,
    before: Sequence[Utterance] = (),
    people: Collection[str] = (),
) -> Utterance:
    tokens = features.tokenize(text, people)
    is_same = bool(before) and before[0].line.speaker == line.speaker
    item = features.for_act(tokens, before[0].tokens if before else (), is_same_speaker=is_same)
    acts = models["act"].classify(item)
    firmness = sum(map(acts.__getitem__, FIRM))
    return Utterance(line, text, tokens, features.grams(tokens), acts, firmness, before)


def _sentences(text: str) -> Iterator[str]:
    for row in text.splitlines():
        parts = _SENTENCE.findall(row) if len(row.encode()) > _LONGEST else [row]
        yield from filter(None, map(str.strip, parts))


def in_context(heard: Sequence[Utterance], models: Models) -> list[Utterance]:
    """A second opinion of each line, knowing what the lines around it seemed to do."""
    again: dict[Utterance, Utterance] = {}
    for said, item in zip(heard, for_context(heard), strict=True):
        acts = models["context"].classify(item) if item else said.acts
        before = [again[one] for one in said.before]
        again[said] = Utterance(
            said.line, said.text, said.tokens, said.grams, acts, said.firmness, before
        )
    return list(again.values())


def for_context(heard: Sequence[Utterance]) -> Iterator[list[str]]:
    """Each line's features for the second opinion. Plain chatter gets none, and needs none."""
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
            *[f for act, p in said.acts.items() if p > FINE[0] for f in steps(act, p, FINE)],
            *steps("firm", said.firmness, (*FINE, 0.92, 0.97)),
            *steps("sway", (total - said.chance(*FIRM, "seal", "ask")) / count, FINE),
            *{f"has {token.kind}" for token in said.tokens},
            *steps("length", len(said.tokens), (3, 6, 10, 16, 24)),
        ]
        after = [one for one in heard[place + 1 : place + 4] if said in one.before]
        answer = next((one for one in after if one.line.speaker != said.line.speaker), None)
        if answer:
            item += steps("agreed", answer.chance("yes", "seal"))
            item += [f"{said.act} answered {answer.act}"]
        if said.before:
            last = said.before[0]
            item += [f"{said.act} follows {last.act} {last.line.speaker == said.line.speaker}"]
            item += steps("proposed", max(one.acts["prop"] for one in said.before[:3]))
        for side, near in (("before", said.before[:2]), ("after", after[:2])):
            for distance, other in enumerate(near):
                who = f"{side} {distance} {other.line.speaker == said.line.speaker}"
                item += [f"{who} {act}" for act, p in other.acts.items() if p > 0.25]
                item += [f"{side} {other.act} shares"] * (len(other.grams & said.grams) > 1)
        yield item


def points(heard: Sequence[Utterance], models: Models) -> list[Exchange]:
    point_of: dict[Utterance, Exchange] = {}
    by_key = {s.line.key: s for s in sorted(heard, key=lambda s: s.chance(*_STATING))}
    for said in heard:
        if answered := _answered(said, by_key.get(said.line.reply_to or ""), models):
            earlier, kind, chance = answered
            if earlier not in point_of or point_of[earlier].kind in NOTED:
                point_of[earlier] = Exchange(kind, [earlier])
            point_of[said] = point_of[earlier]
            point_of[said].said.append(said)
            point_of[said].agreed = max(point_of[said].agreed, chance)
        elif set(said.line.agreed_by) - {said.line.speaker} and said.act in ("prop", "ask"):
            point_of[said] = Exchange(
                "promise" if said.act == "ask" else "decision", [said], agreed=1
            )
        elif _is_ruling(said):
            point_of[said] = Exchange("decision", [said])
        elif said.act in NOTED:
            point_of[said] = Exchange(said.act, [said])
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


def around(heard: Sequence[Utterance], place: int) -> list[Utterance]:
    said = heard[place]
    after = heard[place + 1 : place + 1 + LINES_AFTER]
    return [*said.before[:LINES_BEFORE], *(later for later in after if said in later.before)]


def _is_ruling(said: Utterance) -> bool:
    chance = said.chance(*FIRM) + said.acts["seal"] * (len(said.grams) > 3)
    return chance > _FIRM_ENOUGH or is_declared(said)


def is_declared(said: Utterance) -> bool:
    """A short line gives the models little to be sure by, so "we decided" counts by itself."""
    kinds = features.outline(said.tokens) if len(said.tokens) < 14 else []
    is_declared = kinds[:2] == ["we", "decide"]
    return is_declared and features.HEDGES.isdisjoint(kinds) and "open" not in kinds


def _answered(
    said: Utterance, quoted: Utterance | None, models: Models
) -> tuple[Utterance, str, float] | None:
    """The statement that this agrees with, what the two make, and how surely."""
    best, found = _AGREED, None
    for earlier in answerable(said, quoted):
        chances = models["answer"].classify(for_answer(earlier, said, is_quoted=bool(quoted)))
        # "那场地就学活201" closes a proposal, and is no second decision.
        if earlier.act == "prop" and said.act in FIRM and _repeats(said, earlier):
            return earlier, "decision", 1
        if 1 - chances["none"] > best:
            best = 1 - chances["none"]
            found = earlier, max(("decision", "promise"), key=chances.__getitem__), best
    return found


def _repeats(said: Utterance, proposal: Utterance) -> bool:
    shared = 2 * len(proposal.grams & said.grams)
    values = {token.word for token in proposal.tokens if token.kind in features.VALUES}
    if values and values <= said.grams:
        return shared > min(len(proposal.grams), len(said.grams))
    return said.act == "rule" and shared > len(said.grams)


def answerable(said: Utterance, quoted: Utterance | None = None) -> Iterator[Utterance]:
    if said.chance(*_ANSWERING) < 0.15:
        return
    for earlier in [quoted] if quoted else said.before:
        if earlier.act == "no" and said.act == "yes" and not quoted:
            return
        is_own_yes = earlier.line.speaker == said.line.speaker and said.act == "yes"
        is_content = said.act == "seal" and earlier.grams
        if not is_own_yes and (earlier.chance(*_STATING) > 0.22 or is_content):
            yield earlier


def for_answer(earlier: Utterance, said: Utterance, *, is_quoted: bool = False) -> list[str]:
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
