"""The command that starts a project."""

from collections.abc import Sequence

from flask import url_for
from pydantic import BaseModel
from sqlalchemy import delete, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import Project, Space
from app.core import audit
from app.core.db import Json, Model, db
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.shapes import Name, Shape
from app.proposals.commands import CommandCall, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, ShownCommand, Summary
from app.proposals.rewind import changed_since


class NewProject(Shape):
    title: Name


class ProjectMade(BaseModel):
    project_id: str
    title: str


class CreateProject(ShownCommand[NewProject, ProjectMade]):
    name = "create_project"
    description = "A space shared with a team."
    args_type = NewProject
    result_type = ProjectMade
    form = "proposals/_project.html"
    editable = ("title",)
    personal = True

    @property
    def label(self) -> str:
        return _("New project")

    def is_personal(self, given: Json) -> bool:
        """Its card shows nothing of the person's own, so a project may see it."""
        return False

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "title", _("What should it be called?"))
        return given

    def check(self, actor: Actor, args: NewProject, proposal: Proposal) -> None:
        """Anyone may start a project, under any name."""

    def apply(self, actor: Actor, args: NewProject, proposal: Proposal) -> ProjectMade:
        project = projects.create(actor, args.title)
        return ProjectMade(project_id=project.id, title=project.name)

    def undo(self, actor: Actor, result: ProjectMade) -> None:
        # The lock keeps anything from being added between the look and the deletion.
        db.session.get(Space, result.project_id, with_for_update=True)
        project = db.session.get(Project, result.project_id)
        if project is None:
            return
        if project.name != result.title:
            raise changed_since()
        members = {user.id for user in projects.members(actor)[project.id]}
        if members != {actor.user_id} or _holds_anything(project):
            message = _("The project is in use now, so it cannot be undone.")
            raise Conflict(message, reason="not_empty")
        db.session.execute(delete(Space).where(Space.id == project.id))
        db.session.expunge(project)
        audit.record(actor.workspace_id, actor.user_id, "project.deleted", result.project_id)

    def describe(self, actor: Actor, args: NewProject, proposal: Proposal) -> Summary:
        return Summary(self.label, args.title, note=_("Members can be added afterwards."))

    def ask(self, actor: Actor, args: NewProject) -> str:
        return _("Start the project “%(title)s”?", title=args.title)

    def told(self, actor: Actor, args: NewProject, result: ProjectMade) -> str:
        return _("Started the project “%(title)s”.", title=args.title)

    def link(self, actor: Actor, args: NewProject, result: ProjectMade) -> CardLink:
        return CardLink(
            _("See the project"), url_for("projects.show", project_id=result.project_id)
        )


CREATE_PROJECT = CreateProject()


def _holds_anything(project: Project) -> bool:
    for table in Model.metadata.tables.values():
        if "space_id" in table.c:
            rows = select(table.c.space_id).where(table.c.space_id == project.id)
            if "deleted_at" in table.c:
                rows = rows.where(table.c.deleted_at.is_(None))
            if db.session.scalar(rows.limit(1)):
                return True
    return False
