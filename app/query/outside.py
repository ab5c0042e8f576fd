"""Outside servers' tools, as a source for the registry."""

from functools import partial

from sqlalchemy import select

from app.core.db import Json, db
from app.query.outside_link import Link, NoReply, Problem
from app.query.outside_listing import Flaw, Listed
from app.query.outside_models import OutsideServer
from app.query.outside_results import minimised
from app.query.tools import Classification, Result, Risk, Scope, Tool, ToolFailure, ToolTimeout


def tools(workspace_id: str) -> list[Tool]:
    """Those that are switched on, and those that write, which no catalog offers."""
    return [
        Tool(
            name=tool.name,
            description=f"[{server.name}] {tool.description}",
            input_schema=tool.input_schema,
            run=partial(_run, server.name, Link.to(server), server.timeout_ms, tool),
            classification=Classification.EXTERNAL,
            risk=Risk.READ_ONLY if tool.enabled else Risk.WRITE,
            timeout_ms=server.timeout_ms,
            projects=frozenset(server.project_ids) or None,
        )
        for server in servers_of(workspace_id)
        for tool in listing_of(server)
        if tool.enabled or tool.flaw is Flaw.NOT_READ_ONLY
    ]


def servers_of(workspace_id: str) -> list[OutsideServer]:
    ours = select(OutsideServer).filter_by(workspace_id=workspace_id).order_by(OutsideServer.id)
    return list(db.session.scalars(ours.execution_options(populate_existing=True)))


def listing_of(server: OutsideServer) -> list[Listed]:
    return [Listed.model_validate(tool) for tool in server.tools]


def _run(
    server: str, link: Link, timeout_ms: int, tool: Listed, _scope: Scope, arguments: Json
) -> Result:
    from app.query import outside_client

    try:
        reply = outside_client.call_tool(link, tool.remote_name, arguments, timeout_ms / 1000)
    except NoReply as failure:
        if failure.problem is Problem.TIMED_OUT:
            raise ToolTimeout from None
        raise ToolFailure(failure.problem) from None
    if reply["isError"]:
        raise ToolFailure("its server reported an error")
    return minimised(server, reply, tool.input_schema, arguments)
