"""Reading one clause by its language's forms."""

import re
from dataclasses import dataclass
from datetime import datetime, time

from app.language import times
from app.language.characters import SIMPLIFIED
from app.language.decisions import en, subjects, zh
from app.language.decisions.grammar import Act, Grammar, Value

# The bound keeps every phrase's work constant, however long a line is.
CLAUSE = re.compile(r"(?:[^，, …]|(?<=\d),(?=\d{3})|(?<![一-鿿]) | (?![一-鿿])){1,120}")
_CHINESE = re.compile("[一-鿿]")
FOLD = str.maketrans({**SIMPLIFIED, "’": "'", "\u3000": " "})


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    act: Act
    words: str = ""
    subject: str = ""
    owner: str = ""
    old: str = ""


def grammar_of(text: str) -> Grammar:
    return zh.GRAMMAR if _CHINESE.search(text) else en.GRAMMAR


def read_clause(said: str, span: tuple[int, int], at: datetime, grammar: Grammar) -> Clause:
    signs = grammar.signs
    words = grammar.wording.lead.sub("", said)
    polls = signs.polling.search(said)
    # "挪到周四？" tries an idea out, where "挪到哪天？" only asks.
    asks = not polls and signs.question.search(words.rstrip("?？"))
    act, groups = Act.TALK, {}
    for form_act, form in grammar.forms:
        if match := form.match(words):
            act, groups = form_act, match.groupdict("")
            break
    if not polls and act not in (Act.PLAN, Act.CHANGE, Act.DECISION):
        asks = asks or signs.question.search(words)
    if asks and (act is not Act.OPEN or words.endswith(("?", "？", "吗"))):
        return Clause(*span, Act.QUESTION, words)
    if act not in (Act.OPEN, Act.OPTION) and signs.doubt.search(words):
        return Clause(*span, Act.ASIDE)
    if act not in (Act.OPEN, Act.OPTION, Act.DONE, Act.KEPT) and signs.remark.search(said):
        return Clause(*span, Act.TALK)
    if act <= Act.PLAN and signs.declaring.search(said):
        act = Act.DECISION
    elif act <= Act.PLAN and signs.past.search(words):
        act, groups = Act.TALK, {}
    elif act <= Act.PLAN and signs.milestone.search(words) and _is_ahead(words, at):
        act, groups = Act.DECISION if len(words) < 40 else Act.PLAN, {}
    elif act is Act.TALK and (polls or signs.suggesting.search(said)):
        act = Act.PROPOSAL if len(grammar.wording.tail.sub("", words)) > 1 else Act.TALK
        act = Act.TALK if polls and polls.start() == 0 and polls.end() == len(said) else act
    subject = groups.get("subject", "")
    subject = subjects.clean(subject, at, grammar) or subjects.clean(
        groups.get("object", ""), at, grammar
    )
    return Clause(*span, act, words, subject, groups.get("owner", ""), groups.get("old", ""))


def _is_ahead(words: str, at: datetime) -> bool:
    due = due_at(words, at)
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
    grammar, words = grammar_of(text), text.translate(FOLD)[:300]
    first = CLAUSE.search(grammar.wording.lead.sub("", words))
    match = first and next(filter(None, (form.match(first[0]) for _, form in grammar.forms)), None)
    if match and match.groupdict().get("owner"):
        return Value.OWNER
    words = grammar.wording.onset.sub("", words)
    rest = subjects.without_times(words, at)
    value = next((value for value, sign in grammar.values if sign.search(rest)), Value.CHOICE)
    return Value.TIME if rest != words and value in (Value.CHOICE, Value.PLACE) else value
