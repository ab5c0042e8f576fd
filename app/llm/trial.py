"""The Test button: a picture to describe, then a streamed turn that needs a lookup."""

import base64
import json
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.settings import TEMPLATES
from app.llm import connections, port, prompts
from app.llm.connections import Connection
from app.llm.models import ConnectionKind
from app.llm.problems import OF_ONE_REQUEST, ModelProblem, NoAnswer

_PICTURE = TEMPLATES / "prompts" / "trial_picture.png"
_STRIPES = "yellow.*blue.*green"
# Servers that take no pictures also say so with 404 and 500.
_OF_THE_PICTURE = (*OF_ONE_REQUEST, ModelProblem.NOT_FOUND, ModelProblem.SERVER_ERROR)
_TOOL: Json = {
    "type": "function",
    "function": {
        "name": "find_locker",
        "description": "Gives the number of the person's locker.",
        "parameters": {"type": "object", "properties": {}},
    },
}
_FULL_PROMPT_CHARACTERS = 12_000
_LONGEST_REASON = 500
_KEY_PIECE_LENGTH = 6


class _Locker(BaseModel):
    number: int | None


class _Stripes(BaseModel):
    colours: list[str]


@dataclass(frozen=True)
class Trial:
    connection_id: str
    passed: bool
    verdict: str
    reason: str = ""
    """The server's own words for a failure."""


def run(actor: Actor, connection_id: str) -> Trial:
    connection = connections.get(actor, connection_id)
    if connection.kind is ConnectionKind.FASTGPT:
        raise BadInput(_("A FastGPT connection has a test of its own."))
    # The server may have been set right since it refused something.
    connections.learn(connection, adjustments={})
    try:
        sees = _sees_pictures(actor, connection)
        began = time.monotonic()
        looked_up = _looks_up(actor, connection)
    except NoAnswer as failure:
        return Trial(connection_id, False, failure.explain(), _reason(failure.said, connection))
    notes = [_("It answered in %(seconds).1f s.", seconds=time.monotonic() - began)]
    connections.learn(connection, sees_pictures=sees)
    if "tools" in connection.adjustments:
        notes += [
            _("The server takes no tools, so it cannot look things up. Switch them on there.")
        ]
    elif not looked_up:
        notes += [_("The model failed to look something up with a tool. Try a stronger one.")]
    notes += [_("It sees pictures.") if sees else _("It does not see pictures.")]
    if connection.prompt_characters < _FULL_PROMPT_CHARACTERS:
        notes += [_("Its context is small, so it is shown less of your work. 16384 is enough.")]
    return Trial(connection_id, looked_up, " ".join(notes))


def _looks_up(actor: Actor, connection: Connection) -> bool:
    number = 1000 + secrets.randbelow(9000)
    messages = [{"role": "user", "content": prompts.render("trial_turn")}]
    found = f"Locker {number}"
    answer = port.converse(
        actor, connection, "test", messages, _Locker, tools=[_TOOL], call_tool=lambda _call: found
    )
    return answer.number == number


def _sees_pictures(actor: Actor, connection: Connection) -> bool:
    """Some servers drop a picture without a word, so only a right answer counts."""
    url = "data:image/png;base64," + base64.b64encode(_PICTURE.read_bytes()).decode()
    parts = [
        {"type": "text", "text": prompts.render("trial_picture")},
        {"type": "image_url", "image_url": {"url": url}},
    ]
    messages = [{"role": "user", "content": parts}]
    try:
        # On a trace of its own, since a failure would keep the next call on it from being made.
        with tracing(new_id("trc")):
            answer = port.converse(
                actor, connection, "test", messages, _Stripes, tools=(), call_tool=str
            )
    except NoAnswer as failure:
        if failure.problem in _OF_THE_PICTURE:
            return False
        raise
    return bool(re.search(_STRIPES, " ".join(answer.colours), re.I))


def _reason(said: str, connection: Connection) -> str:
    """The message of an error reply, without any word that holds a part of the key."""
    if not said:
        return ""
    with suppress(ValueError, RecursionError):
        found = json.loads(said)
        while isinstance(found, dict) and (inner := found.get("error") or found.get("message")):
            found = inner
        said = found if isinstance(found, str) else json.dumps(found, ensure_ascii=False)
    if key := connection.key():
        size = min(_KEY_PIECE_LENGTH, len(key))
        pieces = {key[at : at + size] for at in range(len(key) - size + 1)}
        said = re.sub(
            "[!-~]+", lambda word: "****" if any(p in word[0] for p in pieces) else word[0], said
        )
    return "".join(filter(str.isprintable, " ".join(said.split())))[:_LONGEST_REASON]
