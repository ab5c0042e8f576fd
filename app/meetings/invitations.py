"""All that a guest is sent: the invitation, news of a change, and the question about sharing."""

from collections.abc import Sequence
from datetime import timedelta

from pydantic import BaseModel, Field
from sqlalchemy import delete, select

from app.accounts import projects
from app.accounts.actor import Actor, acting_for, lock_calendar
from app.accounts.models import Membership, User
from app.agenda import availability, changes, occurrences, wording
from app.agenda.fields import Times
from app.agenda.models import Attendee, Event, Meeting, Rsvp
from app.agenda.sketches import Sketch
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Refusal
from app.core.i18n import _
from app.core.shapes import Key, Shape, Title
from app.language.scene import Scene
from app.meetings import guests, search, service
from app.notifications import notices
from app.notifications.notices import Notice
from app.proposals import gate, offers
from app.proposals.commands import CommandCall, Lacking, Stale
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary, Verbs, require_same
from app.scheduling import block_changes
from app.scheduling.block_changes import BlockChange
from app.tasks.events.base import (
    CalendarResult,
    CalendarSnapshot,
    WritesCalendar,
    clash_warning,
    in_words,
)

ASKS_FOR = timedelta(days=30)

_PLANS_CHANGED = "plans_changed"


class WithBlockMoves(Times):
    title: Title
    changes: list[BlockChange] = Field(default_factory=list, max_length=100)
    """The moves of the decider's own blocks that clear the time."""


class MeetingInvitation(WithBlockMoves):
    event_id: Key


class InvitationSeen(block_changes.SeenBlocks):
    names: list[str]
    """The organiser's first."""
    location: str


def check_block_moves(actor: Actor, args: WithBlockMoves, proposal: Proposal) -> None:
    if not block_changes.clears(args.changes, args.span):
        raise BadInput(_("This card only moves blocks."), reason="unsupported_change")
    block_changes.check(actor, args.changes, proposal)


class _AcceptCommand(WritesCalendar[MeetingInvitation]):
    args_type = MeetingInvitation

    @property
    def label(self) -> str:
        return _("Invitation")

    def observe(self, actor: Actor, args: MeetingInvitation) -> InvitationSeen:
        event = occurrences.find(actor, args.event_id)
        return InvitationSeen(
            tasks=block_changes.observe(actor, [each.subject_id for each in args.changes]).tasks,
            names=[
                user.display_name
                for user, _rsvp in availability.answers_of([event])[event.meeting_id]
            ],
            location=event.location,
        )

    def apply(self, actor: Actor, args: MeetingInvitation, proposal: Proposal) -> CalendarResult:
        recording = CalendarSnapshot(actor.user_id, [args.event_id], frees=False)
        accepted = recording.finish(service.answer(actor, args.event_id, Rsvp.ACCEPTED))
        undo = block_changes.apply(actor, args.changes, proposal).undo
        undo.steps += accepted.steps
        return CalendarResult(event_id=args.event_id, undo=undo)

    def sketch(self, actor: Actor, args: MeetingInvitation, proposal: Proposal) -> list[Sketch]:
        return block_changes.sketch(
            args.changes, InvitationSeen.model_validate(proposal.seen), proposal
        )

    def describe(self, actor: Actor, args: MeetingInvitation, proposal: Proposal) -> Summary:
        seen = InvitationSeen.model_validate(proposal.seen)
        facts = [Fact(_("When"), in_words(args.span))]
        facts += [Fact(_("Location"), seen.location)] if seen.location else []
        facts += [Fact(_("Organiser"), seen.names[0]), Fact(_("Who"), guests.in_words(seen.names))]
        facts += block_changes.facts(args.changes, seen)
        leaving = [args.event_id, *(each.event_id or "" for each in args.changes)]
        clashes = occurrences.clashes(actor, args.span, leaving) if proposal.waits_on(actor) else []
        note = _("Accepting moves these blocks of yours.") if args.changes else None
        return Summary(self.label, args.title, facts, note, clash_warning(clashes, proposal))

    def told(self, actor: Actor, args: MeetingInvitation, result: CalendarResult) -> str:
        return _("Accepted “%(title)s”, %(when)s.", title=args.title, when=in_words(args.span))

    def link(self, actor: Actor, args: MeetingInvitation, result: CalendarResult) -> CardLink:
        return wording.week_link(args.start)


