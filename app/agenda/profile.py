"""Loading a person's day profile."""

from datetime import timedelta
from typing import Any

from app.accounts.actor import Actor
from app.agenda.day import DayProfile, Hours
from app.agenda.models import DaySettings
from app.agenda.workdays import country_of
from app.core.db import db


def profile_of(actor: Actor) -> DayProfile:
    saved = db.session.get(DaySettings, actor.user_id) or DaySettings()
    chosen: dict[str, Any] = {}
    if saved.bells:
        chosen["bells"] = tuple(map(Hours.read_all, saved.bells.splitlines()))
    if saved.hours:
        chosen["hours"] = Hours.read_all(saved.hours)
    if saved.workdays:
        chosen["workdays"] = frozenset(map(int, saved.workdays))
    if saved.urgent_hours is not None:
        chosen["urgent_lead"] = timedelta(hours=saved.urgent_hours)
    if saved.quiet_start is not None and saved.quiet_end is not None:
        chosen["quiet"] = Hours(saved.quiet_start, saved.quiet_end)
    return DayProfile(
        kind=actor.day,
        zone=actor.zone,
        holidays=country_of(actor.zone.key) if saved.holidays is None else saved.holidays,
        term_start=saved.term_start,
        **chosen,
    )
