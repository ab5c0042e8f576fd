"""The organiser's card: up to three times, and a yes that sends the invitations."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field

from app.accounts.actor import Actor, lock_calendar
from app.accounts.models import User
from app.agenda import availability, wording
from app.agenda.availability import Availability
from app.agenda.fields import Location, Times
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.conversations import log
from app.core import clock, dates
from app.core.db import Json, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _, reader
from app.core.shapes import Blank, Deadline, Key, Moment, Name, Shape, Title, parse
from app.core.text import clip_line
from app.language.languages import sentences
from app.language.scene import Scene
from app.meetings import guests, invitations, search, service
from app.meetings.invitations import WithBlockMoves, check_block_moves
from app.proposals import gate, offers
from app.proposals.commands import CommandCall, Lacking, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, Summary
from app.scheduling import block_changes
from app.tasks.blocks import refuse_past
from app.tasks.events.base import (
    CalendarResult,
    CalendarSnapshot,
    WritesCalendar,
    coming_start,
    in_words,
)

MOST_GUESTS = 100
USUAL_MINUTES = 60
LONGEST = timedelta(hours=12)
USUAL_WINDOW = timedelta(days=7)
LONGEST_WINDOW = timedelta(days=92)
NO_TIME = "no_common_time"

People = Annotated[
    list[Name],
    BeforeValidator(lambda names: [names] if isinstance(names, str) else names),
    Field(min_length=1, max_length=MOST_GUESTS),
]
Minutes = Annotated[int, Field(ge=5, le=LONGEST // timedelta(minutes=1))]


class MeetingRequest(Shape):
    """A `start` is taken as it is. Otherwise a time is looked for in the window."""

    title: Annotated[Title | None, Blank] = None
    location: Location = ""
    people: People
    minutes: Minutes = USUAL_MINUTES
    window_start: Annotated[Moment | None, Blank] = None
    window_end: Annotated[Deadline | None, Blank] = None
    start: Annotated[Moment | None, Blank] = None
    end: Annotated[Moment | None, Blank] = None


class NewMeeting(WithBlockMoves):
    people: People
    """The guests' user names."""
    location: Location = ""
    minutes: Minutes | None = None
    window_start: Moment | None = None
    window_end: Moment | None = None
    """With the two above, what was asked for, so that a follow-up can change one of them."""
    options: list[Times] = Field(default_factory=list, max_length=search.MOST_TIMES)
    project: Key | None = None
    """The project whose members read the card. It then speaks only of their calendars."""

    @property
    def window(self) -> Span:
        return Span(self.window_start or self.start, self.window_end or self.end)

    def repeats(self, other: "NewMeeting") -> bool:
        """Whether it asks for the same meeting. The same one on other days is a new meeting."""
        is_alike = (self.title, set(self.people)) == (other.title, set(other.people))
        return is_alike and self.window.overlaps(other.window)

    def at(self, span: Span) -> "NewMeeting":
        """The meeting at another time, without the block moves that were for the old one."""
        changes = self.changes if span == self.span else []
        return self.model_copy(update={**vars(span), "changes": changes})


class GuestSurvey(block_changes.SeenBlocks):
    names: list[str]
    unseen: list[str]
    busy: list[str]
    """The names of those with something there that cannot move."""
    off: list[str]
    """Those who are not free then for another reason, which the card does not tell apart."""
    others_move: bool = False


