"""A model's part in scheduling: choosing among the candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.core import clock, dates
from app.core.shapes import is_storable
from app.language import times
from app.language.when import NOON, When
from app.llm import port
from app.llm.port import Connection
from app.scheduling import selection
from app.scheduling.models import Decision
from app.scheduling.selection import Answer, Question, Selector

LONGEST_EXPLANATION = 240


class Verdict(BaseModel):
    action: Decision
    selected_candidate_id: str | None = None
    reason: str | None = None
    user_message_summary: str = ""
    ask_user_question: str | None = None


@dataclass
class ModelSelector:
    actor: Actor
    connection: Connection
    name: str = "model"

    def choose(self, question: Question) -> Answer:
        try:
            verdict = port.ask(
                self.actor,
                self.connection,
                "select_candidate",
                "select_candidate",
                Verdict,
                check=lambda verdict: _check(verdict, question),
                question=question,
                longest=LONGEST_EXPLANATION,
            )
        except port.NoAnswer as failure:
            raise selection.NoAnswer(str(failure)) from failure
        return Answer(verdict.selected_candidate_id or "", verdict.user_message_summary.strip())


def selector_for(actor: Actor) -> Selector | None:
    connection = port.connected(actor)
    return ModelSelector(actor, connection) if connection else None


def _check(verdict: Verdict, question: Question) -> None:
    if verdict.action is not Decision.SELECT_CANDIDATE:
        raise ValueError('there are candidates, so "action" must be "select_candidate"')
    if verdict.selected_candidate_id not in {choice.candidate_id for choice in question.choices}:
        raise ValueError('"selected_candidate_id" must be one of the candidates')
    text = verdict.user_message_summary.strip()
    if not (0 < len(text) <= LONGEST_EXPLANATION and is_storable(text)):
        raise ValueError(f'"user_message_summary" must be 1 to {LONGEST_EXPLANATION} characters')
    summaries = [choice.summary for choice in question.choices]
    if not _keeps_to(summaries, text, [question.task_title]):
        raise ValueError('"user_message_summary" names a time that is in no candidate')


def _keeps_to(spans: Sequence[str], text: str, titles: Sequence[str]) -> bool:
    """Whether every time that `text` names, outside a title, is in one of `spans`."""
    for quoted in (*spans, *titles):
        text = text.replace(quoted, "…")
    said = times.scan(text, dates.local(clock.now()))
    return not said.unread and all(any(_is_in(s, when) for s in spans) for when in said.times)


def _is_in(summary: str, when: When) -> bool:
    def shown(moment: time) -> bool:
        other_half = moment.replace(hour=moment.hour % NOON + NOON) if when.either_half else moment
        return f"{moment:%H:%M}" in summary or f"{other_half:%H:%M}" in summary

    on_the_day = when.day is None or dates.day(when.day) in summary
    return on_the_day and all(shown(moment) for moment in (when.clock, when.end_clock) if moment)
