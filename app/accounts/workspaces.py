"""Workspaces: an admin runs their own, and the operator adds more."""

from dataclasses import dataclass

from sqlalchemy import func, select

from app.accounts import invitations, people, projects
from app.accounts.actor import Actor
from app.accounts.models import Role, User, Workspace
from app.core import audit
from app.core.db import db, insert, transaction
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import is_storable


@dataclass(frozen=True)
class Headcount:
    workspace: Workspace
    people: int
    admins: int


def get(workspace_id: str) -> Workspace:
    return db.session.get_one(Workspace, workspace_id)


def rename(actor: Actor, named: people.Named) -> None:
    actor.require_admin()
    with transaction():
        workspace = get(actor.workspace_id)
        if workspace.name != named.name:
            _reserve(named.name)
            workspace.name = named.name
            audit.record(workspace.id, actor.user_id, "workspace.renamed", workspace.id)


def set_role(actor: Actor, user_id: str, grant: invitations.Grant) -> None:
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
            invitations.withdraw(user.workspace_id, invited_by=user.id)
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


def create(actor: Actor, named: people.Named) -> invitations.Link:
    """Add an empty workspace, and give the link that makes someone its admin."""
    actor.require_operator()
    with transaction():
        _reserve(named.name)
        workspace = Workspace(id=new_id("wsp"), name=named.name)
        insert(workspace)
        audit.record(workspace.id, actor.user_id, "workspace.created", workspace.id)
        return invitations.issue(actor, workspace, Role.ADMIN)


def invite_admin(actor: Actor, workspace_id: str) -> invitations.Link:
    """Replace a lost link. Once a workspace has an admin, only they invite people to it."""
    actor.require_operator()
    with transaction():
        people.lock_accounts()
        workspace = db.session.get(Workspace, workspace_id) if is_storable(workspace_id) else None
        if workspace is None or workspace.is_sample:
            raise Forbidden
        if _has_admin(workspace.id):
            raise Conflict(_("This workspace has an admin, who can invite people to it."))
        invitations.withdraw(workspace.id)
        return invitations.issue(actor, workspace, Role.ADMIN)


def _has_admin(workspace_id: str) -> bool:
    admins = select(User.id).where(User.workspace_id == workspace_id, User.role != Role.MEMBER)
    return db.session.scalar(admins.limit(1)) is not None


def _reserve(name: str) -> None:
    people.lock_accounts()
    if db.session.scalar(select(Workspace.id).filter_by(name=name)):
        raise Conflict(_("This name is taken."), reason="name_taken", field="name")
