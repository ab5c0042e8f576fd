from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.core.shapes import Instant
from app.core.web.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.knowledge import entries
from app.knowledge.models import Entry

api = Api("knowledge")


class EntrySearch(Paged):
    q: entries.Words = Field("", description=f"A search gives its newest {PAGE_SIZE} matches")


class EntryVersion(BaseModel, from_attributes=True):
    title: str
    body: str
    version: int
    edited_by: str | None
    edited_at: Instant


class KnowledgeEntry(EntryVersion):
    id: str
    space_id: str = Field(description="A project's id, or the caller's own")


@api.operation("GET", "/knowledge")
def listed(query: EntrySearch) -> Page[KnowledgeEntry]:
    """The caller's entries and their projects', newest first."""
    found = entries.find(current_actor(), query.q, PAGE_SIZE + (not query.q), query.cursor)
    return page_of([KnowledgeEntry.model_validate(entry) for entry in found], lambda e: e.id)


@api.operation("POST", "/knowledge")
def add_entry(body: entries.NewEntry) -> KnowledgeEntry:
    """Write an entry of one's own, or in a project."""
    return KnowledgeEntry.model_validate(entries.add(current_actor(), body))


@api.operation("GET", "/knowledge/<entry_id>")
def show_entry(entry_id: str) -> KnowledgeEntry:
    """An entry as it is now."""
    return KnowledgeEntry.model_validate(load(current_actor(), Entry, entry_id))


@api.operation("PUT", "/knowledge/<entry_id>")
def edit_entry(entry_id: str, body: entries.Edit) -> KnowledgeEntry:
    """Save a new version. It is 409 `edited` if someone has saved since `version`."""
    return KnowledgeEntry.model_validate(entries.edit(current_actor(), entry_id, body))


@api.operation("GET", "/knowledge/<entry_id>/versions")
def versions(entry_id: str) -> Page[EntryVersion]:
    """Every version of an entry, the present one first."""
    found = entries.versions(current_actor(), entry_id)
    return Page(items=[EntryVersion.model_validate(version) for version in found])


@api.operation("DELETE", "/knowledge/<entry_id>")
def delete_entry(entry_id: str) -> Nothing:
    """Delete an entry with all its versions."""
    entries.delete(current_actor(), entry_id)
    return Nothing()
