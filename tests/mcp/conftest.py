import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from app.core import clock, dates
from app.core.i18n import reader
from app.query.catalog import (
    Caller,
    CallScene,
    ResultItem,
    Risk,
    Tool,
    ToolFailure,
    ToolResult,
    ToolTimeout,
)
from tests.people import forget

NOTHING = {"type": "object", "properties": {}}
ROOMS = {
    "type": "object",
    "properties": {
        "day": {"type": "string", "format": "date"},
        "seats": {"anyOf": [{"type": "integer", "minimum": 1}, {"type": "null"}]},
        "wing": {"type": "string", "enum": ["east", "west"]},
        "quiet": {"type": "boolean"},
    },
    "required": ["day"],
}


def whoami(scope, _arguments):
    text = f"{scope.actor.name} {reader().locale} {dates.local(clock.now()):%F %H:%M%z}"
    return ToolResult(text=text, items=(ResultItem(kind="person", title=scope.actor.name),))


def rooms(_scope, arguments):
    return ToolResult(text=f"No room for {arguments}")


def raising(error):
    def run(_scope, _arguments):
        raise error

    return run


@pytest.fixture(autouse=True)
def _more_tools(app):
    tools = [
        Tool("whoami", "Who is asking.", NOTHING, whoami),
        Tool("rooms", "Free rooms.", ROOMS, rooms),
        Tool("slow", "Never in time.", NOTHING, raising(ToolTimeout())),
        Tool("broken", "Always fails.", NOTHING, raising(ToolFailure("db-7 is down"))),
        Tool("buggy", "Has a bug.", NOTHING, raising(KeyError("db-7"))),
        Tool("book", "Books a room.", NOTHING, whoami, risk=Risk.WRITE),
        Tool("drill", "For the gate.", NOTHING, whoami, scenes=frozenset({CallScene.GATE})),
        Tool("own", "Not for engines.", NOTHING, whoami, agents=frozenset({Caller.CLIENT})),
    ]
    app.extensions["tool_sources"].append(lambda _workspace_id: tools)


class Remote:
    """The SDK's own client, connecting anew for each request."""

    def __init__(self, site, token, mode):
        self.url, self.token, self.mode = f"{site}/mcp", token, mode

    def tools(self):
        return {tool.name: tool for tool in self.run(lambda client: client.list_tools()).tools}

    def call(self, name, **arguments):
        return self.run(lambda client: client.call_tool(name, arguments))

    def run(self, work):
        # Playwright may own this thread's loop.
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(asyncio.run, self.connected(work)).result()
        forget()
        return result

    async def connected(self, work):
        headers = {"Authorization": f"Bearer {self.token}"}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(self.url, http_client=http), mode=self.mode) as client,
        ):
            return await work(client)


@pytest.fixture(params=["legacy", "auto"])
def generation(request):
    return request.param


@pytest.fixture
def connect(site):
    return lambda token, mode="auto": Remote(site, token, mode)
