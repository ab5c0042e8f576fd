"""The built-in finder of decisions, options and open items. It would rather miss than invent."""

from collections.abc import Sequence
from dataclasses import replace

from app.language.decisions import subjects, talk
from app.language.decisions.clauses import due_at, grammar_of
from app.language.decisions.grammar import Act
from app.language.decisions.points import Point
from app.language.decisions.shapes import Finding, Kind, Known, Passage, Quote
from app.language.decisions.standing import Standing
from app.language.decisions.statements import Statement
from app.language.decisions.subjects import names
from app.language.decisions.things import MENTIONED, SAME

__all__ = ["find", "names"]

_KINDS = {
    Act.OPEN: Kind.OPEN_ITEM,
    Act.OPTION: Kind.OPTION,
    Act.DONE: Kind.DONE,
    Act.KEPT: Kind.RESTATED,
}


def find(passages: Sequence[Passage], known: Sequence[Known]) -> list[Finding]:
    standing = Standing(known)
    findings: list[Finding] = []
    for point in sorted(_new_points(passages), key=lambda point: point.said.line.at):
        finding = _finding(f"found-{len(findings) + 1}", point, standing)
        if finding is None:
            continue
        findings.append(finding)
        for key in filter(None, (finding.replaces, finding.resolves)):
            standing.retire(key)
        if finding.kind not in (Kind.DONE, Kind.RESTATED):
            at = point.said.line.at
            quotes = tuple(quote.text for quote in finding.quotes)
            standing.add(
                Known(finding.key, finding.kind, finding.subject, finding.text, at, quotes)
            )
    return findings


def _new_points(passages: Sequence[Passage]) -> list[Point]:
    """What the earlier lines had settled by themselves was found when they were read."""
    found = []
    for passage in passages:
        keys = {line.key for line in passage.lines}
        settled = {point.place for point in talk.points(Passage(passage.earlier))}
        for point in talk.points(passage):
            is_new = any(said.line.key in keys for said in (point.said, *point.answers))
            if is_new and not settled & {point.place, point.took_in}:
                found.append(point)
    return found


def _finding(key: str, point: Point, standing: Standing) -> Finding | None:
    said, at = point.said, point.said.line.at
    grammar = grammar_of(said.quote)
    text, heard = said.text, [said, *point.answers]
    subject = said.subject
    if not subject and point.asked and not subjects.topic(said.reason, at, grammar):
        subject = subjects.topic(point.asked.quote, at, grammar)
        if subject:
            heard.insert(1, point.asked)
    if not subject and said.act not in (Act.CHANGE, Act.CANCEL):
        subject = subjects.topic(text, at, grammar)
        if not subject and said.act in (Act.OPEN, Act.PROPOSAL, Act.PLAN):
            subject = subjects.topic(said.reason, at, grammar)
    if subject and set(subjects.tokens(subject)) - set(subjects.tokens(text)):
        text = subject + grammar.wording.joint + text
    if said.owner.lower() in ("我", "i"):
        text = grammar.wording.myself.sub(lambda _: said.line.speaker, text, count=1)
        text = text.replace("'ll ", " will ", 1).replace("'m ", " is ", 1)
    if not subject and said.act not in (Act.CHANGE, Act.CANCEL):
        if said.act is Act.OPEN:
            return None
        subject = subjects.label(text, at, grammar)
    finding = Finding(
        key=key,
        kind=_KINDS.get(said.act, Kind.DECISION),
        subject=subject or subjects.label(text, at, grammar),
        text=text,
        quotes=tuple(dict.fromkeys(Quote(one.line.key, one.quote.strip()) for one in heard)),
        names=tuple(names(text)),
        due_at=due_at(said.text, at),
    )
    return _linked(finding, replace(said, subject=subject), point.context, standing)


def _linked(finding: Finding, said: Statement, context: str, standing: Standing) -> Finding | None:
    subject = said.subject
    if finding.kind is Kind.OPEN_ITEM:
        return None if standing.about(subject, Kind.OPEN_ITEM, SAME) else finding
    if finding.kind is Kind.OPTION:
        beside = standing.about(subject, Kind.DECISION, MENTIONED)
        return _of(finding, beside) if beside else finding
    if finding.kind is Kind.RESTATED:
        kept = standing.about(subject, Kind.DECISION)
        return _of(finding, kept) if kept else None
    if finding.kind is Kind.DONE:
        done = standing.about(subject, Kind.DECISION, SAME)
        done = done or standing.about(subject, Kind.OPEN_ITEM, SAME)
        return _of(finding, done) if done else None
    if same := standing.repeated(said, finding.text):
        return _of(replace(finding, kind=Kind.RESTATED), same)
    if settled := standing.about(subject, Kind.OPEN_ITEM):
        finding = replace(finding, resolves=settled.key)
    if said.act in (Act.CHANGE, Act.CANCEL):
        if old := standing.replaced(said, context):
            joint = grammar_of(finding.text).wording.joint
            is_named = subject or old.subject in finding.text
            text = finding.text if is_named else old.subject + joint + finding.text
            return replace(finding, subject=old.subject, text=text, replaces=old.key)
    elif rival := standing.rival(said):
        return replace(finding, subject=rival.subject, contradicts=rival.key)
    return finding


def _of(finding: Finding, known: Known) -> Finding:
    return replace(finding, subject=known.subject, about=known.key)
