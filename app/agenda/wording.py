"""The calendar in words, for cards and replies."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from babel import Locale
from babel.dates import format_date
from flask import url_for

from app.agenda import recurrence
from app.agenda.fields import SeriesScope
from app.agenda.ics.rules import parts_of
from app.agenda.occurrences import Occurrence
from app.core import clock, dates
from app.core.i18n import _, ngettext, reader
from app.language.languages import sentences
from app.proposals.offers import CardLink

A_MONDAY = date(2001, 1, 1)


def week_link(moment: datetime) -> CardLink:
    day = dates.local(moment).date()
    return CardLink(
        _("See the calendar"), url_for("calendar.index", week=day, _anchor=f"day-{day}")
    )


def listed(parts: list[str]) -> str:
    text = parts[0] if parts else ""
    for part in parts[1:]:
        text = _("%(first)s, %(second)s", first=text, second=part)
    return text


def overlaps(clashes: Sequence[Occurrence]) -> str | None:
    if not clashes:
        return None
    first, more = clashes[0], len(clashes) - 1
    values = {"title": first.title, "when": dates.span(first.start, first.end)}
    if more:
        said = [_("It overlaps “%(title)s”, %(when)s, and %(more)d more.", more=more, **values)]
    else:
        said = [_("It overlaps “%(title)s”, %(when)s.", **values)]
    if any(other.is_movable_block(clock.now()) for other in clashes):
        said.append(_("I will suggest new times for the blocks that have to move."))
    return sentences(said, reader())


def weekdays() -> list[str]:
    return [dates.weekday(A_MONDAY + timedelta(days=n)) for n in range(7)]


def scopes() -> dict[SeriesScope, str]:
    return {
        SeriesScope.THIS: _("Only this one"),
        SeriesScope.FOLLOWING: _("This and following"),
        SeriesScope.ALL: _("All that are to come"),
    }


def repeats(rule: str | None) -> str:
    """An RRULE that `recurrence.repeat` has accepted."""
    if not rule:
        return _("Does not repeat")
    parts, on_workdays = parts_of(rule), recurrence.is_on_workdays(rule)
    words = [_every(parts["FREQ"], int(parts.get("INTERVAL", 1)))]
    is_daily = parts["FREQ"] == "DAILY" and words == [_every("DAILY", 1)] and "BYDAY" not in parts
    if recurrence.is_every_weekday(rule) or (on_workdays and is_daily):
        words = [_("Every working day") if on_workdays else _("Monday to Friday")]
        parts.pop("BYDAY", None)
        on_workdays = False
    words += _days(parts)
    if hours := _numbers(parts, "BYHOUR"):
        words += [f"{hour:02}:{(_numbers(parts, 'BYMINUTE') or [0])[0]:02}" for hour in hours]
    if on_workdays:
        words.append(_("on working days only"))
    if (count := int(parts.get("COUNT", 0))) > 0:
        words.append(ngettext("%(num)d time in all", "%(num)d times in all", count))
    if until := parts.get("UNTIL"):
        with suppress(ValueError, OverflowError):
            last = datetime.fromisoformat(until)
            words.append(_("until %(day)s", day=dates.day(last if last.tzinfo else last.date())))
    return listed(words)


def _numbers(parts: dict[str, str], name: str) -> list[int]:
    return [int(item) for item in parts.get(name, "").split(",") if item]


def _days(parts: dict[str, str]) -> list[str]:
    locale = reader().locale
    words = [format_date(date(2001, n, 1), "MMM", locale) for n in _numbers(parts, "BYMONTH")]
    words += [_("the %(nth)s week", nth=_nth(n)) for n in _numbers(parts, "BYWEEKNO")]
    words += [_("the %(nth)s day", nth=_nth(n)) for n in _numbers(parts, "BYYEARDAY")]
    days = [day for day in parts.get("BYDAY", "").split(",") if day]
    numbers, places = _numbers(parts, "BYMONTHDAY"), _numbers(parts, "BYSETPOS")
    if places == [1] and numbers[1:] == [-1] and not days:
        return [*words, _("day %(day)d, or the last of a shorter month", day=numbers[0])]
    if places and set(days) == set(recurrence.WEEKDAYS[:5]) and not numbers:
        return words + [_("the %(nth)s weekday", nth=_nth(n)) for n in places]
    for day in days:
        name = weekdays()[recurrence.WEEKDAYS.index(day[-2:])]
        words.append(
            _("the %(nth)s %(day)s", nth=_nth(int(day[:-2])), day=name) if day[:-2] else name
        )
    for n in numbers:
        if n > 0:
            words.append(_("day %(day)d", day=n))
        else:
            words.append(_("the last day") if n == -1 else _("the %(nth)s day", nth=_nth(n)))
    return words + [_("the %(nth)s of these", nth=_nth(n)) for n in places]


def _nth(number: int) -> str:
    if number < 0:
        return _("last") if number == -1 else _("%(nth)s to last", nth=_nth(-number))
    return {
        "one": _("%(number)dst", number=number),
        "two": _("%(number)dnd", number=number),
        "few": _("%(number)drd", number=number),
    }.get(Locale(reader().locale).ordinal_form(number), _("%(number)dth", number=number))


def _every(frequency: str, interval: int) -> str:
    if interval == 1:
        return {
            "HOURLY": _("Every hour"),
            "DAILY": _("Every day"),
            "WEEKLY": _("Every week"),
            "MONTHLY": _("Every month"),
            "YEARLY": _("Every year"),
        }[frequency]
    return {
        "HOURLY": _("Every %(number)d hours", number=interval),
        "DAILY": _("Every %(number)d days", number=interval),
        "WEEKLY": _("Every %(number)d weeks", number=interval),
        "MONTHLY": _("Every %(number)d months", number=interval),
        "YEARLY": _("Every %(number)d years", number=interval),
    }[frequency]
