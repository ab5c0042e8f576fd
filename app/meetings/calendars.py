"""What a meeting is fitted to: calendars shared here, and what Feishu shows of the rest."""

from collections.abc import Callable, Collection
from dataclasses import replace
from zoneinfo import ZoneInfo

from flask import current_app
from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import DayKind, User
from app.agenda import availability
from app.agenda.availability import Availability
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.core.db import db

OutsideBusy = Callable[[Actor, Collection[str], Collection[str], Span], dict[str, list[Span]]]
"""For those who share their calendar here, and others. Feishu lives in a package above this one."""


def of(
    actor: Actor, user_ids: Collection[str], window: Span, *, own: bool = False
) -> dict[str, Availability]:
    """As `availability.of`. Feishu is not asked about someone who has said no to sharing.

    Someone who has not shared is given office hours, since their own are theirs to share.
    """
    found = availability.of(actor, user_ids, window, own=own)
    hidden, zones = set(user_ids) - {actor.user_id, *found}, {}
    if hidden:
        willing = select(User).where(User.id.in_(hidden), User.share_busy.is_not(False))
        if actor.user_id not in actor.spaces:
            willing = willing.where(User.id.in_(projects.teammate_ids(actor)))
        zones = {user.id: ZoneInfo(user.timezone) for user in db.session.scalars(willing)}
    outside: OutsideBusy = current_app.extensions["outside_busy"]
    for user_id, spans in outside(actor, [*found], [*zones], window).items():
        known = found.get(user_id) or Availability(
            availability.usual_hours(DayKind.OFFICE, zones[user_id]), []
        )
        found[user_id] = replace(known, events=[*known.events, *map(_busy, spans)])
    return found


def _busy(span: Span) -> Occurrence:
    """Nothing is known of it but its times."""
    return Occurrence("", "", "", span.start, span.end, False, True, False, None, None, None, None)
