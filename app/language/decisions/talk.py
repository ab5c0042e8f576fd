"""Following a conversation: who proposed what, and who agreed or objected."""

from collections import deque
from dataclasses import dataclass, field, replace
from datetime import timedelta

from app.language.decisions import statements, subjects
from app.language.decisions.clauses import grammar_of
from app.language.decisions.grammar import Act
from app.language.decisions.shapes import Line, Passage
from app.language.decisions.statements import FIRM, Statement

REACH = 6
"""How many lines of chatter may lie between a proposal and its answer."""
PATIENCE = timedelta(hours=18)
_LEAD_UP = 4
_MOST_QUOTES = 4
_NUMERALS = "一二两三四五六七八九十"
_CHOICES = (Act.PLAN, Act.PROPOSAL, *FIRM)
_NOTED = (Act.OPEN, Act.OPTION, Act.DONE, Act.KEPT)


@dataclass
class Point:
    """A statement, and what became of it."""

    said: Statement
    place: int
    context: str
    """The lines just before it."""
    asked: Statement | None = None
    answers: list[Statement] = field(default_factory=list)
    stands: bool = False
    is_refused: bool = False
    took_in: int | None = None
    """The place of the proposal that it concludes."""


def points(passage: Passage) -> list[Point]:
    """What was decided or noted, in order."""
    talk = _Talk()
    for line in (*passage.earlier, *passage.lines):
        talk.hear(line)
    return [point for point in talk.points if point.stands and not point.is_refused]


