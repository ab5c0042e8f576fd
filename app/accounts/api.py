from pydantic import BaseModel

from app.accounts import people, projects
from app.accounts.access import current_actor
from app.accounts.people import Named
from app.core.api import Api, Page, Paged, page_of
from app.core.shapes import Instant

api = Api("accounts")


class ProjectData(BaseModel, from_attributes=True):
    id: str
    name: str
    created_at: Instant


@api.operation("POST", "/projects")
def create_project(body: Named) -> ProjectData:
    """Create a project, with the caller as its first member."""
    return ProjectData.model_validate(projects.create(current_actor(), body.name))


class Member(BaseModel, from_attributes=True):
    id: str
    name: str
    display_name: str


@api.operation("POST", "/projects/<project_id>/members")
def add_member(project_id: str, body: Named) -> Member:
    """Add someone in the workspace to a project, by their user name."""
    actor = current_actor()
    projects.find(actor, project_id)
    user = people.colleague_named(actor, body.name, "name")
    projects.add_member(actor, project_id, user.id)
    return Member.model_validate(user)


@api.operation("GET", "/projects")
def list_projects(query: Paged) -> Page[ProjectData]:
    """The caller's projects, oldest first. An admin gets all of the workspace's."""
    rest = [p for p in projects.listed(current_actor()) if p.id > (query.cursor or "")]
    return page_of([ProjectData.model_validate(p) for p in rest], lambda project: project.id)
