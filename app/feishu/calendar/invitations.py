"""A meeting is one event in Feishu, its organiser's, to which the guests are invited.

`Attendee.feishu_rsvp` is their answer there as last read, and None while they are not invited.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, select, update

from app.accounts.actor import Actor, acting_for
from app.agenda import changes
from app.agenda.models import Attendee, Event, Meeting, Rsvp
from app.core import clock
from app.core.db import db, transaction
from app.feishu.calendar.remote import Calendar, RemoteEvent
from app.feishu.client import FeishuError
from app.feishu.identity import people
from app.feishu.models import SyncKind, SyncLink
from app.feishu.sync import reconcile
from app.feishu.sync.syncer import Syncer
from app.meetings import service as meetings

_ANSWERS = {"accept": Rsvp.ACCEPTED, "decline": Rsvp.DECLINED, "removed": Rsvp.DECLINED}
_LINKED = (
    (SyncLink.user_id == Meeting.organiser_id)
    & (SyncLink.kind == SyncKind.EVENT)
    & (SyncLink.local_id == Meeting.id)
)

Answers = dict[tuple[str, str], Rsvp]
"""By meeting and user."""


def organisers(user_id: str) -> set[str]:
    """Those whose invitation this person's answer may change."""
    attended = select(SyncLink.user_id).select_from(Attendee).join(Meeting).join(SyncLink, _LINKED)
    return set(
        db.session.scalars(attended.where(Attendee.user_id == user_id, _is_coming(), _is_due()))
    )


def unsent(actor: Actor) -> dict[tuple[str, str], dict[str, Attendee]]:
    """By meeting and Feishu's id for it, who is to be added or taken off, by open id."""
    rows = _attendees(actor, _is_due())
    open_ids = people.open_ids(actor.workspace_id) if rows else {}
    found: dict[tuple[str, str], dict[str, Attendee]] = defaultdict(dict)
    for attendee, remote_id in rows:
        if open_id := open_ids.get(attendee.user_id):
            found[attendee.meeting_id, remote_id][open_id] = attendee
    return found


def send(sync: Syncer, calendar: Calendar) -> None:
    """Add and remove guests in Feishu. It is safe to repeat, and one refusal stops no others."""
    actor, refusal = sync.actor, None
    for (meeting_id, remote_id), due in unsent(actor).items():
        user_ids = {open_id: attendee.user_id for open_id, attendee in due.items()}
        leaving = {open_id for open_id, attendee in due.items() if attendee.feishu_rsvp}
        try:
            if coming := [open_id for open_id in due if open_id not in leaving]:
                calendar.invite(remote_id, coming)
            if leaving:
                calendar.uninvite(remote_id, leaving)
        except FeishuError as error:
            if reconcile.stops_all(error):
                raise
            refusal = error
            continue
        with sync.locked():
            for open_id, user_id in user_ids.items():
                theirs = update(Attendee).filter_by(meeting_id=meeting_id, user_id=user_id)
                answer = None if open_id in leaving else Rsvp.PENDING
                db.session.execute(theirs.values(feishu_rsvp=answer))
                changes.announce(actor.workspace_id, user_id)  # They may have a private copy.
    if refusal:
        raise refusal


def forget(meeting_id: str) -> None:
    """Mark every guest as not invited, because the meeting's event is about to be made anew."""
    db.session.execute(update(Attendee).filter_by(meeting_id=meeting_id).values(feishu_rsvp=None))


def read(actor: Actor, calendar: Calendar, events: Mapping[str, RemoteEvent]) -> Answers:
    """The answers that these events bring: the person's own, and their guests'."""
    found = {
        (meeting_id, actor.user_id): _ANSWERS.get(events[remote_id].answer or "", Rsvp.PENDING)
        for remote_id, meeting_id in received(actor, events.values()).items()
        if events[remote_id].answer
    }
    guests = _attendees(actor, Attendee.feishu_rsvp.is_not(None), Attendee.position > 0)
    changed = {id_: each.meeting_id for each, id_ in guests if id_ in events and events[id_].state}
    open_ids = people.open_ids(actor.workspace_id) if changed else {}
    for remote_id, meeting_id in changed.items():
        answers = calendar.answers(remote_id)
        for user_id, open_id in open_ids.items():
            if open_id in answers:
                found[meeting_id, user_id] = _ANSWERS.get(answers[open_id], Rsvp.PENDING)
    return found


def store_answers(answers: Answers) -> None:
    """Store the answers that changed in Feishu. An unchanged one never undoes an answer here."""
    for (meeting_id, user_id), answer in answers.items():
        with acting_for(user_id) as person, transaction():
            guest = db.session.get(Attendee, (meeting_id, user_id))
            if guest is None or not guest.position or guest.feishu_rsvp in (None, answer):
                continue
            guest.feishu_rsvp = answer
            copy = select(Event.id).filter_by(meeting_id=meeting_id, space_id=user_id)
            if answer is not Rsvp.PENDING and (event_id := db.session.scalar(copy)):
                meetings.answer(person, event_id, answer)


def received(actor: Actor, events: Collection[RemoteEvent]) -> dict[str, str]:
    """By Feishu's id, the meetings that these are invitations to, which the person has already."""
    if not any(each.is_invitation for each in events):
        return {}
    attended = select(Meeting.id, SyncLink.remote_id).join(Attendee).outerjoin(SyncLink, _LINKED)
    attended = attended.where(Attendee.user_id == actor.user_id, Attendee.position > 0)
    known = {
        name: meeting_id
        for meeting_id, remote_id in db.session.execute(attended)
        for name in (meeting_id, remote_id or meeting_id)
    }
    return {
        each.id: meeting_id
        for each in events
        if each.is_invitation and (meeting_id := known.get(each.id) or known.get(each.mark or ""))
    }


def _attendees(actor: Actor, *where: ColumnElement[bool]) -> list[tuple[Attendee, str]]:
    theirs = (
        select(Attendee, SyncLink.remote_id, SyncLink.agreed).select_from(Attendee).join(Meeting)
    )
    theirs = theirs.join(SyncLink, _LINKED).where(
        SyncLink.user_id == actor.user_id, _is_coming(), *where
    )
    rows = db.session.execute(
        theirs.order_by(Attendee.position).execution_options(populate_existing=True)
    )
    return [(attendee, remote_id) for attendee, remote_id, agreed in rows if remote_id and agreed]


def _is_coming() -> ColumnElement[bool]:
    return (Meeting.end > clock.now()) & ~Meeting.cancelled


def _is_due() -> ColumnElement[bool]:
    """Nobody can answer for a guest in Feishu, so one who declines here is taken off there."""
    there, has_declined = Attendee.feishu_rsvp, Attendee.rsvp == Rsvp.DECLINED
    return (there.is_(None) & ~has_declined) | (has_declined & (there != Rsvp.DECLINED))
