"""Which stored event each entry of a file is. Pure.

A UID alone will not do: some apps mint new ones on every export, and some number them 1, 2, 3.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence, Set

from app.agenda.ics import Entry
from app.agenda.models import Event

UNIQUE_UID_LENGTH = 20

Either = Entry | Event

_SAME_CONTENT: tuple[Callable[[Either], Hashable], ...] = (
    lambda each: (each.fingerprint, each.uid),
    lambda each: (each.fingerprint, each.location, each.series),
    lambda each: each.fingerprint,
)


def match(
    entries: Sequence[Entry], stored: Sequence[Event], namesakes: Set[str]
) -> dict[int, Event]:
    """Events by the index of their entry, one to one, with the surest evidence taken first.

    `namesakes` are the calendars that came from a file of the same name.
    """
    pairs: dict[int, Event] = {}

    def pair_by(
        key: Callable[[Either], Hashable], fits: Callable[[Entry, Event], bool] = lambda *_: True
    ) -> None:
        taken = {event.id for event in pairs.values()}
        free: dict[Hashable, list[Event]] = defaultdict(list)
        for event in stored:
            if event.id not in taken:
                free[key(event)].append(event)
        for index, entry in enumerate(entries):
            if index not in pairs:
                alike = free[key(entry)]
                if found := next((event for event in alike if fits(entry, event)), None):
                    pairs[index] = found
                    alike.remove(found)

    for key in _SAME_CONTENT:
        pair_by(key)
    pair_by(_uid, lambda _entry, event: is_known_by_uid(event, namesakes))
    pair_by(_uid, lambda entry, event: entry.title == event.title or entry.start == event.start)
    # A course that now ends in another week, exported with a new UID.
    pair_by(lambda each: (each.title, each.start, each.series is None))
    return pairs


def is_known_by_uid(event: Event, calendar_ids: Set[str]) -> bool:
    """A short UID means something only within its calendar."""
    # Neither a host name nor the reader's "#" suffix makes a serial number unique.
    own_part = (event.uid or "").partition("@")[0].partition("#")[0]
    return len(own_part) >= UNIQUE_UID_LENGTH or event.calendar_id in calendar_ids


def _uid(each: Either) -> Hashable:
    return each.uid or object()
