"""A statement takes only so many parameters, so long lists of ids go in parts."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Key = TypeVar("Key", str, int)

_IDS_PER_QUERY = 2000


def chunks(ids: Iterable[Key]) -> Iterator[list[Key]]:
    rest = iter(ids)
    while chunk := list(islice(rest, _IDS_PER_QUERY)):
        yield chunk
