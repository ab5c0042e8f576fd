from app.accounts.access import current_actor
from app.assistant import deleting
from app.core.api import Api, Nothing

api = Api("conversation_deletion")


@api.operation("DELETE", "/conversations/<conversation_id>")
def remove(conversation_id: str) -> Nothing:
    """Delete a conversation and close its open cards. Tasks and events made in it stay."""
    deleting.delete(current_actor(), conversation_id)
    return Nothing()
