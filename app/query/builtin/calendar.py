"""The calendar's tools: `list_events` and `find_free_time`."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import islice

from pydantic import Field

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DAY, DayProfile, Hours, Openings, inside, lasting, next_quarter_hour
from app.agenda.models import Rsvp
from app.agenda.occurrences import MAX_WINDOW, Occurrence
from app.agenda.profile import profile_of
from app.agenda.spans import Busy, Span
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.i18n import _
from app.query.builtin.base import (
    ENOUGH,
    AnswerLine,
    CalendarQuestion,
    Days,
    TitleWords,
    answer,
    heading,
    noted,
    quoted,
    sentence,
    tool,
)
from app.query.catalog import CallScope, Classification, ResultItem, ToolResult

FIRST_STEP = timedelta(days=8)

WORTH_NAMING = timedelta(minutes=15)
DAYTIME = Hours(time(8), time(22))
"""What is offered of a day that has no working hours."""
LOOK_AHEAD = timedelta(days=14)
JUST_NOW = timedelta(minutes=2)
"""A question about hours that began this recently means now, not the next quarter hour."""
MOST_NAMED = 5


class EventQuestion(CalendarQuestion):
    words: TitleWords = ""
    upcoming: bool = Field(
        False, description="Only events that have not begun. With no day, it looks a year ahead."
    )


def list_events(scope: CallScope, asked: EventQuestion) -> ToolResult:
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
    spans = Days(first, first + DAY).at(hours, actor.zone)
    return any(span.overlaps(Span(start, end)) or span.start == start for span in spans)


def _nearest(actor: Actor, words: str, since: datetime) -> str:
    """The first event after the days asked about. One that `words` name may be before them."""
    now = clock.now()
    tries = [(since, words), (now if words else since, words), (since, "")]
    for start, wanted in dict.fromkeys(tries):
        if event := _first_from(actor, start, wanted):
            return _("Next up: %(event)s.", event=in_words(event))
    if since > now and (sooner := _first_from(actor, now, "")):
        return _("Before then: %(event)s.", event=in_words(sooner))
    return _("To add an event, tell me what and when, or import a calendar.")


def _first_from(actor: Actor, start: datetime, words: str) -> Occurrence | None:
    events = during(actor, Span(start, start + MAX_WINDOW))
    return next((one for one in events if one.start >= start and _has_words(one, words)), None)


def _line(event: Occurrence) -> AnswerLine:
    item = ResultItem(
        kind="event",
        id=event.id,
        title=event.title,
        start=event.start,
        end=event.end,
        detail=event.location,
    )
    return AnswerLine(item, in_words(event))


LIST_EVENTS = tool(
    "list_events",
    "List what is on the person's calendar, earliest first: classes, meetings and time blocked "
    "for tasks. With words and no day, it finds the coming events with that title or location.",
    EventQuestion,
    list_events,
    Classification.PERSONAL,
)


class FreeTimeQuestion(CalendarQuestion):
    minutes: int | None = Field(
        None, ge=1, le=1440, description="Only stretches that last at least this many minutes."
    )


def find_free_time(scope: CallScope, asked: FreeTimeQuestion) -> ToolResult:
    actor, profile, soon = scope.actor, profile_of(scope.actor), next_quarter_hour(clock.now())
    whole = asked.days().at(asked.hours(), actor.zone)
    if timedelta() <= clock.now() - whole[0].start < JUST_NOW:
        soon = whole[0].start
    shortest = timedelta(minutes=asked.minutes) if asked.minutes else WORTH_NAMING
    conditions = asked.in_words(), dates.length(shortest) if asked.minutes else ""
    spans = [Span(max(span.start, soon), span.end) for span in whole if span.end > soon]
    if not spans:
        over = sentence(_("No, that time is over"), *conditions)
        return answer(over, (), _nearest_free(actor, profile, soon, shortest))
    if not asked.minutes:
        shortest = min(shortest, max(span.length for span in spans))

    bounds = Busy(spans)
    there = during(actor, Span(spans[0].start, spans[-1].end))
    met = [event for event in there if bounds.overlaps(event.span)]
    taken = [event for event in met if event.busy and event.start < event.end]
    openings = Openings.among(spans, Busy(event.span for event in taken), profile)
    free, remarks = _offered(asked, spans, openings, profile, shortest)
    remarks += [
        _labelled_list(_("Taken by"), [in_words(event) for event in taken]),
        _labelled_list(_("Also on the calendar"), [in_words(e) for e in met if not e.busy]),
    ]
    if not free:
        no = sentence(_("No, you have no free time"), *conditions)
        return answer(no, (), *remarks, _nearest_free(actor, profile, spans[0].start, shortest))
    partly = taken and not asked.minutes
    verdict = _("Partly. You are free at these times") if partly else _("Yes, you are free")
    return answer(
        heading(verdict, *conditions), [line_of(span) for span in free[:ENOUGH]], *remarks
    )


def _offered(
    asked: FreeTimeQuestion,
    spans: list[Span],
    openings: Openings,
    profile: DayProfile,
    shortest: timedelta,
) -> tuple[list[Span], list[str]]:
    """Working time if some is free. Other time is offered only to someone who asked about it."""
    working = lasting(openings.working, shortest)
    is_time_off = not Openings.among(spans, Busy(), profile).working
    if working or not (asked.names_hours or is_time_off):
        off_hours = lasting(openings.off_hours, shortest) if asked.names_hours else []
        return working, [
            _labelled_list(_("Free too, but outside working hours"), _spans(off_hours)),
            _labelled_list(_("Kept free by your preference"), _spans(openings.kept_free)),
        ]
    free = Busy([*openings.working, *openings.off_hours, *openings.kept_free]).spans
    if not asked.names_hours:
        daytime = Busy(asked.days().at(DAYTIME, profile.zone))
        free = inside(free, daytime) if any(map(daytime.overlaps, spans)) else free
    free = lasting(free, shortest)
    offered = Busy(free)
    if any(map(offered.overlaps, openings.kept_free)):
        return free, [_("You asked me to keep some or all of that time free of work.")]
    if not free:
        return [], []
    if any(map(offered.overlaps, openings.working)):
        return free, [_("Some of that is outside your working hours.")]
    return free, [_("That is outside your working hours.")]


def _nearest_free(actor: Actor, profile: DayProfile, since: datetime, shortest: timedelta) -> str:
    window = Span(since, since + LOOK_AHEAD)
    openings = Openings.among([window], occurrences.busy(actor, window), profile)
    if free := lasting(openings.working, shortest):
        return _("The nearest free time is %(time)s.", time=_spans(free[:1])[0])
    return _("Nothing fits in the two weeks from then. Try a shorter time or a later day.")


def _labelled_list(label: str, names: Sequence[str]) -> str:
    if not names:
        return ""
    named = listed(list(names[:MOST_NAMED]))
    if len(names) > MOST_NAMED:
        named = _("%(names)s and %(count)s more", names=named, count=len(names) - MOST_NAMED)
    return _("%(label)s: %(names)s.", label=label, names=named)


def _spans(spans: Sequence[Span]) -> list[str]:
    return [dates.span(span.start, span.end) for span in spans]


def line_of(span: Span) -> AnswerLine:
    item = ResultItem(kind="free_time", title="", start=span.start, end=span.end)
    return AnswerLine(item, noted(dates.span(span.start, span.end), dates.length(span.length)))


FIND_FREE_TIME = tool(
    "find_free_time",
    "Say whether the person is free, and list the free stretches of their working time from now "
    "on, with what takes the rest. Hours or days outside working time are judged by the calendar.",
    FreeTimeQuestion,
    find_free_time,
    Classification.PERSONAL,
)
