"""Who is in a meeting, and what each has answered."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select

from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda import availability
from app.agenda.models import Attendee, Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.core.db import db

Answers = list[tuple[User, Rsvp]]


def of(events: Iterable[Occurrence]) -> dict[str | None, Answers]:
    """By meeting id, for events that the caller has loaded. The organiser comes first."""
    ids = {event.meeting_id for event in events if event.meeting_id}
    rows = select(Attendee, User).join(User).where(Attendee.meeting_id.in_(ids))
    found: dict[str | None, Answers] = defaultdict(list)
    for attendee, user in db.session.execute(rows.order_by(Attendee.position)) if ids else ():
        found[attendee.meeting_id].append((user, attendee.rsvp))
    return found


def busy_guests(actor: Actor, event: Occurrence, span: Span) -> list[str]:
    """The names of those who could not follow the meeting to `span`, as far as can be seen."""
    guests = {user.id: user.display_name for user, _rsvp in of([event])[event.meeting_id][1:]}
    seen = availability.of(actor, guests.keys(), span) if guests else {}
    return [
        guests[id_]
        for id_, theirs in seen.items()
        if any(e.span.overlaps(span) and e.meeting_id != event.meeting_id for e in theirs.events)
    ]
