"""Projects: spaces that several people share. Their members and the admins manage them."""

import re
from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Select, delete, select

from app.accounts import people
from app.accounts.actor import Actor
from app.accounts.models import Membership, Project, Space, User
from app.accounts.people import NameFields
from app.core import audit, clock, outbox
from app.core.db import changed, db, insert, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import is_storable, parse

MOST_SKILLS = 20
LONGEST_SKILL = 40
MEMBER_LEFT = outbox.JobTopic("member.left")


def listed(actor: Actor) -> list[Project]:
    """The actor's projects, oldest first. An admin has all of the workspace's."""
    readable = select(Project).where(Project.id.in_(actor.spaces))
    return list(db.session.scalars(readable.order_by(Project.id)))


def names(actor: Actor) -> dict[str, str]:
    return {project.id: project.name for project in listed(actor)}


def active(actor: Actor, *, chosen: Collection[str | None] = ()) -> list[Project]:
    """Those to choose from. An archived one stays if `chosen` already, or saving would drop it."""
    return [one for one in listed(actor) if one.archived_at is None or one.id in chosen]


def space_choices(actor: Actor) -> list[tuple[str, str]]:
    """Where something new can be put, as options for a `project_id` field."""
    return [("", _("Only me")), *((project.id, project.name) for project in active(actor))]


def find(actor: Actor, project_id: str) -> Project:
    project = db.session.get(Project, actor.space(project_id))
    if project is None:
        raise Forbidden
    return project


def create(actor: Actor, name: str) -> Project:
    """The creator becomes a member. `actor.spaces` predates the project, and so lacks it."""
    project = Project(
        id=new_id("prj"),
        workspace_id=actor.workspace_id,
        name=parse(NameFields, {"name": name}).name,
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
        project.name = parse(NameFields, {"name": name}).name
        audit.record(actor.workspace_id, actor.user_id, "project.renamed", project.id)


def set_archived(actor: Actor, project_id: str, *, archived: bool) -> None:
    with transaction():
        project = find(actor, project_id)
        if archived == (project.archived_at is not None):
            return
        project.archived_at = clock.now() if archived else None
        action = "project.archived" if archived else "project.restored"
        audit.record(actor.workspace_id, actor.user_id, action, project.id)


def members_of(actor: Actor, project_id: str) -> list[User]:
    return members(actor.within(project_id))[project_id]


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


def teammate_ids(actor: Actor) -> Select[str]:
    """The members of the actor's active projects. An admin's count only if they are a member."""
    own = select(Membership.project_id).join(Project).where(Membership.user_id == actor.user_id)
    own = own.where(Project.id.in_(actor.spaces), Project.archived_at.is_(None))
    return select(Membership.user_id).where(Membership.project_id.in_(own.correlate(None)))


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
            announce_leaving(actor.workspace_id, project.id, user.id)


def announce_leaving(workspace_id: str, project_id: str, user_id: str) -> None:
    """Have their work in the project released. Call it in the transaction that takes them out."""
    outbox.send(MEMBER_LEFT, workspace_id, user_id=user_id, project_id=project_id)


def skills(actor: Actor) -> dict[str, list[str]]:
    """What each person has stated in the actor's projects, by the person's id."""
    stated = select(Membership).where(Membership.project_id.in_(actor.spaces))
    found: dict[str, list[str]] = defaultdict(list)
    for member in db.session.scalars(stated.order_by(Membership.project_id)):
        found[member.user_id] = list(dict.fromkeys([*found[member.user_id], *member.skills]))
    return found


def set_skills(actor: Actor, project_id: str, user_id: str, text: str) -> None:
    """`text` lists them with commas. People state their own, and an admin anyone's."""
    if user_id != actor.user_id:
        actor.require_admin()
    named = [skill for part in re.split("[,，、;；\n]", text) if (skill := part.strip())]
    too_long = any(len(skill) > LONGEST_SKILL for skill in named)
    if len(named) > MOST_SKILLS or too_long or not is_storable(text):
        message = _(
            "List up to %(count)s skills of at most %(length)s characters, with commas between.",
            count=MOST_SKILLS,
            length=LONGEST_SKILL,
        )
        raise BadInput(message, reason="bad_skills", field="skills")
    with transaction():
        project, user = find(actor, project_id), people.colleague(actor, user_id)
        member = db.session.get(Membership, {"project_id": project.id, "user_id": user.id})
        if member is None:
            raise Forbidden
        member.skills = list(dict.fromkeys(named))
