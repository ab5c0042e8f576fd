"""Reaching an outside server, and its tools as a source for the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial

from cryptography.fernet import InvalidToken
from sqlalchemy import select

from app.conversations import extras
from app.conversations.extras import LONGEST_EXCERPT, Excerpt
from app.conversations.models import Message
from app.core.db import Json, db
from app.core.i18n import _
from app.core.secrets import decrypt
from app.core.text import clip
from app.query import snapshots
from app.query.catalog import (
    CallScope,
    Classification,
    Risk,
    Tool,
    ToolFailure,
    ToolResult,
    ToolTimeout,
)
from app.query.models import OutsideServer, ResultSnapshot
from app.query.outside.replies import ListedTool, ToolFlaw, to_result


class ServerProblem(StrEnum):
    """The first six are the outbound guard's faults, by the same values."""

    BAD_URL = auto()
    NOT_ALLOWED = auto()
    UNREACHABLE = auto()
    BAD_TLS = auto()
    TIMED_OUT = auto()
    TOO_LARGE = auto()
    TOKEN_REFUSED = auto()
    TOKEN_UNREADABLE = auto()
    STRANGE_REPLY = auto()
    TOO_MANY_TOOLS = auto()

    @property
    def advice(self) -> str:
        return {
            ServerProblem.BAD_URL: _(
                "Enter an http or https address with no user name or password."
            ),
            ServerProblem.NOT_ALLOWED: _(
                "This address is private. Ask the operator to list it in CANMOU_ALLOWED_OUTBOUND."
            ),
            ServerProblem.UNREACHABLE: _(
                "The server could not be reached. Check the address, and that it is running."
            ),
            ServerProblem.BAD_TLS: _(
                "No secure connection could be made. Check the address and its certificate."
            ),
            ServerProblem.TIMED_OUT: _("The server did not list its tools in time."),
            ServerProblem.TOO_LARGE: _("The server's answer is too large."),
            ServerProblem.TOKEN_REFUSED: _(
                "The server refused access. Check the token and its header."
            ),
            ServerProblem.TOKEN_UNREADABLE: _(
                "The saved token cannot be read, because this installation's secret key has "
                "changed. Enter it again."
            ),
            ServerProblem.STRANGE_REPLY: _(
                "The address did not answer as a streamable HTTP MCP server does. "
                "It often ends in /mcp."
            ),
            ServerProblem.TOO_MANY_TOOLS: _("The server lists more tools than can be kept."),
        }[self]


class NoReply(Exception):
    """A server's own words can quote people and tokens, so none are kept."""

    def __init__(self, problem: ServerProblem) -> None:
        super().__init__(problem.value)
        self.problem = problem


@dataclass(frozen=True)
class ServerLink:
    url: str = field(repr=False)
    header: str | None
    encrypted_token: str | None = field(repr=False)
    trusted: bool

    @classmethod
    def to(cls, server: OutsideServer) -> "ServerLink":
        return cls(server.url, server.header, server.encrypted_token, server.trusted)

    def credentials(self) -> dict[str, str]:
        if not self.encrypted_token:
            return {}
        try:
            token = decrypt(self.encrypted_token)
        except InvalidToken:
            raise NoReply(ServerProblem.TOKEN_UNREADABLE) from None
        return {self.header: token} if self.header else {"Authorization": f"Bearer {token}"}


def tools(workspace_id: str) -> list[Tool]:
    """Those that are switched on, and those that write, which no catalog offers."""
    return [
        Tool(
            name=tool.name,
            description=f"[{server.name}] {tool.description}",
            arguments=tool.input_schema,
            run=partial(_run, server.name, ServerLink.to(server), server.timeout_ms, tool),
            classification=Classification.EXTERNAL,
            risk=Risk.READ_ONLY if tool.enabled else Risk.WRITE,
            timeout_ms=server.timeout_ms,
            projects=frozenset(server.project_ids) or None,
        )
        for server in servers_of(workspace_id)
        for tool in listing_of(server)
        if tool.enabled or tool.flaw is ToolFlaw.NOT_READ_ONLY
    ]


def servers_of(workspace_id: str) -> list[OutsideServer]:
    ours = select(OutsideServer).filter_by(workspace_id=workspace_id).order_by(OutsideServer.id)
    return list(db.session.scalars(ours.execution_options(populate_existing=True)))


def listing_of(server: OutsideServer) -> list[ListedTool]:
    return [ListedTool.model_validate(tool) for tool in server.tools]


def _run(
    server: str,
    link: ServerLink,
    timeout_ms: int,
    tool: ListedTool,
    _scope: CallScope,
    arguments: Json,
) -> ToolResult:
    from app.query.outside import client

    try:
        reply = client.call_tool(link, tool.remote_name, arguments, timeout_ms / 1000)
    except NoReply as failure:
        if failure.problem is ServerProblem.TIMED_OUT:
            raise ToolTimeout from None
        raise ToolFailure(failure.problem) from None
    if reply["isError"]:
        raise ToolFailure("its server reported an error")
    return to_result(server, reply, tool.input_schema, arguments)


def note_excerpts(reply: Message, result_refs: Sequence[str]) -> None:
    """Store with a reply what outside tools returned for it. Call in the reply's transaction."""
    if not result_refs:
        return
    names = {
        tool.name: (server.name, tool.remote_name)
        for server in servers_of(reply.workspace_id)
        for tool in listing_of(server)
    }
    taken = select(ResultSnapshot).where(
        ResultSnapshot.result_ref.in_(result_refs), ResultSnapshot.result_type.in_(names)
    )
    excerpts = []
    for snapshot in db.session.scalars(taken.order_by(ResultSnapshot.result_ref)):
        server, tool = names[snapshot.result_type]
        if text := "\n".join(item.title for item in snapshots.items_of(snapshot)):
            excerpts.append(Excerpt(server=server, tool=tool, text=clip(text, LONGEST_EXCERPT)))
    extras.add(reply, excerpts=excerpts)