class ArrangeMeeting(WritesCalendar[NewMeeting]):
    name = "arrange_meeting"
    description = (
        "Invite members, by name or all. It finds a time in the window, unless start is given."
    )
    args_type = NewMeeting
    unasked = ("changes", "options", "project")
    unlisted = ("end",)
    form = "meetings/_fields.html"
    pickable = ("start",)

    @property
    def label(self) -> str:
        return _("Meeting")

    def is_personal(self, given: Json) -> bool:
        """In a project its card says only who is free, and shows nobody's blocks."""
        return False

    def suits(self, scene: Scene) -> bool:
        return len(scene.members) > 1

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "people", _("Who should be there?"))
        if bare_day(day := given.get("start")):
            given = given | {"start": None, "end": None, "window_start": day, "window_end": day}
        wish = parse(MeetingRequest, given)
        return propose(actor, wish, guests.resolve(actor, wish.people)).model_dump(mode="json")

    def alternatives(self, args: NewMeeting) -> dict[str, NewMeeting]:
        spans = [option.span for option in args.options] if args.options[1:] else []
        return {str(number): args.at(span) for number, span in enumerate(spans, 1)}

    def name_of(self, alternative: NewMeeting) -> str:
        return in_words(alternative.span)

    def pressed(self, posted: Mapping[str, str], proposal: Proposal) -> Json | None:
        chosen: Json | None = proposal.alternatives.get(posted.get("option", ""))
        return chosen or proposal.draft

    def at_time(self, args: NewMeeting, name: str, moment: datetime) -> Json:
        return dict(args.at(Span(moment, moment + args.span.length))) | {"options": []}

    def observe(self, actor: Actor, args: NewMeeting) -> GuestSurvey:
        tasks = block_changes.observe(actor, [each.subject_id for each in args.changes]).tasks
        return _survey(actor, args).model_copy(update={"tasks": tasks})

    def check(self, actor: Actor, args: NewMeeting, proposal: Proposal) -> None:
        """A person may invite someone who is busy, but only if the card said so from the start."""
        actor, offered = offers.proposer(proposal), NewMeeting.model_validate(proposal.args)
        if set(_guests(actor, args)) != set(_guests(actor, offered)):
            offers.require_same(args, proposal, "people")
        refuse_past(args.start)
        check_length(args.span)
        warned = GuestSurvey.model_validate(proposal.seen).busy if args.span == offered.span else []
        if busy := [name for name in _survey(actor, args).busy if name not in warned]:
            raise Conflict(not_free(busy), reason="slot_taken")
        check_block_moves(actor, args, proposal)

    def apply(self, actor: Actor, args: NewMeeting, proposal: Proposal) -> CalendarResult:
        actor = offers.proposer(proposal)
        invited, recording = _guests(actor, args), CalendarSnapshot(actor.user_id)
        event = service.create(actor, args.title, args.span, invited, args.location)
        made = recording.finish(event)
        undo = block_changes.apply(actor, args.changes, proposal).undo
        undo.steps += made.steps
        return CalendarResult(event_id=event.id, undo=undo)

    def sketch(self, actor: Actor, args: NewMeeting, proposal: Proposal) -> list[Sketch]:
        moves = block_changes.sketch(
            args.changes, GuestSurvey.model_validate(proposal.seen), proposal
        )
        return [Sketch(args.title, args.span, proposal.id, proposal.conversation_id), *moves]

    def describe(self, actor: Actor, args: NewMeeting, proposal: Proposal) -> Summary:
        seen = GuestSurvey.model_validate(proposal.seen)
        facts = [
            Fact(_("When"), in_words(args.span)),
            Fact(_("Invite"), guests.in_words(seen.names)),
        ]
        facts += [Fact(_("Location"), args.location)] if args.location else []
        facts += block_changes.facts(args.changes, seen)
        note = _("Approving sends the invitations.")
        return Summary(self.label, args.title, facts, note, _cautions(seen) or None)

    def ask(self, actor: Actor, args: NewMeeting) -> str:
        seen = _survey(actor, args)
        words = {"names": guests.in_words(seen.names), "title": args.title}
        if args.options[1:]:
            lead = _("Invite %(names)s to “%(title)s”? These times are free:") % words
            times = [f"{n}. {in_words(option.span)}" for n, option in enumerate(args.options, 1)]
            return "\n".join([lead, *times, "", _cautions(seen)]).strip()
        words["when"] = in_words(args.span)
        question = _("Invite %(names)s to “%(title)s”, %(when)s?") % words
        return sentences([_cautions(seen), question], reader())

    def told(self, actor: Actor, args: NewMeeting, result: CalendarResult) -> str:
        text = _("Invited %(names)s to “%(title)s”, %(when)s.")
        names = guests.in_words([user.display_name for user in _guests(actor, args)])
        return text % {"names": names, "title": args.title, "when": in_words(args.span)}

    def link(self, actor: Actor, args: NewMeeting, result: CalendarResult) -> CardLink:
        return wording.week_link(args.start)

    def read_form(self, posted: Mapping[str, str], args: NewMeeting) -> Json:
        times = parse(Times, {name: posted.get(name) for name in ("start", "end")})
        return dict(args.at(times.span)) | {"title": posted.get("title")}


ARRANGE_MEETING = ArrangeMeeting()


