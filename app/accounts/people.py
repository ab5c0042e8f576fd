"""Creating people and their workspaces, and checking their passwords."""

import unicodedata
from typing import Annotated

from pydantic import Field, StringConstraints
from sqlalchemy import select, text
from werkzeug.security import check_password_hash, generate_password_hash

from app.accounts import credentials
from app.accounts.actor import Actor
from app.accounts.models import DayKind, Role, Space, User, Workspace
from app.core import audit, secrets
from app.core.db import db, insert, is_sqlite, transaction
from app.core.errors import BadInput, Conflict, Forbidden, Unauthenticated
from app.core.i18n import DEFAULT_ZONE, Locale, _, reader
from app.core.ids import new_id
from app.core.shapes import Name, Shape, ZoneName, is_storable, parse

DEFAULT_WORKSPACE = "Canmou"

Password = Annotated[str, StringConstraints(min_length=8, max_length=200)]


class NameFields(Shape):
    name: Name


class _NewPassword(Shape):
    password: Password


class _NewUser(_NewPassword):
    name: Name
    workspace: Name | None


class Newcomer(_NewPassword):
    """What someone says about themselves, on the first run or when they join."""

    name: Name
    timezone: ZoneName = DEFAULT_ZONE
    day: DayKind = DayKind.CAMPUS
    locale: Locale = Field(default_factory=lambda: reader().locale)
    share_busy: bool = False


class AccountFields(Shape):
    display_name: Name
    locale: Locale
    share_busy: bool = False


class PasswordChange(_NewPassword):
    current_password: str


def sign_in_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def add_user(
    name: str, password: str, *, workspace_name: str | None = None, admin: bool = False
) -> User:
    """Add someone to a workspace, by default the operator's. The first user is the operator."""
    new = parse(_NewUser, {"name": name, "password": password, "workspace": workspace_name})
    password_hash = hash_password(new.password)
    with transaction():
        lock_accounts()
        secrets.remember_key()
        first = operator()
        if first and new.workspace is None:
            workspace = db.session.get_one(Workspace, first.workspace_id)
        else:
            workspace = workspace_named(new.workspace or DEFAULT_WORKSPACE)
        role = Role.OPERATOR if first is None else Role.ADMIN if admin else Role.MEMBER
        return create(workspace.id, new.name, password_hash, role)


def create(workspace_id: str, name: str, password_hash: str | None, role: Role) -> User:
    with transaction():
        lock_accounts()
        if named(name):
            raise Conflict(_("This name is taken."), reason="name_taken", field="name")
        user = User(
            id=new_id("usr"),
            workspace_id=workspace_id,
            name=sign_in_name(name),
            display_name=name,
            password_hash=password_hash,
            role=role,
        )
        insert(Space(id=user.id, workspace_id=workspace_id), user)
        audit.record(workspace_id, user.id, "user.created", user.id, role=role)
        return user


def hash_password(password: str) -> str:
    """Slow on purpose, so call it before a transaction begins."""
    return generate_password_hash(password)


def create_newcomer(workspace_id: str, newcomer: Newcomer, password_hash: str, role: Role) -> User:
    with transaction():
        user = create(workspace_id, newcomer.name, password_hash, role)
        user.locale, user.timezone, user.day = newcomer.locale, newcomer.timezone, newcomer.day
        user.share_busy = newcomer.share_busy
        return user


def lock_accounts() -> None:
    """Names, roles and memberships change one transaction at a time."""
    if not is_sqlite():
        db.session.execute(text("SELECT pg_advisory_xact_lock(hashtext('accounts'))"))


def operator() -> User | None:
    return db.session.scalar(select(User).where(User.role == Role.OPERATOR).limit(1))


def any_user_exists() -> bool:
    return db.session.scalar(select(User.id).limit(1)) is not None


def named(name: str) -> User | None:
    return db.session.scalar(select(User).filter_by(name=sign_in_name(name), removed_at=None))


def find(name: str) -> User:
    if user := named(name):
        return user
    raise BadInput(_("There is no user named %(name)s.", name=name), reason="unknown_user")


def colleagues(actor: Actor) -> list[User]:
    """Everyone in the actor's workspace, the actor too."""
    everyone = select(User).filter_by(workspace_id=actor.workspace_id, removed_at=None)
    return list(db.session.scalars(everyone.order_by(User.name)))


def colleague(actor: Actor, user_id: str) -> User:
    user = db.session.get(User, user_id) if is_storable(user_id) else None
    if user is None or user.workspace_id != actor.workspace_id or user.removed_at:
        raise Forbidden
    return user


def colleague_named(actor: Actor, name: str, field: str) -> User:
    """Someone in another workspace is refused like someone who does not exist."""
    user = named(name)
    if user is None or user.workspace_id != actor.workspace_id:
        message = _("There is no user named %(name)s.", name=name)
        raise BadInput(message, reason="unknown_user", field=field)
    return user


def authenticate(name: str, password: str) -> User:
    user = named(name) if is_storable(name) else None
    if user is None or user.password_hash is None:
        # Take as long as a real check, so that the time does not tell which names exist.
        hash_password(password)
    elif check_password_hash(user.password_hash, password):
        return user
    raise Unauthenticated(_("The name or the password is wrong."))


def set_password(user: User, password: str) -> None:
    """Also signs the person out of every browser."""
    password_hash = hash_password(parse(_NewPassword, {"password": password}).password)
    with transaction():
        user.password_hash = password_hash
        credentials.end_sign_ins(user)
        audit.record(user.workspace_id, user.id, "user.password_set", user.id)


def change_password(actor: Actor, change: PasswordChange) -> User:
    user = db.session.get_one(User, actor.user_id)
    if not (
        user.password_hash and check_password_hash(user.password_hash, change.current_password)
    ):
        raise BadInput(_("This is not your current password."), field="current_password")
    set_password(user, change.password)
    return user


def save_account(actor: Actor, account: AccountFields) -> None:
    with transaction():
        user = db.session.get_one(User, actor.user_id)
        user.display_name, user.locale = account.display_name, account.locale
        user.share_busy = account.share_busy


def workspace_named(name: str) -> Workspace:
    workspace = db.session.scalar(select(Workspace).where(Workspace.name == name))
    if workspace is None:
        workspace = Workspace(id=new_id("wsp"), name=name)
        insert(workspace)
    elif workspace.is_sample:
        raise Conflict(_("This name belongs to the sample workspace."), field="workspace")
    return workspace
