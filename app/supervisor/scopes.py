"""What a review looks at: as a person asks for it, and frozen for one run."""

from datetime import datetime
from enum import StrEnum

from pydantic import AwareDatetime, BaseModel

from app.accounts.actor import Actor


class Source(StrEnum):
    CONVERSATIONS = "conversations"
    TASKS = "tasks"
    KNOWLEDGE = "knowledge"


class Watched(BaseModel, frozen=True):
    """A person's saved choice for their manual reviews."""

    project_ids: tuple[str, ...] = ()
    """Empty means global."""
    sources: tuple[Source, ...]
    days: int | None = None
    """That many days up to the moment of the review, in place of `since` and `until`."""
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None


class Frozen(BaseModel, frozen=True):
    is_global: bool
    spaces: dict[str, str]
    """Each space's name at the time. The person's own space has an empty one."""
    sources: tuple[Source, ...]
    since: datetime | None
    until: datetime

    def readable(self, actor: Actor) -> list[str]:
        """Membership is checked again each time that a review or its result is read."""
        return [space_id for space_id in self.spaces if space_id in actor.spaces]
