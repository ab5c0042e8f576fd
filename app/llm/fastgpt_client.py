"""One exchange with a FastGPT app. It is never retried, since the workflow may have begun."""

import hmac
import json
from collections.abc import Generator, Mapping, Sequence

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.secrets import derive
from app.llm import client, usage
from app.llm.connections import Connection
from app.llm.fastgpt_events import Transcript, problem_of
from app.llm.fields import ENDPOINT
from app.llm.problems import NoAnswer

SECONDS = 40


def stream(
    actor: Actor,
    connection: Connection,
    purpose: str,
    messages: Sequence[Json],
    variables: Mapping[str, str],
    transcript: Transcript,
) -> Generator[None, None, None]:
    """Fill `transcript`, pausing whenever it grows. Without a `chatId`, the history is ours."""
    request = connection.extra_body | {
        "stream": True,
        "detail": True,
        "customUid": _pseudonym(actor, connection),
        "messages": messages,
        "variables": variables,
    }
    request.pop("chatId", None)
    url, body = _endpoint(connection.base_url), json.dumps(request).encode()
    with (
        usage.recorded(actor, connection, purpose) as reply,
        client.posted(connection, url, body, SECONDS) as response,
    ):
        if response.status != 200:
            problem = problem_of(response.status, response.read().decode(errors="replace"))
            raise NoAnswer(problem, f"HTTP {response.status}")
        yield from transcript.read(response.chunks(), reply)


def _endpoint(base_url: str) -> str:
    """People paste the host, the API root that FastGPT shows, or that with its version."""
    if base_url.endswith(("/v1", "/v2")):
        return base_url + ENDPOINT
    return f"{base_url.removesuffix('/api')}/api/v1{ENDPOINT}"


def _pseudonym(actor: Actor, connection: Connection) -> str:
    who = f"{connection.id} {actor.user_id}".encode()
    return hmac.digest(derive("fastgpt users"), who, "sha256").hex()[:32]
