"""One shape for a message, which Feishu writes one way in events and another in history."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from app.core.db import Json
from app.core.shapes import Blank, Key, Shape

_YEAR_2200_IN_MS = 7_258_118_400_000


class Mention(BaseModel):
    key: str
    ref: str | None = Field(None, validation_alias=AliasChoices(AliasPath("id", "open_id"), "id"))
    name: str | None = None


class Author(Shape):
    ref: str | None = Field(
        None, validation_alias=AliasChoices(AliasPath("sender_id", "open_id"), "id")
    )
    sender_type: str | None = None
    tenant_key: str | None = None

    @property
    def open_id(self) -> str | None:
        """None for a bot or a system notice."""
        return self.ref if self.sender_type == "user" else None


class Ids(Shape):
    message_id: Key
    chat_id: Annotated[Key | None, Blank] = None
    root_id: Annotated[Key | None, Blank] = None
    parent_id: Annotated[Key | None, Blank] = None
    thread_id: Annotated[Key | None, Blank] = None


class Incoming(BaseModel):
    ids: Ids
    author: Author
    raw: Json
    kind: str = Field("", validation_alias=AliasChoices("message_type", "msg_type"))
    content: object = Field(
        None, validation_alias=AliasChoices("content", AliasPath("body", "content"))
    )
    create_time: int = Field(ge=0, lt=_YEAR_2200_IN_MS)
    update_time: Annotated[Annotated[int, Field(ge=0, lt=_YEAR_2200_IN_MS)] | None, Blank] = None
    mentions: list[Mention] | None = None
    chat_type: str | None = None
    deleted: bool | None = None
    updated: bool | None = None

    @classmethod
    def from_event(cls, event: Json) -> "Incoming":
        message = event.get("message")
        fields = message if isinstance(message, dict) else {}
        return cls.from_item(fields | {"sender": event.get("sender")})

    @classmethod
    def from_item(cls, item: Json) -> "Incoming":
        return cls.model_validate(
            item | {"ids": item, "author": item.get("sender") or {}, "raw": item}
        )

    @property
    def sent_at(self) -> datetime:
        return datetime.fromtimestamp(self.create_time / 1000, UTC)

    @property
    def written_time(self) -> int:
        """When it was given the words that it has now."""
        return (self.updated and self.update_time) or self.create_time


class Recalled(Shape):
    message_id: Key
    chat_id: Key
