"""A connection as an admin describes it."""

import json
import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, ValidationInfo

from app.core import outbound
from app.core.db import Json
from app.core.i18n import _
from app.core.shapes import Blank, Name, Shape, Title
from app.llm.models import Kind

ENDPOINT = "/chat/completions"
MAX_EXTRA_LENGTH = 2000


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
    if model is None and info.data.get("kind") is Kind.OPENAI:
        raise ValueError(_("Enter the model's name."))
    return model


_Pasted = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]


class Draft(Shape):
    name: Name
    kind: Kind = Kind.OPENAI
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
