from typing import Annotated

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations import log
from app.conversations.models import Conversation, Kind
from app.core.api import PAGE_SIZE, Api, Page, page_of
from app.core.shapes import Blank, Instant, Shape

api = Api("conversations")


class FromPosition(Shape):
    cursor: Annotated[Annotated[int, Field(ge=0, le=2**31 - 1)] | None, Blank] = None


class Entry(BaseModel, from_attributes=True):
    id: str
    position: int
    kind: Kind
    text: str
    card_type: str | None
    card_ref: str | None
    sent_at: Instant


@api.operation("GET", "/conversations/<conversation_id>/timeline")
def timeline(conversation_id: str, query: FromPosition) -> Page[Entry]:
    """A conversation's messages and cards, oldest first."""
    conversation = load(current_actor(), Conversation, conversation_id)
    messages = log.timeline(conversation, after=query.cursor or 0, limit=PAGE_SIZE + 1)
    return page_of([Entry.model_validate(m) for m in messages], lambda entry: str(entry.position))
