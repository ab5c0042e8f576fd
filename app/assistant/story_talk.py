"""Mending the built-in reader's answer with what its scene lacks: the story graph.

"短信用哪家" is a question about a decision only if there is one, and "改到2月5日吧" names nothing
except in a discussion that continues from a decision.
"""

import re

from app.assistant.moves import Turn
from app.assistant.scheduler_actions import DECISION_CHANGED
from app.conversations import carried
from app.language.answer import Answer, Change, Lookup
from app.language.reader.matching import is_generic
from app.query.story import context
from app.story import answering, relevance
from app.story.cuts import Cut

LONGEST_QUESTION = 100
CLOSE_ENOUGH = 0.6
_DECIDED = re.compile(
    r"(?<![没未不])(?:定了|定下|敲定|决定)|(?<!not )\b(?:decided?|agreed|settled)\b", re.IGNORECASE
)
_HAS_IT = re.compile(r"了(?:吗|没有?)\W*$")
"""“上线改到22号了吗” asks, and changes nothing."""
_OWN = re.compile(r"我(?!们)|你|\b(?:i|my|me|you)\b", re.IGNORECASE)
_LISTS = ("list_events", "list_tasks")
_TARGETS = {"move_event": "event_id", "update_task": "task_id"}


def amended(turn: Turn, answer: Answer) -> Answer:
    text = turn.message.text
    if [one.name for one in answer.changes] == [DECISION_CHANGED.name] and _HAS_IT.search(text):
        return Answer(lookups=(Lookup(name=context.TOOL.name, args={"query": text[:200]}),))
    if relevance.is_question(text) or text.rstrip().endswith(("?", "？")):
        is_only_a_question = not (answer.changes or answer.notes or answer.card)
        if is_only_a_question and len(answer.lookups) < 2 and len(text) <= LONGEST_QUESTION:
            return _from_the_graph(turn, answer) or answer
    elif _changes_something_unnamed(text, answer) and carried.briefings([turn.conversation.id]):
        return Answer(changes=(Change(name=DECISION_CHANGED.name),))
    return answer


def question_about(text: str, words: str) -> str:
    """The whole question if `words` were cut from it: they do not say what it wants to know."""
    is_one = len(text) <= LONGEST_QUESTION and not re.search(r"[,，;；?？。]\s*\w", text)
    is_cut = all(word in text for word in words.split())
    return text if is_one and is_cut and answering.wanted(text) else words


def _changes_something_unnamed(text: str, answer: Answer) -> bool:
    if not answer.changes:
        return bool(_DECIDED.search(text)) and not (answer.lookups or answer.card)
    return all(
        one.name in _TARGETS and _TARGETS[one.name] not in one.args for one in answer.changes
    )


def _from_the_graph(turn: Turn, answer: Answer) -> Answer | None:
    text, name = turn.message.text, context.TOOL.name
    asked = answer.lookups[0] if answer.lookups else Lookup(name=name)
    days = {key: asked.args[key] for key in ("first_day", "last_day") if key in asked.args}
    if days and asked.name != name and _DECIDED.search(text):
        return Answer(lookups=(Lookup(name=name, args=days),))
    if days or name not in turn.catalog.tools:
        return None
    cut, topic = Cut.of(turn.actor.spaces), relevance.Topic(text)
    if asked.name == name and (answer.lookups or not answer.reply):
        words, closest = str(asked.args.get("query", "")), relevance.closest(cut, topic)
        is_cut = words and topic.grams and question_about(text, words) == text
        if closest.is_exact or is_cut or (closest.share >= CLOSE_ENOUGH and not words):
            return _asking(asked, text)
    is_unread = asked.name in (name, *_LISTS) and not asked.args
    return _asking(Lookup(name=name), text) if is_unread and _is_recorded(cut, text) else None


def _asking(lookup: Lookup, question: str) -> Answer:
    return Answer(lookups=(lookup.model_copy(update={"args": lookup.args | {"query": question}}),))


def _is_recorded(cut: Cut, question: str) -> bool:
    """The reader knows nothing named in "售后归谁管", and may take it to ask for the agenda."""
    topic, kind = relevance.Topic(question), answering.wanted(question)
    if not kind or _OWN.search(question) or is_generic(" ".join(topic.stretches)):
        return False
    return relevance.closest(cut, topic).is_exact or bool(answering.implied(cut, topic, kind))