class _Talk:
    def __init__(self) -> None:
        self.points: list[Point] = []
        self._by_line: dict[str, list[Point]] = {}
        self._lines: deque[Line] = deque(maxlen=REACH)
        self._place = 0

    def hear(self, line: Line) -> None:
        self._place += 1
        own = self._by_line[line.key] = []
        if grammar_of(line.text).signs.retraction.search(line.text):
            last = next((old for old in reversed(self._lines) if old.speaker == line.speaker), None)
            for point in self._by_line[last.key] if last else ():
                point.is_refused = True
        else:
            for said in statements.read(line):
                if taken := self._take(said, own):
                    own.append(taken)
                    self.points.append(taken)
        self._lines.append(line)

    def _take(self, said: Statement, own: list[Point]) -> Point | None:
        recent = self._recent(said.line)
        if said.objects:
            self._object(said, recent)
        if said.closes and said.act < Act.PLAN and own and own[-1].said.act >= Act.PLAN:
            own[-1].stands = True
            return None
        if self._follows(said, recent) or self._echoes(said, own[-1:] + recent):
            return None
        if (said.agrees or said.closes or said.accepts) and said.act not in FIRM:
            self._agree(said, recent)
            if said.act < Act.PLAN:
                return None
        if not said.text and said.act is Act.TALK:
            return None
        if not said.subject and self._is_about_lunch(said, recent):
            said = replace(said, act=Act.ASIDE)
        asked = self._question(said, own[-1:] + recent)
        point = Point(said, self._place, self._lead_up(said.line), asked)
        is_answer = said.act is Act.PLAN and _settles(said, asked)
        point.stands = not said.needs_assent and said.act in FIRM
        point.stands |= said.act in _NOTED or is_answer
        if point.stands and said.act in FIRM:
            _conclude(point, recent)
        return point

    def _lead_up(self, line: Line) -> str:
        """The talk since the last thing that was settled."""
        texts: list[str] = []
        for old in list(reversed(self._lines))[:_LEAD_UP]:
            if texts and line.at - old.at > PATIENCE:
                break
            texts.append(old.text[-100:])
            if any(point.stands for point in self._by_line[old.key]):
                break
        return "\n".join(reversed(texts))

    def _recent(self, line: Line) -> list[Point]:
        """What a line could be answering, latest first."""
        if line.reply_to:
            return self._by_line.get(line.reply_to, [])[::-1][:REACH]
        lines = [old for old in reversed(self._lines) if line.at - old.at <= PATIENCE]
        return [point for old in lines for point in self._by_line[old.key][: -REACH - 1 : -1]]

    def _object(self, said: Statement, recent: list[Point]) -> None:
        for point in recent:
            if point.said.line.speaker != said.line.speaker and point.said.act is not Act.TALK:
                is_prompt = said.line.reply_to or self._place - point.place <= 2
                if point.said.act in _CHOICES:
                    point.is_refused |= bool(point.said.needs_assent or is_prompt)
                return

    def _agree(self, said: Statement, recent: list[Point]) -> None:
        is_awaited = any(p.said.act is Act.PROPOSAL and not p.stands for p in recent)
        for point in recent:
            act, gap = point.said.act, 1 if said.line.reply_to else self._place - point.place
            if point.said.line.speaker == said.line.speaker and not said.closes:
                if point.stands:
                    return
                continue
            if act is Act.TALK and said.closes and gap == 1 and not is_awaited:
                point.said = replace(point.said, act=(act := Act.PLAN))
            if act is Act.TALK or (act is Act.QUESTION and not _is_yes_or_no(point.said)):
                continue
            if act < Act.PLAN or act in _NOTED:
                if gap <= 2:
                    return
                continue
            is_vote = said.agrees or said.closes or act is not Act.PROPOSAL
            is_plain = gap <= 2 and said.act is Act.TALK
            if is_vote and (act is not Act.PLAN or is_plain):
                for share in self._by_line[point.said.line.key][-REACH:]:
                    if share is point or share.said.act in FIRM:
                        _support(share, said)
            return

    def _follows(self, said: Statement, recent: list[Point]) -> bool:
        """Saying how one will carry a decision out is no second one: "好，那首页也写138"."""
        point = next((point for point in recent[:2] if point.stands), None)
        if (
            not point
            or not (said.agrees or said.accepts)
            or said.closes
            or said.act not in _CHOICES
        ):
            return False
        ruling = point.said
        if ruling.act not in _CHOICES or ruling.line.speaker == said.line.speaker:
            return False
        is_own = grammar_of(said.text).wording.myself.search(said.quote)
        if is_own or subjects.marks(said.text) & subjects.marks(ruling.text):
            _support(point, said)
            return True
        return False

    def _echoes(self, said: Statement, recent: list[Point]) -> bool:
        """Picking up what was just said is no decision of its own: "行，就十点半"."""
        confirms = said.agrees or said.closes
        if said.act in _NOTED or said.objects or not (confirms or said.act >= Act.PLAN):
            return False
        grammar = grammar_of(said.text)
        words = set(subjects.tokens(grammar.wording.echo.sub("", said.text)))
        if not words or (said.act is Act.QUESTION and not confirms):
            return False
        for point in recent:
            if point.said.act not in _CHOICES or point.is_refused:
                continue
            heard = set(
                subjects.tokens(point.said.quote + (point.asked.quote if point.asked else ""))
            )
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
                _support(point, said)
                return True
        return False

    def _question(self, said: Statement, recent: list[Point]) -> Statement | None:
        """The question of choice that a statement answers."""
        if said.act < Act.PLAN:
            return None
        for point in recent[:3]:
            asked = point.said
            if asked.act is Act.QUESTION and grammar_of(asked.quote).signs.choosing.search(
                asked.quote
            ):
                shared = set(subjects.tokens(said.subject)) & set(subjects.tokens(asked.quote))
                return asked if not said.subject or len(shared) > 1 else None
            if point.stands:
                break
        return None

    def _is_about_lunch(self, said: Statement, recent: list[Point]) -> bool:
        """A choice with no subject of its own, just after "中午吃啥"."""
        signs = grammar_of(said.quote).signs
        if said.act < Act.PLAN or signs.milestone.search(said.quote):
            return False
        social = (point.said.quote for point in recent[:2] if point.said.is_social)
        return any(signs.question.search(quote) for quote in social) and not subjects.topic(
            said.text, said.line.at, grammar_of(said.quote)
        )


def _conclude(point: Point, recent: list[Point]) -> None:
    """A ruling takes in the proposal that led to it, so that the two are one decision."""
    for earlier in recent:
        if earlier.said.act in _CHOICES and not earlier.is_refused and _leads_to(earlier, point):
            earlier.is_refused = True
            point.took_in = earlier.place
            point.answers = [earlier.said, *earlier.answers][:_MOST_QUOTES]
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


def _settles(said: Statement, asked: Statement | None) -> bool:
    """A bare figure after a question of fact is only information: "要多久" "一周"."""
    signs = grammar_of(said.quote).signs
    return asked is not None and not signs.enquiring.search(asked.quote)


def _is_yes_or_no(asked: Statement) -> bool:
    return asked.quote.rstrip("?？ ").endswith(("吗", "吧", "不"))


def _support(point: Point, said: Statement) -> None:
    point.stands = True
    if len(point.answers) < _MOST_QUOTES:
        point.answers.append(said)
