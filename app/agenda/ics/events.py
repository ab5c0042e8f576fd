"""Interpret VEVENTs. Whatever cannot be understood raises `BadInput` with a plain reason."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial

from app.agenda.ics import rules
from app.agenda.ics.lines import Component, Property, unreadable
from app.agenda.ics.rules import RepeatRule, out_of_range
from app.agenda.ics.series import DAY, EARLIEST, LATEST, Series, VEvent
from app.agenda.ics.zones import Zones, wall
from app.core.errors import BadInput
from app.core.i18n import _

MAX_TEXT = 300
MAX_REACH = timedelta(days=370)
DATE = re.compile(r"\d{4}-?\d\d-?\d\d", re.ASCII)
DATE_TIME = re.compile(DATE.pattern + r"[T ]\d\d:?\d\d[\d:.]*(Z|[+-][\d:]+)?", re.ASCII)


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return re.sub(r"[\x00-\x1f\x7f]+", " ", text).strip()[:MAX_TEXT].strip()


def is_cancelled(component: Component) -> bool:
    return component.text("STATUS").upper() in ("CANCELLED", "CANCELED")


@dataclass(frozen=True)
class Override:
    """A change to one occurrence, or from it `onward`. Without `event` it is a cancellation."""

    slot: datetime
    event: VEvent | None
    onward: bool


class Interpreter:
    def __init__(self, zones: Zones) -> None:
        self.zones = zones

    def event(self, component: Component, master: VEvent | None = None) -> VEvent:
        if not component.whole:
            raise BadInput(_("Its BEGIN:VEVENT or END:VEVENT line is missing."))
        begins = component.one("DTSTART") or component.one("RECURRENCE-ID")
        if not begins:
            raise BadInput(_("It has no start time."))
        start = self._time(begins, begins.value, self.zones.home)
        start, end, all_day = self._span(start, self._end(component, start))
        if component.all("SUMMARY") or not master:
            title = tidy(component.text("SUMMARY")) or _("Untitled event")
        else:
            title = master.title
        free = (
            component.text("TRANSP").upper() == "TRANSPARENT"
            or component.text("X-MICROSOFT-CDO-BUSYSTATUS").upper() == "FREE"
            or component.text("X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE"
        )
        location = tidy(component.text("LOCATION"))
        busy = not (all_day or free)
        if all_day and (name := begins.params.get("TZID")):
            # Dates that name a zone run between that zone's midnights, wherever they are seen.
            zone = self.zones.named(name)
            start, end, all_day = start.replace(tzinfo=zone), end.replace(tzinfo=zone), False
        return VEvent(title, location, start, end, all_day, busy)

    def series(self, component: Component) -> Series:
        """The event with its rule and its added and removed dates, but no overrides yet."""
        master = self.event(component)
        if component.all("EXRULE"):
            raise BadInput(_("It leaves out dates by a rule (EXRULE), which is not supported."))
        added, periods = set(), {}
        for line, text in _listed(component, "RDATE"):
            begins, _slash, ends = text.partition("/")
            added.add(slot := self._slot(line, begins, master))
            if ends and not master.all_day:
                start, end, _all_day = self._span(slot, self._period_end(line, ends, slot))
                periods[slot] = replace(master, start=start, end=end)
        removed, days = set(), set()
        for line, text in _listed(component, "EXDATE"):
            if DATE.fullmatch(text):
                days.add(self._time(line, text, UTC))
            else:
                removed.add(self._slot(line, text, master))
        rule, written = None, component.one("RRULE")
        if written and (parts := rules.parts_if_lunar(written.value)):
            added |= self._lunar_slots(parts, master)
        elif written:
            rule = self.rule(written.value, master)
        return Series(master, rule, frozenset(added), frozenset(removed), frozenset(days), periods)

    def rule(self, text: str, master: VEvent) -> RepeatRule:
        until = partial(self._until, master)
        return RepeatRule.parse(text, wall(master.start), until, all_day=master.all_day)

    def override(self, component: Component, master: VEvent) -> Override:
        line = component.one("RECURRENCE-ID") or Property("RECURRENCE-ID", {}, "")
        return Override(
            self._slot(line, line.value, master),
            None if is_cancelled(component) else self.event(component, master),
            onward=line.params.get("RANGE", "").upper() == "THISANDFUTURE",
        )

    def _until(self, master: VEvent, value: str) -> datetime | None:
        if value[:4].isdecimal() and int(value[:4]) >= LATEST.year - 1:
            return None
        line, zone = Property("UNTIL", {}, value), master.start.tzinfo or UTC
        last = self._time(line, value, zone)
        if isinstance(last, datetime) and not master.all_day:
            return wall(last.astimezone(zone))
        return datetime.combine(self._day(last, value), time(23, 59, 59))

    def _lunar_slots(self, parts: dict[str, str], master: VEvent) -> set[datetime]:
        until = self._until(master, parts["UNTIL"]) if "UNTIL" in parts else None
        days = rules.lunar_days(parts, master.start.date())
        starts = (datetime.combine(day, master.start.timetz()) for day in days)
        return {each.astimezone(UTC) for each in starts if not until or wall(each) <= until}

    def _time(self, line: Property, text: str, floating: tzinfo) -> date:
        """A date, or an aware datetime."""
        text = text.strip().upper()
        try:
            if not (DATE.fullmatch(text) or DATE_TIME.fullmatch(text)):
                raise ValueError(text)
            moment = datetime.fromisoformat(text).replace(microsecond=0)
        except ValueError:
            raise unreadable(line.name, text) from None
        if not EARLIEST.year <= moment.year < LATEST.year:
            raise out_of_range()
        if DATE.fullmatch(text):
            return moment.date()
        if moment.tzinfo:
            # Google writes UTC, and means a series to follow the calendar's own clock.
            return moment.astimezone(self.zones.declared or UTC)
        name = line.params.get("TZID")
        return moment.replace(tzinfo=self.zones.named(name) if name else floating)

    def _end(self, component: Component, start: date) -> date:
        zone = start.tzinfo if isinstance(start, datetime) else None
        if line := component.one("DTEND"):
            return self._time(line, line.value, zone or self.zones.home)
        if line := component.one("DURATION"):
            return self._after(start, line, line.value)
        return start

    def _period_end(self, line: Property, text: str, start: datetime) -> date:
        if "P" in text.upper():
            return self._after(start, line, text)
        return self._time(line, text, self.zones.home)

    def _after(self, start: date, line: Property, duration: str) -> date:
        from icalendar import vDuration

        try:
            length: timedelta = vDuration.from_ical(duration.upper())  # type: ignore[no-untyped-call]
            end = (_aware(start, self.zones.home) if length % DAY else start) + length
        except (ValueError, OverflowError):
            raise unreadable(line.name, duration) from None
        if not EARLIEST.year <= end.year < LATEST.year:
            raise out_of_range()
        return end

    def _span(self, start: date, end: date) -> tuple[datetime, datetime, bool]:
        all_day = not (isinstance(start, datetime) or isinstance(end, datetime))
        start = _aware(start, UTC if all_day else self.zones.home)
        zone = start.tzinfo or UTC
        end = _aware(end, zone).astimezone(zone)
        if end < start and end.astimezone(UTC) < start:
            raise BadInput(_("It ends before it starts."))
        return start, max(end, start + DAY) if all_day else end, all_day

    def _slot(self, line: Property, text: str, master: VEvent) -> datetime:
        """The occurrence that `text` points at, even if it is not of the master's type."""
        moment = self._time(line, text, master.start.tzinfo or UTC)
        if master.all_day or not isinstance(moment, datetime):
            moment = datetime.combine(self._day(moment, text), master.start.timetz())
        return moment.astimezone(UTC)

    def _day(self, moment: date, text: str) -> date:
        """The day meant by a time that stands where a date belongs."""
        if not isinstance(moment, datetime):
            return moment
        if not text.upper().endswith("Z"):
            return moment.date()
        # Exchange gives the day's first second in UTC, and Google its last.
        days = moment.astimezone(UTC).date(), moment.astimezone(self.zones.home).date()
        return min(days) if moment.minute == 59 else max(days)


