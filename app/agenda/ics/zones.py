"""What a TZID means in one calendar. Nothing here is shared between files."""

import re
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from app.agenda.ics.lines import Component
from app.agenda.ics.rules import RepeatRule
from app.core.errors import BadInput
from app.core.i18n import _

MAX_OBSERVANCES = 300
OBSERVANCE_PROPERTIES = ("DTSTART", "TZOFFSETFROM", "TZOFFSETTO", "RRULE", "RDATE")


def wall(moment: datetime) -> datetime:
    return moment.replace(tzinfo=None)


class Transition(NamedTuple):
    """At the naive UTC time `at`, the offset goes from `before` to `after`."""

    at: datetime
    before: timedelta
    after: timedelta


@dataclass(frozen=True)
class Observance:
    """A STANDARD or DAYLIGHT part, which begins at each of `onsets` and by `rule`."""

    before: timedelta
    after: timedelta
    onsets: list[datetime]
    rule: RepeatRule | None

    @classmethod
    def parse(cls, part: Component) -> "Observance":
        before = _offset(part.text("TZOFFSETFROM") or part.text("TZOFFSETTO"))
        after = _offset(part.text("TZOFFSETTO"))

        def local(text: str) -> datetime:
            moment = wall(datetime.fromisoformat(text))
            moment = moment.replace(year=min(max(moment.year, 1000), 9996))
            return moment + before if text.endswith("Z") else moment

        start = local(part.text("DTSTART"))
        dates = [local(text) for line in part.all("RDATE") for text in line.value.split(",")]
        rule = RepeatRule.parse(text, start, local) if (text := part.text("RRULE")) else None
        if rule and (rule.frequency != "YEARLY" or len(rule.pattern) > 100):
            raise ValueError(text)
        return cls(before, after, [start, *dates], rule)

    def changes(self, year: int) -> list[Transition]:
        """At least those in and next to `year`, and the last one before them."""
        onsets = list(self.onsets)
        if self.rule:
            first = self.rule.start.replace(year=year - 1, month=12, day=1)
            onsets += self.rule.between(first, first + timedelta(days=430))
            onsets.append(self.rule.last_by(first) or self.rule.start)
        return [Transition(onset - self.before, self.before, self.after) for onset in onsets]


class DefinedZone(tzinfo):
    """A zone that a VTIMEZONE spells out.

    dateutil's `tzical` replays every change since 1601 for each time that it converts, and puts
    a time in the skipped hour at another instant than `zoneinfo` does.
    """

    def __init__(self, name: str, definition: Component) -> None:
        parts = [part for part in definition.children if part.name in ("STANDARD", "DAYLIGHT")]
        if not 0 < len(parts) <= MAX_OBSERVANCES:
            raise ValueError(name)
        self.key = re.sub(r"[^\w ()+./-]", "_", name)[:100].strip()
        self.lines: list[str] = []
        for part in parts:
            kept = [line for each in OBSERVANCE_PROPERTIES for line in part.lines.get(each, ())]
            self.lines += [f"BEGIN:{part.name}", *kept, f"END:{part.name}"]
        self._observances = [Observance.parse(part) for part in parts]
        self._changes = lru_cache(maxsize=16)(self._changes_around)

    def definition(self, tzid: str) -> list[str]:
        return ["BEGIN:VTIMEZONE", f"TZID:{tzid}", *self.lines, "END:VTIMEZONE"]

    def _changes_around(self, year: int) -> list[Transition]:
        return sorted(change for each in self._observances for change in each.changes(year))

    def utcoffset(self, moment: datetime | None) -> timedelta | None:
        if moment is None:
            return None
        changes, side = self._changes(moment.year), min if moment.fold else max
        passed = bisect_right(changes, wall(moment), key=lambda c: c.at + side(c.before, c.after))
        return changes[passed - 1].after if passed else changes[0].before

    def fromutc(self, moment: datetime) -> datetime:
        changes = self._changes(moment.year)
        passed = bisect_right(changes, wall(moment), key=lambda change: change.at)
        if not passed:
            return moment + changes[0].before
        at, before, after = changes[passed - 1]
        return (moment + after).replace(fold=int(wall(moment) - at < before - after))

    def dst(self, moment: datetime | None) -> None:
        return None

    def tzname(self, moment: datetime | None) -> str:
        return self.key


class Zones:
    """The zones of one VCALENDAR. `home` is where its floating times are read."""

    def __init__(self, calendar: Component, fallback: tzinfo = UTC) -> None:
        self._definitions = {
            part.text("TZID"): part for part in calendar.children if part.name == "VTIMEZONE"
        }
        self._found: dict[str, tzinfo | None] = {}
        self.declared = self._find(calendar.text("X-WR-TIMEZONE"))
        self.home = self.declared or fallback

    def named(self, name: str) -> tzinfo:
        if name not in self._found:
            self._found[name] = self._find(name)
        if zone := self._found[name]:
            return zone
        raise BadInput(_("Its time zone “%(zone)s” is unknown.", zone=name[:80]))

    def _find(self, name: str) -> tzinfo | None:
        name = name.replace("\\", "").strip()
        if not name:
            return None
        if zone := _iana(name):
            return zone
        if name in self._definitions:
            with suppress(ValueError, BadInput):
                return DefinedZone(name, self._definitions[name])
        if name.startswith("/"):  # such as /mozilla.org/20070129_1/Europe/Berlin
            steps = name.split("/")
            return next(filter(None, (_iana("/".join(steps[-n:])) for n in (3, 2, 1))), None)
        from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

        return _iana(WINDOWS_TO_OLSON.get(name, ""))


def _offset(text: str) -> timedelta:
    from icalendar import vUTCOffset

    offset: timedelta = vUTCOffset.from_ical(text)  # type: ignore[no-untyped-call]
    return offset


def _iana(name: str) -> ZoneInfo | None:
    key = _iana_keys().get(name.lower())
    return ZoneInfo(key) if key else None


@cache
def _iana_keys() -> dict[str, str]:
    return {key.lower(): key for key in available_timezones() - {"localtime"}}
