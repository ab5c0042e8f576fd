"""Mending the built-in reader's answer with what its scene lacks: the story graph.

"短信用哪家" is a question about a decision only if there is one, and "改到2月5日吧" names nothing
except in a discussion that continues from a decision.
"""

import re
from difflib import SequenceMatcher

from app.accounts import projects
from app.assistant.agents.scheduler import DECISION_CHANGED
from app.assistant.moves import Turn
from app.conversations import extras
from app.language.answer import Answer, Change, Lookup
from app.language.reader.matching import is_generic
from app.query.story import context
from app.story import relevance
from app.story.fold import Cut

LONGEST_QUESTION = 100
CLOSE_ENOUGH = 0.6
_DECIDED = re.compile(
    r"(?<![没未不])(?:定了|定下|敲定|决定)|(?<!not )\b(?:decided?|agreed|settled)\b", re.IGNORECASE
)
_HAS_IT = re.compile(r"了(?:吗|没有?)\W*$")
"""“上线改到22号了吗” asks, and changes nothing."""
_OWN = re.compile(r"我(?!们)|你|\b(?:i|my|me|you)\b", re.IGNORECASE)
_NO_SUBJECT = re.compile(
    r"[做干弄搞办写]?(?:完成?|好|得)了?|搞定|落实|进[度展行]|情况|状态|结果|截止|到期|开始|结束|时[候间]"
    r"|继续|接着|工作|最[近新]|项目|事[项儿]|大家|还[要得剩]|[没未]有?|一共"
    r"|\b(?:done|finish(?:ed)?|completed?|ready|yet|progress|status|going|due|deadline|decisions?"
    r"|open|undecided|items?|left|off|resume|far|project|recent(?:ly)?|latest|long|start)\b",
    re.IGNORECASE,
)
"""What a follow-up, or a question about everything, is made of."""
_PROMISED = re.compile(r"答应|承诺|许诺|\b(?:promis(?:e[sd]?)|commit(?:ted)? to)\b", re.IGNORECASE)
_CHANGED = re.compile(r"[改变换][了过动更化]|推翻|\b(?:change[sd]?|reversed)\b", re.IGNORECASE)
_LISTS = ("list_events", "list_tasks")
_TARGETS = {"move_event": "event_id", "update_task": "task_id"}


def amended(turn: Turn, answer: Answer) -> Answer:
    text = turn.message.text
    if [one.name for one in answer.changes] == [DECISION_CHANGED.name] and _HAS_IT.search(text):
        return Answer(lookups=(Lookup(name=context.GET_CONTEXT.name, args={"query": text[:200]}),))
    answer = _on_its_own_subject(text, answer)
    if relevance.is_question(text) or text.rstrip().endswith(("?", "？")):
        is_only_a_question = not (answer.changes or answer.notes or answer.card)
        if is_only_a_question and len(answer.lookups) < 2 and len(text) <= LONGEST_QUESTION:
            return _from_the_graph(turn, answer) or answer
    elif _changes_something_unnamed(text, answer) and extras.briefings([turn.conversation.id]):
        return Answer(changes=(Change(name=DECISION_CHANGED.name),))
    return answer


def question_about(text: str, words: str) -> str:
    """The whole question if `words` were cut from it: they do not say what it wants to know."""
    is_cut = all(word in text for word in words.split())
    return text if _is_one_question(text) and is_cut and relevance.answer_kind(text) else words


def _is_one_question(text: str) -> bool:
    return len(text) <= LONGEST_QUESTION and not re.search(r"[,，;；?？。]\s*\w", text)


def _subject(text: str) -> relevance.QuestionTopic:
    stretches = relevance.QuestionTopic(_NO_SUBJECT.sub(",", text)).stretches
    return relevance.QuestionTopic(",".join(one for one in stretches if len(one) > 1))


