import pytest

from app.assistant import traces
from app.assistant.models import Mode
from app.assistant.traces import Agent, RunStep
from app.language.answer import Answer
from app.llm.problems import ModelProblem, NoAnswer
from app.proposals import commands


def test_every_state_that_a_step_may_name_has_words(owner):
    tools = [tool["name"] for tool in owner.api.data("GET", "/tools")["items"]]
    parts = [f"has_{part}" for part in Answer.model_fields]
    terms = [*Mode, *commands.registered_intents(), *tools, *parts, "lacks_title"]
    assert [term for term in terms if not traces.in_words(term)] == []


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ("has_changes → execute", "An instruction · Carrying it out"),
        ("people=2 usr_01 usr_02", "People suggested: 2"),
        ("msg_01, prp_02", "A message · A card"),
        ("readiness=40%", "Readiness: 40%"),
        ("unheard_of size=3", ""),
    ],
)
def test_terms_are_put_into_words(app, terms, words):
    assert traces.in_words(terms) == words


def test_a_models_failure_is_told_as_advice():
    step = RunStep(agent=Agent.ORCHESTRATOR, input="")
    step.fall_back(NoAnswer(ModelProblem.KEY_REFUSED, "HTTP 401"))
    assert traces.failure_in_words(step) == ModelProblem.KEY_REFUSED.advice
