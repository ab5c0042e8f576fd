from datetime import datetime

from cryptography.fernet import InvalidToken
from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped

from app.core.db import Id, InWorkspace, Json, Model
from app.core.secrets import decrypt, encrypt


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