def _on_its_own_subject(text: str, answer: Answer) -> Answer:
    """The reader repeats the last question's words whenever it marks no name in this one."""
    if len(answer.lookups) != 1 or answer.lookups[0].name != context.GET_CONTEXT.name:
        return answer
    words = str(answer.lookups[0].args.get("query", "")).lower().split()
    if all(word in text.lower() for word in words) or not _subject(text).grams:
        return answer
    return answer.model_copy(update={"lookups": _asking(answer.lookups[0], text[:200]).lookups})


def _without_project(turn: Turn, cut: Cut, text: str) -> str:
    """Decisions do not repeat the name of the project that they are made in."""
    name = projects.names(turn.actor).get(turn.conversation.project_id or "", "")
    at, _in_name, size = SequenceMatcher(None, text, name).find_longest_match()
    if not name or size < min(3, len(name)):
        return text
    rest = f"{text[:at]} {text[at + size :]}".strip()
    whole, part = (relevance.closest(cut, _subject(one)).is_exact for one in (text, rest))
    return rest if part and not whole else text


def _changes_something_unnamed(text: str, answer: Answer) -> bool:
    if not answer.changes:
        return bool(_DECIDED.search(text)) and not (answer.lookups or answer.card)
    return all(
        one.name in _TARGETS and _TARGETS[one.name] not in one.args for one in answer.changes
    )


def _from_the_graph(turn: Turn, answer: Answer) -> Answer | None:
    text, name = turn.message.text, context.GET_CONTEXT.name
    asked = answer.lookups[0] if answer.lookups else Lookup(name=name)
    days = {key: asked.args[key] for key in ("first_day", "last_day") if key in asked.args}
    if name in turn.catalog.tools and _PROMISED.search(text):
        about = re.split("[,，;；]", text)
        words = _PROMISED.sub(" ", next(filter(_PROMISED.search, about)))
        return Answer(lookups=(Lookup(name=name, args={"kind": "promise", "query": words}),))
    is_listing = days and asked.name == name and "query" not in asked.args
    if is_listing and _CHANGED.search(text):
        return Answer(lookups=(Lookup(name=name, args=days | {"kind": "change"}),))
    if days and asked.name != name and _DECIDED.search(text):
        return Answer(lookups=(Lookup(name=name, args=days),))
    if days or name not in turn.catalog.tools:
        return None
    cut = Cut.of(turn.actor.spaces)
    if asked.name == name and (rest := _without_project(turn, cut, text)) != text:
        return _asking(asked, rest)
    topic = relevance.QuestionTopic(text)
    if asked.name == name and (answer.lookups or not answer.reply):
        words, closest = str(asked.args.get("query", "")), relevance.closest(cut, topic)
        is_cut = words and topic.grams and question_about(text, words) == text
        if words and (closest.is_exact or is_cut):
            return _asking(asked, text)
        # With no words, the answer would be the latest decisions on any subject.
        is_pointed = closest.things or (answer.lookups and relevance.answer_kind(text))
        is_close = answer.lookups or closest.is_exact or closest.share >= CLOSE_ENOUGH
        if not words and is_pointed and is_close and _subject(text).grams:
            return _asking(asked, text)
    is_unread = asked.name in (name, *_LISTS) and not asked.args
    return _asking(Lookup(name=name), text) if is_unread and _is_recorded(cut, text) else None


def _asking(lookup: Lookup, question: str) -> Answer:
    return Answer(lookups=(lookup.model_copy(update={"args": lookup.args | {"query": question}}),))


def _is_recorded(cut: Cut, question: str) -> bool:
    """The reader knows nothing named in "售后归谁管", and may take it to ask for the agenda."""
    topic, kind = relevance.QuestionTopic(question), relevance.answer_kind(question)
    if not kind or _OWN.search(question) or is_generic(" ".join(topic.stretches)):
        return False
    return relevance.closest(cut, topic).is_exact or bool(
        relevance.implied_answers(cut, topic, kind)
    )
