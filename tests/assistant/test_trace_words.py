import pytest

from app.assistant import lookups, trace_words
from app.assistant.models import Mode
from app.assistant.orders import Detail
from app.assistant.traces import Agent, Step
from app.language.reading import Act, Verb
from app.llm.problems import NoAnswer, Problem


def test_every_state_that_a_step_may_name_has_words():
    terms = [*Act, *Verb, *Mode, *lookups.TOOL_FOR.values(), *(f"lacks_{one}" for one in Detail)]
    assert [term for term in terms if not trace_words.in_words(term)] == []


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ("command → order → execute", "An instruction · Carrying it out"),
        ("people=2 usr_01 usr_02", "People suggested: 2"),
        ("msg_01, prp_02", "A message · A card"),
        ("readiness=40%", "Readiness: 40%"),
        ("unheard_of size=3", ""),
    ],
)
def test_terms_are_put_into_words(terms, words):
    assert trace_words.in_words(terms) == words


def test_a_models_failure_is_told_as_advice():
    step = Step(agent=Agent.ORCHESTRATOR, input="")
    step.fall_back(NoAnswer(Problem.KEY_REFUSED, "HTTP 401"))
    assert trace_words.failure(step) == Problem.KEY_REFUSED.advice
