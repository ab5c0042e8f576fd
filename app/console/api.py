"""The Inbox and work items, each with where it came from."""

from app.accounts.access import current_actor
from app.console import inbox, origins
from app.core.api import Api, Page

api = Api("inbox")


@api.operation("GET", "/inbox")
def list_inbox() -> Page[inbox.Item]:
    """The cards that wait for you, then the latest needs that you raised, by stage."""
    return Page(items=inbox.items(current_actor()))


@api.operation("GET", "/work-items/<task_id>")
def get_work_item(task_id: str) -> origins.WorkItem:
    """A task, with the run that it came from."""
    return origins.work_item(current_actor(), task_id)
