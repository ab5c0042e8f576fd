"""The day's brief as the morning digest says it."""

from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.core import dates
from app.core.i18n import _
from app.core.shortening import clip_line
from app.today.brief import Brief, Flag

# With these, the whole stays within what a notice can carry.
MOST_EVENTS, MOST_OTHERS, MOST_BLOCKS, LONGEST_LINE, LONGEST_TITLE = 10, 4, 2, 90, 36


def write(brief: Brief) -> str:
    """Empty if there is nothing to say."""
    events = [_event(each, brief.whole_day) for each in brief.events]
    flags = [_line(flag.task.title, flag.why) for flag in _flags(brief)]
    blocks = [_line(each.title, dates.span(each.start, each.end)) for each in brief.unanswered]
    waiting = [f"{_cut(each.about)} · {each.card.text}" for each in brief.waiting]
    sections = [
        _section(_("Today"), events, MOST_EVENTS),
        _section(_("Due or at risk"), flags, MOST_OTHERS),
        _section(_("Did you finish these?"), blocks, MOST_BLOCKS),
        _section(_("Waiting for your decision"), waiting, MOST_OTHERS),
    ]
    return "\n\n".join(filter(None, sections))


def sources(brief: Brief) -> list[str]:
    """The ids of the cards, conversations and tasks whose titles a digest has."""
    ids: list[str | None] = [flag.task.id for flag in _flags(brief)[:MOST_OTHERS]]
    ids += [each.task_id for each in (*brief.events, *brief.unanswered[:MOST_BLOCKS])]
    for each in brief.waiting[:MOST_OTHERS]:
        ids += [each.card.card_ref, each.card.conversation_id, each.task_id]
    return [id_ for id_ in ids if id_]


def _flags(brief: Brief) -> list[Flag]:
    """What can still be saved comes before what is overdue."""
    return [*brief.at_risk, *brief.due, *brief.overdue]


def _line(title: str, remark: str) -> str:
    return _("%(heading)s: %(title)s", heading=_cut(title), title=remark)


def _section(heading: str, lines: list[str], most: int) -> str:
    shown = [f"· {clip_line(line, LONGEST_LINE)}" for line in lines[:most]]
    if len(lines) > most:
        shown.append(_("… and %(count)d more", count=len(lines) - most))
    return "\n".join([heading, *shown]) if shown else ""


def _cut(title: str) -> str:
    return clip_line(title, LONGEST_TITLE)


def _event(event: Occurrence, day: Span) -> str:
    if event.span.contains(day):
        when = _("All day")
    elif event.start < day.start:
        when = _("Until %(hour)s", hour=dates.hour(event.end))
    else:
        when = f"{dates.hour(event.start)}–{dates.hour(min(event.end, day.end))}"
    return f"{when} {' · '.join(filter(None, (event.title, event.location)))}"
