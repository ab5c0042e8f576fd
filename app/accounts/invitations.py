"""Invitations: links that let one person join a workspace. Only their digests are stored."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import delete, select, update

from app.accounts import people
from app.accounts.actor import Actor
from app.accounts.models import Invitation, Role, User, Workspace
from app.core import audit, clock
from app.core.db import changed, db, insert, transaction
from app.core.errors import Expired, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.installation import is_loopback, public_url
from app.core.secrets import digest
from app.core.shapes import Shape, is_storable

LIFETIME = timedelta(days=7)


class Grant(Shape):
    """A role that an admin can give."""

    role: Literal["member", "admin"]


@dataclass(frozen=True)
class Link:
    url: str
    workspace_name: str
    role: Role

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.url)


def invite(actor: Actor, grant: Grant) -> Link:
    actor.require_admin()
    return issue(actor, db.session.get_one(Workspace, actor.workspace_id), Role(grant.role))


def issue(actor: Actor, workspace: Workspace, role: Role) -> Link:
    """The caller has checked that the actor may invite people to this workspace."""
    secret = secrets.token_urlsafe(24)
    invitation = Invitation(
        id=new_id("inv"),
        workspace_id=workspace.id,
        digest=digest(secret),
        role=role,
        invited_by=actor.user_id,
        expires_at=clock.real_now() + LIFETIME,
    )
    with transaction():
        insert(invitation)
        audit.record(workspace.id, actor.user_id, "invitation.issued", invitation.id, role=role)
    return Link(f"{public_url()}/join/{secret}", workspace.name, role)


def listed(actor: Actor) -> list[Invitation]:
    """The workspace's invitations that can still be used."""
    actor.require_admin()
    usable = select(Invitation).filter_by(workspace_id=actor.workspace_id, used_at=None)
    usable = usable.where(Invitation.expires_at > clock.real_now())
    return list(db.session.scalars(usable.order_by(Invitation.id)))


def revoke(actor: Actor, invitation_id: str) -> None:
    actor.require_admin()
    with transaction():
        if not (is_storable(invitation_id) and withdraw(actor.workspace_id, id=invitation_id)):
            raise Forbidden
        audit.record(actor.workspace_id, actor.user_id, "invitation.revoked", invitation_id)


def withdraw(workspace_id: str, **matching: str) -> int:
    """Delete a workspace's unused invitations, and say how many there were."""
    unused = delete(Invitation).filter_by(workspace_id=workspace_id, used_at=None)
    return changed(unused.filter_by(**matching))


def find(secret: str) -> Invitation:
    """The invitation behind a link, if it can still be used."""
    invitation = db.session.scalar(select(Invitation).filter_by(digest=digest(secret)))
    if invitation is None:
        raise Forbidden(_("This invitation was revoked, or its link is incomplete."))
    if invitation.used_at:
        raise _used()
    if invitation.expires_at <= clock.real_now():
        raise Expired(_("This invitation has expired. Ask an admin for a new one."))
    return invitation


def accept(secret: str, newcomer: people.Newcomer) -> User:
    password_hash = people.hash_password(newcomer.password)
    with transaction():
        people.lock_accounts()
        invitation = find(secret)
        claim = update(Invitation).filter_by(id=invitation.id, used_at=None)
        if not changed(claim.values(used_at=clock.real_now())):
            raise _used()
        user = people.welcome(invitation.workspace_id, newcomer, password_hash, invitation.role)
        audit.record(user.workspace_id, user.id, "invitation.accepted", invitation.id)
        return user


def _used() -> Expired:
    return Expired(_("This invitation has been used. Sign in, or ask an admin for a new one."))