class AcceptMeeting(_AcceptCommand):
    """The card that a guest is sent. Rejecting it declines the meeting."""

    name = "accept_meeting"

    @property
    def verbs(self) -> Verbs:
        return Verbs(_("Accept"), _("Decline"), _("You accepted."), _("You declined."))

    def check(self, actor: Actor, args: MeetingInvitation, proposal: Proposal) -> None:
        require_same(args, proposal, "event_id")
        if _awaiting(actor.user_id, args) is None:
            raise Stale(_("This meeting has been changed or answered since."), reason="outdated")
        try:
            check_block_moves(actor, args, proposal)
        except Refusal:
            if proposal.id is None or args != MeetingInvitation.model_validate(proposal.args):
                raise
            message = _("Your plans have changed since. A new invitation follows.")
            raise Stale(message, reason=_PLANS_CHANGED) from None

    def moved(self, proposal: Proposal) -> None:
        super().moved(proposal)
        notices.withdraw(proposal.id)
        if (
            proposal.status is not ProposalStatus.REJECTED
            and proposal.stale_reason != _PLANS_CHANGED
        ):
            return
        event = _awaiting(proposal.decider_id, MeetingInvitation.model_validate(proposal.args))
        if event and proposal.status is ProposalStatus.REJECTED:
            service.answer(offers.proposer(proposal), event.id, Rsvp.DECLINED)
        elif event:
            service.queue_guest_notice(
                db.session.get_one(Attendee, (event.meeting_id, event.space_id))
            )

    def ask(self, actor: Actor, args: MeetingInvitation) -> str:
        name = self.observe(actor, args).names[0]
        text = _("%(name)s invites you to “%(title)s”, %(when)s.")
        return text % {"name": name, "title": args.title, "when": in_words(args.span)}


class AcceptInvitation(_AcceptCommand):
    """The card that a guest asks for in words. Rejecting it leaves the invitation open."""

    name = "accept_invitation"
    description = "To decline, use delete_event."
    unasked = ("start", "end", "title", "changes")

    def suits(self, scene: Scene) -> bool:
        return not scene.project and any(event.awaits_answer for event in scene.events)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        if not given.get("event_id"):
            waiting = select(Event).filter_by(space_id=actor.user_id, rsvp=Rsvp.PENDING)
            found = db.session.scalars(waiting.where(Event.latest > clock.now()))
            if not (titles := {f"{e.title} {dates.when(e.start)}": e.id for e in found}):
                raise BadInput(_("No invitation waits for you"), reason="not_invited")
            raise Lacking("event_id", _("Which one do you mean?"), titles)
        event = occurrences.find(actor, given["event_id"])
        if not event.is_guest:
            raise BadInput(_("This is no meeting that you were invited to."), reason="not_invited")
        return _invitation(actor, event).model_dump(mode="json")

    def check(self, actor: Actor, args: MeetingInvitation, proposal: Proposal) -> None:
        offers.require_private(proposal)
        require_same(args, proposal, "event_id")
        event = db.session.get(Event, args.event_id)
        if event is None or event.span != args.span:
            raise Stale(_("This meeting has been changed or answered since."), reason="outdated")
        if event.rsvp is Rsvp.ACCEPTED:
            raise Stale(_("You accepted."), reason="outdated")
        check_block_moves(actor, args, proposal)

    def ask(self, actor: Actor, args: MeetingInvitation) -> str:
        return _("Accept “%(title)s”, %(when)s?", title=args.title, when=in_words(args.span))


ACCEPT_MEETING, ACCEPT_INVITATION = AcceptMeeting(), AcceptInvitation()


def conversation(actor: Actor) -> Conversation:
    return log.start(actor, _("Meetings"), channel_ref="meetings")


