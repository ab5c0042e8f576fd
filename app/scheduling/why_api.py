from app.accounts.access import current_actor
from app.core.api import Api
from app.scheduling import why

api = Api("why")


@api.operation("GET", "/schedule/events/<event_id>/why")
def explain(event_id: str) -> why.Why:
    """What placed a block, its task, and the messages and decisions behind that."""
    return why.of(current_actor(), event_id)
