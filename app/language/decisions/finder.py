"""The built-in reader of group talk: from a passage's points to findings and promises."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median

from app.language.decisions import features, linking, talk, wording
from app.language.decisions.features import PERSON
from app.language.decisions.linking import Episode, Match, for_verdict
from app.language.decisions.shapes import (
    EARLIER_LINES,
    Finding,
    FindingKind,
    FoundPromise,
    KnownStatement,
    LineQuote,
    Passage,
    ReviewFindings,
)
from app.language.decisions.talk import FIRM, Exchange, Models, Utterance
from app.language.reader import linear

WEIGHTS = Path(__file__).with_name("weights.gz")

_KINDS = {
    "open": FindingKind.OPEN_ITEM,
    "option": FindingKind.OPTION,
    "keep": FindingKind.RESTATED,
    "done": FindingKind.DONE,
}
_LIKELY = 0.28
"""The score of a match."""
_REAL, _MAY_REPLACE, _REPLACES = 0.5, 0.12, 0.6
"""Chances in a verdict."""
_MOST_QUOTES = 5
_PART_LINES = 50
_CLAUSE = re.compile(r"(?:[^，,。；; ]|(?<=\d),(?=\d)|(?<![一-鿿]) | (?![一-鿿]))+")
_I = re.compile(r"(?<![给发帮找跟和])我(?!们)|\bI(?:['’]ll| will)\b")
_TAKES_ON = re.compile(r"我(?:来|负责)[^你您]*前[^你您]*$")
_HESITATION = re.compile(r"\b(?:u[mh]+|erm?|mm+)\b|呃|(那个|这个|就是)[，, ]?\1", re.I)
_AWAITED = re.compile(
    r"(?:^|[要得先需再，, ])等(?![了于级])[^，,。]*[完好]"
    r"|[完好成]了?(?:[再才]|[之以]?后(?![台端厨勤]))"
    r"|\b(?:once|until|till|when|after|waiting (?:for|on))\b[^,.]*"
    r"\b(?:is|are|be|get)s? (?:done|finish|complet)",
    re.I,
)
"""Work that is only waited for: "要等接口做完", "once the API is done"."""
_CHANGED_TO = re.compile(r"[改换][成为用]|\b(?:switch to|make it)\b", re.I)
_CALLED = re.compile(r"@?((?!麻烦|辛苦)[一-鿿]{2,3}?(?=[你您，, ])|[A-Za-z]+(?=,))")


@cache
def trained() -> Models:
    return linear.load(WEIGHTS)[1]


def find(
    passages: Sequence[Passage], known: Sequence[KnownStatement], models: Models | None = None
) -> ReviewFindings:
    models = models or trained()
    points = [point for part in _parts(passages) for point in _new_points(part, models)]
    people = {line.speaker for p in passages for line in (*p.earlier, *p.lines) if line.speaker[1:]}
    standing = {one.key: Episode(one, people) for one in known}
    found = ReviewFindings([], [])
    for point in sorted(points, key=lambda point: point.said[0].line.at):
        if point.kind == "promise":
            found.promises.extend(_promise(point))
            continue
        alone, new = stated(f"found-{len(found.findings) + 1}", point, models)
        finding = _linked(alone, Episode(new, people), point, list(standing.values()), models)
        if finding is None:
            continue
        found.findings.append(finding)
        for key in filter(None, (finding.replaces, finding.resolves)):
            del standing[key]
        if finding.kind not in (FindingKind.DONE, FindingKind.RESTATED):
            kept = replace(new, subject=finding.subject, text=finding.text, due_at=finding.due_at)
            kept = replace(kept, around=_texts(point.around))
            standing[finding.key] = Episode(kept, people)
    return found


def _parts(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A line is judged partly by who leads the talk around it, which changes in a long passage."""
    for passage in passages:
        yield Passage(passage.lines[:_PART_LINES], passage.earlier)
        for start in range(_PART_LINES, len(passage.lines), _PART_LINES):
            lines = passage.lines[start : start + _PART_LINES]
            before, quoted = (*passage.earlier, *passage.lines[:start]), {n.reply_to for n in lines}
            far = (line for line in before[:-EARLIER_LINES] if line.key in quoted)
            yield Passage(lines, (*far, *before[-EARLIER_LINES:]))


