"""The time that a preference keeps free."""

from datetime import time

from pydantic import BaseModel


class Avoid(BaseModel, frozen=True):
    """No hours means whole days; an earlier `end` is the next day's."""

    weekdays: tuple[int, ...] = tuple(range(7))
    start: time | None = None
    end: time | None = None
