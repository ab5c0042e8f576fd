"""The organiser's card that moves, relabels or cancels a meeting, or invites more people to it.

A project may read it, so unlike `move_event` it names nothing else on anyone's calendar.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from app.accounts.actor import Actor
from app.agenda import availability, changes, events, wording
from app.agenda.fields import Location, Times
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.spans import at
from app.core import dates
from app.core.db import Json, db
from app.core.errors import BadInput
from app.core.i18n import _, reader
from app.core.shapes import Blank, Key, Name, Title, parse
from app.language.languages import sentences
from app.language.scene import Scene
from app.meetings import guests, invitations, search, service, tools
from app.meetings.arrange import MOST_GUESTS, check_length, not_free
from app.proposals import offers
from app.proposals.commands import IF_GIVEN, CommandCall, Lacking, Stale, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.tasks.blocks import refuse_past
from app.tasks.events.base import CalendarChange, CalendarSnapshot, coming_start, in_words, times_in


class MeetingChange(Times):
    event_id: Key
    title: Annotated[Title | None, Blank, IF_GIVEN] = None
    location: Annotated[Location | None, IF_GIVEN] = None
    invite: list[Name] = Field(default=[], max_length=MOST_GUESTS)
    cancel: bool = False
    invited: list[str] = Field(default=[])
    """`invite` as the card shows it."""
    busy: list[str] = Field(default=[])
    """The names of those who were not free at the new time when the card was made."""


class MeetingBefore(Times):
    title: str
    location: str


class MeetingChanged(BaseModel):
    event_id: str
    title: str
    gist: str
    invited_ids: list[str]
    undo: CalendarChange


class ChangeMeeting(ShownCommand[MeetingChange, MeetingChanged]):
    name = "change_meeting"
    description = "Move, relabel or cancel a meeting, or invite more members by name."
    args_type = MeetingChange
    result_type = MeetingChanged
    unasked = ("invited", "busy")
    changes_in_place = True

    @property
    def label(self) -> str:
        return _("Change meeting")

    def suits(self, scene: Scene) -> bool:
        return any(event.organiser == scene.speaker for event in scene.events if event.organiser)

    def is_for_proposer_alone(self, args: MeetingChange) -> bool:
        return True

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        """A start that is given as a day keeps the meeting's hour."""
        event = _own(actor, required(given, "event_id", _("Which one do you mean?")))
        given = {name: value for name, value in given.items() if value is not None}
        start, end = times_in(given)
        if not any(given.get(name) for name in given.keys() - {"event_id"}):
            raise Lacking("start", _("When should it be?"))
        if day := bare_day(given.get("start")):
            start = at(day, dates.local(event.start).time(), actor.zone)
        start = coming_start(start) if start and start != event.start else event.start
        end = end or start + event.span.length
        there = [user for user, _rsvp in availability.answers_of([event])[event.meeting_id]]
        named = given.get("invite") or []
        asked = guests.resolve(actor, [named] if isinstance(named, str) else named)
        new = [user for user in asked if user not in there]
        moves = (start, end) != (event.start, event.end)
        names = {user.id: user.display_name for user in (*there * moves, *new)}
        args = given | {"start": start, "end": end, "invite": [user.name for user in new]}
        shown = [user.display_name for user in new]
        return args | {"invited": shown, "busy": _busy(actor, event, args, names)}

    def observe(self, actor: Actor, args: MeetingChange) -> MeetingBefore:
        return MeetingBefore.model_validate(_own(actor, args.event_id), from_attributes=True)

    def check(self, actor: Actor, args: MeetingChange, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "event_id", "invite", "invited", "cancel")
        actor = offers.proposer(proposal)
        before = MeetingBefore.model_validate(proposal.seen)
        if self.observe(actor, args) != before:
            raise Stale(_("This meeting has been changed or answered since."), reason="outdated")
        if not (args.cancel or _facts(args, before)):
            raise BadInput(_("That would change nothing."), reason="no_change")
        if args.start != before.start:
            refuse_past(args.start)
        check_length(args.span)

    def apply(self, actor: Actor, args: MeetingChange, proposal: Proposal) -> MeetingChanged:
        actor, before = offers.proposer(proposal), MeetingBefore.model_validate(proposal.seen)
        recording = CalendarSnapshot(actor.user_id, [args.event_id])
        new, gist = guests.named(actor, args.invite), _gist(args, before)
        with changes.changing(actor.workspace_id, actor.user_id):
            if args.cancel:
                events.remove(actor, args.event_id)
            else:
                service.invite(args.event_id, new)
                event = events.move(actor, args.event_id, args.span)
                event.title = args.title or event.title
                event.location = event.location if args.location is None else args.location
        return MeetingChanged(
            event_id=args.event_id,
            title=before.title,
            gist=gist,
            invited_ids=[user.id for user in new],
            undo=recording.finish(),
        )

    def undo(self, actor: Actor, result: MeetingChanged) -> None:
        for user_id in result.invited_ids:
            invitations.withdraw(result.event_id, user_id)
        result.undo.undo(actor)

    def describe(self, actor: Actor, args: MeetingChange, proposal: Proposal) -> Summary:
        before = MeetingBefore.model_validate(proposal.seen)
        note = _("Everyone who is invited will be told.")
        if args.cancel:
            when = Fact(_("When"), in_words(before.span))
            return Summary(_("Cancel meeting"), before.title, [when], note)
        warning = not_free(args.busy) if args.busy else None
        return Summary(self.label, before.title, _facts(args, before), note, warning)

    def ask(self, actor: Actor, args: MeetingChange) -> str:
        before = self.observe(actor, args)
        if args.cancel:
            text = _("Cancel “%(title)s”, %(when)s, for everyone?")
            return text % {"title": before.title, "when": in_words(before.span)}
        gist = _gist(args, before)
        question = _("Change “%(title)s”? %(gist)s.", title=before.title, gist=gist)
        return sentences([question, not_free(args.busy) if args.busy else ""], reader())

    def told(self, actor: Actor, args: MeetingChange, result: MeetingChanged) -> str:
        if args.cancel:
            text = _("“%(title)s”, %(when)s, has been cancelled.")
            return text % {"title": result.title, "when": in_words(args.span)}
        return _("Changed “%(title)s”: %(gist)s.", title=result.title, gist=result.gist)

    def link(self, actor: Actor, args: MeetingChange, result: MeetingChanged) -> CardLink:
        return wording.week_link(args.start)


