"""Which statements and messages a question is about, and which give the answer it wants.

"海报谁做" is not answered by "海报主色用橙色", although that is the latest word on the poster.
"""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations import log
from app.conversations.models import Conversation, Indexed, Message, MessageKind
from app.core.db import db
from app.core.storage import search
from app.language import keywords
from app.language.decisions import features
from app.language.decisions.features import NUMBER, PERSON, TELLING, TIME
from app.language.decisions.shapes import LINES_BEFORE, PAUSE
from app.language.reader.matching import fold as fold_text
from app.language.reader.matching import stem
from app.story import fold, store
from app.story.fold import Cut, Thing, ThingState
from app.story.models import (
    BY_RULES,
    INDEXED,
    Batch,
    Checkpoint,
    Entity,
    EntityKind,
    EventKind,
    Evidence,
    RelationKind,
    SourceKind,
    StoryEvent,
)

LEAST = 0.45
"""The share of a question's weight that a text must have."""
NEAR_THE_BEST = 0.75
MOST_LATER = 3
_MOST_GRAMS, _ENTITY_HITS, _MESSAGE_HITS = 16, 40, 100
_ATTRIBUTE, _UNKNOWN, _HALF = 0.25, 0.6, 0.5

_ASKING = re.compile(
    r"哪[家儿里天个些位]?|为?啥(?:时候)?|为?什么(?:时候)?|多少钱?|多久|谁|怎么样?|吗"
    r"|多长时间|(?:周|星期|礼拜)几|(?<![好十这前没])几(?!乎)[点号]?"
    r"|^(?:what|which|where|when|who|why|how)\b"
)
# 寄 in 样品寄哪 is the verb, and 层 in 哪个层 the kind of answer. The decision need have neither.
_BESIDE_ASKING = re.compile(
    r"(?<=[\u3400-\u9fff]{2})[\u3400-\u9fff](?=哪(?![天个])|(?<!为)(?:啥|什么)(?!时候))"
    r"|(?:(?<=哪个)|(?<=多少)|(?<=[哪几]))[\u3400-\u9fff](?![^\W用开办做放a-z])|最[多少]"
)
_CHANGING = re.compile(
    r"[改换切撤]|不[用要做]|取消|推[迟到]|提前|\b(?:chang|switch|mov|drop|cancel|instead)", re.I
)
_ABOUT_DECIDING = re.compile(
    r"[敲决]定|定[了的在下]|最[后终]|到底|目前|改[了的成到]|换[了成]|采用"
    r"|[没未]?有?(?:拍板|[结定]论)|[没未待]定|(?:哪些|的)事(?![故件务业])|一开始|[最起当]初|原[来先本]"
    r"|\b(?:decid|agree|settl|chang|cho+s|pick|final|go|us)(?:e|ed|en|ing|ly)?\b|\bmuch\b"
)
_VERBS = frozenset("用开定选找做办放在改换要还有去搞弄不来卖买订归管叫")
_ATTRIBUTES = re.compile(
    r"价[格钱]|时间|日期|地[点方]|方案|供应商|负责人?|比例|名[字称]"
    r"|\b(?:price|cost|date|time|place|vendor)\b"
)
_UNIT = re.compile(r"[a-z]+|\d+|[^\W_]")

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


@dataclass(frozen=True)
class _Unit:
    """A word or a Chinese character. A text has it if it has any of the grams."""

    grams: tuple[str, ...]
    weight: float
    is_needed: bool


class QuestionTopic:
    """What some words are about, without those that only ask."""

    def __init__(self, words: str) -> None:
        left = fold_text(words)
        asking = (
            found
            for kind in (_ASKING, _BESIDE_ASKING, _ABOUT_DECIDING)
            for found in kind.finditer(left)
        )
        dropped = {at for found in asking for at in range(*found.span())}
        left = "".join("," if at in dropped else character for at, character in enumerate(left))
        self.stretches = [s for s in keywords.stretches(left) if not _VERBS.issuperset(s)]
        self._units = [unit for stretch in self.stretches for unit in _units(stretch)]
        grams = dict.fromkeys(gram for unit in self._units for gram in unit.grams)
        self.grams = list(grams)[:_MOST_GRAMS]

    def share(self, text: str, hits: Mapping[str, int] | None = None) -> float:
        """From 0 to 1. Given each gram's `hits`, rare ones count most and unknown ones less."""
        held, found, whole = self._held(text), 0.0, 0.0
        for unit in self._units:
            weight = unit.weight
            if hits is not None:
                counts = [hits[gram] for gram in unit.grams if hits.get(gram)]
                weight *= 1 / (1 + 0.15 * math.log(min(counts))) if counts else _UNKNOWN
            whole += weight
            found += 0 if held.isdisjoint(unit.grams) else weight
        # REQ-052 is not REQ-053, however alike they look.
        lacks_a_number = any(gram.isdigit() and gram not in held for gram in self.grams)
        return found and found / whole / (2 if lacks_a_number else 1)

    def is_all_in(self, text: str) -> bool:
        held = self._held(text)
        return all(not held.isdisjoint(unit.grams) for unit in self._units if unit.is_needed)

    def searches(self) -> list[str]:
        """Words to look for in messages, from all that it names down to a part of it."""
        verbs = "".join(_VERBS)
        whole = [s.strip(verbs) if len(s.strip(verbs)) > 1 else s for s in self.stretches]
        named = [s for one in whole for s in _ATTRIBUTES.sub(" ", one).split() if len(s) > 1]
        longest = max(named, key=len, default="")
        parts = [] if longest.isascii() else [longest[:2], longest[-2:]]
        wider = (" ".join(whole), " ".join(named), longest, *parts, *named[::-1])
        return list(dict.fromkeys(filter(None, wider)))

    def _held(self, text: str) -> set[str]:
        folded = fold_text(text)
        words = set(map(stem, _UNIT.findall(folded)))
        return {gram for gram in self.grams if gram in (words if gram.isascii() else folded)}


