"""The meetings that a conversation may know of, and `list_meetings`, which gives the answers."""

from pydantic import Field
from sqlalchemy import Select, select

from app.accounts.actor import Actor
from app.agenda import attendees, occurrences
from app.agenda.models import Event, Rsvp
from app.agenda.occurrences import Occurrence
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Shape
from app.meetings import guests
from app.meetings.commands import ARRANGE_MEETING
from app.proposals.models import Proposal, Status
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, quoted, sentence
from app.query.builtin.arguments import TitleWords, tool
from app.query.tools import Item, Result, Scope


class MeetingQuestion(Shape):
    words: TitleWords = ""
    unanswered: bool = Field(False, description="Only those that the person has yet to answer.")


def coming(actor: Actor) -> list[Occurrence]:
    """A person's own. A project has those that were arranged in its conversations, and no other."""
    events = db.session.scalars(_coming(actor).order_by(Event.start, Event.id))
    return [occurrences.first_of(event, actor.zone) for event in events]


def _coming(actor: Actor) -> Select[Event]:
    meetings = select(Event).where(Event.meeting_id.is_not(None), Event.latest > clock.now())
    if actor.user_id in actor.spaces:
        return meetings.filter_by(space_id=actor.user_id)
    arranged = select(Proposal.result["event_id"].as_string()).where(
        Proposal.space_id.in_(actor.spaces),
        Proposal.command == ARRANGE_MEETING.name,
        Proposal.status == Status.APPLIED,
    )
    return meetings.where(Event.id.in_(arranged))


def list_meetings(scope: Scope, asked: MeetingQuestion) -> Result:
    words = asked.words.casefold().split()
    found = [one for one in coming(scope.actor) if all(w in one.title.casefold() for w in words)]
    answers = attendees.of(found)
    if asked.unanswered:
        mine = (scope.actor.user_id, Rsvp.PENDING)
        found = [o for o in found if mine in [(u.id, rsvp) for u, rsvp in answers[o.meeting_id]]]
    if not found:
        none = _("No invitation waits for you") if asked.unanswered else _("No meeting is coming")
        return answer(sentence(none, quoted(asked.words)))
    title = _("Invitations that wait for you") if asked.unanswered else _("Meetings")
    lines = [_line(one, answers[one.meeting_id]) for one in found[:ENOUGH]]
    return answer(heading(title, quoted(asked.words)), lines)


def _line(event: Occurrence, answers: attendees.Answers) -> Line:
    said = []
    for wanted, text in (
        (Rsvp.PENDING, _("not answered: %(names)s")),
        (Rsvp.DECLINED, _("declined: %(names)s")),
        (Rsvp.ACCEPTED, _("coming: %(names)s")),
    ):
        if names := [user.display_name for user, rsvp in answers if rsvp is wanted]:
            said.append(text % {"names": guests.in_words(names)})
    times = {"start": event.start, "end": event.end}
    item = Item(kind="event", id=event.id, title=event.title, detail=" · ".join(said), **times)
    return Line(item, noted(event.title, dates.span(event.start, event.end), event.location, *said))


TOOL = tool(
    "list_meetings",
    "List the coming meetings, with who has accepted, declined or not answered.",
    MeetingQuestion,
    list_meetings,
    is_switched_on=lambda scope: db.session.scalar(_coming(scope.actor).limit(1)) is not None,
)
