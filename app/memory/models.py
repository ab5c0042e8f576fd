from datetime import datetime, time

from pydantic import BaseModel
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.accounts.models import InSpace
from app.agenda.models import AvoidedTime
from app.core import clock
from app.core.db import Id, Model

SHAREABLE = "shareable"


class Avoid(BaseModel, frozen=True):
    """Time to keep free of work. No hours means whole days; an earlier `end` is the next day's."""

    weekdays: tuple[int, ...] = tuple(range(7))
    start: time | None = None
    end: time | None = None


class Preference(InSpace, Model):
    """Something that a person asked Canmou to bear in mind, in their own words."""

    __tablename__ = "preferences"

    id: Mapped[Id]
    text: Mapped[str]
    avoided: Mapped[AvoidedTime | None] = relationship(lazy="joined", cascade="all, delete-orphan")
    """The agenda keeps this part, since it is the agenda that offers time."""
    reach: Mapped[str | None]
    """A project's id if it is about that project, or `SHAREABLE` if any project may use it."""
    source_message_ids: Mapped[list[str]] = mapped_column(default=list)
    evidence_id: Mapped[str | None]
    """The quote behind a memory that the supervisor suggested."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    @property
    def avoid(self) -> Avoid | None:
        if self.avoided is None:
            return None
        weekdays = tuple(map(int, self.avoided.weekdays))
        return Avoid(weekdays=weekdays, start=self.avoided.start, end=self.avoided.end)
