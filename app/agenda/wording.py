"""The calendar in words, for cards and replies."""

from datetime import date, datetime, timedelta

from flask import url_for

from app.agenda.events import RULES
from app.agenda.fields import Repeat
from app.core import dates
from app.core.i18n import _, ngettext
from app.proposals.offers import Link

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
A_MONDAY = date(2001, 1, 1)
USUAL_RULES = (*RULES.values(), "FREQ=WEEKLY;INTERVAL=2", "FREQ=MONTHLY")


def week_link(moment: datetime) -> Link:
    day = dates.local(moment).date()
    return Link(_("See the calendar"), url_for("calendar.index", week=day, _anchor=f"day-{day}"))


def listed(parts: list[str]) -> str:
    text = parts[0] if parts else ""
    for part in parts[1:]:
        text = _("%(first)s, %(second)s", first=text, second=part)
    return text


def repeats(rule: str | None) -> str:
    """An RRULE that `recurrence.repeat` has accepted."""
    if not rule:
        return _("Does not repeat")
    if rule == RULES[Repeat.WEEKDAYS]:
        return _("Monday to Friday")
    parts = dict(part.partition("=")[::2] for part in rule.upper().split(";") if part)
    try:
        words = [_every(parts.pop("FREQ"), int(parts.pop("INTERVAL", 1)))]
        if days := parts.pop("BYDAY", None):
            offsets = [timedelta(days=WEEKDAYS.index(day)) for day in days.split(",")]
            words += [dates.weekday(A_MONDAY + offset) for offset in offsets]
        if day := parts.pop("BYMONTHDAY", None):
            words.append(_("the last day") if day == "-1" else _("day %(day)d", day=int(day)))
        if count := parts.pop("COUNT", None):
            words.append(ngettext("%(num)d time in all", "%(num)d times in all", int(count)))
        if until := parts.pop("UNTIL", None):
            last = datetime.fromisoformat(until) if "Z" in until else date.fromisoformat(until[:8])
            words.append(_("until %(day)s", day=dates.day(last)))
    except (KeyError, ValueError):
        return _("By a rule of its own")
    parts.pop("WKST", None)
    return _("By a rule of its own") if parts else listed(words)


def _every(frequency: str, interval: int) -> str:
    if interval == 1:
        return {
            "DAILY": _("Every day"),
            "WEEKLY": _("Every week"),
            "MONTHLY": _("Every month"),
            "YEARLY": _("Every year"),
        }[frequency]
    return {
        "DAILY": _("Every %(number)d days", number=interval),
        "WEEKLY": _("Every %(number)d weeks", number=interval),
        "MONTHLY": _("Every %(number)d months", number=interval),
        "YEARLY": _("Every %(number)d years", number=interval),
    }[frequency]
