from datetime import datetime
from enum import StrEnum
from typing import Self

from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.actor import Actor
from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, Json, Model, belongs_to, refers_to


class ProposalStatus(StrEnum):
    PENDING = "pending"
    APPLIED = "applied"
    REJECTED = "rejected"
    EXPIRED = "expired"
    STALE = "stale"
    UNDONE = "undone"


COMES_FROM = {
    ProposalStatus.APPLIED: ProposalStatus.PENDING,
    ProposalStatus.REJECTED: ProposalStatus.PENDING,
    ProposalStatus.EXPIRED: ProposalStatus.PENDING,
    ProposalStatus.STALE: ProposalStatus.PENDING,
    ProposalStatus.UNDONE: ProposalStatus.APPLIED,
}


class Proposal(InSpace, Model):
    __tablename__ = "proposals"

    id: Mapped[Id]
    command: Mapped[str]
    args: Mapped[Json]
    alternatives: Mapped[Json] = mapped_column(default=dict)
    """Other arguments on offer, by name."""
    seen: Mapped[Json | None]
    """Its target as it was then, so that the card can say what changes and outlive the rows."""
    draft: Mapped[Json | None]
    """An edit in progress, which nothing runs until it is decided."""
    decider_id: Mapped[str] = belongs_to("users.id")
    admins_decide: Mapped[bool] = mapped_column(default=False)
    conversation_id: Mapped[str | None] = refers_to("conversations.id")
    source_message_ids: Mapped[list[str]] = mapped_column(default=list)
    trace_id: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    expires_at: Mapped[datetime]

    status: Mapped[ProposalStatus] = mapped_column(default=ProposalStatus.PENDING, index=True)
    decided_by: Mapped[str | None] = refers_to("users.id")
    decided_at: Mapped[datetime | None]
    idempotency_key: Mapped[str | None]
    applied_args: Mapped[Json | None]
    apply_id: Mapped[str | None]
    result: Mapped[Json | None]
    stale_reason: Mapped[str | None]
    stale_message: Mapped[str | None]
    erased_at: Mapped[datetime | None]
    """From then on it has no arguments and has seen nothing, so no command can describe it."""

    leaving = frozenset[str]()
    """Never stored: the events that the other lines of its card move or remove."""

    def about(self, command: str, args: Json, seen: Json | None, leaving: frozenset[str]) -> Self:
        """An unstored copy that holds one line of this card, for that line's command to look at."""
        columns = {name: getattr(self, name) for name in self.__table__.columns.keys()}  # noqa: SIM118
        own = {"command": command, "args": args, "seen": seen}
        line = type(self)(**columns | dict.fromkeys(("draft", "applied_args", "result")) | own)
        line.leaving = leaving
        return line

    def is_for(self, actor: Actor) -> bool:
        return actor.user_id == self.decider_id or (self.admins_decide and actor.is_admin)

    def waits_on(self, actor: Actor) -> bool:
        """Whether it is pending for this actor. Only then may its card show their calendar."""
        is_theirs = actor.user_id == self.decider_id and actor.user_id in actor.spaces
        return self.status_now is ProposalStatus.PENDING and is_theirs

    @property
    def shown_args(self) -> Json:
        return self.applied_args or self.draft or self.args

    @property
    def is_shared(self) -> bool:
        return self.space_id != self.decider_id

    @property
    def project_id(self) -> str | None:
        return self.space_id if self.is_shared else None

    @property
    def status_now(self) -> ProposalStatus:
        """Expiry is judged on access: no job has to run for it to be true."""
        lapsed = self.status is ProposalStatus.PENDING and self.expires_at <= clock.now()
        return ProposalStatus.EXPIRED if lapsed else self.status
