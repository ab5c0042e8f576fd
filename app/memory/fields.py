"""What a person says about a preference, on a form or in a command."""

from collections.abc import Mapping
from datetime import time
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator

from app.core.i18n import _
from app.core.shapes import Blank, Key, Shape, Title
from app.memory.models import Avoid

WEEK = tuple(range(7))


def _sound(avoid: Avoid) -> Avoid:
    """Equal times get one spelling, so that a duplicate is plain to see."""
    weekdays = tuple(sorted(set(avoid.weekdays)))
    if not weekdays or not set(weekdays) <= set(WEEK):
        raise ValueError(_("Choose the days to keep free, from Monday (0) to Sunday (6)."))
    start, end = (
        time(wall.hour, wall.minute) if wall else time.min for wall in (avoid.start, avoid.end)
    )
    if start != end:
        return Avoid(weekdays=weekdays, start=start, end=end)
    if start != time.min:
        raise ValueError(_("The hours start and end together. For whole days, leave both empty."))
    if weekdays == WEEK:
        raise ValueError(_("That would keep every hour of the week free. Leave some time."))
    return Avoid(weekdays=weekdays)


class PreferenceFields(Shape):
    text: Title
    avoid: Annotated[Avoid, AfterValidator(_sound)] | None = None
    reach: Annotated[Key | None, Blank, Field(exclude_if=lambda value: value is None)] = None

    @field_validator("text")
    @classmethod
    def _one_line(cls, text: str) -> str:
        return " ".join(text.split())

    def form_values(self) -> dict[str, Any]:
        avoid = self.avoid or Avoid(weekdays=())
        return {
            "text": self.text,
            "reach": self.reach,
            "avoid": "",
            "avoid.start": f"{avoid.start:%H:%M}" if avoid.start else "",
            "avoid.end": f"{avoid.end:%H:%M}" if avoid.end else "",
        } | {f"day-{day}": "true" for day in avoid.weekdays}


def from_form(form: Mapping[str, str]) -> dict[str, Any]:
    """Hours with no day ticked mean every day. With neither, the preference is a note."""
    weekdays = [day for day in WEEK if form.get(f"day-{day}")]
    hours = {name: wall for name in ("start", "end") if (wall := form.get(f"avoid.{name}"))}
    avoid = {"weekdays": weekdays or WEEK, **hours} if weekdays or hours else None
    return {"text": form.get("text", ""), "avoid": avoid, "reach": form.get("reach")}
