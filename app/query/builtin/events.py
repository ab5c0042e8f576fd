"""`list_events`"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from pydantic import Field

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DAY, Hours
from app.agenda.models import Rsvp
from app.agenda.occurrences import MAX_WINDOW, Occurrence
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.i18n import _
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, quoted, sentence
from app.query.builtin.arguments import CalendarQuestion, Days, TitleWords, tool
from app.query.tools import Classification, Item, Result, Scope

FIRST_STEP = timedelta(days=8)


class EventQuestion(CalendarQuestion):
    words: TitleWords = ""
    upcoming: bool = Field(
        False, description="Only events that have not begun. With no day, it looks a year ahead."
    )


def list_events(scope: Scope, asked: EventQuestion) -> Result:
    actor, hours, now = scope.actor, asked.hours(), clock.now()
    if (asked.words or asked.upcoming) and not (asked.first_day or asked.last_day):
        window, when = Span(now, now + MAX_WINDOW), _("from now on")
    else:
        window, when = asked.days().span(actor.zone), asked.in_words()
        when = f"{when} · {_('from now on')}" if asked.upcoming else when
    wanted = (
        event
        for event in during(actor, window)
        if _has_words(event, asked.words)
        and _is_at(event, hours, window, actor)
        and not (asked.upcoming and event.start < now)
    )
    if lines := [_line(event) for event in islice(wanted, ENOUGH)]:
        is_counted = asked.words and 1 < len(lines) < ENOUGH
        count = _("That makes %(count)s.", count=len(lines)) if is_counted else ""
        return answer(heading(_("On your calendar"), when, quoted(asked.words)), lines, count)
    nothing = sentence(_("Nothing on your calendar"), when, quoted(asked.words))
    since = max(now, hours.on(asked.days().first, actor.zone).start)
    return answer(nothing, (), _nearest(actor, asked.words, since))


def during(actor: Actor, window: Span) -> Iterator[Occurrence]:
    """Earliest first, read in growing steps, so that a caller who needs a few can stop early."""
    start, step = window.start, FIRST_STEP
    while start < window.end:
        end = min(start + step, window.end)
        for event in occurrences.between(actor, Span(start, end)):
            if start == window.start or event.start >= start:
                yield event
        start, step = end, min(step * 7, MAX_WINDOW)


def in_words(event: Occurrence) -> str:
    if not event.all_day:
        declined = _("Declined") if event.rsvp is Rsvp.DECLINED else ""
        return noted(event.title, dates.span(event.start, event.end), event.location, declined)
    first, last = dates.local(event.start).date(), dates.local(event.end).date() - DAY
    days = " – ".join(map(dates.day, sorted({first, max(first, last)})))
    return noted(event.title, days, _("all day"), event.location)


def _has_words(event: Occurrence, words: str) -> bool:
    text = f"{event.title} {event.location}".casefold()
    return all(word in text for word in words.casefold().split())


def _is_at(event: Occurrence, hours: Hours, window: Span, actor: Actor) -> bool:
    start, end = max(event.start, window.start), min(event.end, window.end)
    first = dates.local(start).date()
    # An event that lasts longer than two days has met these hours by then.
    for span in Days(first, first + DAY).at(hours, actor.zone):
        if span.overlaps(Span(start, end)) or span.start == start:
            return True
    return False


def _nearest(actor: Actor, words: str, since: datetime) -> str:
    """What follows the days asked about. Something named may also be found before them."""
    earliest = clock.now() if words else since
    for start, wanted in dict.fromkeys([(since, words), (earliest, words), (since, "")]):
        for event in during(actor, Span(start, start + MAX_WINDOW)):
            if event.start >= start and _has_words(event, wanted):
                return _("Next up: %(event)s.", event=in_words(event))
    if since > clock.now() and (sooner := _coming(actor)):
        return _("Before then: %(event)s.", event=in_words(sooner))
    return _("To add an event, tell me what and when, or import a calendar.")


def _coming(actor: Actor) -> Occurrence | None:
    now = clock.now()
    return next((e for e in during(actor, Span(now, now + MAX_WINDOW)) if e.start >= now), None)


def _line(event: Occurrence) -> Line:
    item = Item(
        kind="event",
        id=event.id,
        title=event.title,
        start=event.start,
        end=event.end,
        detail=event.location,
    )
    return Line(item, in_words(event))


TOOL = tool(
    "list_events",
    "List what is on the person's calendar, earliest first: classes, meetings and time blocked "
    "for tasks. With words and no day, it finds the coming events with that title or location.",
    EventQuestion,
    list_events,
    Classification.PERSONAL,
)
