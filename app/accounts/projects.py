"""Projects: spaces that several people share. Their members and the admins manage them."""

from collections import defaultdict

from sqlalchemy import delete, select

from app.accounts import people
from app.accounts.actor import Actor
from app.accounts.models import Membership, Project, Space, User
from app.accounts.people import Named
from app.core import audit
from app.core.db import changed, db, insert, transaction
from app.core.errors import Forbidden
from app.core.ids import new_id
from app.core.shapes import parse


def listed(actor: Actor) -> list[Project]:
    """The actor's projects, oldest first. An admin has all of the workspace's."""
    readable = select(Project).where(Project.id.in_(actor.spaces))
    return list(db.session.scalars(readable.order_by(Project.id)))


def find(actor: Actor, project_id: str) -> Project:
    project = db.session.get(Project, actor.space(project_id))
    if project is None:
        raise Forbidden
    return project


def create(actor: Actor, name: str) -> Project:
    """The creator becomes a member. `actor.spaces` predates the project, and so lacks it."""
    project = Project(
        id=new_id("prj"), workspace_id=actor.workspace_id, name=parse(Named, {"name": name}).name
    )
    with transaction():
        insert(
            Space(id=project.id, workspace_id=actor.workspace_id),
            project,
            Membership(
                workspace_id=actor.workspace_id, project_id=project.id, user_id=actor.user_id
            ),
        )
        audit.record(actor.workspace_id, actor.user_id, "project.created", project.id)
    return project


def rename(actor: Actor, project_id: str, name: str) -> None:
    with transaction():
        project = find(actor, project_id)
        project.name = parse(Named, {"name": name}).name
        audit.record(actor.workspace_id, actor.user_id, "project.renamed", project.id)


def members(actor: Actor) -> dict[str, list[User]]:
    """The members of each of the actor's projects, by the project's id."""
    rows = (
        select(Membership.project_id, User)
        .join(User, User.id == Membership.user_id)
        .where(Membership.project_id.in_(actor.spaces))
        .order_by(User.name)
    )
    found: dict[str, list[User]] = defaultdict(list)
    for project_id, user in db.session.execute(rows):
        found[project_id].append(user)
    return found


def add_member(actor: Actor, project_id: str, user_id: str) -> None:
    with transaction():
        # Otherwise a double click would insert the membership twice.
        people.lock_accounts()
        project, user = find(actor, project_id), people.colleague(actor, user_id)
        key = {"project_id": project.id, "user_id": user.id}
        if db.session.get(Membership, key) is None:
            insert(Membership(workspace_id=actor.workspace_id, **key))
            audit.record(
                actor.workspace_id, actor.user_id, "member.added", project.id, member=user.id
            )


def remove_member(actor: Actor, project_id: str, user_id: str) -> None:
    with transaction():
        project, user = find(actor, project_id), people.colleague(actor, user_id)
        if changed(delete(Membership).filter_by(project_id=project.id, user_id=user.id)):
            audit.record(
                actor.workspace_id, actor.user_id, "member.removed", project.id, member=user.id
            )
