from pydantic import Field

from app.accounts.access import current_actor
from app.assistant import deleting
from app.core.shapes import Shape
from app.core.web.api import Api, Nothing

api = Api("conversation_deletion")


class Deletion(Shape):
    erase_quotes: bool = Field(False, description="Also erase the quotes that reviews published")


@api.operation("DELETE", "/conversations/<conversation_id>")
def remove(conversation_id: str, query: Deletion) -> Nothing:
    """Delete a conversation and close its open cards. Tasks and events made in it stay."""
    deleting.delete(current_actor(), conversation_id, erase_quotes=query.erase_quotes)
    return Nothing()
