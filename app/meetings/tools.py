"""The tools that list meetings and tell when other people are free."""

import re

from pydantic import Field
from sqlalchemy import Select, select

from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda import availability, occurrences
from app.agenda.day import inside, lasting, next_quarter_hour
from app.agenda.models import Event, Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Busy, Span
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Shape
from app.meetings import guests, search
from app.meetings.arrange import ARRANGE_MEETING
from app.proposals.models import Proposal, ProposalStatus
from app.query.builtin.base import (
    ENOUGH,
    AnswerLine,
    CalendarQuestion,
    TitleWords,
    answer,
    heading,
    noted,
    quoted,
    sentence,
    tool,
)
from app.query.builtin.calendar import WORTH_NAMING, line_of
from app.query.catalog import CallScope, ResultItem, Tool, ToolResult, Unanswerable


class MeetingQuestion(Shape):
    words: TitleWords = ""
    unanswered: bool = Field(False, description="Only those that the person has yet to answer.")


def coming(actor: Actor) -> list[Occurrence]:
    """The person's coming meetings or, in a project, only those arranged in its conversations."""
    events = db.session.scalars(_coming(actor).order_by(Event.start, Event.id))
    return [occurrences.first_of(event, actor.zone) for event in events]


def _coming(actor: Actor) -> Select[Event]:
    meetings = select(Event).where(Event.meeting_id.is_not(None), Event.latest > clock.now())
    if actor.user_id in actor.spaces:
        return meetings.filter_by(space_id=actor.user_id)
    arranged = select(Proposal.result["event_id"].as_string()).where(
        Proposal.space_id.in_(actor.spaces),
        Proposal.command == ARRANGE_MEETING.name,
        Proposal.status == ProposalStatus.APPLIED,
    )
    return meetings.where(Event.id.in_(arranged))


def list_meetings(scope: CallScope, asked: MeetingQuestion) -> ToolResult:
    words = asked.words.casefold().split()
    found = [one for one in coming(scope.actor) if all(w in one.title.casefold() for w in words)]
    answers = availability.answers_of(found)
    if asked.unanswered:
        mine = (scope.actor.user_id, Rsvp.PENDING)
        found = [o for o in found if mine in [(u.id, rsvp) for u, rsvp in answers[o.meeting_id]]]
    if not found:
        none = _("No invitation waits for you") if asked.unanswered else _("No meeting is coming")
        return answer(sentence(none, quoted(asked.words)))
    title = _("Invitations that wait for you") if asked.unanswered else _("Meetings")
    lines = [_line(one, answers[one.meeting_id]) for one in found[:ENOUGH]]
    return answer(heading(title, quoted(asked.words)), lines)


def _line(event: Occurrence, answers: availability.Answers) -> AnswerLine:
    said = []
    for wanted, text in (
        (Rsvp.PENDING, _("not answered: %(names)s")),
        (Rsvp.DECLINED, _("declined: %(names)s")),
        (Rsvp.ACCEPTED, _("coming: %(names)s")),
    ):
        if names := [user.display_name for user, rsvp in answers if rsvp is wanted]:
            said.append(text % {"names": guests.in_words(names)})
    times = {"start": event.start, "end": event.end}
    item = ResultItem(
        kind="event", id=event.id, title=event.title, detail=" · ".join(said), **times
    )
    return AnswerLine(
        item, noted(event.title, dates.span(event.start, event.end), event.location, *said)
    )


LIST_MEETINGS = tool(
    "list_meetings",
    "List the coming meetings, with who has accepted, declined or not answered.",
    MeetingQuestion,
    list_meetings,
    is_switched_on=lambda scope: db.session.scalar(_coming(scope.actor).limit(1)) is not None,
)


class BusyQuestion(CalendarQuestion):
    people: str = Field(min_length=1, max_length=1000, description="Names, with commas between.")


def find_busy_time(scope: CallScope, asked: BusyQuestion) -> ToolResult:
    actor, soon, when = scope.actor, next_quarter_hour(clock.now()), asked.in_words()
    try:
        people = guests.resolve(actor, filter(str.strip, re.split("[,，、;；]", asked.people)))
    except BadInput as refusal:
        raise Unanswerable(refusal.message, reason=refusal.reason, field="people") from None
    whole = asked.days().at(asked.hours(), actor.zone)
    spans = [Span(max(span.start, soon), span.end) for span in whole if span.end > soon]
    if not spans:
        return answer(sentence(_("No, that time is over"), when))
    window = Span(spans[0].start, spans[-1].end)
    ids, is_private = [user.id for user in people], actor.user_id in actor.spaces
    known = search.calendars_of(actor, ids, window, own=is_private)
    unseen = guests.unseen_note([user.display_name for user in people if user.id not in known])
    if not known:
        return answer(unseen or _("Whose time do you mean?"))

    free = spans
    for calendar in known.values():
        free = inside(free, Busy(calendar.free(window)))
    free = lasting(free, min(WORTH_NAMING, max(span.length for span in spans)))
    names = guests.in_words([user.display_name for user in people if user.id in known])
    if not free:
        one, all_ = _("No, %(names)s is not free"), _("No time is free for all of %(names)s")
        no = (one if len(known) == 1 else all_) % {"names": names}
        return answer(sentence(no, when), (), unseen)
    one, all_ = _("%(names)s is free at these times"), _("%(names)s are all free at these times")
    verdict = heading((one if len(known) == 1 else all_) % {"names": names}, when)
    return answer(verdict, [line_of(span) for span in free[:ENOUGH]], unseen)


def _has_colleagues(scope: CallScope) -> bool:
    others = select(User.id).filter_by(workspace_id=scope.actor.workspace_id, removed_at=None)
    return db.session.scalar(others.where(User.id != scope.actor.user_id).limit(1)) is not None


FIND_BUSY_TIME = tool(
    "find_busy_time",
    "Say when other people are free. It lists the working time that is free for all of them, and "
    "names those who do not share their calendar with the person.",
    BusyQuestion,
    find_busy_time,
    is_switched_on=_has_colleagues,
)


def tools(_workspace_id: str) -> list[Tool]:
    return [FIND_BUSY_TIME, LIST_MEETINGS]
