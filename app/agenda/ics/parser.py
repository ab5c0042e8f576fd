"""Read an iCalendar file into entries, and say what was left out and why."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from time import thread_time
from typing import TypeVar
from zoneinfo import ZoneInfo

from app.agenda.ics.events import Interpreter, Override, is_cancelled, overridden, tidy
from app.agenda.ics.lines import Component, calendars, text_of
from app.agenda.ics.series import Series, stamp
from app.agenda.ics.zones import Zones
from app.agenda.recurrence import CalendarEntry, entry, fingerprint
from app.core.errors import BadInput, TooLarge
from app.core.i18n import _
from app.core.text import Skipped

T = TypeVar("T")

MAX_BYTES = 10 * 1024 * 1024
MAX_UID = 200
# Each rule is quick to check, but a file can hold a hundred thousand awkward ones.
MAX_CPU_SECONDS = 30.0


@dataclass(frozen=True)
class ParsedCalendar:
    name: str | None
    entries: list[CalendarEntry]
    skipped: list[Skipped]
    cancelled_uids: frozenset[str]
    unread_uids: frozenset[str] = frozenset()
    """Events that the file holds in a form that cannot be read."""


def read(data: bytes, zone: ZoneInfo) -> ParsedCalendar:
    """Floating times are read in the calendar's X-WR-TIMEZONE, or else in `zone`."""
    found = _whole_calendars(data)
    reader = _Reader()
    for calendar in found:
        reader.collect(calendar, zone)
    for uid, items in reader.by_uid.items():
        reader.read_group(uid, items)
    return ParsedCalendar(
        name=next(filter(None, (tidy(each.text("X-WR-CALNAME")) for each in found)), None),
        entries=_in_file_order(reader.entries),
        skipped=_in_file_order(reader.skipped),
        cancelled_uids=frozenset(reader.cancelled - {each.uid for _line, each in reader.entries}),
        unread_uids=frozenset(reader.unread),
    )


def _in_file_order(numbered: list[tuple[int, T]]) -> list[T]:
    return [each for _line, each in sorted(numbered, key=lambda pair: pair[0])]


def _whole_calendars(data: bytes) -> list[Component]:
    if len(data) > MAX_BYTES:
        raise TooLarge(_("The file is larger than 10 MB. Export a shorter period."))
    head = data[:1024].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not head and len(data) <= 1024:
        raise BadInput(_("The file is empty."), reason="empty_file")
    if message := _other_format(head):
        raise BadInput(message, reason="not_a_calendar")
    if not (found := calendars(text_of(data))):
        raise BadInput(
            _("This is not an iCalendar (.ics) file: it has no BEGIN:VCALENDAR line."),
            reason="not_a_calendar",
        )
    if not all(calendar.whole for calendar in found):
        raise BadInput(
            _("The file is cut short: END:VCALENDAR is missing. Export or download it again."),
            reason="truncated_file",
        )
    return found


def _other_format(head: bytes) -> str | None:
    if head.startswith(b"<"):
        return _("This is a web page (HTML or XML), not a calendar. Download the .ics file itself.")
    if head.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        return _("This is a zip archive or an Office file. Unpack it and choose the .ics file.")
    if head.startswith(b"%PDF"):
        return _("This is a PDF, not a calendar. Export the calendar as an .ics file.")
    first = head.partition(b"\n")[0]
    table = first.count(b",") > 1 or first.count(b"\t") > 1
    if head.startswith(b"\xd0\xcf\x11\xe0") or (table and b"VCALENDAR" not in head.upper()):
        return _("This is a table (CSV or Excel). Export the calendar as an .ics file.")
    return None


@dataclass(frozen=True)
class _Item:
    """A VEVENT, with what its calendar says about it."""

    component: Component
    interpreter: Interpreter
    cancelled: bool

    @property
    def sequence(self) -> int:
        text = self.component.text("SEQUENCE")
        return int(text[:18]) if text.isdecimal() else 0

    @property
    def is_override(self) -> bool:
        return bool(self.component.text("RECURRENCE-ID"))


