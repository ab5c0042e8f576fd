"""Times as people read them: in their zone and their language."""

from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from zoneinfo import available_timezones

import babel.dates

from app.core import clock
from app.core.i18n import LANGUAGES, _, ngettext, reader

# Babel parses the locale anew on each call, and a page names the same few days many times.
format_date = lru_cache(1024)(babel.dates.format_date)


def load_locales() -> None:
    """Babel otherwise reads these megabytes on first use."""
    for locale in LANGUAGES:
        format_date(date.min, "full", locale=locale)


def local(moment: datetime) -> datetime:
    return moment.astimezone(reader().zone)


def today() -> date:
    return local(clock.now()).date()


def hour(moment: datetime) -> str:
    return f"{local(moment):%H:%M}"


def weekday(value: date) -> str:
    # Not cached: `value` may be a time, and equal times in two zones can fall on different days.
    return babel.dates.format_date(value, "EEE", locale=reader().locale)


def day(value: date) -> str:
    """A date that stays true when it is read later: "Mon 2 Mar", "3月2日 周一"."""
    if isinstance(value, datetime):
        value = local(value).date()
    this_year = value.year == today().year
    if reader().locale == "zh":
        return format_date(value, "M月d日 EEE" if this_year else "y年M月d日 EEE", locale="zh")
    return format_date(value, "EEE d MMM" if this_year else "EEE d MMM y", locale="en")


def month(value: date) -> str:
    return babel.dates.format_skeleton("yMMMM", value, locale=reader().locale)


def near_day(value: date) -> str:
    """For pages only: stored or sent text would go stale with "today" in it."""
    if isinstance(value, datetime):
        value = local(value).date()
    names = {-1: _("Yesterday"), 0: _("Today"), 1: _("Tomorrow")}
    return names.get((value - today()).days) or day(value)


def when(moment: datetime) -> str:
    return f"{day(moment)} {hour(moment)}"


def near_when(moment: datetime) -> str:
    return f"{near_day(moment)} {hour(moment)}"


def span(start: datetime, end: datetime) -> str:
    within_a_day = end - start < timedelta(days=1)
    return f"{when(start)}–{hour(end) if within_a_day else when(end)}"


def length(duration: timedelta) -> str:
    hours, minutes = divmod(round(duration.total_seconds() / 60), 60)
    parts = [ngettext("%(num)d hour", "%(num)d hours", hours)] if hours else []
    if minutes or not hours:
        parts.append(ngettext("%(num)d minute", "%(num)d minutes", minutes))
    return " ".join(parts)


def field_value(moment: datetime | None) -> str:
    """For an `<input type="datetime-local">`."""
    return f"{local(moment):%Y-%m-%dT%H:%M}" if moment else ""


@cache
def zone_choices() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return [(name, name.replace("_", " ")) for name in names]
