"""What one line says, read without its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time

from app.language import times
from app.language.characters import SIMPLIFIED
from app.language.decisions import en, subjects, zh
from app.language.decisions.grammar import Act, Grammar, Value
from app.language.decisions.shapes import Line

# The bounds keep every phrase's work constant, however long a line is.
_SENTENCE = re.compile(r"(?:[^\n。！!？?；;.]|\.(?=\S)){1,300}[。！!？?.]?")
_CLAUSE = re.compile(r"(?:[^，, …]|(?<=\d),(?=\d{3})|(?<![一-鿿]) | (?![一-鿿])){1,120}")
_CHINESE = re.compile("[一-鿿]")
_FOLD = str.maketrans({**SIMPLIFIED, "’": "'", "\u3000": " "})
_STOPS = " 。！!."
FIRM = (Act.DECISION, Act.CANCEL, Act.CHANGE)


@dataclass(frozen=True)
class Statement:
    line: Line
    quote: str
    act: Act = Act.TALK
    text: str = ""
    subject: str = ""
    """Empty if the words leave it to the conversation."""
    owner: str = ""
    olds: tuple[str, ...] = ()
    """What it gives up, by name."""
    reason: str = ""
    """The clauses before the one that speaks."""
    needs_assent: bool = False
    agrees: bool = False
    accepts: bool = False
    closes: bool = False
    objects: bool = False
    is_social: bool = False


@dataclass(frozen=True)
class _Clause:
    start: int
    end: int
    act: Act
    words: str = ""
    subject: str = ""
    owner: str = ""
    old: str = ""


def grammar_of(text: str) -> Grammar:
    return zh.GRAMMAR if _CHINESE.search(text) else en.GRAMMAR


def read(line: Line) -> Iterator[Statement]:
    folded = line.text.translate(_FOLD)
    grammar = grammar_of(folded)
    signs = grammar.signs
    is_social = bool(signs.social.search(folded)) and not signs.business.search(folded)
    # A long text may hold a laugh or a lunch and still settle something elsewhere.
    is_short = len(folded) < 60
    for match in _SENTENCE.finditer(folded):
        sentence, said = match[0], Statement(line, line.text[match.start() : match.end()])
        if is_social and (is_short or signs.social.search(sentence)):
            yield replace(said, act=Act.ASIDE, is_social=True)
        elif signs.joke.search(folded if is_short else sentence):
            yield replace(said, act=Act.ASIDE)
        elif sentence.strip(_STOPS):
            yield from _read_sentence(said, sentence, grammar)


def _read_sentence(said: Statement, sentence: str, grammar: Grammar) -> Iterator[Statement]:
    signs = grammar.signs
    clauses: list[_Clause] = []
    is_foreign = polls = suggests = concludes = False
    for match in _CLAUSE.finditer(sentence):
        words = match[0].strip(_STOPS)
        if not words:
            continue
        if signs.closing.fullmatch(words):
            said = replace(said, closes=True)
        elif signs.assent.fullmatch(words) and not (clauses and signs.polling.search(words)):
            said = replace(said, agrees=said.agrees or len(clauses) < 2)
        elif signs.receipt.fullmatch(words):
            said = replace(said, accepts=True)
        elif signs.objection.fullmatch(words) and len(clauses) < 2:
            said = replace(said, objects=True, agrees=False)
        elif signs.foreign.search(words) or (is_foreign and not signs.ours.search(words)):
            is_foreign = True
            clauses.append(_Clause(*match.span(), Act.ASIDE))
        else:
            is_foreign = False
            clause = _read_clause(words, match.span(), said.line.at, grammar)
            polls |= bool(signs.polling.search(words))
            concludes |= bool(signs.concluding.search(words))
            if clause.act is not Act.TALK and not any(c.act in FIRM for c in clauses):
                suggests |= bool(signs.suggesting.search(words))
            clauses.append(clause)
    if not clauses:
        yield said
        return
    main = max(clauses, key=lambda clause: clause.act)
    act = main.act
    if act < Act.PLAN and polls and len(clauses) > 1 and clauses[0].act is Act.TALK:
        main, act = clauses[0], Act.PROPOSAL
    elif act in (Act.PLAN, Act.PROPOSAL) and (concludes or said.closes) and not polls:
        act = Act.DECISION
    elif act is Act.PLAN and (polls or suggests):
        act = Act.PROPOSAL
    elif act in FIRM and clauses[-1].act is Act.QUESTION and len(clauses[-1].words) < 5:
        act = Act.QUESTION
    is_settled = (concludes or said.closes or said.agrees) and not polls
    waits = act not in FIRM or ((polls or suggests) and not is_settled)
    said = replace(said, act=act, needs_assent=waits)
    # Each share of the work is a decision of its own, as one may be handed on without the rest.
    shares = [c for c in clauses if c.owner and c.subject and c.act >= Act.PLAN]
    if act in FIRM and len(shares) > 1:
        for share in shares:
            own = replace(said, quote=said.quote[share.start : share.end])
            own = replace(own, act=share.act if share.act > Act.PROPOSAL else Act.DECISION)
            yield _worded(own, said.quote, [share], share, grammar)
    else:
        yield _worded(said, said.quote, clauses, main, grammar)


def _read_clause(said: str, span: tuple[int, int], at: datetime, grammar: Grammar) -> _Clause:
    signs = grammar.signs
    words = grammar.wording.lead.sub("", said)
    polls = signs.polling.search(said)
    asks = not polls and signs.question.search(words)
    act, groups = Act.TALK, {}
    for form_act, form in grammar.forms:
        if match := form.match(words):
            act, groups = form_act, match.groupdict("")
            break
    if asks and (act is not Act.OPEN or words.endswith(("?", "？", "吗"))):
        return _Clause(*span, Act.QUESTION, words)
    if act not in (Act.OPEN, Act.OPTION) and signs.doubt.search(words):
        return _Clause(*span, Act.ASIDE)
    if act <= Act.PLAN and signs.milestone.search(words) and _is_ahead(words, at):
        act, groups = Act.DECISION if len(words) < 40 else Act.PLAN, {}
    elif act is Act.TALK and (polls or signs.suggesting.search(said)):
        act = Act.PROPOSAL if len(grammar.wording.tail.sub("", words)) > 1 else Act.TALK
        act = Act.TALK if polls and polls.start() == 0 and polls.end() == len(said) else act
    subject = groups.get("subject", "")
    subject = subjects.clean(subject, at, grammar) or subjects.clean(
        groups.get("object", ""), at, grammar
    )
    return _Clause(*span, act, words, subject, groups.get("owner", ""), groups.get("old", ""))


def _worded(
    said: Statement, sentence: str, clauses: list[_Clause], main: _Clause, grammar: Grammar
) -> Statement:
    """With the sentence cut down to the clauses that state something."""
    stating = [c for c in clauses if c is main or c.act >= Act.PLAN]
    first, last = stating[0], stating[-1]
    subject = main.subject or next((c.subject for c in stating if c.subject), "")
    if not subject and said.act is Act.OPEN:
        first = clauses[0]
    text = grammar.wording.lead.sub("", sentence[first.start : last.end])
    text = grammar.wording.tail.sub("", text) or text
    olds = [c.old or c.subject for c in clauses if c.old or (c.act is Act.CANCEL and c is not main)]
    return replace(
        said,
        text=text[:1].upper() + text[1:]
        if text.split(" ")[0].islower() and grammar is en.GRAMMAR
        else text,
        subject=subject,
        owner=main.owner,
        olds=tuple(filter(None, olds)),
        reason=sentence[: main.start],
    )


def _is_ahead(words: str, at: datetime) -> bool:
    is_past = words.endswith(("了", "过", "的")) or re.search(r"\b(?:was|were|\w+ed)\b", words)
    due = None if is_past else due_at(words, at)
    return due is not None and due >= at


def due_at(text: str, at: datetime) -> datetime | None:
    """The last date named, since a change names the old one first."""
    found = times.scan(text, at).times
    dated = [when for when in found if when.day] or found
    if not dated or dated[-1].rule:
        return None
    when = dated[-1]
    day = when.last_day or when.day
    return when.moment(at) or (datetime.combine(day, time(23, 59), at.tzinfo) if day else None)


def value_of(text: str, at: datetime) -> Value:
    """What a decision in these words fixes."""
    grammar, words = grammar_of(text), text.translate(_FOLD)[:300]
    first = _CLAUSE.search(grammar.wording.lead.sub("", words))
    match = first and next(filter(None, (form.match(first[0]) for _, form in grammar.forms)), None)
    if match and match.groupdict().get("owner"):
        return Value.OWNER
    rest = subjects.without_times(words, at)
    value = next((value for value, sign in grammar.values if sign.search(rest)), Value.CHOICE)
    return Value.TIME if rest != words and value in (Value.CHOICE, Value.PLACE) else value
