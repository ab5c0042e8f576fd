"""What one person may see of others: when they are busy, and their answers to a meeting."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import DayKind, User
from app.agenda import occurrences
from app.agenda.day import DAY, DayProfile, Openings, country_of
from app.agenda.models import Attendee, Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profiles_of
from app.agenda.spans import Busy, Span
from app.core.db import db

Answers = list[tuple[User, Rsvp]]


@dataclass(frozen=True)
class Availability:
    profile: DayProfile
    events: list[Occurrence]
    """The busy ones, without title or place, up to a day beyond the window for the buffer."""

    @cached_property
    def busy(self) -> Busy:
        return occurrences.busy_of(self.events)

    def clashes_with(self, meeting: Occurrence, span: Span) -> bool:
        """Whether another event would be in the way if the meeting moved to `span`."""
        return any(
            e.span.overlaps(span) and e.meeting_id != meeting.meeting_id for e in self.events
        )

    def free(self, window: Span) -> list[Span]:
        """Working time that no event takes and no preference keeps free."""
        return Openings.among([window], self.busy, self.profile).working


def of(
    actor: Actor, user_ids: Collection[str], window: Span, *, own: bool = False
) -> dict[str, Availability]:
    """By id, those who are in one of the actor's projects with them and have said yes to sharing.

    With `own`, the actor is among them whatever they said. It takes the same queries for any
    number of people, and two more for each series that is held only on working days.
    """
    sharing = User.share_busy.is_(True) & User.id.in_(projects.teammate_ids(actor))
    visible = sharing | (User.id == actor.user_id) if own else sharing
    users = db.session.scalars(select(User).where(User.id.in_(user_ids), visible)).all()
    profiles = profiles_of(users)
    zones = {id_: profile.zone for id_, profile in profiles.items()}
    return {
        id_: Availability(
            profiles[id_], [replace(e, title="", location="") for e in all_ if e.busy]
        )
        for id_, all_ in occurrences.by_person(zones, window.widened(DAY)).items()
    }


def usual_hours(kind: DayKind, zone: ZoneInfo) -> DayProfile:
    """What is assumed of someone whose calendar cannot be seen."""
    return DayProfile(kind, zone, holidays=country_of(zone.key))


def answers_of(events: Iterable[Occurrence]) -> dict[str | None, Answers]:
    """By meeting id, for events that the caller has loaded. The organiser comes first."""
    ids = {event.meeting_id for event in events if event.meeting_id}
    rows = select(Attendee, User).join(User).where(Attendee.meeting_id.in_(ids))
    found: dict[str | None, Answers] = defaultdict(list)
    for attendee, user in db.session.execute(rows.order_by(Attendee.position)) if ids else ():
        found[attendee.meeting_id].append((user, attendee.rsvp))
    return found


def busy_guests(actor: Actor, event: Occurrence, span: Span) -> list[str]:
    """The names of the guests who are busy at `span`, among those who share their calendar."""
    guests = {
        user.id: user.display_name for user, _rsvp in answers_of([event])[event.meeting_id][1:]
    }
    seen = of(actor, guests.keys(), span) if guests else {}
    return [guests[id_] for id_, theirs in seen.items() if theirs.clashes_with(event, span)]
