"""Tool calls, query tasks, result snapshots and outside servers, as stored."""

from datetime import datetime
from enum import StrEnum

from cryptography.fernet import InvalidToken
from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to
from app.core.secrets import decrypt, encrypt


class CallOutcome(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    INVALID = "invalid"
    REFUSED = "refused"
    TIMEOUT = "timeout"
    ERROR = "error"


class CatalogRevision(InWorkspace, Model):
    """Counts an admin's changes to a workspace's outside tools."""

    __tablename__ = "tool_catalogs"

    id: Mapped[str] = belongs_to("workspaces.id", primary_key=True)
    number: Mapped[int]


class ToolCall(InWorkspace, Model):
    """One use of a tool. It keeps neither arguments nor results."""

    __tablename__ = "tool_calls"

    id: Mapped[Id]
    user_id: Mapped[str] = belongs_to("users.id")
    conversation_id: Mapped[str | None]
    tool: Mapped[str]
    agent: Mapped[str]
    outcome: Mapped[CallOutcome]
    catalog_version: Mapped[str]
    catalog_digest: Mapped[str]
    trace_id: Mapped[str] = mapped_column(index=True)
    milliseconds: Mapped[int]
    at: Mapped[datetime] = mapped_column(default=clock.real_now)


class QueryTask(InSpace, Model):
    """What a conversation is asking about: checked conditions and the active result, only."""

    __tablename__ = "query_tasks"

    id: Mapped[Id]
    conversation_id: Mapped[str] = belongs_to("conversations.id")
    active_in: Mapped[str | None] = mapped_column(unique=True)
    """The conversation's id while this is its ACTIVE task, so there is only one."""
    tool: Mapped[str]
    conditions: Mapped[Json]
    active_result_ref: Mapped[str | None]
    version: Mapped[int]
    updated_at: Mapped[datetime] = mapped_column(default=clock.now, onupdate=clock.now)


class ResultSnapshot(InSpace, Model):
    __tablename__ = "result_snapshots"

    result_ref: Mapped[Id]
    result_version: Mapped[int]
    result_type: Mapped[str]
    project_id: Mapped[str | None]
    conversation_id: Mapped[str] = belongs_to("conversations.id")
    task_id: Mapped[str] = belongs_to("query_tasks.id")
    subject: Mapped[str | None]
    result_json: Mapped[Json]
    source_tool_call_id: Mapped[str]
    trace_id: Mapped[str] = mapped_column(index=True)
    expires_at: Mapped[datetime]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class OutsideServer(InWorkspace, Model):
    """An MCP server that an admin registered, with its tools as last listed."""

    __tablename__ = "outside_servers"
    __table_args__ = (UniqueConstraint("workspace_id", "prefix"),)

    id: Mapped[Id]
    name: Mapped[str]
    prefix: Mapped[str]
    """Begins its tools' names in the catalog. It outlasts a change of name."""
    encrypted_url: Mapped[str]
    """Many servers take their key in the address."""
    header: Mapped[str | None]
    """Carries the token. None sends it as a bearer token."""
    encrypted_token: Mapped[str | None]
    trusted: Mapped[bool]
    timeout_ms: Mapped[int]
    project_ids: Mapped[list[str]]
    """Empty for the whole workspace."""
    tools: Mapped[list[Json]]
    listed_at: Mapped[datetime]

    @property
    def url(self) -> str:
        """Empty after the secret key was lost, until it is entered again."""
        try:
            return decrypt(self.encrypted_url)
        except InvalidToken:
            return ""

    @url.setter
    def url(self, url: str) -> None:
        self.encrypted_url = encrypt(url)
