"""A person's preferences. They are kept in the person's own space, whatever their reach."""

from collections.abc import Collection, Mapping, Sequence
from datetime import time
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator
from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import wording
from app.agenda.changes import changing
from app.agenda.models import AvoidedTime
from app.core.db import db, insert
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Key, Shape, Title
from app.memory.models import SHAREABLE, Avoid, Preference

WEEK = tuple(range(7))


def _normalised(avoid: Avoid) -> Avoid:
    """Validate it, and normalise it so that duplicates compare equal."""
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
    avoid: Annotated[Avoid, AfterValidator(_normalised)] | None = None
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


def weekday(number: int) -> str:
    return wording.weekdays()[number]


def effect(avoid: Avoid | None) -> str:
    if avoid is None:
        return _("This is only a note. It does not change which times I suggest.")
    days = _(", ").join(map(weekday, avoid.weekdays))
    if avoid.start is None or avoid.end is None:
        return _("I will suggest no time on %(days)s.", days=days)
    hours = _hours(avoid.start, avoid.end)
    if avoid.weekdays == WEEK:
        return _("I will suggest no time %(hours)s on any day.", hours=hours)
    return _("I will suggest no time %(hours)s on %(days)s.", hours=hours, days=days)


def _hours(start: time, end: time) -> str:
    walls = {"start": f"{start:%H:%M}", "end": f"{end:%H:%M}"}
    if start == time.min:
        return _("before %(end)s", end=walls["end"])
    if end == time.min:
        return _("after %(start)s", start=walls["start"])
    if end < start:
        return _("from %(start)s to %(end)s the next day", **walls)
    return _("from %(start)s to %(end)s", **walls)


def listed(actor: Actor) -> list[Preference]:
    """Oldest first. A call that is confined to a project sees none."""
    own = select(Preference).where(Preference.space_id.in_(actor.spaces))
    return list(db.session.scalars(own.order_by(Preference.id)))


def for_review(actor: Actor, space_ids: Collection[str]) -> list[Preference]:
    """The preferences that a review of these spaces may use.

    A project's results are shared, so it gets only those that are shareable or about it.
    """
    reaches = {None, SHAREABLE} if actor.user_id in space_ids else {SHAREABLE}
    return [one for one in listed(actor) if one.reach in reaches or one.reach in space_ids]


def get(actor: Actor, preference_id: str) -> Preference:
    return load(actor, Preference, preference_id)


def fields_of(preference: Preference) -> PreferenceFields:
    return PreferenceFields(text=preference.text, avoid=preference.avoid, reach=preference.reach)


def add(
    actor: Actor,
    fields: PreferenceFields,
    source_message_ids: Sequence[str] = (),
    *,
    preference_id: str | None = None,
    evidence_id: str | None = None,
) -> Preference:
    """`preference_id` brings back one that was forgotten."""
    with changing(actor.workspace_id, actor.user_id):
        check_new(actor, fields)
        preference = Preference(
            id=preference_id or new_id("prf"),
            workspace_id=actor.workspace_id,
            space_id=actor.space(),
            text=fields.text,
            reach=fields.reach,
            source_message_ids=list(source_message_ids),
            evidence_id=evidence_id,
        )
        _keep_free(preference, fields.avoid)
        insert(preference)
    return preference


def change(actor: Actor, preference_id: str, fields: PreferenceFields) -> Preference:
    with changing(actor.workspace_id, actor.user_id):
        preference = get(actor, preference_id)
        check_new(actor, fields, apart_from=preference.id)
        preference.text, preference.reach = fields.text, fields.reach
        _keep_free(preference, fields.avoid)
    return preference


def remove(actor: Actor, preference_id: str) -> None:
    with changing(actor.workspace_id, actor.user_id):
        db.session.delete(get(actor, preference_id))


def check_new(actor: Actor, fields: PreferenceFields, *, apart_from: str | None = None) -> None:
    """Refuse a preference with the same text as another, or one that keeps the same time free."""
    for known in listed(actor):
        same_words = known.text.casefold() == fields.text.casefold()
        same_time = fields.avoid is not None and known.avoid == fields.avoid
        if known.id != apart_from and (same_words or same_time):
            message = _("I already remember “%(text)s”.", text=known.text)
            raise Conflict(message, reason="duplicate_preference", field="text")


def _keep_free(preference: Preference, avoid: Avoid | None) -> None:
    if avoid is None:
        preference.avoided = None
        return
    avoided = preference.avoided or AvoidedTime(
        workspace_id=preference.workspace_id, user_id=preference.space_id
    )
    avoided.weekdays = "".join(map(str, avoid.weekdays))
    avoided.start, avoided.end = avoid.start, avoid.end
    preference.avoided = avoided