CHANGE_MEETING = ChangeMeeting()


def _own(actor: Actor, event_id: str) -> Occurrence:
    event = next((one for one in tools.coming(actor) if one.id == event_id), None)
    if event is None:
        raise Stale(_("This event is no longer there."), reason="event_deleted")
    if event.is_guest or db.session.get_one(Event, event.id).space_id != actor.user_id:
        raise events.organiser_needed()
    return event


def _busy(actor: Actor, event: Occurrence, args: Json, names: dict[str, str]) -> list[str]:
    """The names of those who are busy at the new time, among the calendars that `actor` may see."""
    span = parse(Times, {name: args[name] for name in ("start", "end")}).span
    known = search.calendars_of(actor, names.keys(), span, own=True) if names else {}
    return [names[id_] for id_, theirs in known.items() if theirs.clashes_with(event, span)]


def _facts(args: MeetingChange, before: MeetingBefore) -> list[Fact]:
    location = before.location if args.location is None else args.location
    invited = guests.in_words(args.invited)
    facts = [
        Fact(_("When"), in_words(args.span), in_words(before.span)),
        Fact(_("Title"), args.title or before.title, before.title),
        Fact(_("Location"), location or _("Not set"), before.location or _("Not set")),
    ]
    changed = [fact for fact in facts if fact.value != fact.before]
    return [*changed, Fact(_("Invite"), invited)] if invited else changed


def _gist(args: MeetingChange, before: MeetingBefore) -> str:
    return wording.listed([f"{fact.label} {fact.value}" for fact in _facts(args, before)])
