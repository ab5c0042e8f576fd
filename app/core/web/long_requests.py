"""Counting the requests that wait for a worker, so that the web server can add threads."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MOST = 400
MOST_FOR_ONE_PERSON = 100

watchers: list[Callable[[int], None]] = []
"""Each is told how many are waiting whenever that changes."""
_waiting: Counter[str] = Counter()
_lock = threading.Lock()


@contextmanager
def admitted(user_id: str) -> Iterator[bool]:
    """False when too many wait already, and this request must answer at once."""
    with _lock:
        has_room = _waiting.total() < MOST and _waiting[user_id] < MOST_FOR_ONE_PERSON
        _count(user_id, has_room)
    try:
        yield has_room
    finally:
        with _lock:
            _count(user_id, -has_room)


def _count(user_id: str, more: int) -> None:
    _waiting[user_id] += more
    if not _waiting[user_id]:
        del _waiting[user_id]
    for watcher in watchers:
        watcher(_waiting.total())