def overridden(series: Series, changes: list[Override]) -> Series:
    """Apply `changes`, of which the last one for an occurrence holds."""
    latest = {change.slot: change for change in changes}.values()
    events = series.overrides | {each.slot: each.event for each in latest if each.event}
    removed = series.removed | {each.slot for each in latest if not each.event}
    rule, added = series.rule, series.added
    if stop := min((each.slot for each in latest if each.onward and not each.event), default=None):
        added = frozenset(slot for slot in added if slot < stop)
        events = {slot: event for slot, event in events.items() if slot < stop}
        if rule:
            until = max(wall(stop.astimezone(series.zone)), rule.start)
            rule = replace(rule, until=min(until, rule.until or until))
    onward = tuple(sorted(each.slot for each in latest if each.onward and each.slot in events))
    series = replace(
        series, rule=rule, added=added, removed=removed, overrides=events, onward=onward
    )
    if series.rule and series.reach > MAX_REACH:
        raise BadInput(_("It repeats, but lasts or is moved by more than a year."))
    return series


def _aware(moment: date, zone: tzinfo) -> datetime:
    return moment if isinstance(moment, datetime) else datetime.combine(moment, time(), zone)


def _listed(component: Component, name: str) -> list[tuple[Property, str]]:
    lines = component.all(name)
    return [(line, text.strip()) for line in lines for text in line.value.split(",") if text]