def _new_points(passage: Passage, models: Models) -> Iterator[Exchange]:
    heard = talk.hear([*passage.earlier, *passage.lines], models)
    keys = {line.key for line in passage.lines}
    earlier = [said for said in heard if said.line.key not in keys]
    heard = talk.in_context(heard, models)
    points = talk.points(heard, models)
    taken = {said for point in points for said in point.said}
    for said in heard:
        if said.line.key in keys and said not in taken and _is_own_promise(said):
            yield Exchange("promise", [said])
    is_speech = _is_speech([line.text for line in (*passage.earlier, *passage.lines)])
    for point in points:
        if is_speech and not _is_said_outright(point):
            continue
        if point.kind == "done" and _AWAITED.search(point.head.text):
            continue
        is_new = [said.line.key in keys for said in point.said]
        if is_new[0] or (any(is_new) and not _was_settled(point, earlier, models)):
            yield from _apart(_with_its_question(_ruling_first(point)), models)


def _was_settled(point: Exchange, earlier: Sequence[Utterance], models: Models) -> bool:
    """What the earlier lines had settled by themselves was found when they were read."""
    first = point.said[0]
    return any(
        (old.kind, old.said[0].line, old.said[0].text) == (point.kind, first.line, first.text)
        for old in talk.points(talk.in_context(earlier, models), models)
    )


def _ruling_first(point: Exchange) -> Exchange:
    """ "那就定了，走直连" picks one of the choices that the comparison before it only listed."""

    def kinds(said: Utterance) -> set[str | None]:
        return {token.kind for token in said.tokens}

    if point.kind != "decision" or kinds(point.head) & {"decide", "use", "change", "cancel", "own"}:
        return point
    for said in point.said:
        if said.act in FIRM and {"decide", "use"} <= kinds(said) and len(said.grams) > 2:
            return replace(point, said=[said, *(one for one in point.said if one is not said)])
    return point


def _with_its_question(point: Exchange) -> Exchange:
    """ "这个回头再说" names nothing, so what stays open is the question just before it."""
    said = point.said[0]
    if point.kind != "open" or said.grams or not said.before:
        return point
    asked = said.before[0]
    is_small_talk = any(token.kind in ("meal", "private", "bot") for token in asked.tokens)
    is_put_off = asked.act == "q" and asked.grams and not is_small_talk
    return replace(point, said=[asked, *point.said]) if is_put_off else point


def _is_speech(texts: Sequence[str]) -> bool:
    """A transcript hesitates, or runs to longer turns than anyone types."""
    if len(texts) < 8:
        return False
    hesitant = sum(bool(_HESITATION.search(text)) for text in texts)
    return hesitant > 0.15 * len(texts) or median(map(len, texts)) > 120


def _is_said_outright(point: Exchange) -> bool:
    """The models learned from typed talk, and take most thinking aloud for decisions."""
    kinds = {token.kind for token in point.head.tokens}
    if point.kind == "promise":
        return True
    is_firm = point.head.chance(*FIRM) > 0.8 and not _HESITATION.search(point.head.text)
    return is_firm and bool(kinds & {"decide", "seal", "change", "own"}) and "if" not in kinds


def _apart(point: Exchange, models: Models) -> list[Exchange]:
    """ "小李负责计费，小赵负责客服" is two decisions, so that one can change without the other."""
    said, *answers = point.said
    is_firm = point.kind == "decision" and said.act in (*FIRM, "prop")
    clauses = _CLAUSE.findall(said.text) if is_firm else []
    if len(clauses) < 2:
        return [point]
    ruling = [
        c for c in clauses if any(features.has(c, k) for k in ("own", "decide", "use", "change"))
    ]
    if len(ruling) < 2:
        return [point]
    parts = [talk.judged(said.line, clause.strip(), models, said.before) for clause in ruling]
    about = {wording.subject(part, models, 2): part for part in parts if part.act in FIRM}
    if len(about) < len(ruling) or "" in about or any(len(p.grams) < 4 for p in parts):
        return [point]
    return [replace(point, said=[part, *answers]) for part in about.values()]


