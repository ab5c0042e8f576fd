"""`find_busy_time`: whether other people are free. It tells no title and no reason."""

import re

from pydantic import Field
from sqlalchemy import select

from app.accounts.models import User
from app.agenda.openings import inside, lasting, next_quarter_hour
from app.agenda.spans import Busy, Span
from app.core import clock
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.meetings import calendars, guests, listing
from app.query.builtin.answers import ENOUGH, answer, heading, sentence
from app.query.builtin.arguments import CalendarQuestion, tool
from app.query.builtin.free_time import WORTH_NAMING, line_of
from app.query.tools import Result, Scope, Tool, Unanswerable


class BusyQuestion(CalendarQuestion):
    people: str = Field(min_length=1, max_length=1000, description="Names, with commas between.")


def find_busy_time(scope: Scope, asked: BusyQuestion) -> Result:
    actor, soon, when = scope.actor, next_quarter_hour(clock.now()), asked.in_words()
    try:
        people = guests.meant(actor, filter(str.strip, re.split("[,，、;；]", asked.people)))
    except BadInput as refusal:
        raise Unanswerable(refusal.message, reason=refusal.reason, field="people") from None
    whole = asked.days().at(asked.hours(), actor.zone)
    spans = [Span(max(span.start, soon), span.end) for span in whole if span.end > soon]
    if not spans:
        return answer(sentence(_("No, that time is over"), when))
    window = Span(spans[0].start, spans[-1].end)
    ids, is_private = [user.id for user in people], actor.user_id in actor.spaces
    known = calendars.of(actor, ids, window, own=is_private)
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


def _has_colleagues(scope: Scope) -> bool:
    others = select(User.id).filter_by(workspace_id=scope.actor.workspace_id, removed_at=None)
    return db.session.scalar(others.where(User.id != scope.actor.user_id).limit(1)) is not None


TOOL = tool(
    "find_busy_time",
    "Say when other people are free. It lists the working time that is free for all of them, and "
    "names those who do not share their calendar with the person.",
    BusyQuestion,
    find_busy_time,
    is_switched_on=_has_colleagues,
)


def tools(_workspace_id: str) -> list[Tool]:
    return [TOOL, listing.TOOL]
