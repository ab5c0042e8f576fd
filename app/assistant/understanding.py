"""Reading a message with the connected model, or with the rules when there is none or it fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.assistant import quotes
from app.assistant.quotes import Quotes
from app.core.shapes import Blank
from app.language import keeping, rules
from app.language.reading import Act, Matter, Reading, Verb
from app.llm import port
from app.llm.port import Connection, NoAnswer

History = Sequence[tuple[str, str]]
"""Earlier messages, oldest first: "user" or "assistant", and the text."""

BRIEFING = "briefing"
"""The role of what a continued discussion opened with. It comes first, and outlasts the rest."""
BRIEFING_LENGTH = 6000

# Small local models cut a long prompt silently.
RECENT_MESSAGES = 8
RECENT_LENGTH = 300

_OF_RECORDS = (Matter.DECISIONS, Matter.KNOWLEDGE)
_LEAD_TO_WRITES = (Act.COMMAND, Act.AMEND, Act.UNFINISHED)


@dataclass(frozen=True)
class Understood:
    reading: Reading
    by: Literal["rules", "model"]
    failure: str | None = None


class Routing(BaseModel):
    act: Act
    verb: Annotated[Verb | None, Blank] = None


def understand(
    actor: Actor,
    connection: Connection | None,
    text: str,
    now: datetime,
    history: History,
    asked: str | None,
) -> Understood:
    """`now` is on the speaker's clock, and `asked` is the question that awaits their answer."""
    ruled = rules.read(text, now)
    if (
        connection is None
        or ruled.asks in _OF_RECORDS
        or ruled.act in (Act.YES, Act.NO)
        or ruled.verb is Verb.PLAN_WEEK
        or keeping.wish(text)
    ):
        return Understood(ruled, "rules")
    scene = {"text": text, "history": recent(history), "asked": asked}
    try:
        routing = port.ask(
            actor,
            connection,
            "route",
            "route",
            Routing,
            check=_check,
            seconds=port.ASK_SECONDS,
            **scene,
        )
        if _oversteps(routing.act, ruled.act, asked):
            return Understood(ruled, "rules")
        verb = routing.verb if routing.act is Act.COMMAND else None
        reading = ruled.model_copy(update={"act": routing.act, "verb": verb})
        if routing.act in (Act.COMMAND, Act.AMEND) and verb is not Verb.PLAN_WEEK:
            earlier = [said for role, said in history if role == "user"]
            filled = port.ask(
                actor,
                connection,
                "fill",
                "fill",
                quotes.form_for(verb),
                check=lambda form: Quotes.of(form).check(verb, text, earlier),
                seconds=port.ASK_SECONDS,
                verb=verb,
                fields=list(quotes.form_for(verb).model_fields),
                **scene,
            )
            reading = Quotes.of(filled).reading(verb, ruled, text, now)
    except NoAnswer as failure:
        return Understood(ruled, "rules", str(failure))
    return Understood(reading, "model")


def recent(history: History) -> History:
    opening = [("assistant", text[:BRIEFING_LENGTH]) for role, text in history if role == BRIEFING]
    said = [(role, text[:RECENT_LENGTH]) for role, text in history if role != BRIEFING]
    return opening + said[-RECENT_MESSAGES:]


def _check(routing: Routing) -> None:
    if routing.act is Act.COMMAND and routing.verb is None:
        raise ValueError("a command needs a verb")


def _oversteps(act: Act, ruled: Act, asked: str | None) -> bool:
    """A model may neither approve a write, nor make one of a doubt or a question."""
    # While a question is open, even mere talk would complete its command.
    may_write = act in _LEAD_TO_WRITES or asked is not None
    return act is Act.YES or (may_write and ruled in (Act.HOLD, Act.QUESTION))
