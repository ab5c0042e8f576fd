from typing import Annotated

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations import directory, log
from app.conversations.models import Conversation, MessageKind
from app.core.i18n import _
from app.core.shapes import Blank, Instant, Key, Shape, Title
from app.core.web.api import PAGE_SIZE, Api, Page, Paged, page_of

api = Api("conversations")


class FromPosition(Shape):
    cursor: Annotated[Annotated[int, Field(ge=0, le=2**31 - 1)] | None, Blank] = None


class MessageOut(BaseModel, from_attributes=True):
    id: str
    position: int
    kind: MessageKind
    sender: str | None = Field(
        validation_alias="sender_name", description="A name; none for Canmou"
    )
    text: str
    card_type: str | None
    card_ref: str | None
    sent_at: Instant


class ConversationOut(BaseModel, from_attributes=True):
    id: str
    title: str
    project_id: str | None
    started_by: str | None
    active_at: Instant
    archived_at: Instant | None


class ConversationQuery(Paged):
    archived: bool = False


class NewConversation(Shape):
    title: Annotated[Title | None, Blank] = None
    project_id: Annotated[Key | None, Blank] = None


class MessageSearch(Shape):
    q: Annotated[directory.Words, Field(min_length=1)]
    limit: int = Field(20, ge=1, le=100)


class HitOut(BaseModel, from_attributes=True):
    conversation: ConversationOut
    message: MessageOut
    excerpt: str


class SearchResults(BaseModel, from_attributes=True):
    conversations: list[ConversationOut] = Field(description="Found by their titles")
    messages: list[HitOut]


@api.operation("GET", "/conversations")
def listed(query: ConversationQuery) -> Page[ConversationOut]:
    """The caller's conversations and their projects', most recently used first."""
    rows = directory.recent(
        current_actor(), PAGE_SIZE + 1, archived=query.archived, cursor=query.cursor
    )
    cursors = {row.id: directory.cursor_of(row) for row in rows}
    return page_of([ConversationOut.model_validate(row) for row in rows], lambda c: cursors[c.id])


@api.operation("POST", "/conversations")
def create(body: NewConversation) -> ConversationOut:
    """Start a conversation of one's own, or in a project."""
    title = body.title or _("New conversation")
    started = log.start(current_actor(), title, project_id=body.project_id)
    return ConversationOut.model_validate(started)


@api.operation("PUT", "/conversations/<conversation_id>")
def change(conversation_id: str, body: directory.ConversationChanges) -> ConversationOut:
    """Rename a conversation, archive it or bring it back."""
    return ConversationOut.model_validate(directory.change(current_actor(), conversation_id, body))


@api.operation("GET", "/conversations/search")
def search(query: MessageSearch) -> SearchResults:
    """Titles and messages that have every word: Chinese anywhere, other words by their start."""
    actor = current_actor()
    return SearchResults.model_validate(
        {
            "conversations": directory.search_titles(actor, query.q, query.limit),
            "messages": directory.search_messages(actor, query.q, query.limit),
        }
    )


@api.operation("GET", "/conversations/<conversation_id>/timeline")
def timeline(conversation_id: str, query: FromPosition) -> Page[MessageOut]:
    """A conversation's messages and cards, oldest first."""
    conversation = load(current_actor(), Conversation, conversation_id)
    messages = log.timeline(conversation, after=query.cursor or 0, limit=PAGE_SIZE + 1)
    return page_of(
        [MessageOut.model_validate(m) for m in messages], lambda entry: str(entry.position)
    )
