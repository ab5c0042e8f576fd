from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.conversations import importing
from app.core.api import Api
from app.core.text_files import Skipped

api = Api("chat_imports")


class ImportedChat(BaseModel):
    conversation_id: str
    imported: int = Field(description="Messages that were new")
    skipped: list[Skipped]
    edited: int
    unchanged: int


@api.operation("POST", "/conversations/import")
def bring_in(form: importing.Upload) -> ImportedChat:
    """Import a chat or a meeting. The same file name in the same space is one conversation."""
    outcome = importing.bring_in(current_actor(), form)
    return ImportedChat(
        conversation_id=outcome.conversation.id,
        imported=outcome.imported,
        skipped=outcome.skipped,
        edited=outcome.edited,
        unchanged=outcome.unchanged,
    )