class _Reader:
    def __init__(self) -> None:
        self.by_uid: dict[str, list[_Item]] = defaultdict(list)
        self.entries: list[tuple[int, CalendarEntry]] = []
        self.skipped: list[tuple[int, Skipped]] = []
        self.cancelled: set[str] = set()
        self.unread: set[str] = set()
        self._deadline = thread_time() + MAX_CPU_SECONDS

    def collect(self, calendar: Component, zone: ZoneInfo) -> None:
        self._check_time_limit()
        interpreter = Interpreter(Zones(calendar, zone))
        withdrawn = calendar.text("METHOD").upper() == "CANCEL"
        for component in calendar.children:
            if component.name == "VEVENT":
                item = _Item(component, interpreter, withdrawn or is_cancelled(component))
                if uid := _uid(component):
                    self.by_uid[uid].append(item)
                else:
                    self._read_master(None, item, [])
            elif component.name == "VTODO":
                self._skip(component, _("It is a to-do, not an event."))
            elif component.name != "VTIMEZONE" and not component.name.startswith("X-"):
                self._skip(
                    component, _("It is a %(kind)s, not an event.", kind=component.name[:40])
                )

    def read_group(self, uid: str, items: list[_Item]) -> None:
        """Tell apart what shares a UID: revisions, overrides and unrelated events."""
        overrides = sorted((each for each in items if each.is_override), key=lambda i: i.sequence)
        masters = self._newest([each for each in items if not each.is_override])
        if len(masters) > 1:
            self._read_namesakes(uid, masters, overrides)
        elif masters:
            self._read_master(uid, masters[0], overrides)
        else:
            self._read_orphans(uid, overrides)

    def _newest(self, items: list[_Item]) -> list[_Item]:
        newest = max((item.sequence for item in items), default=0)
        for item in items:
            if item.sequence < newest:
                self._skip(item.component, _("The file holds a later version of it."))
        return [item for item in items if item.sequence == newest]

    def _read_namesakes(self, uid: str, masters: list[_Item], overrides: list[_Item]) -> None:
        distinct: dict[str, tuple[_Item, Series]] = {}
        for item in masters:
            with self._skipping(item):
                series = item.interpreter.series(item.component)
                if earlier := distinct.get(mark := fingerprint(series)):
                    self._skip(earlier[0].component, _("The file holds a later version of it."))
                distinct[mark] = item, series
        for mark, (item, series) in distinct.items():
            alone = len(distinct) == 1
            own = [each for each in overrides if alone or self._belongs(each, series)]
            overrides = [each for each in overrides if each not in own]
            self._read_master(uid if alone else f"{uid}#{mark}", item, own)
        self._read_orphans(uid, overrides)

    def _belongs(self, item: _Item, series: Series) -> bool:
        self._check_time_limit()
        try:
            slot = item.interpreter.override(item.component, series.master).slot
        except BadInput:
            return False
        return any(series.slots(slot, slot))

    def _read_orphans(self, uid: str, overrides: list[_Item]) -> None:
        """An invitation to single occurrences brings no master, so each stands alone."""
        latest: dict[str, tuple[_Item, Series]] = {}
        for item in overrides:
            with self._skipping(item):
                event = item.interpreter.event(item.component)
                slot = item.interpreter.override(item.component, event).slot
                latest[f"{uid}#{stamp(slot)}"] = item, Series(event)
        for own_uid, (item, series) in latest.items():
            self._add(own_uid, item, None if item.cancelled else entry(series, own_uid))

    def _read_master(self, uid: str | None, item: _Item, overrides: list[_Item]) -> None:
        if item.cancelled:
            self._add(uid, item, None)
            return
        with self._skipping(item):
            series = item.interpreter.series(item.component)
            changes: list[Override] = []
            for each in overrides:
                # A series that was edited as a whole can leave its old self behind as an override.
                stale = "RRULE" in each.component.lines and each.sequence < item.sequence
                if stale and not self._belongs(each, series):
                    self._skip(each.component, _("The file holds a later version of it."))
                    continue
                with self._skipping(each):
                    changes.append(each.interpreter.override(each.component, series.master))
                    if not changes[-1].event:
                        self._skip(each.component, _("It is cancelled."))
            self._add(uid, item, entry(overridden(series, changes), uid))

    def _add(self, uid: str | None, item: _Item, made: CalendarEntry | None) -> None:
        if made:
            self.entries.append((item.component.line, made))
            return
        self._skip(item.component, _("It is cancelled."))
        if uid:
            self.cancelled.add(uid)

    @contextmanager
    def _skipping(self, item: _Item) -> Iterator[None]:
        self._check_time_limit()
        try:
            yield
        except BadInput as refusal:
            self._skip(item.component, refusal.message)
            self.unread.add(_uid(item.component) or f"line {item.component.line}")

    def _skip(self, component: Component, reason: str) -> None:
        if title := tidy(component.text("SUMMARY"))[:60]:
            where = _("Line %(line)d, “%(title)s”", line=component.line, title=title)
        else:
            where = _("Line %(line)d", line=component.line)
        self.skipped.append((component.line, Skipped(where, reason)))

    def _check_time_limit(self) -> None:
        if thread_time() > self._deadline:
            raise TooLarge(_("The calendar takes too long to read. Export a shorter period."))


def _uid(component: Component) -> str:
    uid = component.text("UID")
    return uid if len(uid) <= MAX_UID else sha256(uid.encode()).hexdigest()
