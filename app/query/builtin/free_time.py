"""`find_free_time`"""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from pydantic import Field

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DayProfile, Hours, Openings, inside, lasting, next_quarter_hour
from app.agenda.profile import profile_of
from app.agenda.spans import Busy, Span
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.i18n import _
from app.query.builtin import events
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, sentence
from app.query.builtin.arguments import CalendarQuestion, tool
from app.query.tools import Classification, Item, Result, Scope

WORTH_NAMING = timedelta(minutes=15)
DAYTIME = Hours(time(8), time(22))
"""What is offered of a day that has no working hours."""
LOOK_AHEAD = timedelta(days=14)
JUST_NOW = timedelta(minutes=2)
"""Hours that began this recently ask about the present, which is not rounded away."""
MOST_NAMED = 5


class FreeTimeQuestion(CalendarQuestion):
    minutes: int | None = Field(
        None, ge=1, le=1440, description="Only stretches that last at least this many minutes."
    )


def find_free_time(scope: Scope, asked: FreeTimeQuestion) -> Result:
    actor, profile, soon = scope.actor, profile_of(scope.actor), next_quarter_hour(clock.now())
    whole = asked.days().at(asked.hours(), actor.zone)
    if timedelta() <= clock.now() - whole[0].start < JUST_NOW:
        soon = whole[0].start
    shortest = timedelta(minutes=asked.minutes) if asked.minutes else WORTH_NAMING
    conditions = asked.in_words(), dates.length(shortest) if asked.minutes else ""
    spans = [Span(max(span.start, soon), span.end) for span in whole if span.end > soon]
    if not spans:
        over = sentence(_("No, that time is over"), *conditions)
        return answer(over, (), _nearest(actor, profile, soon, shortest))
    if not asked.minutes:
        shortest = min(shortest, max(span.length for span in spans))

    bounds = Busy(spans)
    there = events.during(actor, Span(spans[0].start, spans[-1].end))
    met = [event for event in there if bounds.overlaps(event.span)]
    taken = [event for event in met if event.busy and event.start < event.end]
    openings = Openings.among(spans, Busy(event.span for event in taken), profile)
    free, remarks = _offered(asked, spans, openings, profile, shortest)
    remarks += [
        _naming(_("Taken by"), [events.in_words(event) for event in taken]),
        _naming(_("Also on the calendar"), [events.in_words(e) for e in met if not e.busy]),
    ]
    if not free:
        no = sentence(_("No, you have no free time"), *conditions)
        return answer(no, (), *remarks, _nearest(actor, profile, spans[0].start, shortest))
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
            _naming(_("Free too, but outside working hours"), _spans(off_hours)),
            _naming(_("Kept free by your preference"), _spans(openings.kept_free)),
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


def _nearest(actor: Actor, profile: DayProfile, since: datetime, shortest: timedelta) -> str:
    window = Span(since, since + LOOK_AHEAD)
    openings = Openings.among([window], occurrences.busy(actor, window), profile)
    if free := lasting(openings.working, shortest):
        return _("The nearest free time is %(time)s.", time=_spans(free[:1])[0])
    return _("Nothing fits in the two weeks from then. Try a shorter time or a later day.")


def _naming(label: str, names: Sequence[str]) -> str:
    if not names:
        return ""
    named = listed(list(names[:MOST_NAMED]))
    if len(names) > MOST_NAMED:
        named = _("%(names)s and %(count)s more", names=named, count=len(names) - MOST_NAMED)
    return _("%(label)s: %(names)s.", label=label, names=named)


def _spans(spans: Sequence[Span]) -> list[str]:
    return [dates.span(span.start, span.end) for span in spans]


def line_of(span: Span) -> Line:
    item = Item(kind="free_time", title="", start=span.start, end=span.end)
    return Line(item, noted(dates.span(span.start, span.end), dates.length(span.length)))


TOOL = tool(
    "find_free_time",
    "Say whether the person is free, and list the free stretches of their working time from now "
    "on, with what takes the rest. Hours or days outside working time are judged by the calendar.",
    FreeTimeQuestion,
    find_free_time,
    Classification.PERSONAL,
)
