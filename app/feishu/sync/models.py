from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.core.db import Id, InWorkspace, Json, Model, belongs_to

_TASK = sa.text("kind = 'task'")


class Kind(StrEnum):
    EVENT = "event"
    TASK = "task"


class SyncState(InWorkspace, Model):
    """How far one kind of a person's things has been read. It outlasts a disconnection."""

    __tablename__ = "feishu_sync_states"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    kind: Mapped[Kind] = mapped_column(primary_key=True)
    remote_id: Mapped[str | None] = mapped_column(index=True)
    """What holds them in Feishu, such as a calendar."""
    subscribed: Mapped[bool] = mapped_column(default=False)
    cursor: Mapped[str | None]
    cues: Mapped[int] = mapped_column(default=0)
    """How many reasons to read Feishu have come since the last reading began."""
    cued_at: Mapped[datetime | None]
    """The time of the latest change that Feishu has announced since then."""
    announced: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """Feishu's ids of single things that are to be read."""
    sends_own: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    """The person has chosen to have their own tasks in Feishu too."""
    synced_at: Mapped[datetime | None]
    problem: Mapped[str | None]
    unread: Mapped[list[str]] = mapped_column(default=list)
    """Feishu's ids of what could not be understood."""


class Link(InWorkspace, Model):
    """One thing here and its copy in Feishu.

    `seen`, `agreed`, `remote` and `sending` hold a digest of each field, and so none of its words.
    They are empty for a thing that does not exist.
    """

    __tablename__ = "feishu_links"
    __table_args__ = (
        sa.UniqueConstraint("user_id", "kind", "local_id"),
        sa.Index(
            "uq_feishu_links_task",
            "local_id",
            unique=True,
            sqlite_where=_TASK,
            postgresql_where=_TASK,
        ),
    )

    id: Mapped[Id]
    user_id: Mapped[str] = belongs_to("users.id", index=False)
    kind: Mapped[Kind]
    local_id: Mapped[str]
    """No foreign key: the link is how a deletion is noticed."""
    remote_id: Mapped[str | None] = mapped_column(index=True)
    born_here: Mapped[bool]

    seen: Mapped[Json]
    """Our side, since `changed_at`."""
    changed_at: Mapped[datetime]
    agreed: Mapped[Json]
    """Our side, as far as Feishu has it."""
    remote: Mapped[Json]
    """Feishu's side, as last known. It differs from `agreed` where Feishu rewords what it gets."""
    sending: Mapped[Json | None]
    """A write whose outcome is not known."""
    salt: Mapped[str]
    """Part of the idempotency key. It changes when the thing must be made anew."""
    memo: Mapped[Json | None]
    """What Feishu does not know of it: a block's task, or the version of a task that was seen."""
    problem: Mapped[str | None]
    """Why Feishu refused it. It waits for another change."""

    @property
    def is_pending(self) -> bool:
        return self.seen != self.agreed or self.sending is not None
