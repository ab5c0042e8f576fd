"""Where a review has got to. It only saves time: readings say what has been read."""

from datetime import datetime

from pydantic import BaseModel

from app.supervisor.models import Review

Mark = tuple[datetime, int]
"""A message's time and position."""


class Cursor(BaseModel, frozen=True):
    after_batch: int = 0
    """Readings up to this batch do not count, which is how sources are read afresh."""
    rewinds: int = 0
    """How often saved batches were dropped under it."""
    shelf: int = 0
    """How many of the scope's pairs of space and source are behind it."""
    mark: Mark | None = None
    """No message of this shelf before it is unread."""
    altered_at: datetime | None = None
    """When it last failed over an altered source. Continuing accepts what had changed by then."""

    @classmethod
    def of(cls, review: Review) -> "Cursor":
        return cls.model_validate(review.cursor or {})

    def rewound(self) -> "Cursor":
        return self.model_copy(update={"rewinds": self.rewinds + 1, "shelf": 0, "mark": None})

    def save(self, review: Review) -> None:
        review.cursor = self.model_dump(mode="json")
