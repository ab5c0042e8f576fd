"""An admin's changes to a workspace's outside servers. Each one publishes a new catalog."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field, StringConstraints, field_validator

from app.accounts.actor import Actor
from app.core import audit, clock, outbound
from app.core.db import Json, db, insert
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.secrets import encrypt
from app.core.shapes import Blank, Key, Name, Shape
from app.query import catalog
from app.query.models import OutsideServer
from app.query.outside.replies import ListedTool, prefix_for, relisted
from app.query.outside.tool_source import NoReply, ServerLink, ServerProblem, listing_of, servers_of

MOST_SERVERS, MOST_SWITCHED_ON = 10, 40
DEFAULT_TIMEOUT_MS = 5000
_RESERVED_HEADER = re.compile(r"host|connection|(accept|content|transfer|mcp)(-.*)?", re.I)

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class ServerDraft(Shape):
    name: Name
    url: Text
    token: Annotated[Text | None, Blank] = Field(None, description="Left out, a saved one stays")
    drop_token: bool = False
    header: Annotated[Name | None, Blank] = Field(None, description="Left out, a bearer token")
    timeout_ms: int = Field(DEFAULT_TIMEOUT_MS, ge=100, le=30_000)
    project_ids: list[Key] = Field([], max_length=200, description="Empty for every conversation")

    @field_validator("url")
    @classmethod
    def _plain_address(cls, url: str) -> str:
        if not outbound.is_plain(url):
            raise ValueError(ServerProblem.BAD_URL.advice)
        return url

    @field_validator("token")
    @classmethod
    def _fits_a_header(cls, token: str | None) -> str | None:
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError(_("A token has only ASCII letters, digits and signs. Copy it again."))
        return token

    @field_validator("header")
    @classmethod
    def _names_a_header(cls, name: str | None) -> str | None:
        if name and (not re.fullmatch("[A-Za-z0-9_-]+", name) or _RESERVED_HEADER.fullmatch(name)):
            raise ValueError(_("Enter the name of a header for tokens, such as X-API-Key."))
        return name


def listed(actor: Actor) -> list[OutsideServer]:
    actor.require_admin()
    return servers_of(actor.workspace_id)


def find(actor: Actor, server_id: str) -> OutsideServer:
    server = next((server for server in listed(actor) if server.id == server_id), None)
    if server is None:
        raise Forbidden
    return server


def add(actor: Actor, draft: ServerDraft) -> OutsideServer:
    """Nothing is saved unless the server lists its tools. They all begin switched off."""
    _check(actor, draft)
    link = _link(actor, draft)
    tools = _ask(link)
    with catalog.publishing(actor):
        _check(actor, draft)
        prefix = prefix_for(draft.name, {server.prefix for server in listed(actor)})
        server = OutsideServer(id=new_id("srv"), workspace_id=actor.workspace_id, prefix=prefix)
        _fill(server, draft, link)
        _relist(server, tools, [])
        insert(server)
        _record(actor, "tool_server.added", server)
    return server


def edit(actor: Actor, server_id: str, draft: ServerDraft) -> OutsideServer:
    """Neither the token nor the switches follow a server to another address."""
    before = ServerLink.to(find(actor, server_id))
    _check(actor, draft, server_id)
    link = _link(actor, draft)
    if link.url == before.url and not (draft.token or draft.drop_token):
        link = replace(link, encrypted_token=before.encrypted_token)
    tools = None if link == before else _ask(link)
    with catalog.publishing(actor):
        server = _find_unchanged(actor, server_id, before)
        _check(actor, draft, server_id)
        if tools is not None:
            _relist(server, tools, listing_of(server) if link.url == before.url else [])
        _fill(server, draft, link)
        _record(actor, "tool_server.edited", server)
    return server


def refresh(actor: Actor, server_id: str) -> OutsideServer:
    link = ServerLink.to(find(actor, server_id))
    tools = _ask(link)
    with catalog.publishing(actor):
        server = _find_unchanged(actor, server_id, link)
        _relist(server, tools, listing_of(server))
        _record(actor, "tool_server.refreshed", server)
    return server


def switch(actor: Actor, server_id: str, name: str, *, enabled: bool) -> OutsideServer:
    """`name` is the tool's name in the catalog."""
    with catalog.publishing(actor):
        server = _find_unchanged(actor, server_id)
        listing = listing_of(server)
        tool = next((tool for tool in listing if tool.name == name), None)
        if tool is None:
            raise Forbidden
        if enabled and tool.flaw:
            raise BadInput(tool.flaw.reason, reason=tool.flaw.value)
        on = sum(other.enabled for each in listed(actor) for other in listing_of(each))
        if enabled and not tool.enabled and on >= MOST_SWITCHED_ON:
            raise BadInput(_("At most %(limit)s outside tools can be on.", limit=MOST_SWITCHED_ON))
        tool.enabled, tool.changed = enabled, False
        server.tools = [tool.model_dump(mode="json") for tool in listing]
        _record(actor, "tool.switched", server, tool=name, enabled=enabled)
    return server


def remove(actor: Actor, server_id: str) -> None:
    with catalog.publishing(actor):
        server = _find_unchanged(actor, server_id)
        _record(actor, "tool_server.removed", server)
        db.session.delete(server)


def _check(actor: Actor, draft: ServerDraft, server_id: str | None = None) -> None:
    others = [server for server in listed(actor) if server.id != server_id]
    if len(others) >= MOST_SERVERS:
        raise BadInput(_("A workspace can have at most %(limit)s servers.", limit=MOST_SERVERS))
    if any(server.name.casefold() == draft.name.casefold() for server in others):
        raise BadInput(_("Another server has this name."), field="name")
    if actor.user_id in draft.project_ids or not actor.spaces.issuperset(draft.project_ids):
        raise Forbidden


def _link(actor: Actor, draft: ServerDraft) -> ServerLink:
    return ServerLink(
        draft.url, draft.header, draft.token and encrypt(draft.token), actor.is_operator
    )


def _ask(link: ServerLink) -> list[Json]:
    from app.query.outside import client

    try:
        return client.list_tools(link)
    except NoReply as failure:
        problem = failure.problem
        of_token = problem in (ServerProblem.TOKEN_REFUSED, ServerProblem.TOKEN_UNREADABLE)
        field = "token" if of_token else "url"
        raise BadInput(problem.advice, reason=problem.value, field=field) from None


def _find_unchanged(actor: Actor, server_id: str, asked: ServerLink | None = None) -> OutsideServer:
    """Refuse if its address or token is no longer `asked`. Call while publishing."""
    server = find(actor, server_id)
    if asked and asked != ServerLink.to(server):
        raise Conflict(_("Someone changed this server meanwhile. Try again."))
    return server


def _fill(server: OutsideServer, draft: ServerDraft, link: ServerLink) -> None:
    server.name, server.timeout_ms = draft.name, draft.timeout_ms
    server.project_ids = sorted(set(draft.project_ids))
    server.url, server.trusted = link.url, link.trusted
    server.header, server.encrypted_token = link.header, link.encrypted_token


def _relist(server: OutsideServer, tools: list[Json], before: list[ListedTool]) -> None:
    server.tools = [tool.model_dump(mode="json") for tool in relisted(server.prefix, tools, before)]
    server.listed_at = clock.now()


def _record(actor: Actor, action: str, server: OutsideServer, **detail: object) -> None:
    audit.record(actor.workspace_id, actor.user_id, action, server.id, **detail)
