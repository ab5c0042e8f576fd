"""Following a conversation: who proposed what, and who agreed or objected."""

from collections import deque
from dataclasses import replace
from datetime import timedelta

from app.language.decisions import bearing, statements
from app.language.decisions.clauses import grammar_of
from app.language.decisions.grammar import Act
from app.language.decisions.points import CHOICES, NOTED, Point
from app.language.decisions.shapes import Line, Passage
from app.language.decisions.statements import FIRM, Statement

REACH = 6
"""How many lines of chatter may lie between a proposal and its answer."""
PATIENCE = timedelta(hours=18)
_LEAD_UP = 4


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
        if bearing.follows(said, recent) or bearing.echoes(said, own[-1:] + recent):
            return None
        if (said.agrees or said.closes or said.accepts) and said.act not in FIRM:
            self._agree(said, recent)
            if said.act < Act.PLAN:
                return None
        if not said.text and said.act is Act.TALK:
            return None
        if not said.subject and bearing.is_about_lunch(said, recent):
            said = replace(said, act=Act.ASIDE)
        asked = bearing.question(said, own[-1:] + recent)
        point = Point(said, self._place, self._lead_up(said.line), asked)
        is_answer = said.act is Act.PLAN and bearing.settles(said, asked)
        point.stands = not said.needs_assent and said.act in FIRM
        point.stands |= said.act in NOTED or is_answer
        if point.stands and said.act in FIRM:
            bearing.conclude(point, recent)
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
                if point.said.act in CHOICES:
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
            if act < Act.PLAN or act in NOTED:
                if gap <= 2:
                    return
                continue
            is_vote = said.agrees or said.closes or act is not Act.PROPOSAL
            is_plain = gap <= 2 and said.act is Act.TALK
            if is_vote and (act is not Act.PLAN or is_plain):
                for share in self._by_line[point.said.line.key][-REACH:]:
                    if share is point or share.said.act in FIRM:
                        share.support(said)
            return


def _is_yes_or_no(asked: Statement) -> bool:
    return asked.quote.rstrip("?？ ").endswith(("吗", "吧", "不"))
