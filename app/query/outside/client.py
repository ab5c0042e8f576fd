"""The MCP SDK's client, behind the outbound guard. It is slow to import, so import it late."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import httpx2
from flask import current_app
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from app.core import outbound, outbox
from app.core.db import Json, release
from app.core.queues import Queue
from app.query.catalog import ToolFailure
from app.query.outside.replies import is_read_only
from app.query.outside.tool_source import NoReply, ServerLink, ServerProblem

MOST_TOOLS, MOST_PAGES = 100, 20
MOST_BYTES = 1024 * 1024
LISTING_SECONDS = 10
_GOODBYE_SECONDS = 0.5
_FRAMING = {"host", "accept-encoding", "content-encoding", "content-length", "transfer-encoding"}

T = TypeVar("T")

# They log addresses, session ids and the replies that they cannot parse.
for _name in ("httpx2", "mcp.client", "client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def list_tools(link: ServerLink) -> list[Json]:
    return _in_session(link, LISTING_SECONDS, _listed)


def call_tool(link: ServerLink, name: str, arguments: Json, seconds: float) -> Json:
    async def call(client: Client) -> Json | None:
        # The server may have stopped marking it read-only since the admin switched it on.
        tool = next((tool for tool in await _listed(client) if tool["name"] == name), {})
        if not is_read_only(tool):
            return None
        return (await client.call_tool(name, arguments)).model_dump(by_alias=True)

    reply = _in_session(link, seconds, call)
    if reply is None:
        raise ToolFailure("its server no longer lists it as read-only")
    return reply


async def _listed(client: Client) -> list[Json]:
    tools: list[Json] = []
    cursor = None
    for _page in range(MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += (tool.model_dump(by_alias=True, exclude_none=True) for tool in page.tools)
        if len(tools) > MOST_TOOLS:
            break
        if not (cursor := page.next_cursor):
            return tools
    raise NoReply(ServerProblem.TOO_MANY_TOOLS)


def _in_session(link: ServerLink, seconds: float, ask: Callable[[Client], Awaitable[T]]) -> T:
    """One session, on a thread of its own, since the caller's may be running a loop already."""
    outbox.hand_over(Queue.MODEL)
    release()
    context, guard = current_app.app_context(), _Guard(link, seconds)

    async def session() -> T:
        async with (
            asyncio.timeout(seconds),
            httpx2.AsyncClient(transport=guard, trust_env=False) as http,
            Client(
                streamable_http_client(link.url, http_client=http),
                validate_tool_results=False,
                cache=None,
            ) as client,
        ):
            return await ask(client)

    def run() -> T:
        with context, guard.as_no_reply():
            return asyncio.run(session())

    thread = ThreadPoolExecutor(1, "outside")
    try:
        # Looking a name up has no deadline of its own.
        return thread.submit(run).result(seconds)
    except TimeoutError:
        raise NoReply(ServerProblem.TIMED_OUT) from None
    finally:
        thread.shutdown(wait=False)


class _Guard(httpx2.AsyncBaseTransport):
    """Sends one session's requests through `outbound`. It blocks a loop that has no other work."""

    def __init__(self, link: ServerLink, seconds: float) -> None:
        self._trusted, self._credentials = link.trusted, link.credentials()
        self._deadline = time.monotonic() + seconds
        self._problem: ServerProblem | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if request.method == "GET":
            # The stream of a server's own messages: nothing here listens, and it never ends.
            return httpx2.Response(405)
        seconds = self._deadline - time.monotonic()
        if request.method == "DELETE":
            seconds = min(seconds / 2, _GOODBYE_SECONDS)
        headers = {name: value for name, value in request.headers.items() if name not in _FRAMING}
        opened = ExitStack()
        with self.faults():
            if seconds <= 0:
                raise outbound.CallFailed(outbound.Fault.TIMED_OUT)
            reply = opened.enter_context(
                outbound.call(
                    request.method,
                    str(request.url),
                    trusted=self._trusted,
                    seconds=seconds,
                    max_bytes=MOST_BYTES,
                    headers=headers | self._credentials,
                    body=await request.aread(),
                )
            )
        if reply.status in (401, 403):
            self._problem = self._problem or ServerProblem.TOKEN_REFUSED
        kept = [
            (name.encode("latin-1"), value.encode("latin-1"))
            for name, value in reply.headers.items()
            if name.lower() not in _FRAMING
        ]
        return httpx2.Response(reply.status, headers=kept, stream=_Body(self, reply, opened))

    @contextmanager
    def faults(self) -> Iterator[None]:
        """Notes the cause, which the SDK would swallow or rename."""
        try:
            yield
        except outbound.CallFailed as failure:
            self._problem = self._problem or ServerProblem(failure.fault)
            raise httpx2.TransportError(failure.fault) from None

    @contextmanager
    def as_no_reply(self) -> Iterator[None]:
        """Turns whatever the SDK's task groups raise into one `NoReply`."""
        problem = None
        try:
            yield
        except* NoReply as group:
            cause: BaseException = group
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
            problem = ServerProblem(str(cause))
        except* TimeoutError:
            problem = ServerProblem.TIMED_OUT
        except* (MCPError, httpx2.HTTPError, httpx2.InvalidURL, ValueError, RuntimeError):
            problem = self._problem or ServerProblem.STRANGE_REPLY
        if problem:
            raise NoReply(problem)


class _Body(httpx2.AsyncByteStream):
    def __init__(self, guard: _Guard, reply: outbound.HttpReply, opened: ExitStack) -> None:
        self._guard, self._reply, self._opened = guard, reply, opened

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with self._guard.faults():
            for chunk in self._reply.chunks():
                yield chunk

    async def aclose(self) -> None:
        self._opened.close()
