"""The actor: who a call is for, and which spaces it may read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select

from app.accounts.models import DayKind, InSpace, Membership, Project, Role, User
from app.core.db import db, is_sqlite
from app.core.errors import Forbidden
from app.core.i18n import Locale, Reader, _, addressing
from app.core.shapes import is_storable

Row = TypeVar("Row", bound=InSpace)

# Every request and job runs one of these, and building it costs more than running it.
_JOINED = select(Membership.project_id).where(Membership.user_id == bindparam("id"))
_IN_WORKSPACE = select(Project.id).where(Project.workspace_id == bindparam("id"))


@dataclass(frozen=True)
class Actor:
    user_id: str
    """Also the id of the person's own space."""
    workspace_id: str
    name: str
    role: Role
    spaces: frozenset[str]
    locale: Locale
    zone: ZoneInfo
    day: DayKind

    @property
    def reader(self) -> Reader:
        return Reader(self.locale, self.zone)

    @property
    def is_operator(self) -> bool:
        return self.role is Role.OPERATOR

    @property
    def is_admin(self) -> bool:
        return self.role is not Role.MEMBER

    def space(self, project_id: str | None = None) -> str:
        """A project's space or the person's own, if this call may use it."""
        space_id = project_id or self.user_id
        if space_id not in self.spaces:
            raise Forbidden
        return space_id

    def within(self, space_id: str) -> "Actor":
        """The same person with one space only, as in a project's conversation."""
        return replace(self, spaces=frozenset({self.space(space_id)}))

    def require_admin(self) -> None:
        if not self.is_admin:
            raise Forbidden(_("Only an admin can do this."))

    def require_operator(self) -> None:
        if not self.is_operator:
            raise Forbidden(_("Only the operator can do this."))


def actor_of(user: User) -> Actor:
    if user.role is Role.MEMBER:
        projects = db.session.scalars(_JOINED, {"id": user.id})
    else:
        projects = db.session.scalars(_IN_WORKSPACE, {"id": user.workspace_id})
    return Actor(
        user_id=user.id,
        workspace_id=user.workspace_id,
        name=user.display_name,
        role=user.role,
        spaces=frozenset({user.id, *projects}),
        locale="en" if user.locale == "en" else "zh",
        zone=ZoneInfo(user.timezone),
        day=user.day,
    )


@contextmanager
def acting_for(user_id: str) -> Iterator[Actor]:
    """For jobs: act as a person, and write in their language and zone."""
    actor = actor_of(db.session.get_one(User, user_id))
    with addressing(actor.reader):
        yield actor


def load(actor: Actor, model: type[Row], row_id: str) -> Row:
    """The row, or the same refusal whether it is missing or someone else's."""
    row = db.session.get(model, row_id) if is_storable(row_id) else None
    if row is None or row.space_id not in actor.spaces:
        raise Forbidden
    return row


def lock_calendar(user_id: str) -> None:
    """Hold one person's calendar, tasks and proposals until this transaction ends.

    Call it before reading or locking anything else. SQLite has a single writer anyway.
    """
    if not is_sqlite():
        db.session.execute(
            select(User.id).where(User.id == user_id).with_for_update(key_share=True)
        )
