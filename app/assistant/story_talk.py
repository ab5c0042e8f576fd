"""Mending the built-in reader's answer with what its scene lacks: the story graph.

"短信用哪家" is a question about a decision only if there is one, and "改到2月5日吧" names nothing
except in a discussion that continues from a decision.
"""

import re

from app.assistant.moves import Turn
from app.assistant.scheduler_actions import DECISION_CHANGED
from app.conversations import carried
from app.language.answer import Answer, Change, Lookup
from app.query.story import context
from app.story import relevance
from app.story.cuts import Cut

LONGEST_QUESTION = 100
CLOSE_ENOUGH = 0.6
_DECIDED = re.compile(
    r"(?<![没未不])(?:定了|定下|敲定|决定)|(?<!not )\b(?:decided?|agreed|settled)\b", re.IGNORECASE
)
_TARGETS = {"move_event": "event_id", "update_task": "task_id"}


def amended(turn: Turn, answer: Answer) -> Answer:
    text = turn.message.text
    if relevance.is_question(text) or text.rstrip().endswith(("?", "？")):
        is_only_a_question = not (answer.changes or answer.notes or answer.card)
        if is_only_a_question and len(answer.lookups) < 2 and len(text) <= LONGEST_QUESTION:
            return _from_the_graph(turn, answer) or answer
    elif _changes_something_unnamed(text, answer) and carried.briefings([turn.conversation.id]):
        return Answer(changes=(Change(name=DECISION_CHANGED.name),))
    return answer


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
    is_read_otherwise = asked.name != name or (answer.reply and not answer.lookups)
    if days or is_read_otherwise or name not in turn.catalog.tools:
        return None
    closest = relevance.closest(Cut.of(turn.actor.spaces), relevance.Topic(text))
    if closest.is_exact or (closest.share >= CLOSE_ENOUGH and not asked.args.get("query")):
        return Answer(lookups=(asked.model_copy(update={"args": asked.args | {"query": text}}),))
    return None
