"""What a person says about a task, on a form, over the API or in a command."""

from typing import Annotated

from pydantic import BeforeValidator

from app.core.shapes import Blank, Deadline, Key, Shape, Title
from app.tasks.models import MAX_SECTIONS, Priority


def _sections(value: object) -> int:
    """Missing or invalid becomes 1, and more than the most becomes the most."""
    try:
        number = int(float(str(value)))
    except (ValueError, OverflowError):
        return 1
    return min(max(number, 1), MAX_SECTIONS)


Sections = Annotated[int, BeforeValidator(_sections)]


class TaskState(Shape):
    title: Title
    priority: Priority = Priority.IMPORTANT
    deadline_at: Annotated[Deadline | None, Blank] = None
    remind_at: Annotated[Deadline | None, Blank] = None
    estimated_sections: Sections = 1


class TaskFields(TaskState):
    splittable: bool = False
    project_id: Annotated[Key | None, Blank] = None


class TaskChanges(TaskFields):
    """Any of a task's fields. Those that are left out stay as they are."""

    title: Title = ""


class PlanFields(Shape):
    title: Title
    deadline_at: Annotated[Deadline | None, Blank] = None
    project_id: Annotated[Key | None, Blank] = None
