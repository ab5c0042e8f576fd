"""What one line says, read without its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.language.decisions.clauses import CLAUSE, FOLD, Clause, grammar_of, read_clause
from app.language.decisions.grammar import Act, Grammar
from app.language.decisions.shapes import Line

_SENTENCE = re.compile(r"(?:[^\n。！!？?；;.]|\.(?=\S)){1,300}[。！!？?.]?")
_LOWER_CASE = re.compile("[a-z']+ [^一-鿿]*$")
_STOPS = " 。！!."
_CHOICES = (Act.PLAN, Act.PROPOSAL, Act.DECISION)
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


def read(line: Line) -> Iterator[Statement]:
    folded = line.text.translate(FOLD)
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
            for one in _read_sentence(said, sentence, grammar):
                revises = one.act is Act.DECISION and signs.revising.search(folded[:300])
                yield replace(one, act=Act.CHANGE) if revises else one


def _read_sentence(said: Statement, sentence: str, grammar: Grammar) -> Iterator[Statement]:
    signs = grammar.signs
    clauses: list[Clause] = []
    is_foreign = polls = suggests = concludes = False
    for match in CLAUSE.finditer(sentence):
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
            clauses.append(Clause(*match.span(), Act.ASIDE))
        else:
            is_foreign = False
            clause = read_clause(words, match.span(), said.line.at, grammar)
            is_tried = clause.act >= Act.PLAN and words.endswith(("?", "？"))
            polls |= is_tried or bool(signs.polling.search(words))
            concludes |= bool(signs.concluding.search(words))
            if clause.act is not Act.TALK and not any(c.act in FIRM for c in clauses):
                suggests |= bool(signs.suggesting.search(words))
            clauses.append(clause)
    if not clauses:
        yield said
        return
    main = max(clauses, key=lambda c: Act.ASIDE if c.act in (Act.DONE, Act.KEPT) else c.act)
    act = main.act
    successors = [c for c in clauses if c.start > main.start and c.act in _CHOICES]
    if act is Act.CANCEL and successors:
        main, act = (
            replace(successors[0], subject=successors[0].subject or main.subject),
            Act.CHANGE,
        )
        clauses = [main if c is successors[0] else c for c in clauses]
    if act < Act.PLAN and polls and len(clauses) > 1 and clauses[0].act is Act.TALK:
        main, act = replace(clauses[0], end=clauses[-2].end), Act.PROPOSAL
        clauses = [main]
    elif act is Act.PLAN and clauses[0].act is Act.ASIDE:
        act = Act.ASIDE
    elif act is Act.TALK and said.closes and len(clauses[-1].words) > 5 and not said.agrees:
        main, act = clauses[-1], Act.DECISION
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


def _worded(
    said: Statement, sentence: str, clauses: list[Clause], main: Clause, grammar: Grammar
) -> Statement:
    """With the sentence cut down to the clauses that state something."""
    stating = [c for c in clauses if c is main or c.act >= Act.PLAN]
    first, last = stating[0], stating[-1]
    # Who will see to a change says nothing of what is changed: "加到23桌，我跟酒店说".
    naming = (c for c in stating if c.act is not Act.KEPT and not (c.owner and main.act in FIRM))
    subject = main.subject or next((c.subject for c in naming if c.subject), "")
    if not subject and said.act is Act.OPEN:
        first = clauses[0]
    text = grammar.wording.lead.sub("", sentence[first.start : last.end])
    text = grammar.wording.tail.sub("", text) or text
    olds = [c.old or c.subject for c in clauses if c.old or (c.act is Act.CANCEL and c is not main)]
    return replace(
        said,
        text=text[0].upper() + text[1:] if _LOWER_CASE.match(text) else text,
        subject=subject,
        owner=main.owner,
        olds=tuple(filter(None, olds)),
        reason=sentence[: main.start],
    )
