"""A workspace's model connections. Admins keep them, and everyone's work uses the default."""

import json
import re
import secrets
import socket
from dataclasses import dataclass, field
from typing import Annotated

from cryptography.fernet import InvalidToken
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, ValidationInfo
from sqlalchemy import Select, select, update

from app.accounts.actor import Actor
from app.core import audit, outbound
from app.core.db import Json, db, insert, transaction
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.secrets import decrypt, digest, encrypt, masked
from app.core.shapes import Blank, Name, Shape, Title, is_storable
from app.llm import presets
from app.llm.models import ConnectionKind, ModelConnection
from app.llm.problems import ModelProblem, NoAnswer

ENDPOINT = "/chat/completions"
MAX_EXTRA_LENGTH = 2000

# Room for about a hundred changes.
_MOST_ANSWER_TOKENS = 8192
# About what Chinese comes to. English and JSON take fewer tokens.
_CHARACTERS_A_TOKEN = 1.5

TOKEN_PREFIX = "canmou_fg_"


def _base_url(url: str) -> str:
    message = _("Enter an address such as https://api.example.com/v1.")
    try:
        outbound.origin(url)
    except outbound.CallFailed:
        raise ValueError(message) from None
    if not url.isprintable() or re.search(r"[ \\@?#]", url):
        raise ValueError(message)
    return url.rstrip("/").removesuffix(ENDPOINT)


def _fits_a_header(key: str) -> str:
    if not re.fullmatch("[!-~]*", key):
        raise ValueError(_("An API key has only ASCII letters, digits and signs. Copy it again."))
    return key


def _json_object(value: object) -> object:
    try:
        text = value if isinstance(value, str) else json.dumps(value)
        found = json.loads(text.strip() or "{}")
        json.dumps(found, allow_nan=False)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or len(text) > MAX_EXTRA_LENGTH:
        raise ValueError(_('Enter a short JSON object, such as {"temperature": 0.2}.'))
    return found


def _named_if_needed(model: str | None, info: ValidationInfo) -> str | None:
    if model is None and info.data.get("kind") is ConnectionKind.OPENAI:
        raise ValueError(_("Enter the model's name."))
    return model


_Pasted = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]


class ConnectionFields(Shape):
    name: Name
    kind: ConnectionKind = ConnectionKind.OPENAI
    base_url: Annotated[_Pasted, AfterValidator(_base_url)]
    api_key: Annotated[Annotated[_Pasted, AfterValidator(_fits_a_header)] | None, Blank] = None
    model: Annotated[Title | None, Blank, AfterValidator(_named_if_needed)] = Field(
        default=None, validate_default=True, description="FastGPT needs none"
    )
    extra_body: Annotated[Json, BeforeValidator(_json_object)] | None = Field(
        default=None, description="Added to each request. Left out: the provider's preset"
    )
    context_tokens: Annotated[Annotated[int, Field(ge=2048, le=10_000_000)] | None, Blank] = Field(
        default=None, description="The model's context size. Left out: the provider's preset"
    )
    seconds: Annotated[Annotated[int, Field(ge=1, le=600)] | None, Blank] = Field(
        default=None, description="The deadline for one call. Left out: the provider's preset"
    )
    sees_pictures: bool | None = Field(default=None, description="Left out: the provider's preset")
    reviews: bool = Field(
        default=False, description="Agree that reviews, heartbeats too, send it whole chats"
    )
    default: bool | None = Field(
        default=None, description="Left out: true for the workspace's first of its kind"
    )