def stated(key: str, point: Exchange, models: Models) -> tuple[Finding, KnownStatement]:
    """A point by itself: as a finding, and as linking compares it."""
    said, lead = point.head, [s for s in point.said[0].before[:4] if s.act != "yes"]
    heard = [said, *(other for other in point.said if other is not said)]
    named = next(filter(None, (wording.subject(s, models) for s in heard if s.act != "yes")), "")
    subject = named or wording.asked_about(said, lead, models)
    text = wording.statement(said)
    quotes = tuple(dict.fromkeys(LineQuote(s.line.key, s.text) for s in heard[:_MOST_QUOTES]))
    kind, due_at = _KINDS.get(point.kind, FindingKind.DECISION), wording.due_at(text, said.line.at)
    return (
        Finding(key, kind, subject, text, quotes, tuple(features.names(text)), due_at),
        KnownStatement(key, kind, named, text, said.line.at, _texts(heard), _texts(lead)),
    )


def _texts(heard: Iterable[Utterance | LineQuote]) -> tuple[str, ...]:
    return tuple(one.text for one in heard)


def _is_change(point: Exchange) -> bool:
    has_word = any(token.kind in ("change", "cancel") for token in point.head.tokens)
    chance = max(said.chance("change", "cancel") for said in point.said)
    return point.kind == "decision" and (has_word or chance > 0.25)


def matched(
    point: Exchange,
    new: Episode,
    standing: Sequence[Episode],
    kind: FindingKind = FindingKind.DECISION,
) -> Match | None:
    alike = [old for old in standing if old.known.kind is kind]
    return linking.best(new, alike, is_change=_is_change(point))


def _linked(
    finding: Finding, new: Episode, point: Exchange, standing: Sequence[Episode], models: Models
) -> Finding | None:
    head = point.head

    def likely(kind: FindingKind) -> Match | None:
        match = matched(point, new, standing, kind)
        return match if match and match.score > _LIKELY else None

    def within(match: Match | None) -> Finding:
        """With the subject of its story, which its text must name to be read alone."""
        is_likely = match is not None and match.score > (
            _LIKELY if finding.subject else _LIKELY / 2
        )
        subject = match.known.subject if match and is_likely else finding.subject
        text = wording.headed(finding.text, new.known.subject or wording.borrowed(subject))
        subject = subject or wording.subject(head, models, 2)
        return replace(finding, subject=subject or wording.longest_name(head), text=text)

    if finding.kind is FindingKind.DECISION:
        old = matched(point, new, standing)
        chances = models["verdict"].classify(for_verdict(point, new, old, standing))
        is_real = chances["new"] + chances["replaces"] > _REAL or talk.is_declared(head)
        is_same = not is_real and chances["same"] > chances["none"]
        if old and old.score > _LIKELY and (is_same or _adds_nothing(point, new, old)):
            return replace(within(old), kind=FindingKind.RESTATED, about=old.known.key)
        if is_real:
            if old and (chances["replaces"] <= _MAY_REPLACE or _is_no_new_date(new, old)):
                old = None
            if not (head.grams or old):
                return None
            settled = likely(FindingKind.OPEN_ITEM)
            resolves = settled.known.key if settled else None
            finding = replace(within(old or settled), resolves=resolves)
            return _replacing(finding, old, point, chances["replaces"]) if old else finding
        if head.act not in _KINDS:
            return None
        finding = replace(finding, kind=_KINDS[head.act])
    if finding.kind is FindingKind.OPEN_ITEM:
        same = likely(FindingKind.OPEN_ITEM)
        is_empty = not (finding.subject or new.own)
        return None if (same and same.is_named) or is_empty else within(None)
    old = likely(FindingKind.DECISION)
    if finding.kind is FindingKind.OPTION:
        return replace(within(old), about=old.known.key if old else None)
    old = old or (likely(FindingKind.OPEN_ITEM) if finding.kind is FindingKind.DONE else None)
    return replace(within(old), about=old.known.key) if old else None


