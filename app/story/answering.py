"""Which decisions on a subject give the kind of answer that a question wants.

"海报谁做" is not answered by "海报主色用橙色", although that is the latest word on the poster.
"""

import re
from collections.abc import Collection
from itertools import groupby, pairwise

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations.models import Kind, Message
from app.core.db import db
from app.language.decisions import features
from app.language.decisions.features import NUMBER, PERSON, TELLING, TIME
from app.language.decisions.shapes import LINES_BEFORE, PAUSE
from app.story import fold, naming, relevance
from app.story.cuts import Cut
from app.story.models import Entity, EntityKind, Event, EventKind, Evidence, RelationKind
from app.story.relevance import Topic
from app.story.things import State, Thing

PLACE, NAME = "<place>", "<name>"
_WANTED = {
    TIME: r"哪一?天|几[点号月]|(?:周|星期|礼拜)几|(?:什么|啥)(?:时候|时间)|\bwhen\b"
    r"|哪个(?:时间|月|礼拜|星期)|\b(?:what|which) (?:day|date|time)\b",
    NUMBER: r"多少|多久|多长时间|\bhow (?:much|many|long)\b",
    PERSON: r"谁|\bwho\b",
    PLACE: r"[在去]哪(?![天个家])|哪[儿里]|\bwhere\b",
    NAME: r"哪[一几]?家|在哪个|[用选叫](?:的是?)?(?:啥|什么|哪)|\bwhich\b",
}
_WHO_DECIDED = re.compile(r"谁(?:决?定|改|换|拍板?)的|\bwho (?:decided|changed)\b", re.IGNORECASE)
"""It asks for the speaker, whom every decision has, and not for an owner."""
_BARE_STORIES = {PLACE: ("场地", "地点", "venue"), TIME: ("时间", "日期", "date")}
"""A chat about one occasion does not name it each time."""
_AMOUNT = re.compile(r"[一二两俩三仨四五六七八九十半][^\x00-\x7f]|免费|\bfree\b")
_ROOM = re.compile(r"[\d一二三四五六七八九十]+(?:号(?=会议|[楼厅馆门线仓])|(?=[楼层]))")
_OWNS = re.compile(r"来$|(?<![不托水钢吸])管(?![理道家])")
_SETTING = ("decide", "use", "change")
_PLACING = ("在", "去", "at", "in")
_ALIKE = 0.3
"""The share of its words that a question of the same kind must have."""
_ASKS = re.compile(r"还是|[?？呢]")


def wanted(question: str) -> str | None:
    if _WHO_DECIDED.search(question):
        return None
    found = (kind for kind, asks in _WANTED.items() if re.search(asks, question, re.IGNORECASE))
    return next(found, None)


def among(cut: Cut, topic: Topic, kind: str | None, decisions: Collection[Thing]) -> list[Thing]:
    """A change that is linked to nothing is kept too: it may have overturned the answer."""
    older = fold.things(cut, (id_ for one in decisions for id_ in _older(one)))
    fitting = [
        one
        for one in decisions
        if not kind
        or any(gives(t.text, kind) for t in (one, *filter(None, map(older.get, _older(one)))))
    ]
    stories = fold.things(cut, filter(None, (one.subject_id for one in fitting)))
    named = {id_ for id_, story in stories.items() if topic.is_all_in(story.text)}
    # In "小桃忙直播，售后改由阿青管" the live stream is only the reason for another change.
    fitting = [
        one
        for one in fitting
        if one.subject_id in named or not (named and (one.replaces or one.disputes))
    ]
    if not fitting:
        return []
    since = max(one.first_at for one in fitting)
    return fitting + [one for one in decisions if one.first_at > since and _is_loose_change(one)]


def implied(cut: Cut, topic: Topic, kind: str) -> list[Thing]:
    """Decisions that lack the subject, because the talk before them had named it."""
    near = relevance.messages_on(cut.marks, topic)
    said = [one for one in near if topic.is_all_in(one.text)]
    asked = [one.id for one in said if relevance.is_question(one.text) or _ASKS.search(one.text)]
    alike = [one.id for one in near if wanted(one.text) == kind and topic.share(one.text) >= _ALIKE]
    question, reply = aliased(Message), aliased(Message)
    follows = reply.position.between(question.position + 1, question.position + LINES_BEFORE)
    replies = (
        sa.select(question.id, question.sent_at, Event.occurred_at, Event.entity_id)
        .join(reply, (reply.conversation_id == question.conversation_id) & follows)
        .join(Evidence, (Evidence.source_id == reply.id) & (Evidence.rank == 0))
        .join(Event, Event.id == Evidence.event_id)
        .where(question.id.in_(asked + alike), reply.kind == Kind.USER_TEXT)
        .where(Event.kind == EventKind.DECISION, cut.shows(Event))
        .order_by(reply.position.desc())
    )
    rows = db.session.execute(replies)
    first = {id_: entity_id for id_, asked_at, at, entity_id in rows if at - asked_at < PAUSE}
    bare = sa.select(Entity.id).where(
        Entity.space_id.in_({one.space_id for one in said if one.id not in asked}),
        Entity.key.in_([naming.key(name) for name in _BARE_STORIES.get(kind, ())]),
        Entity.kind == EntityKind.SUBJECT,
    )
    exact = [first[id_] for id_ in asked if id_ in first]
    return list(
        fold.things(cut, exact or db.session.scalars(bare).all() or first.values()).values()
    )


def with_rivals(cut: Cut, decisions: Collection[Thing]) -> set[str]:
    """Their ids, and those of what may have replaced them or been replaced by them."""
    links = (link for one in decisions for link in one.disputes)
    rivals = fold.things(cut, (id_ for link in links for id_ in (link.source_id, link.target_id)))
    standing = (id_ for id_, one in rivals.items() if one.state is State.STANDING)
    return {*(one.id for one in decisions), *standing}


def _older(decision: Thing) -> list[str]:
    return decision.targets(RelationKind.REPLACES) + decision.targets(RelationKind.MAY_REPLACE)


def gives(text: str, kind: str) -> bool:
    tokens = features.tokenize(_ROOM.sub("", text))
    kinds = {token.kind for token in tokens}
    has_owner = "own" in kinds or bool(_OWNS.search(text))
    if kind == PERSON:
        return has_owner or PERSON in kinds
    if kind in (TIME, NUMBER):
        return kind in kinds or (kind == NUMBER and bool(_AMOUNT.search(text)))
    # A place or a name can be any word, so it is whatever sets no owner, date or figure.
    marks = ("use" if token.word in _PLACING else token.kind for token in tokens)
    outline = ["use" if mark in _SETTING else mark for mark in marks if mark != "small"]
    set_to = {b for a, b in pairwise(mark for mark, _same in groupby(outline)) if a == "use"}
    set_to &= TELLING
    return not has_owner and bool(set_to - {TIME, NUMBER} if set_to else TIME not in kinds)


def _is_loose_change(decision: Thing) -> bool:
    kinds = {token.kind for token in features.tokenize(decision.text)}
    is_unvalued = "change" in kinds and kinds.isdisjoint((TIME, NUMBER))
    return not _older(decision) and ("cancel" in kinds or is_unvalued)