@dataclass
class Connection:
    """A copy of the row, so that a slow call needs no database."""

    id: str
    name: str
    kind: ConnectionKind
    base_url: str
    model: str
    extra_body: Json
    is_default: bool
    trusted: bool
    encrypted_key: str | None = field(repr=False)
    gate: Json | None = None
    # A review under way holds a stored copy, so a field that is added needs a default.
    context_tokens: int = presets.USUAL_CONTEXT_TOKENS
    seconds: int = presets.USUAL_SECONDS
    """The deadline for one call."""
    sees_pictures: bool = False
    reviews: bool = False
    adjustments: Json = field(default_factory=dict)

    @property
    def answer_tokens(self) -> int:
        return min(_MOST_ANSWER_TOKENS, self.context_tokens // 4)

    @property
    def prompt_characters(self) -> int:
        """What fits beside the answer: messages, tools and the tools' results together."""
        return int((self.context_tokens - self.answer_tokens) * _CHARACTERS_A_TOKEN)

    def key(self) -> str | None:
        try:
            return self.encrypted_key and decrypt(self.encrypted_key)
        except InvalidToken:
            raise NoAnswer(ModelProblem.KEY_UNREADABLE) from None

    @property
    def masked_key(self) -> str | None:
        return masked(self.encrypted_key)


def connected(actor: Actor, kind: ConnectionKind = ConnectionKind.OPENAI) -> Connection | None:
    """The workspace's default of one kind. Without one, the built-in reader answers."""
    row = db.session.scalar(_rows(actor).filter_by(is_default=True, kind=kind))
    return _copy(row) if row else None


def listed(actor: Actor) -> list[Connection]:
    actor.require_admin()
    return [_copy(row) for row in db.session.scalars(_rows(actor))]


def get(actor: Actor, connection_id: str) -> Connection:
    return _copy(row_of(actor, connection_id))


def save(actor: Actor, draft: ConnectionFields, connection_id: str | None = None) -> Connection:
    """Add one, or change one. A saved key is kept only for the address that it was given for."""
    actor.require_admin()
    if not actor.is_operator and _is_private(draft.base_url):
        raise BadInput(
            ModelProblem.NOT_ALLOWED.advice, field="base_url", reason="address_not_allowed"
        )
    with transaction():
        is_first = all(other.kind is not draft.kind for other in listed(actor))
        if connection_id:
            row = row_of(actor, connection_id)
            if row.kind is not draft.kind:
                raise BadInput(_("A connection's kind cannot be changed."), reason="kind_is_fixed")
        else:
            row = ModelConnection(id=new_id("llm"), workspace_id=actor.workspace_id)
        has_moved = draft.base_url != row.base_url
        # Consent to reviews was given for the old address, and the form only repeats it.
        row.reviews = draft.reviews and not (has_moved and row.reviews)
        if draft.api_key or has_moved:
            row.encrypted_key = draft.api_key and encrypt(draft.api_key)
            row.gate = None
        row.name, row.kind = draft.name, draft.kind
        row.base_url, row.model = draft.base_url, draft.model or ""
        preset = (
            presets.FASTGPT if draft.kind is ConnectionKind.FASTGPT else presets.at(draft.base_url)
        )
        extra = preset.extra_body if draft.extra_body is None else draft.extra_body
        if extra != row.extra_body:  # An `appId` there chooses another FastGPT app.
            row.extra_body, row.gate = extra, None
        row.context_tokens = draft.context_tokens or preset.context_tokens
        row.seconds = draft.seconds or preset.seconds
        sees = draft.sees_pictures
        row.sees_pictures = preset.sees_pictures if sees is None else sees
        row.trusted, row.adjustments = actor.is_operator, {}
        insert(row)
        audit.record(actor.workspace_id, actor.user_id, "model.saved", row.id)
        if draft.default or (draft.default is None and is_first):
            choose(actor, row.id)
    return get(actor, row.id)


def choose(
    actor: Actor, connection_id: str | None, kind: ConnectionKind = ConnectionKind.OPENAI
) -> None:
    """Make this the default of its kind. None leaves the workspace without one of `kind`."""
    actor.require_admin()
    with transaction():
        if connection_id:
            kind = row_of(actor, connection_id).kind
        chosen = connection_id or actor.workspace_id
        db.session.execute(
            update(ModelConnection)
            .filter_by(workspace_id=actor.workspace_id, kind=kind)
            .values(is_default=ModelConnection.id == chosen)
        )
        audit.record(actor.workspace_id, actor.user_id, "model.chosen", chosen)


def allow_reviews(actor: Actor, connection_id: str, base_url: str) -> None:
    """`base_url` is the address that the admin was shown."""
    with transaction():
        row = row_of(actor, connection_id)
        if row.base_url != base_url:
            raise Conflict(_("The connection's address has changed. Load the page again."))
        row.reviews = True
        audit.record(actor.workspace_id, actor.user_id, "model.chosen", row.id)


def remove(actor: Actor, connection_id: str) -> None:
    with transaction():
        db.session.delete(row_of(actor, connection_id))
        audit.record(actor.workspace_id, actor.user_id, "model.deleted", connection_id)


def learn(connection: Connection, **found: object) -> None:
    """Keep what a call showed about the server, unless the row now names another model."""
    vars(connection).update(found)
    same = {"id": connection.id, "base_url": connection.base_url, "model": connection.model}
    with transaction():
        db.session.execute(update(ModelConnection).filter_by(**same).values(**found))


def _rows(actor: Actor) -> Select[ModelConnection]:
    ours = select(ModelConnection).where(ModelConnection.workspace_id == actor.workspace_id)
    return ours.order_by(ModelConnection.id).execution_options(populate_existing=True)


def row_of(actor: Actor, connection_id: str) -> ModelConnection:
    actor.require_admin()
    wanted = _rows(actor).where(ModelConnection.id == connection_id)
    row = db.session.scalar(wanted) if is_storable(connection_id) else None
    if row is None:
        raise Forbidden
    return row


def _copy(row: ModelConnection) -> Connection:
    return Connection(**{name: getattr(row, name) for name in Connection.__dataclass_fields__})


def _is_private(url: str) -> bool:
    """Only to warn the admin on saving. Each call is guarded again, since DNS can change."""
    _scheme, host, port = outbound.origin(url)
    if outbound.is_listed(host, port):
        return False
    try:
        addresses = [str(entry[4][0]) for entry in socket.getaddrinfo(host, port)]
    except (OSError, UnicodeError):
        return False
    return not any(outbound.is_public(one) or outbound.is_listed(one, port) for one in addresses)


def renew_mcp_token(actor: Actor, connection_id: str) -> str:
    """The old token stops working. Only a digest of the new one is kept."""
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    with transaction():
        row = fastgpt_row(actor, connection_id)
        row.mcp_token_digest = digest(token)
        audit.record(actor.workspace_id, actor.user_id, "model.saved", row.id)
    return token


def connection_of_token(token: str) -> ModelConnection | None:
    if not (token.startswith(TOKEN_PREFIX) and token.isascii()):
        return None
    return db.session.scalar(select(ModelConnection).filter_by(mcp_token_digest=digest(token)))


def fastgpt_row(actor: Actor, connection_id: str) -> ModelConnection:
    row = row_of(actor, connection_id)
    if row.kind is not ConnectionKind.FASTGPT:
        raise BadInput(_("This is not a FastGPT connection."), reason="not_fastgpt")
    return row
