"""Keeping everyone's calendar in step with a meeting.

Each person has an event of their own, so a meeting is moved, cancelled, declined and undone by
whatever changes an event. `sync_meetings` then carries the difference to the others.
"""

from collections.abc import Sequence

from sqlalchemy import delete, func, select

from app.accounts.actor import Actor, load
from app.accounts.models import User
from app.agenda import changes, events
from app.agenda.models import Attendee, Event, Meeting, Rsvp
from app.agenda.spans import Span
from app.core import clock, outbox
from app.core.db import db, insert, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id

TELL_GUEST = outbox.JobTopic("meeting.tell_guest")
DECLINED = outbox.JobTopic("meeting.declined")


def create(
    actor: Actor, title: str, span: Span, guests: Sequence[User], location: str = ""
) -> Event:
    """Returns the organiser's event."""
    with transaction():
        event = events.add(actor, title, span, rsvp=Rsvp.ACCEPTED)
        event.meeting_id, event.location = event.id, location
        own = {"workspace_id": actor.workspace_id}
        meeting = Meeting(id=event.id, organiser_id=actor.user_id, **own)
        _copy(event, meeting)
        insert(meeting)
        for position, user_id in enumerate([actor.user_id, *(guest.id for guest in guests)]):
            rsvp = Rsvp.PENDING if position else Rsvp.ACCEPTED
            db.session.add(
                Attendee(meeting_id=event.id, user_id=user_id, position=position, rsvp=rsvp, **own)
            )
        _update_guests(meeting, is_new_time=True)
    return event


def invite(meeting_id: str, guests: Sequence[User]) -> None:
    """More guests. Those who are there already are not asked again."""
    meeting = db.session.get_one(Meeting, meeting_id)
    last = db.session.scalar(select(func.max(Attendee.position)).filter_by(meeting_id=meeting_id))
    for position, user in enumerate(guests, (last or 0) + 1):
        if db.session.get(Attendee, (meeting_id, user.id)) is None:
            own = {"workspace_id": meeting.workspace_id, "meeting_id": meeting_id}
            guest = Attendee(user_id=user.id, position=position, rsvp=Rsvp.PENDING, **own)
            db.session.add(guest)
            _update(meeting, guest, None, is_new_time=True)


def answer(actor: Actor, event_id: str, rsvp: Rsvp) -> Event:
    with changes.changing(actor.workspace_id, actor.user_id):
        event = load(actor, Event, event_id)
        if event.meeting_id in (None, event.id):
            raise BadInput(_("This is no meeting that you were invited to."), reason="not_invited")
        event.rsvp, event.busy = rsvp, rsvp is not Rsvp.DECLINED
        db.session.flush()
    return event


def sync_meetings(user_id: str) -> None:
    """Carry the person's changes to their meetings. Runs at the commit of every calendar change."""
    own = (Event.meeting_id == Meeting.id) & (Event.space_id == user_id)
    theirs = select(Attendee, Meeting, Event).select_from(Attendee).join(Meeting)
    now = clock.now()
    theirs = theirs.outerjoin(Event, own).where(
        Attendee.user_id == user_id, (Meeting.end > now) | (Event.end > now)
    )
    for attendee, meeting, event in db.session.execute(theirs).all():
        if meeting.organiser_id == user_id:
            _sync_from_organiser(meeting, event)
        elif event and (meeting.cancelled or event.span != meeting.span):
            # An undo has restored a guest's event for a meeting that has since moved or been
            # cancelled.
            db.session.delete(event)
        elif not meeting.cancelled:
            _sync_from_guest(attendee, (event.rsvp if event else None) or Rsvp.DECLINED)


def cancel_all(organiser_id: str) -> None:
    """For an account that is being removed."""
    coming = select(Meeting).where(Meeting.organiser_id == organiser_id, Meeting.end > clock.now())
    for meeting in db.session.scalars(coming).all():
        _sync_from_organiser(meeting, None)


def queue_guest_notice(attendee: Attendee) -> None:
    _send(TELL_GUEST, attendee)


def _send(topic: outbox.JobTopic, guest: Attendee) -> None:
    outbox.send(topic, guest.workspace_id, meeting_id=guest.meeting_id, user_id=guest.user_id)


def _sync_from_organiser(meeting: Meeting, event: Event | None) -> None:
    if event is None:
        if not meeting.cancelled:
            meeting.cancelled = True
            _update_guests(meeting, is_new_time=False)
        return
    is_new_time = meeting.cancelled or event.span != meeting.span
    if is_new_time or (event.title, event.location) != (meeting.title, meeting.location):
        meeting.cancelled = False
        _copy(event, meeting)
        _update_guests(meeting, is_new_time=is_new_time)


def _sync_from_guest(attendee: Attendee, rsvp: Rsvp) -> None:
    if attendee.rsvp is rsvp:
        return
    attendee.rsvp = rsvp
    queue_guest_notice(attendee)
    if rsvp is Rsvp.DECLINED:
        _send(DECLINED, attendee)


def _update_guests(meeting: Meeting, *, is_new_time: bool) -> None:
    """Update every guest's event. At a new time all are asked again, even those who declined.

    The guests' calendars are not locked: two people who invite each other would deadlock.
    """
    meeting.revision += 1
    copies = (Event.meeting_id == meeting.id) & (Event.id != meeting.id)
    if meeting.cancelled:
        db.session.execute(delete(Event).where(copies))
    theirs = {event.space_id: event for event in db.session.scalars(select(Event).where(copies))}
    guests = select(Attendee).where(Attendee.meeting_id == meeting.id, Attendee.position > 0)
    for guest in db.session.scalars(guests).all():
        _update(meeting, guest, theirs.get(guest.user_id), is_new_time=is_new_time)


def _update(meeting: Meeting, guest: Attendee, event: Event | None, *, is_new_time: bool) -> None:
    if is_new_time:
        event = event or Event(
            id=new_id("evt"),
            workspace_id=meeting.workspace_id,
            space_id=guest.user_id,
            meeting_id=meeting.id,
        )
        event.earliest, event.latest, event.busy = meeting.start, meeting.end, True
        event.rsvp = guest.rsvp = Rsvp.PENDING
    if event:
        _copy(meeting, event)
        db.session.add(event)
    changes.announce(meeting.workspace_id, guest.user_id)
    queue_guest_notice(guest)


def _copy(source: Event | Meeting, target: Event | Meeting) -> None:
    for name in ("title", "location", "start", "end"):
        setattr(target, name, getattr(source, name))
