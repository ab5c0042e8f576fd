"""The Test button: one small question, asked as real ones are."""

import time
from dataclasses import dataclass

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.llm import connections, port
from app.llm.models import Kind
from app.llm.port import NoAnswer

_RIGHT_SUM = 5


class Sum(BaseModel):
    sum: int


@dataclass(frozen=True)
class Trial:
    connection_id: str
    passed: bool
    verdict: str


def run(actor: Actor, connection_id: str) -> Trial:
    connection, began = connections.get(actor, connection_id), time.monotonic()
    if connection.kind is Kind.FASTGPT:
        raise BadInput(_("A FastGPT connection has a test of its own."))
    try:
        answer = port.ask(actor, connection, "test", "trial", Sum)
    except NoAnswer as failure:
        return Trial(connection_id, False, failure.explain())
    if answer.sum != _RIGHT_SUM:
        verdict = _("The connection works, but the model got 2 + 3 wrong. Try a stronger one.")
        return Trial(connection_id, False, verdict)
    seconds = time.monotonic() - began
    return Trial(connection_id, True, _("It answered in %(seconds).1f s.", seconds=seconds))
