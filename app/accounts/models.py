from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from app.core import clock
from app.core.db import Id, InWorkspace, Model, belongs_to
from app.core.i18n import DEFAULT_ZONE


class Role(StrEnum):
    OPERATOR = "operator"
    ADMIN = "admin"
    MEMBER = "member"


class DayKind(StrEnum):
    CAMPUS = "campus"
    OFFICE = "office"


class Workspace(Model):
    __tablename__ = "workspaces"

    id: Mapped[Id]
    name: Mapped[str] = mapped_column(unique=True)
    is_sample: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)


class Space(InWorkspace, Model):
    """Where content lives. A space has the id of the person or the project that it is for."""

    __tablename__ = "spaces"

    id: Mapped[Id]


class InSpace(InWorkspace):
    space_id: Mapped[str] = belongs_to("spaces.id")


class User(InWorkspace, Model):
    __tablename__ = "users"

    id: Mapped[str] = belongs_to("spaces.id", primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    """What they sign in with, case-folded."""
    display_name: Mapped[str]
    password_hash: Mapped[str | None]
    role: Mapped[Role]
    locale: Mapped[str] = mapped_column(default="zh")
    timezone: Mapped[str] = mapped_column(default=DEFAULT_ZONE)
    day: Mapped[DayKind] = mapped_column(default=DayKind.CAMPUS)
    share_busy: Mapped[bool | None]
    """People who share a project with them may see when they are busy. None until they answer."""
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)
    removed_at: Mapped[datetime | None]
    """Set on the row that stands for a removed account in its projects. It is only a name."""


class SignIn(InWorkspace, Model):
    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str] = belongs_to("users.id")
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)


class Project(InWorkspace, Model):
    __tablename__ = "projects"

    id: Mapped[str] = belongs_to("spaces.id", primary_key=True)
    name: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    archived_at: Mapped[datetime | None]


class Membership(InWorkspace, Model):
    __tablename__ = "memberships"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    project_id: Mapped[str] = belongs_to("projects.id", primary_key=True, index=True)
    skills: Mapped[list[str]] = mapped_column(default=list)
    """What the member says that they are good at, for this project to read."""


class ApiToken(InWorkspace, Model):
    __tablename__ = "api_tokens"

    id: Mapped[Id]
    user_id: Mapped[str] = belongs_to("users.id")
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    hint: Mapped[str]
    """The last few characters, to tell tokens apart."""
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)


class Invitation(InWorkspace, Model):
    __tablename__ = "invitations"

    id: Mapped[Id]
    digest: Mapped[str] = mapped_column(unique=True)
    role: Mapped[Role]
    invited_by: Mapped[str] = belongs_to("users.id")
    expires_at: Mapped[datetime]
    used_at: Mapped[datetime | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)
