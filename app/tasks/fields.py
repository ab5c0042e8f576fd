"""What a person says about a task, on a form, over the API or in a command."""

import math
from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from app.core.db import Json
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Deadline, Key, Name, Shape, Title
from app.tasks.models import MAX_SECTIONS, MAX_TOTAL_SECTIONS, Priority, Status

USUAL_SITTING = 2
HOUR = timedelta(hours=1)
_IF_SET = Field(exclude_if=lambda value: not value)
"""For a field that is left out of a card's stored arguments while it is empty."""


def whole_effort(value: object) -> int:
    """A number of sections, clamped to the allowed range. Anything unreadable is 1."""
    try:
        number = int(float(str(value)))
    except (ValueError, OverflowError):
        return 1
    return min(max(number, 1), MAX_TOTAL_SECTIONS)


def _sections(value: object) -> int:
    return min(whole_effort(value), MAX_SECTIONS)


Sections = Annotated[int, BeforeValidator(_sections)]
Total = Annotated[Annotated[int, Field(ge=1, le=MAX_TOTAL_SECTIONS)] | None, Blank, _IF_SET]
_NONE_IS_EMPTY = BeforeValidator(lambda text: "" if text is None else text)
Description = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=10_000), _NONE_IS_EMPTY, _IF_SET
]
Reason = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=300), _NONE_IS_EMPTY, _IF_SET
]
TaskIds = Annotated[
    list[Key],
    Field(max_length=50),
    BeforeValidator(lambda ids: ids or []),
    AfterValidator(lambda ids: list(dict.fromkeys(ids))),
    _IF_SET,
]


class TaskState(Shape):
    title: Title
    priority: Priority = Priority.IMPORTANT
    deadline_at: Annotated[Deadline | None, Blank] = None
    remind_at: Annotated[Deadline | None, Blank] = None
    estimated_sections: Sections = Field(1, description="One sitting")
    total_sections: Total = Field(None, description="The whole effort. Left out, one sitting")
    description: Description = ""
    blocked_reason: Reason = ""
    depends_on: TaskIds = Field([], description="The tasks of its space that it waits for")
    owner: Annotated[Name | None, Blank, _IF_SET] = Field(None, description="A user name")
    status: Annotated[Status | None, Blank, _IF_SET] = None

    @property
    def whole(self) -> int:
        return self.total_sections or self.estimated_sections


class TaskFields(TaskState):
    splittable: bool = False
    project_id: Annotated[Key | None, Blank] = None


class TaskChanges(TaskFields):
    """Any of a task's fields. Those that are left out stay as they are."""

    title: Title = ""
    left_sections: Total = Field(None, description="What is left to do, as of now")


class PlanFields(Shape):
    title: Title
    deadline_at: Annotated[Deadline | None, Blank] = None
    project_id: Annotated[Key | None, Blank] = None


def sitting_for(total: int, chosen: int | None = None) -> int:
    """The length of one sitting: the chosen one, or else all of a short task."""
    return min(total, chosen or (total if total <= MAX_SECTIONS else USUAL_SITTING))


def with_one_length(given: Json, sitting: int | None = None) -> Json:
    """Settle the total and the sitting from chat, where a single length means the total.

    `sitting` is that of a task which is long already.
    """
    total, one = given.get("total_sections"), given.get("estimated_sections")
    if total is None or (isinstance(one, int | float) and one > MAX_SECTIONS):
        total, one = one, None
    if not isinstance(total, int | float) or not -math.inf < total < math.inf:
        return given
    total = max(math.ceil(total), 1)
    one = sitting_for(total, _sections(one) if one else sitting if total > MAX_SECTIONS else None)
    return given | {"estimated_sections": one, "total_sections": total if total > one else None}


def in_hours(sections: int | None, section: timedelta) -> str:
    """Sections as the text of a form's field for hours."""
    return f"{round(sections * section / HOUR, 2):g}" if sections else ""


def from_hours(posted: Mapping[str, Any], section: timedelta) -> Json:
    """A form's fields, with each `…_hours` as its `…_sections`."""
    values = dict(posted.items())
    for name in [name for name in values if name.endswith("_hours")]:
        text, count = str(values.pop(name)).strip(), None
        if text:
            try:
                # Rounded first, so that what `in_hours` showed is read back as it was.
                count = math.ceil(round(float(text) * (HOUR / section), 1))
            except (ValueError, OverflowError):
                count = 0
            if not 1 <= count <= MAX_TOTAL_SECTIONS:
                most = in_hours(MAX_TOTAL_SECTIONS, section)
                raise BadInput(_("Enter a number of hours, up to %(most)s.", most=most), field=name)
        values[name.removesuffix("hours") + "sections"] = count
    return values
