from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model
from app.llm.presets import USUAL_CONTEXT_TOKENS, USUAL_SECONDS

ANSWERED = "ok"


class ConnectionKind(StrEnum):
    OPENAI = "openai"
    FASTGPT = "fastgpt"


class ModelConnection(InWorkspace, Model):
    __tablename__ = "model_connections"

    id: Mapped[Id]
    name: Mapped[str]
    kind: Mapped[ConnectionKind]
    base_url: Mapped[str]
    encrypted_key: Mapped[str | None]
    model: Mapped[str]
    extra_body: Mapped[Json]
    is_default: Mapped[bool] = mapped_column(default=False)
    trusted: Mapped[bool]
    """The operator saved it, so it may be at a private address."""
    context_tokens: Mapped[int] = mapped_column(default=USUAL_CONTEXT_TOKENS)
    seconds: Mapped[int] = mapped_column(default=USUAL_SECONDS)
    sees_pictures: Mapped[bool] = mapped_column(default=False)
    reviews: Mapped[bool] = mapped_column(default=False)
    """An admin has agreed that reviews, and so whole chats, may go to this address."""
    adjustments: Mapped[Json] = mapped_column(default=dict)
    """Request fields that the server refused, each with the value that it takes, or null."""
    mcp_token_digest: Mapped[str | None] = mapped_column(unique=True)
    gate: Mapped[Json | None]
    """A FastGPT connection's last test, as a `CheckVerdict` of `app.query`."""


class ModelCall(InWorkspace, Model):
    """It holds nobody's words, and outlives its connection."""

    __tablename__ = "model_calls"

    id: Mapped[Id]
    connection_id: Mapped[str]
    model: Mapped[str]
    purpose: Mapped[str]
    trace_id: Mapped[str] = mapped_column(index=True)
    outcome: Mapped[str]
    """`ANSWERED`, or a `ModelProblem`."""
    input_tokens: Mapped[int]
    output_tokens: Mapped[int]
    milliseconds: Mapped[int]
    at: Mapped[datetime] = mapped_column(default=clock.real_now, index=True)