def _adds_nothing(point: Exchange, new: Episode, old: Match) -> bool:
    """A change that is announced again, to the same thing, must not retire itself."""
    goal = features.goal(new.known.text)
    is_again = bool(goal) and goal <= features.goal(old.known.text)
    return features.grams(new.tokens) <= old.own and (is_again or not _is_change(point))


def _is_no_new_date(new: Episode, old: Match) -> bool:
    """ "改成两元一分" shares no word with "上线定在3月31号", and gives no date in its place."""
    kinds = features.outline(features.tokenize(old.known.text))
    only_sets_a_date = kinds[-2:] == ["decide", features.TIME]
    is_unrelated = features.TIME not in new.values and new.own.isdisjoint(old.own)
    is_changed_to = bool(_CHANGED_TO.search(new.known.text))
    return only_sets_a_date and is_unrelated and is_changed_to


def _replacing(finding: Finding, old: Match, point: Exchange, chance: float) -> Finding:
    due_at = wording.due_at(wording.statement(point.head), point.head.line.at, old.known.due_at)
    if chance > _REPLACES and old.is_named and old.score > _LIKELY and _is_sure_change(point):
        return replace(finding, due_at=due_at, replaces=old.known.key)
    return replace(finding, due_at=due_at, may_replace=old.known.key)


def _is_sure_change(point: Exchange) -> bool:
    """A proposed one needs a bare yes straight after it: a later one may be to something else."""
    head, kinds = point.head, {token.kind for token in point.head.tokens}
    is_firm = head.chance(*FIRM) > 0.65 and not kinds & {"suggest", "if", "heard", "?"}
    is_agreed = any(s.act == "yes" and not s.grams and head in s.before[:1] for s in point.said)
    says_so = bool(kinds & {"change", "cancel"}) or ("own" in kinds and head.acts["change"] > 0.2)
    return says_so and (is_firm or (is_agreed and head.act == "prop"))


def _is_own_promise(said: Utterance) -> bool:
    """Work that the speaker takes on unasked, with a day for it."""
    kinds = {token.kind for token in said.tokens}
    is_taken_on = said.act == "will" or bool(_TAKES_ON.search(said.text))
    is_plain = kinds.isdisjoint(("heard", "if", "laugh", "?", "meal", "private", "bot"))
    return bool(is_taken_on and is_plain and _I.search(said.text) and len(said.grams) > 2)


def _promise(point: Exchange) -> Iterator[FoundPromise]:
    """It needs a date, and the yes of the person who was asked, unless it is the speaker's own."""
    asked, *answers = point.said
    if not answers and _is_own_promise(asked) and asked.line.speaker:
        due_at = wording.due_at(asked.text, asked.line.at)
        if due_at and due_at > asked.line.at:
            quote = LineQuote(asked.line.key, asked.text)
            yield FoundPromise(asked.line.speaker, quote, asked.line.key, due_at)
        return
    called = _CALLED.match(asked.text)
    name = called[1] if called else "".join(t.word for t in asked.tokens if t.kind == PERSON)
    named = name.lower().strip("小老阿总姐哥")
    agreed = [(s.line.speaker, s) for s in answers] + [(n, asked) for n in asked.line.agreed_by]
    for who, answer in agreed:
        due_at = wording.due_at(answer.text, answer.line.at) or wording.due_at(
            asked.text, asked.line.at
        )
        is_theirs = (
            who in asked.text
            or not named
            or (named if named.isascii() else named[0]) in who.lower()
        )
        if due_at and is_theirs and who != asked.line.speaker:
            yield FoundPromise(who, LineQuote(asked.line.key, asked.text), answer.line.key, due_at)
            return