def waiting_card(actor: Actor, meeting_id: str) -> Proposal | None:
    guest = db.session.get(Attendee, (meeting_id, actor.user_id))
    card = db.session.get(Proposal, guest.invitation_id) if guest and guest.invitation_id else None
    return card if card and card.status_now is ProposalStatus.PENDING else None


def notify_guest(meeting_id: str, user_id: str) -> None:
    """Bring one guest up to date, from how things stand now. Running it again says nothing."""
    if db.session.get(Attendee, (meeting_id, user_id)) is None:
        return
    with acting_for(user_id) as actor, transaction():
        lock_calendar(user_id)
        guest = db.session.get_one(Attendee, (meeting_id, user_id))
        meeting, card = db.session.get_one(Meeting, meeting_id), waiting_card(actor, meeting_id)
        is_news = guest.told_revision not in (None, meeting.revision)
        event = db.session.scalar(select(Event).filter_by(meeting_id=meeting_id, space_id=user_id))
        is_open = event is not None and event.rsvp is Rsvp.PENDING and event.end > clock.now()
        if card and (is_news or not is_open):
            gate.retire(card, Stale(_why_closed(meeting), reason="outdated"))
            card = None
        if event and is_open and card is None:
            guest.invitation_id = _invite(actor, event, is_news=is_news).id
        elif is_news and (event or meeting.cancelled):
            subject = f"{meeting.id}:{meeting.revision}:{user_id}"
            _notify(actor, subject, "meeting.changed", _news(meeting))
        guest.told_revision = meeting.revision


def notify_organiser(meeting_id: str, user_id: str) -> None:
    """Notify the organiser of a decline, once for each revision of the meeting."""
    meeting, user = db.session.get(Meeting, meeting_id), db.session.get(User, user_id)
    if user is None or meeting is None or meeting.organiser_id is None:
        return
    with acting_for(meeting.organiser_id) as actor, transaction():
        lock_calendar(actor.user_id)
        guest = db.session.get_one(Attendee, (meeting_id, user_id))
        subject = f"{meeting.id}:{meeting.revision}:{user_id}:declined"
        if guest.rsvp is Rsvp.DECLINED and not (meeting.cancelled or notices.about(subject)):
            text = _("%(name)s has declined “%(title)s”, %(when)s.")
            words = _words(meeting) | {"name": user.display_name}
            _notify(actor, subject, "meeting.declined", text % words)


def withdraw(meeting_id: str, user_id: str) -> None:
    """Take a guest off a meeting, and tell them if they had heard of it."""
    guest = db.session.get(Attendee, (meeting_id, user_id))
    if guest is None:
        return
    meeting = db.session.get_one(Meeting, meeting_id)
    with acting_for(user_id) as actor:
        text = _("You are no longer invited to “%(title)s”, %(when)s.") % _words(meeting)
        if card := waiting_card(actor, meeting_id):
            gate.retire(card, Stale(text, reason="outdated"))
        if guest.invitation_id:
            _notify(actor, f"{guest.invitation_id}:withdrawn", "meeting.changed", text)
    db.session.execute(delete(Event).filter_by(meeting_id=meeting_id, space_id=user_id))
    db.session.delete(guest)
    changes.announce(meeting.workspace_id, user_id)


def _invitation(actor: Actor, event: Event | occurrences.Occurrence) -> MeetingInvitation:
    moves = search.make_room(actor, event.span).changes
    return MeetingInvitation(
        event_id=event.id, title=event.title, changes=moves, **vars(event.span)
    )


def _invite(actor: Actor, event: Event, *, is_news: bool) -> Proposal:
    args = _invitation(actor, event)
    text = ACCEPT_MEETING.ask(actor, args)
    if is_news:
        text = _("This meeting has changed. %(invitation)s", invitation=text)
    if _needs_sharing_card(actor):
        _offer(actor, SHARE_BUSY.name, {}, _("Share when you are busy?"), ASKS_FOR)
    return _offer(actor, ACCEPT_MEETING.name, args.model_dump(), text, event.end - clock.now())


