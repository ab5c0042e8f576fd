"""Which calendar a file continues, and which stored event each of its entries is. Pure.

Names and UIDs prove little: every app calls its export calendar.ics, some number their events
1, 2, 3, and some mint new UIDs on every export. So the events themselves decide.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import PurePath
from zoneinfo import ZoneInfo

from app.agenda.ics.reading import Entry
from app.agenda.models import ENDLESS, Event

UNIQUE_UID_LENGTH = 20
FARTHEST_MOVE = timedelta(days=60)
"""Less than lies between the same course in two terms."""
ENOUGH_MATCHES = 3


@dataclass(frozen=True)
class Known:
    """An event that was imported before."""

    id: str
    calendar_id: str
    source: Entry
    """As its file or feed last had it, whatever the person has done since."""
    event: Event | None
    """None if the person deleted it."""


class Pairs(dict[int, Known]):
    """Known events by the index of their entry, one to one."""

    def __init__(self, entries: Sequence[Entry], known: Sequence[Known]) -> None:
        self.entries, self.known = entries, known

    def add(
        self,
        key: Callable[[Entry], Hashable],
        fits: Callable[[Entry, Entry], bool] = lambda _new, _old: True,
    ) -> list[Entry]:
        """Pair what is left by a key, where None matches nothing. Returns the entries paired."""
        free: dict[Hashable, list[Known]] = defaultdict(list)
        for each in self.left_over():
            free[key(each.source)].append(each)
        free.pop(None, None)
        paired = []
        for index, entry in enumerate(self.entries):
            alike = free.get(key(entry), []) if index not in self else []
            for place, each in enumerate(alike):
                if fits(entry, each.source):
                    self[index] = alike.pop(place)
                    paired.append(entry)
                    break
        return paired

    def left_over(self) -> list[Known]:
        taken = {each.id for each in self.values()}
        return [each for each in self.known if each.id not in taken]


def within(entries: Sequence[Entry], known: Sequence[Known], zone: ZoneInfo) -> tuple[Pairs, int]:
    """Pair entries with the events of the calendar that they come from, the surest first.

    Also says how many of the pairs are evidence that they do come from it.
    """
    pairs = Pairs(entries, known)
    pairs.add(lambda each: (each.fingerprint, each.uid, each.location))
    pairs.add(lambda each: (each.fingerprint, each.location))
    pairs.add(lambda each: each.fingerprint)
    pairs.add(lambda each: each.uid and (each.uid, each.title, each.location), _is_near)
    pairs.add(unique_uid)
    pairs.add(lambda each: each.uid and (each.uid, each.title), _is_near)
    pairs.add(lambda each: (each.title, each.start, each.series is None))
    sure = len(pairs)

    # New times under new UIDs. One title in common may be chance.
    retimed = pairs.add(lambda each: (each.title, each.start.astimezone(zone).date()))
    retimed += pairs.add(
        lambda each: each.series and (each.title, each.start.astimezone(zone).weekday()), _overlap
    )
    retimed += pairs.add(lambda each: each.series and each.title, _overlap)
    evidence = len(pairs) if sure or len({each.title for each in retimed}) > 1 else 0

    renamed = pairs.add(lambda each: each.uid and (each.uid, each.start))
    if all(entries[index].uid == each.source.uid for index, each in pairs.items()):
        pairs.add(lambda each: each.uid)  # This source keeps its numbering.
    return pairs, evidence + min(len(renamed), sure)


def continued(
    entries: Sequence[Entry], calendars: Iterable[Sequence[Known]], zone: ZoneInfo
) -> str | None:
    """The calendar that shares most of its events with the file, if there is one."""
    if not entries:
        return None
    first, found = min(entry.earliest for entry in entries), []
    for known in calendars:
        pairs, evidence = within(entries, known, zone)
        at_stake = len(pairs) + sum(ends(each.source) > first for each in pairs.left_over())
        if evidence >= ENOUGH_MATCHES:
            is_most = 2 * evidence > min(at_stake, len(entries))
        else:
            is_most = 2 * evidence > min(len(known), len(entries)) and 2 * evidence >= at_stake
        if is_most:
            found.append((evidence, known[0].calendar_id))
    return max(found)[1] if found else None


def elsewhere(entries: Sequence[Entry], known: Sequence[Known], *, by_uid: bool) -> Pairs:
    """Events that another calendar holds too, such as a meeting to which both were invited."""
    pairs = Pairs(entries, known)
    pairs.add(lambda each: (each.fingerprint, each.location))
    if by_uid:
        pairs.add(unique_uid)
    return pairs


def unique_uid(entry: Entry) -> str | None:
    """Its UID, if that is long and random enough for no other event to have it."""
    # Neither a host name nor the reader's "#" suffix makes a serial number unique.
    own_part = (entry.uid or "").partition("@")[0].partition("#")[0].lower()
    is_random = len(re.findall(r"\d(?=[a-z])|[a-z](?=\d)", own_part)) >= 3
    return entry.uid if is_random and len(own_part) >= UNIQUE_UID_LENGTH else None


def is_same_name(one: str, other: str) -> bool:
    """A browser calls a second download "term (1).ics"."""
    names = {re.sub(r" ?\(\d+\)$", "", PurePath(name).stem).lower() for name in (one, other)}
    return len(names) == 1


def ends(entry: Entry) -> datetime:
    return entry.latest or ENDLESS


def _overlap(one: Entry, other: Entry) -> bool:
    return one.earliest <= ends(other) and other.earliest <= ends(one)


def _is_near(one: Entry, other: Entry) -> bool:
    return _overlap(one, other) or abs(one.start - other.start) <= FARTHEST_MOVE
