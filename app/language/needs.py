"""Reading a message about a need: what each clause tells, and what to call the need."""

import re
from datetime import datetime

from app.language import masks
from app.language.grammar import Grammar
from app.language.reading import Aspect
from app.language.sentence import grammar_of

LONGEST_SUBJECT = 40

_CLAUSE_END = re.compile(r"[，。；;！!？?\n]|[,.](?!\d)(?:\s|$|(?=[^\x00-\x7f]))")
_ONLY_TIME = re.compile(rf".{{0,6}}{masks.TIME}.{{0,4}}")


def aspects(text: str, now: datetime) -> list[tuple[Aspect, str]]:
    """Each clause, word for word. A goal that also says for whom or by when is listed for each."""
    grammar = grammar_of(text[: masks.MOST])
    return [(aspect, clause) for clause in _clauses(text) for aspect in _told(clause, grammar, now)]


def subject(text: str) -> str:
    text = text[: masks.MOST]
    wish, clauses = grammar_of(text).needs.wish, [one for one in _clauses(text) if gist(one)]
    wanted = (clause[found.end() :] for clause in clauses if (found := wish.match(clause)))
    name = next(filter(None, wanted), clauses[0] if clauses else "").strip()
    name = gist(name) or name
    if len(name) > LONGEST_SUBJECT:
        name = name[: LONGEST_SUBJECT + 1].rsplit(" ", 1)[0][:LONGEST_SUBJECT]
    return name


def gist(clause: str) -> str:
    """A clause without the words that only make it talk. Empty if it has no others."""
    needs = grammar_of(clause[: masks.MOST]).needs
    opening = needs.lead_in.match(clause)
    rest = clause[opening.end() :] if opening else clause
    ending = needs.trail_off.search(rest)
    return rest[: ending.start()] if ending else rest


def parts(clause: str) -> list[str]:
    """The things to be built, if the clause is a list of those and nothing else."""
    needs = grammar_of(clause[: masks.MOST]).needs
    listed = [name for piece in needs.joiner.split(gist(clause)) if (name := piece.strip())]
    are_parts = all(needs.part.fullmatch(name[: masks.MOST]) for name in listed)
    return listed if are_parts else []


def _clauses(text: str) -> list[str]:
    return [clause for part in _CLAUSE_END.split(text) if (clause := part.strip())]


def _told(clause: str, grammar: Grammar, now: datetime) -> list[Aspect]:
    if grammar.needs.measure.search(clause[: masks.MOST]):
        return [Aspect.SUCCESS]
    masked = masks.mask(clause, now)
    told = [aspect for aspect, phrase in grammar.needs.aspects if phrase.search(masked.text)]
    has_deadline = any(when.is_deadline for when in masked.whens.values())
    if Aspect.DEADLINE not in told and (has_deadline or _ONLY_TIME.fullmatch(masked.text)):
        told.append(Aspect.DEADLINE)
    extras = [aspect for aspect in told[1:] if aspect in (Aspect.AUDIENCE, Aspect.DEADLINE)]
    return told[:1] + extras or [Aspect.SCOPE if parts(clause) else Aspect.FACT]
