"""What a person says about a heartbeat plan, on a form or in JSON."""

from datetime import time
from typing import Annotated, Any

from pydantic import Field, field_validator
from werkzeug.datastructures import MultiDict

from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Key, Name, Shape, ZoneName, parse
from app.supervisor.models import Heartbeat, Mode


class HeartbeatFields(Shape):
    name: Name
    project_ids: list[Key] = Field([], max_length=200, description="Empty means global")
    weekday: Annotated[int, Field(ge=0, le=6)] | None = Field(
        None, description="Null means daily, and Monday is 0"
    )
    at: time = Field(description="On the clock of `timezone`")
    timezone: ZoneName
    window_days: int = Field(7, ge=1, le=365)
    retention_days: int = Field(90, ge=1, le=3650)
    mode: Mode = Mode.SUGGEST

    @field_validator("project_ids")
    @classmethod
    def _each_once(cls, ids: list[str]) -> list[str]:
        return list(dict.fromkeys(ids))

    @field_validator("at")
    @classmethod
    def _on_the_wall(cls, at: time) -> time:
        if at.tzinfo:
            raise ValueError(_("Enter a time, such as 14:30."))
        return time(at.hour, at.minute)

    @classmethod
    def of(cls, plan: Heartbeat) -> "HeartbeatFields":
        return cls.model_validate(plan, from_attributes=True)

    def form_values(self) -> dict[str, Any]:
        return self.model_dump() | {
            "at": f"{self.at:%H:%M}",
            "scope": "projects" if self.project_ids else "global",
            "frequency": "daily" if self.weekday is None else "weekly",
        }


def posted(form: MultiDict[str, str]) -> dict[str, Any]:
    return {**form.to_dict(), "project_ids": form.getlist("project_ids")}


def from_form(typed: dict[str, Any]) -> HeartbeatFields:
    """A form also sends the fields that it hides, and those count for nothing."""
    is_global = typed.get("scope") == "global"
    if not is_global and not typed["project_ids"]:
        raise BadInput(_("Choose at least one project."), field="project_ids")
    chosen = {
        "project_ids": [] if is_global else typed["project_ids"],
        "weekday": typed.get("weekday", "") if typed.get("frequency") == "weekly" else None,
    }
    return parse(HeartbeatFields, typed | chosen)
