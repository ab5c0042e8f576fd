"""Workspaces, the roles in them, and the invitation links that let people join."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import delete, func, select, update

from app.accounts import people, projects
from app.accounts.actor import Actor
from app.accounts.models import Invitation, Role, User, Workspace
from app.core import audit, clock
from app.core.db import changed, db, insert, transaction
from app.core.errors import Conflict, Expired, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.installation import is_loopback, public_url
from app.core.secrets import digest
from app.core.shapes import Shape, is_storable

INVITATION_LASTS = timedelta(days=7)


class RoleChoice(Shape):
    """A role that an admin can give."""

    role: Literal["member", "admin"]


@dataclass(frozen=True)
class InvitationLink:
    url: str
    workspace_name: str
    role: Role

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.url)


@dataclass(frozen=True)
class Headcount:
    workspace: Workspace
    people: int
    admins: int


def get(workspace_id: str) -> Workspace:
    return db.session.get_one(Workspace, workspace_id)


def rename(actor: Actor, named: people.NameFields) -> None:
    actor.require_admin()
    with transaction():
        workspace = get(actor.workspace_id)
        if workspace.name != named.name:
            _reserve(named.name)
            workspace.name = named.name
            audit.record(workspace.id, actor.user_id, "workspace.renamed", workspace.id)


def set_role(actor: Actor, user_id: str, grant: RoleChoice) -> None:
    actor.require_admin()
    with transaction():
        people.lock_accounts()
        user = people.colleague(actor, user_id)
        if user.role is Role.OPERATOR:
            raise Forbidden(_("The operator’s role cannot be changed."))
        was_admin, user.role = user.role is Role.ADMIN, Role(grant.role)
        if not _has_admin(user.workspace_id):
            raise Conflict(_("A workspace needs an admin. Make someone else an admin first."))
        if was_admin and user.role is Role.MEMBER:
            # They lose the projects that they are no member of, where they may own work.
            for project in projects.listed(actor):
                projects.announce_leaving(user.workspace_id, project.id, user.id)
            # A link that they kept would let them back in as an admin.
            withdraw_invitations(user.workspace_id, invited_by=user.id)
        audit.record(user.workspace_id, actor.user_id, "user.role_set", user.id, role=user.role)


def listed(actor: Actor) -> list[Headcount]:
    actor.require_operator()
    everyone = func.count(User.id)
    rows = (
        select(Workspace, everyone, everyone.filter(User.role != Role.MEMBER))
        .outerjoin(User, (User.workspace_id == Workspace.id) & User.removed_at.is_(None))
        .group_by(Workspace.id)
        .order_by(Workspace.id)
    )
    return [Headcount(*row) for row in db.session.execute(rows)]


def create(actor: Actor, named: people.NameFields) -> InvitationLink:
    """Add an empty workspace, and give the link that makes someone its admin."""
    actor.require_operator()
    with transaction():
        _reserve(named.name)
        workspace = Workspace(id=new_id("wsp"), name=named.name)
        insert(workspace)
        audit.record(workspace.id, actor.user_id, "workspace.created", workspace.id)
        return issue_invitation(actor, workspace, Role.ADMIN)


def invite_admin(actor: Actor, workspace_id: str) -> InvitationLink:
    """Replace a lost link. Once a workspace has an admin, only they invite people to it."""
    actor.require_operator()
    with transaction():
        people.lock_accounts()
        workspace = db.session.get(Workspace, workspace_id) if is_storable(workspace_id) else None
        if workspace is None or workspace.is_sample:
            raise Forbidden
        if _has_admin(workspace.id):
            raise Conflict(_("This workspace has an admin, who can invite people to it."))
        withdraw_invitations(workspace.id)
        return issue_invitation(actor, workspace, Role.ADMIN)


def _has_admin(workspace_id: str) -> bool:
    admins = select(User.id).where(User.workspace_id == workspace_id, User.role != Role.MEMBER)
    return db.session.scalar(admins.limit(1)) is not None


def _reserve(name: str) -> None:
    people.lock_accounts()
    if db.session.scalar(select(Workspace.id).filter_by(name=name)):
        raise Conflict(_("This name is taken."), reason="name_taken", field="name")


def invite(actor: Actor, grant: RoleChoice) -> InvitationLink:
    actor.require_admin()
    return issue_invitation(actor, get(actor.workspace_id), Role(grant.role))


def issue_invitation(actor: Actor, workspace: Workspace, role: Role) -> InvitationLink:
    """The caller has checked that the actor may invite people to this workspace."""
    secret = secrets.token_urlsafe(24)
    invitation = Invitation(
        id=new_id("inv"),
        workspace_id=workspace.id,
        digest=digest(secret),
        role=role,
        invited_by=actor.user_id,
        expires_at=clock.real_now() + INVITATION_LASTS,
    )
    with transaction():
        insert(invitation)
        audit.record(workspace.id, actor.user_id, "invitation.issued", invitation.id, role=role)
    return InvitationLink(f"{public_url()}/join/{secret}", workspace.name, role)


def open_invitations(actor: Actor) -> list[Invitation]:
    """The workspace's invitations that can still be used."""
    actor.require_admin()
    usable = select(Invitation).filter_by(workspace_id=actor.workspace_id, used_at=None)
    usable = usable.where(Invitation.expires_at > clock.real_now())
    return list(db.session.scalars(usable.order_by(Invitation.id)))


def revoke_invitation(actor: Actor, invitation_id: str) -> None:
    actor.require_admin()
    with transaction():
        if not (
            is_storable(invitation_id)
            and withdraw_invitations(actor.workspace_id, id=invitation_id)
        ):
            raise Forbidden
        audit.record(actor.workspace_id, actor.user_id, "invitation.revoked", invitation_id)


def withdraw_invitations(workspace_id: str, **matching: str) -> int:
    """Delete a workspace's unused invitations, and say how many there were."""
    unused = delete(Invitation).filter_by(workspace_id=workspace_id, used_at=None)
    return changed(unused.filter_by(**matching))


def find_invitation(secret: str) -> Invitation:
    """The invitation behind a link, if it can still be used."""
    invitation = db.session.scalar(select(Invitation).filter_by(digest=digest(secret)))
    if invitation is None:
        raise Forbidden(_("This invitation was revoked, or its link is incomplete."))
    if invitation.used_at:
        raise _used()
    if invitation.expires_at <= clock.real_now():
        raise Expired(_("This invitation has expired. Ask an admin for a new one."))
    return invitation


def accept_invitation(secret: str, newcomer: people.Newcomer) -> User:
    password_hash = people.hash_password(newcomer.password)
    with transaction():
        people.lock_accounts()
        invitation = find_invitation(secret)
        claim = update(Invitation).filter_by(id=invitation.id, used_at=None)
        if not changed(claim.values(used_at=clock.real_now())):
            raise _used()
        user = people.create_newcomer(
            invitation.workspace_id, newcomer, password_hash, invitation.role
        )
        audit.record(user.workspace_id, user.id, "invitation.accepted", invitation.id)
        return user


def _used() -> Expired:
    return Expired(_("This invitation has been used. Sign in, or ask an admin for a new one."))
