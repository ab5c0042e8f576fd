"""A model's part in scheduling: two multiple-choice questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda.occurrences import Occurrence
from app.core import clock, dates
from app.core.shapes import is_storable
from app.language import times
from app.language.when import NOON, When
from app.llm import port
from app.llm.port import Connection
from app.scheduling import selection
from app.scheduling.locating import Located
from app.scheduling.models import Decision
from app.scheduling.selection import Answer, Question, Selector

LONGEST_EXPLANATION = 240
LONGEST_QUESTION = 120

_ONE_PLAIN_QUESTION = re.compile(r"[^?？\n<>\[\]]{2,}[?？]")
_ASKS_WHICH = re.compile(r"哪|还是|\b(which|or)\b", re.IGNORECASE)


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


class Pointer(BaseModel, str_strip_whitespace=True):
    number: int | None
    ask_user_question: str | None = None


def pick_block(
    actor: Actor, connection: Connection, text: str, blocks: Sequence[Occurrence]
) -> Located:
    """The one of `blocks` that `text` means, or else what to ask. Raises `port.NoAnswer`."""
    titles, spans = [b.title for b in blocks], [dates.span(b.start, b.end) for b in blocks]
    # About a single block the question takes a yes, which only the built-in one is sure to.
    may_ask = len(blocks) > 1

    def check(pointer: Pointer) -> None:
        if pointer.number is not None and not 1 <= pointer.number <= len(blocks):
            raise ValueError(f'"number" must be from 1 to {len(blocks)}, or null')
        if may_ask and pointer.number is None and pointer.ask_user_question:
            _check_question(pointer.ask_user_question, titles, spans)

    pointer = port.ask(
        actor,
        connection,
        "locate_block",
        "locate_block",
        Pointer,
        check=check,
        message=text,
        now=dates.when(clock.now()),
        blocks=list(zip(titles, spans, strict=True)),
        may_ask=may_ask,
        longest=LONGEST_QUESTION,
    )
    if pointer.number:
        return Located(blocks[pointer.number - 1])
    return Located(choices=blocks, question=pointer.ask_user_question if may_ask else None)


def _check_question(text: str, titles: Sequence[str], spans: Sequence[str]) -> None:
    is_plain = _ONE_PLAIN_QUESTION.fullmatch(text) and is_storable(text) and "://" not in text
    if not is_plain or len(text) > LONGEST_QUESTION:
        raise ValueError('"ask_user_question" must be one short question in plain text')
    if not _ASKS_WHICH.search(text):
        raise ValueError('"ask_user_question" must ask which block, and not for a yes or a no')
    if not _keeps_to(spans, text, titles):
        raise ValueError('"ask_user_question" names a time that is in no block')