def propose(actor: Actor, wish: MeetingRequest, people: Sequence[User]) -> NewMeeting:
    """The card's arguments. In a project, the actor's own blocks are left to a private card."""
    invited = [user for user in people if user.id != actor.user_id]
    if not invited:
        raise Lacking("people", _("Who should be there?"))
    length, window, options = timedelta(minutes=wish.minutes), None, []
    if wish.start:
        span = Span(coming_start(wish.start), wish.end or wish.start + length)
        # Fetch Feishu's busy times now: the card is made in a transaction, which cannot.
        _calendars(actor, invited, Span(span.start, span.start + LONGEST))
    else:
        window = window_of(wish)
        options = search.find(_calendars(actor, invited, window), length, window)
        if not options:
            text = _("No %(length)s suits everyone in %(window)s. Try other days or less time.")
            words = {"length": dates.length(length), "window": in_words(window, all_day=True)}
            raise BadInput(text % words, reason=NO_TIME)
        span = options[0]
    names = guests.in_words([actor.name, *(user.display_name for user in invited)])
    is_private = actor.user_id in actor.spaces
    given = {
        "title": wish.title or clip_line(_("Meeting: %(names)s", names=names), 80),
        "location": wish.location,
        "people": [user.name for user in invited],
        "minutes": None if wish.start else wish.minutes,
        "window_start": window and window.start,
        "window_end": window and window.end,
        "options": [vars(option) for option in options],
        "project": None if is_private else next(iter(actor.spaces)),
        "changes": search.make_room(actor, span).changes if is_private else [],
    }
    return parse(NewMeeting, given | vars(span))


def offer(actor: Actor, args: NewMeeting) -> Proposal:
    """For a page or a program. It replaces a card that waits there for the same meeting."""
    with transaction():
        lock_calendar(actor.user_id)
        where, given = invitations.conversation(actor), args.model_dump()
        for card in gate.pending(actor):
            is_here = (card.command, card.conversation_id) == (ARRANGE_MEETING.name, where.id)
            if is_here and args.repeats(NewMeeting.model_validate(card.args)):
                gate.replace(card)
        log.say(where, ARRANGE_MEETING.ask(actor, args))
        return offers.offer(actor, where, ARRANGE_MEETING.name, given, [])


def window_of(wish: MeetingRequest) -> Span:
    start = max(wish.window_start or clock.now(), clock.now())
    end = wish.window_end or start + USUAL_WINDOW
    if end <= clock.now():
        raise BadInput(_("That time has already passed."), reason="past_window")
    if end <= start:
        raise BadInput(_("The end must be after the start."), reason="empty_window")
    if end - start > LONGEST_WINDOW:
        raise BadInput(_("Look for a time within three months at most."), reason="window_too_long")
    return Span(start, end)


def _calendars(actor: Actor, invited: Sequence[User], window: Span) -> search.Calendars:
    """Everyone's calendar.

    An unseen guest in another zone gets usual hours, to avoid their night.
    """
    abroad = (user for user in invited if user.timezone != actor.zone.key)
    usual = {
        user.id: Availability(availability.usual_hours(user.day, ZoneInfo(user.timezone)), [])
        for user in abroad
    }
    ids = [actor.user_id, *(user.id for user in invited)]
    return usual | search.calendars_of(actor, ids, window, own=True)


def _guests(actor: Actor, args: NewMeeting) -> list[User]:
    if invited := guests.named(actor, args.people):
        return invited
    raise BadInput(_("Who should be there?"), field="people")


def _survey(actor: Actor, args: NewMeeting) -> GuestSurvey:
    """How the time suits each person, in words that all of them may read."""
    actor, invited = actor.within(args.project) if args.project else actor, _guests(actor, args)
    names = {actor.user_id: actor.name} | {user.id: user.display_name for user in invited}
    known = search.calendars_of(actor, names.keys(), args.span, own=True)
    seen = GuestSurvey(
        tasks={}, names=[user.display_name for user in invited], unseen=[], busy=[], off=[]
    )
    for user_id, name in names.items():
        if user_id not in known:
            seen.unseen.append(name)
            continue
        fixed = search.without_blocks(known[user_id])
        if fixed.busy.overlaps(args.span):
            seen.busy.append(name)
        elif fixed.free(args.span) != [args.span]:
            seen.off.append(name)
        elif known[user_id].busy.overlaps(args.span):
            seen.others_move |= user_id != actor.user_id or not args.changes
    return seen


def check_length(span: Span) -> None:
    if span.length > LONGEST:
        raise BadInput(_("A meeting can be at most 12 hours."), field="end")


def not_free(names: list[str]) -> str:
    return _("Not free then: %(names)s.", names=guests.in_words(sorted(names)))


def _cautions(seen: GuestSurvey) -> str:
    moving = _("Some planned work is in the way. Each person is asked before theirs moves.")
    parts = [
        not_free(seen.busy + seen.off) if seen.busy or seen.off else "",
        moving if seen.others_move else "",
        guests.unseen_note(seen.unseen),
    ]
    return sentences(parts, reader())
