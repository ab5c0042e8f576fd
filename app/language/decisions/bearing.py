"""How a statement's words bear on the points just before it, which come latest first."""

from dataclasses import replace

from app.language.decisions import subjects
from app.language.decisions.clauses import grammar_of
from app.language.decisions.grammar import Act
from app.language.decisions.points import CHOICES, MOST_QUOTES, NOTED, Point
from app.language.decisions.statements import FIRM, Statement

_NUMERALS = "一二两三四五六七八九十"


def follows(said: Statement, recent: list[Point]) -> bool:
    """Saying how one will carry a decision out is no second one: "好，那首页也写138"."""
    point = next((point for point in recent[:2] if point.stands), None)
    if not point or not (said.agrees or said.accepts) or said.closes or said.act not in CHOICES:
        return False
    ruling = point.said
    if ruling.act not in CHOICES or ruling.line.speaker == said.line.speaker:
        return False
    is_own = grammar_of(said.text).wording.myself.search(said.quote)
    if is_own or subjects.marks(said.text) & subjects.marks(ruling.text):
        point.support(said)
        return True
    return False


def echoes(said: Statement, recent: list[Point]) -> bool:
    """Picking up what was just said is no decision of its own: "行，就十点半"."""
    confirms = said.agrees or said.closes
    if said.act in NOTED or said.objects or not (confirms or said.act >= Act.PLAN):
        return False
    grammar = grammar_of(said.text)
    words = set(subjects.tokens(grammar.wording.echo.sub("", said.text)))
    if not words or (said.act is Act.QUESTION and not confirms):
        return False
    for point in recent:
        if point.said.act not in CHOICES or point.is_refused:
            continue
        heard = set(subjects.tokens(point.said.quote + (point.asked.quote if point.asked else "")))
        new = words - heard
        if said.act is Act.CHANGE and new and point.stands:
            continue
        if len(new) > len(words) * (0.6 if confirms else 0.4):
            continue
        if subjects.marks(said.text) - heard or (
            said.owner and set(subjects.tokens(said.owner)) - heard
        ):
            continue
        if any(t.isascii() or t in _NUMERALS for t in new) and said.act >= Act.PLAN:
            continue
        if said.act is Act.CANCEL and point.said.act is not Act.CANCEL:
            point.is_refused = not point.stands
            return not point.stands
        is_other = point.said.line.speaker != said.line.speaker
        if not said.needs_assent or (is_other and (confirms or not new)):
            if said.act in FIRM and said.subject and (new or said.act > point.said.act):
                point.said, said = replace(said, olds=said.olds + point.said.olds), point.said
            point.support(said)
            return True
    return False


def question(said: Statement, recent: list[Point]) -> Statement | None:
    """The question of choice that a statement answers."""
    if said.act < Act.PLAN:
        return None
    for point in recent[:3]:
        asked = point.said
        if asked.act is Act.QUESTION and grammar_of(asked.quote).signs.choosing.search(asked.quote):
            shared = set(subjects.tokens(said.subject)) & set(subjects.tokens(asked.quote))
            return asked if not said.subject or len(shared) > 1 else None
        if point.stands:
            break
    return None


def is_about_lunch(said: Statement, recent: list[Point]) -> bool:
    """A choice with no subject of its own, just after "中午吃啥"."""
    signs = grammar_of(said.quote).signs
    if said.act < Act.PLAN or signs.milestone.search(said.quote):
        return False
    social = (point.said.quote for point in recent[:2] if point.said.is_social)
    return any(signs.question.search(quote) for quote in social) and not subjects.topic(
        said.text, said.line.at, grammar_of(said.quote)
    )


def conclude(point: Point, recent: list[Point]) -> None:
    """A ruling takes in the proposal that led to it, so that the two are one decision."""
    for earlier in recent:
        if earlier.said.act in CHOICES and not earlier.is_refused and _leads_to(earlier, point):
            earlier.is_refused = True
            point.took_in = earlier.place
            point.answers = [earlier.said, *earlier.answers][:MOST_QUOTES]
            return


def _leads_to(earlier: Point, ruling: Point) -> bool:
    first, then = earlier.said, ruling.said
    if earlier.stands and then.act not in (Act.DECISION, first.act):
        return False
    asked = earlier.asked.quote if earlier.asked and not earlier.answers else ""
    if first.needs_assent and subjects.pairs(then.subject or then.text) & subjects.pairs(asked):
        return True
    if subjects.differ(first.text, then.text) or (first.owner and first.owner != then.owner):
        return False
    proposed, ruled = subjects.pairs(first.text), subjects.pairs(then.text)
    shared = len(proposed & ruled)
    if not first.needs_assent:
        is_other = first.line.speaker != then.line.speaker and then.act is Act.DECISION
        return is_other and len(proposed & ruled - subjects.pairs(then.subject)) >= 3
    return shared >= max(2, 0.4 * min(len(proposed), len(ruled)))


def settles(said: Statement, asked: Statement | None) -> bool:
    """A bare figure after a question of fact is only information: "要多久" "一周"."""
    signs = grammar_of(said.quote).signs
    return asked is not None and not signs.enquiring.search(asked.quote)
