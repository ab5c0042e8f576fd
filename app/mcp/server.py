"""The official SDK's server, which speaks only ASGI, run for the length of one WSGI request."""

import asyncio
import logging

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Message
from werkzeug import Request, Response

from app.mcp.endpoint import McpClient
from app.query.calls import CallResult
from app.query.catalog import Tool

# The SDK announces every start and stop, and here that is every request.
logging.getLogger("mcp").setLevel(logging.WARNING)


def respond(client: McpClient, request: Request) -> Response:
    return asyncio.run(_exchange(_server_for(client), request))


def _server_for(client: McpClient) -> Server[object]:
    # The work goes to a thread, with this context, since a tool may run a loop of its own.
    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        tools = await asyncio.to_thread(client.tools)
        return types.ListToolsResult(tools=[_described(tool) for tool in tools])

    async def call_tool(
        _context: object, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        called, trace = await asyncio.to_thread(client.call, params.name, params.arguments or {})
        return result_of(called, trace)

    return Server(
        "canmou",
        title="Canmou",
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        # Arguments are read from the body alone, so a call need not list the tools first.
        get_tool_input_schema=lambda _name: None,
    )


def result_of(called: CallResult, trace: str | None) -> types.CallToolResult:
    lines, result = (called.text, called.problem, trace and f"trace_id: {trace}"), called.result
    return types.CallToolResult(
        content=[types.TextContent(text="\n".join(filter(None, lines)))],
        structured_content={
            "outcome": called.outcome.value,
            "items": [item.model_dump(mode="json") for item in result.items] if result else [],
            "has_more": bool(result and result.has_more),
            "result_ref": called.result_ref,
            "problem": called.problem,
            **(result.page if result and result.page else {}),
        },
        is_error=result is None,
    )


def _described(tool: Tool) -> types.Tool:
    entry = tool.entry()
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        annotations=types.ToolAnnotations(read_only_hint=True),
        _meta={key: entry[key] for key in ("timeoutMs", "riskLevel", "dataClassification")},
    )


async def _exchange(server: Server[object], request: Request) -> Response:
    scope = {
        "type": "http",
        "method": request.method,
        "path": request.path,
        "query_string": request.query_string,
        "headers": [
            (name.lower().encode("latin-1"), value.encode("latin-1"))
            for name, value in request.headers
        ],
    }
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": request.get_data()})
    outgoing: asyncio.Queue[Message] = asyncio.Queue()
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, incoming.get, outgoing.put)
    start, *parts = (outgoing.get_nowait() for _ in range(outgoing.qsize()))
    return Response(
        b"".join(part.get("body", b"") for part in parts),
        start["status"],
        [(name.decode("latin-1"), value.decode("latin-1")) for name, value in start["headers"]],
    )
