"""What only a model can say: open-ended replies, and questions in its own words."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.assistant.background import Background
from app.assistant.understanding import History, recent
from app.core import clock, dates
from app.llm import port, prompts
from app.llm.port import Connection, NoAnswer
from app.llm.problems import Problem

LONGEST_QUESTION = 160

_CLAIMS_A_WRITE = re.compile(
    r"(我已经?|已经?[为帮给]你|已经?[为帮给]您)[为帮给你您]{0,2}(创建|添加|安排|删除|修改|取消|设置|记下)"
    r"|\bI(['’]ve| have)?( just| now)? (created|added|scheduled|deleted|moved|cancell?ed|booked)\b",
    re.I,
)


class Question(BaseModel, str_strip_whitespace=True):
    question: str


def talk(
    actor: Actor,
    connection: Connection,
    history: History,
    text: str,
    on_text: Callable[[str], None],
    background: Background | None = None,
) -> str:
    """`on_text` gets the whole reply so far. Raises `NoAnswer`, perhaps after some was shown."""
    brief = prompts.render("talk", now=dates.local(clock.now()), background=background)
    messages = [{"role": "system", "content": brief}]
    messages += [{"role": role, "content": said} for role, said in recent(history)]
    messages.append({"role": "user", "content": text})
    reply = ""
    with closing(port.stream(actor, connection, "talk", messages)) as replies:
        for reply in replies:
            on_text(honest(reply))
    return reply


def claims_a_write(text: str) -> bool:
    return bool(_CLAIMS_A_WRITE.search(text))


def honest(text: str) -> str:
    """`text`, or `NoAnswer` if it claims a change that only a card can make."""
    if claims_a_write(text):
        raise NoAnswer(Problem.BAD_ANSWER, "it claimed a change")
    return text


def next_question(
    actor: Actor,
    connection: Connection,
    notes: Sequence[str],
    aspect: str,
    history: History,
    background: Background | None = None,
) -> str:
    """One coaching question about `aspect`, given the `notes` so far. Raises `NoAnswer`."""
    return port.ask(
        actor,
        connection,
        "coach",
        "coach",
        Question,
        check=_check,
        notes=notes,
        aspect=aspect,
        history=recent(history),
        background=background,
    ).question


def _check(answer: Question) -> None:
    if not re.fullmatch(r"[^?？\n]{2,}[?？]", answer.question):
        raise ValueError("give exactly one question, on one line, ending in a question mark")
    if len(answer.question) > LONGEST_QUESTION:
        raise ValueError("the question is too long")
