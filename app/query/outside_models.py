from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped

from app.core.db import Id, InWorkspace, Json, Model


class OutsideServer(InWorkspace, Model):
    """An MCP server that an admin registered, with its tools as last listed."""

    __tablename__ = "outside_servers"
    __table_args__ = (UniqueConstraint("workspace_id", "prefix"),)

    id: Mapped[Id]
    name: Mapped[str]
    prefix: Mapped[str]
    """Begins its tools' names in the catalog. It outlasts a change of name."""
    url: Mapped[str]
    header: Mapped[str | None]
    """Carries the token. None sends it as a bearer token."""
    encrypted_token: Mapped[str | None]
    trusted: Mapped[bool]
    timeout_ms: Mapped[int]
    project_ids: Mapped[list[str]]
    """Empty for the whole workspace."""
    tools: Mapped[list[Json]]
    listed_at: Mapped[datetime]
