"""A FastGPT connection's own token for `/mcp`. Alone, it only lists tools."""

import secrets

from sqlalchemy import select

from app.accounts.actor import Actor
from app.core import audit
from app.core.db import db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.secrets import digest
from app.llm import connections
from app.llm.models import Kind, ModelConnection

TOKEN_PREFIX = "canmou_fg_"


def renew_token(actor: Actor, connection_id: str) -> str:
    """The old token stops working. Only a digest of the new one is kept."""
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    with transaction():
        row = row_of(actor, connection_id)
        row.mcp_token_digest = digest(token)
        audit.record(actor.workspace_id, actor.user_id, "model.saved", row.id)
    return token


def connection_of_token(token: str) -> ModelConnection | None:
    if not (token.startswith(TOKEN_PREFIX) and token.isascii()):
        return None
    return db.session.scalar(select(ModelConnection).filter_by(mcp_token_digest=digest(token)))


def row_of(actor: Actor, connection_id: str) -> ModelConnection:
    row = connections.row_of(actor, connection_id)
    if row.kind is not Kind.FASTGPT:
        raise BadInput(_("This is not a FastGPT connection."), reason="not_fastgpt")
    return row