@dataclass(frozen=True)
class ClosestMatches:
    things: list[Thing]
    is_exact: bool
    """One of them has all that the question names."""
    share: float
    """The best one's."""


def is_question(text: str) -> bool:
    """One that asks for a fact. "要不要换一家？" is a proposal."""
    return bool(_ASKING.search(fold_text(text).strip()))


def asks_the_assistant(message: Message) -> bool:
    """Such messages are left out of answers, or a repeated question would be quoted back."""
    asks = is_question(message.text) or re.search(r"(?:[?？呢]|了没有?)\s*$", message.text)
    if not (message.sender_id and asks):
        return False
    conversation = db.session.get_one(Conversation, message.conversation_id)
    following = log.timeline(conversation, after=message.position, limit=1)
    return any(one.kind is MessageKind.ASSISTANT_TEXT for one in following)


def closest(cut: Cut, topic: QuestionTopic) -> ClosestMatches:
    """By an entity's words, its story's name and its quotes."""
    hits = {gram: _entities_with(cut, gram) for gram in topic.grams}
    things = fold.things(cut, set().union(*hits.values()), brief=True)
    stories = fold.things(cut, filter(None, (thing.subject_id for thing in things.values())))
    quotes = fold.evidence(event.id for thing in things.values() for event in thing.events[:1])

    def text_of(thing: Thing) -> str:
        story = stories.get(thing.subject_id or "")
        cited = (quote for event in thing.events[:1] for quote in quotes[event.id])
        said = (quote.quote for quote in cited if quote.source_kind is not SourceKind.OUTSIDE)
        return "\n".join([thing.text, story.text if story else "", *said])

    counts = {gram: len(ids) for gram, ids in hits.items()}
    shares = {id_: topic.share(text_of(thing), counts) for id_, thing in things.items()}
    most = max(shares.values(), default=0)
    least = max(LEAST, NEAR_THE_BEST * most)
    best = [things[id_] for id_, share in shares.items() if share >= least]
    return ClosestMatches(best, any(topic.is_all_in(text_of(thing)) for thing in best), most)


def said_since(cut: Cut, decision: Thing, topics: Collection[QuestionTopic]) -> list[Message]:
    """A few messages on its subject that came after it and that no review has settled.

    A model's reading settles a message. The built-in reader's does only if it found a fact there,
    since it can miss a change.
    """
    ids = _messages_with([decision.space_id], {gram for topic in topics for gram in topic.grams})
    if not ids:
        return []
    cited = sa.exists().where(
        Evidence.source_id == Message.id,
        Evidence.version == Message.version,
        StoryEvent.id == Evidence.event_id,
        cut.shows(StoryEvent),
    )
    read_by_a_model = sa.exists().where(
        Checkpoint.source_id == Message.id,
        Checkpoint.version == Message.version,
        Batch.id == Checkpoint.batch_id,
        Batch.id + 0 <= cut.marks[decision.space_id],
        Batch.made_by != BY_RULES,
    )
    is_open = StoryEvent.kind == EventKind.OPEN_ITEM
    later = sa.select(Message).where(
        Message.id.in_(ids),
        Message.kind == MessageKind.USER_TEXT,
        Message.sent_at >= decision.events[-1].occurred_at,
        cited.where(is_open) | ~(cited | read_by_a_model),
    )
    found = [
        message
        for message in db.session.scalars(later.order_by(Message.sent_at, Message.position))
        if not is_question(message.text)
        and any(topic.share(message.text) > _HALF for topic in topics)
        and not asks_the_assistant(message)
    ]
    # Chatter must not crowd out a message that may have changed it.
    kept = sorted(found, key=lambda message: bool(_CHANGING.search(message.text)))[-MOST_LATER:]
    return [message for message in found if message in kept]


def messages_on(spaces: Collection[str], topic: QuestionTopic) -> list[Message]:
    """People's talk that has some of what it names."""
    ids = _messages_with(spaces, topic.grams)
    said = sa.select(Message).where(Message.id.in_(ids), Message.kind == MessageKind.USER_TEXT)
    return [message for message in db.session.scalars(said) if not asks_the_assistant(message)]


