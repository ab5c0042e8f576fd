from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model

ANSWERED = "ok"


class Kind(StrEnum):
    OPENAI = "openai"
    FASTGPT = "fastgpt"


class ModelConnection(InWorkspace, Model):
    __tablename__ = "model_connections"

    id: Mapped[Id]
    name: Mapped[str]
    kind: Mapped[Kind]
    base_url: Mapped[str]
    encrypted_key: Mapped[str | None]
    model: Mapped[str]
    extra_body: Mapped[Json]
    is_default: Mapped[bool] = mapped_column(default=False)
    trusted: Mapped[bool]
    """The operator saved it, so it may be at a private address."""
    takes_json_mode: Mapped[bool] = mapped_column(default=True)
    mcp_token_digest: Mapped[str | None] = mapped_column(unique=True)
    gate: Mapped[Json | None]
    """A FastGPT connection's last test, as a `Verdict` of `app.query`."""


class ModelCall(InWorkspace, Model):
    """It holds nobody's words, and outlives its connection."""

    __tablename__ = "model_calls"

    id: Mapped[Id]
    connection_id: Mapped[str]
    model: Mapped[str]
    purpose: Mapped[str]
    trace_id: Mapped[str] = mapped_column(index=True)
    outcome: Mapped[str]
    """`ANSWERED`, or a `Problem`."""
    input_tokens: Mapped[int]
    output_tokens: Mapped[int]
    milliseconds: Mapped[int]
    at: Mapped[datetime] = mapped_column(default=clock.real_now, index=True)