def _offer(actor: Actor, name: str, args: Json, text: str, lasts: timedelta) -> Proposal:
    where = conversation(actor)
    log.say(where, text)
    card = offers.offer(actor, where, name, args, [], lasts=lasts)
    title, path = offers.headline(card), f"/assistant/{where.id}"
    notice = Notice("meeting.invited", title, text, _("Respond"), path, card.expires_at)
    notices.notify(actor, card.id, notice)
    return card


def _notify(actor: Actor, subject_id: str, event: str, text: str) -> None:
    log.say(conversation(actor), text)
    notice = Notice(event, _("Meetings"), text, _("See the calendar"), "/calendar")
    notices.notify(actor, subject_id, notice)


def _news(meeting: Meeting) -> str:
    if meeting.cancelled:
        return _("“%(title)s”, %(when)s, has been cancelled.") % _words(meeting)
    details = wording.listed([*filter(None, (*_words(meeting).values(), meeting.location))])
    return _("A meeting of yours has changed: %(details)s.", details=details)


def _words(meeting: Meeting) -> dict[str, str]:
    return {"title": meeting.title, "when": dates.span(meeting.start, meeting.end)}


def _why_closed(meeting: Meeting) -> str:
    if meeting.cancelled:
        return _("This meeting has been cancelled.")
    return _("This meeting has been changed or answered since.")


def _awaiting(user_id: str, args: MeetingInvitation) -> Event | None:
    """The person's event, if it is still where the card shows it and has no answer."""
    event = db.session.get(Event, args.event_id)
    is_open = event and event.space_id == user_id and event.rsvp is Rsvp.PENDING
    return event if event and is_open and event.span == args.span else None


def is_unasked(actor: Actor) -> bool:
    """They share a project with someone, and have not said whether to share their busy times."""
    if actor.spaces == {actor.user_id}:
        return False
    others = projects.teammate_ids(actor).where(Membership.user_id != actor.user_id)
    unasked = select(User.id).filter_by(id=actor.user_id, share_busy=None).where(others.exists())
    return db.session.scalar(unasked) is not None


def _needs_sharing_card(actor: Actor) -> bool:
    """Whether to ask about sharing on a card: someone who uses only Feishu sees no banner."""
    if db.session.get_one(User, actor.user_id).password_hash or not is_unasked(actor):
        return False
    asked = select(Proposal.id).filter_by(space_id=actor.user_id, command=SHARE_BUSY.name)
    return db.session.scalar(asked.limit(1)) is None


def save_sharing(user_id: str, *, shares: bool) -> None:
    with transaction():
        db.session.get_one(User, user_id).share_busy = shares


class Shared(BaseModel):
    pass


class ShareBusy(ShownCommand[Shape, Shared]):
    name = "share_busy"
    args_type = Shape
    result_type = Shared
    personal = True

    @property
    def label(self) -> str:
        return _("Busy or free")

    @property
    def verbs(self) -> Verbs:
        return Verbs(_("Share"), _("Don't share"), _("Shared."), _("Not shared."))

    def check(self, actor: Actor, args: Shape, proposal: Proposal) -> None:
        """A yes is always possible."""

    def apply(self, actor: Actor, args: Shape, proposal: Proposal) -> Shared:
        save_sharing(actor.user_id, shares=True)
        return Shared()

    def undo(self, actor: Actor, result: Shared) -> None:
        save_sharing(actor.user_id, shares=False)

    def moved(self, proposal: Proposal) -> None:
        super().moved(proposal)
        if proposal.status is ProposalStatus.REJECTED:
            save_sharing(proposal.decider_id, shares=False)

    def describe(self, actor: Actor, args: Shape, proposal: Proposal) -> Summary:
        note = _(
            "Only busy or free, for finding meeting times and forecasts. Never a title or a reason."
        )
        return Summary(self.label, _("Let people in my projects see when I am busy"), note=note)

    def ask(self, actor: Actor, args: Shape) -> str:
        return _("Share when you are busy?")

    def told(self, actor: Actor, args: Shape, result: Shared) -> str:
        return _("People in your projects can now see when you are busy. Settings has the switch.")


SHARE_BUSY = ShareBusy()