def _messages_with(spaces: Collection[str], grams: Collection[str]) -> set[str]:
    return {i for gram in grams for i in search.find(Indexed.MESSAGE, spaces, gram, _MESSAGE_HITS)}


def _entities_with(cut: Cut, gram: str) -> set[str]:
    said = _messages_with(cut.marks, [gram])
    quoting = sa.select(StoryEvent.entity_id).join(Evidence).where(Evidence.source_id.in_(said))
    named = search.find(INDEXED, cut.marks, gram, _ENTITY_HITS)
    return {*named, *db.session.scalars(quoting.where(cut.shows(StoryEvent)).limit(_ENTITY_HITS))}


def _units(stretch: str) -> Iterator[_Unit]:
    worths = [0.1 if character in _VERBS else 1 for character in stretch]
    for found in _ATTRIBUTES.finditer(stretch):
        worths[found.start() : found.end()] = [_ATTRIBUTE] * len(found[0])
    for found in _UNIT.finditer(stretch):
        word, at = found[0], found.start()
        if not word.isascii():
            beside = [n for n in (at - 1, at + 1) if 0 <= n < len(stretch)]
            beside = [n for n in beside if not stretch[n].isascii()]
            # A pair across two words finds the wrong things: 卡价 in 月卡价格, 信用 in 短信用.
            beside = [n for n in beside if worths[n] == worths[at]] or beside
            pairs = tuple(stretch[min(n, at) : max(n, at) + 1] for n in beside)
            yield _Unit(pairs or (word,), worths[at], worths[at] == 1)
        elif len(word) > 1 or word.isdigit():
            yield _Unit((stem(word),), 2 * worths[at], worths[at] == 1)


def answer_kind(question: str) -> str | None:
    if _WHO_DECIDED.search(question):
        return None
    found = (kind for kind, asks in _WANTED.items() if re.search(asks, question, re.IGNORECASE))
    return next(found, None)


def answers_among(
    cut: Cut, topic: QuestionTopic, kind: str | None, decisions: Collection[Thing]
) -> list[Thing]:
    """A change that is linked to nothing is kept too: it may have overturned the answer."""
    older = fold.things(cut, (id_ for one in decisions for id_ in _older(one)))
    fitting = [
        one
        for one in decisions
        if not kind
        or any(
            has_answer_kind(t.text, kind) for t in (one, *filter(None, map(older.get, _older(one))))
        )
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


def implied_answers(cut: Cut, topic: QuestionTopic, kind: str) -> list[Thing]:
    """Decisions that lack the subject, because the talk before them had named it."""
    near = messages_on(cut.marks, topic)
    said = [one for one in near if topic.is_all_in(one.text)]
    asked = [one.id for one in said if is_question(one.text) or _ASKS.search(one.text)]
    alike = [
        one.id for one in near if answer_kind(one.text) == kind and topic.share(one.text) >= _ALIKE
    ]
    question, reply = aliased(Message), aliased(Message)
    follows = reply.position.between(question.position + 1, question.position + LINES_BEFORE)
    replies = (
        sa.select(question.id, question.sent_at, StoryEvent.occurred_at, StoryEvent.entity_id)
        .join(reply, (reply.conversation_id == question.conversation_id) & follows)
        .join(Evidence, (Evidence.source_id == reply.id) & (Evidence.rank == 0))
        .join(StoryEvent, StoryEvent.id == Evidence.event_id)
        .where(question.id.in_(asked + alike), reply.kind == MessageKind.USER_TEXT)
        .where(StoryEvent.kind == EventKind.DECISION, cut.shows(StoryEvent))
        .order_by(reply.position.desc())
    )
    rows = db.session.execute(replies)
    first = {id_: entity_id for id_, asked_at, at, entity_id in rows if at - asked_at < PAUSE}
    bare = sa.select(Entity.id).where(
        Entity.space_id.in_({one.space_id for one in said if one.id not in asked}),
        Entity.key.in_([store.name_key(name) for name in _BARE_STORIES.get(kind, ())]),
        Entity.kind == EntityKind.SUBJECT,
    )
    exact = [first[id_] for id_ in asked if id_ in first]
    return list(
        fold.things(cut, exact or db.session.scalars(bare).all() or first.values()).values()
    )


def with_rivals(cut: Cut, decisions: Collection[Thing]) -> set[str]:
    """Their ids, and those of what may have replaced them or been replaced by them."""
    rivals = fold.ends(cut, (link for one in decisions for link in one.disputes))
    standing = (id_ for id_, one in rivals.items() if one.state is ThingState.STANDING)
    return {*(one.id for one in decisions), *standing}


def _older(decision: Thing) -> list[str]:
    return decision.targets(RelationKind.REPLACES) + decision.targets(RelationKind.MAY_REPLACE)


def has_answer_kind(text: str, kind: str) -> bool:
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
