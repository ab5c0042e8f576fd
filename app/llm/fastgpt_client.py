"""One exchange with a FastGPT app. It is never retried, since the workflow may have begun."""

import hmac
import json
import secrets
from collections.abc import Generator, Mapping, Sequence

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.secrets import derive
from app.llm import client, fastgpt_pauses, usage
from app.llm.connections import Connection
from app.llm.fastgpt_events import Transcript, problem_of
from app.llm.fastgpt_pauses import Pause
from app.llm.fields import ENDPOINT
from app.llm.problems import NoAnswer


def stream(
    actor: Actor,
    connection: Connection,
    purpose: str,
    messages: Sequence[Json],
    variables: Mapping[str, str],
    transcript: Transcript,
    conversation_id: str | None = None,
) -> Generator[None, None, None]:
    """Fill `transcript`, pausing whenever it grows.

    Each exchange is a new chat at FastGPT, so the history is ours and what was erased stays out
    of it. Only the answer to a workflow's own question goes to the chat that asked it.
    """
    who, chat_id = _pseudonym(actor, connection), secrets.token_hex(12)
    talk = f"{who}:{conversation_id}"
    replies = [one["content"] for one in messages if one["role"] == "assistant"]
    pause = fastgpt_pauses.take(talk, replies[-1]) if replies else None
    if pause and (answer := pause.answer_in(messages[-1]["content"])):
        chat_id, messages = pause.chat_id, [{"role": "user", "content": answer}]
    request = connection.extra_body | {
        "stream": True,
        "detail": True,
        "chatId": chat_id,
        "customUid": who,
        "messages": messages,
        "variables": variables,
    }
    url, body = _endpoint(connection.base_url), json.dumps(request).encode()
    with (
        usage.recorded(actor, connection, purpose) as reply,
        client.posted(connection, url, body, connection.seconds) as response,
    ):
        if response.status != 200:
            problem = problem_of(response.status, response.read().decode(errors="replace"))
            raise NoAnswer(problem, f"HTTP {response.status}")
        yield from transcript.read(response.chunks(), reply)
    if conversation_id and (transcript.options or transcript.fields):
        asked = Pause(
            chat_id=chat_id,
            reply=transcript.text,
            options=transcript.options,
            fields=transcript.fields,
        )
        fastgpt_pauses.keep(talk, asked)


def _endpoint(base_url: str) -> str:
    """People paste the host, the API root that FastGPT shows, or that with its version."""
    if base_url.endswith(("/v1", "/v2")):
        return base_url + ENDPOINT
    return f"{base_url.removesuffix('/api')}/api/v1{ENDPOINT}"


def _pseudonym(actor: Actor, connection: Connection) -> str:
    who = f"{connection.id} {actor.user_id}".encode()
    return hmac.digest(derive("fastgpt users"), who, "sha256").hex()[:32]
