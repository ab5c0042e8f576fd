"""The pages and JSON routes of knowledge entries."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from sqlalchemy import select

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import load
from app.accounts.models import User
from app.core import markdown
from app.core.db import db
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Instant, Shape, parse
from app.core.storage import search
from app.core.web.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.core.web.pages import Form, go
from app.knowledge import entries
from app.knowledge.models import Entry, Insight
from app.proposals.models import Proposal

api = Api("knowledge")

views = Blueprint("knowledge", __name__, url_prefix="/knowledge")

LISTED = 50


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
def edit_entry(entry_id: str, body: entries.EntryEdit) -> KnowledgeEntry:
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


class VersionQuery(Shape):
    version: int | None = None


@views.app_template_global()
def space_choices() -> list[tuple[str, str]]:
    return projects.space_choices(current_actor())


@views.get("")
def index() -> str:
    asked = parse(EntrySearch, request.args)
    found = entries.find(current_actor(), asked.q, LISTED + 1, asked.cursor)
    return render_template(
        "knowledge/index.html",
        words=asked.q,
        rows=[(entry, _excerpt(entry, asked.q)) for entry in found[:LISTED]],
        has_more=len(found) > LISTED,
        project_names=projects.names(current_actor()),
    )


@views.get("/new")
def new() -> ResponseReturnValue:
    return _editor(None, Form(request.args))


@views.post("/new")
def add() -> ResponseReturnValue:
    try:
        entry = entries.add(current_actor(), parse(entries.NewEntry, request.form))
    except (BadInput, Forbidden) as refusal:
        return _editor(None, Form.refused(refusal))
    return go(url_for(".show", entry_id=entry.id))


@views.get("/<entry_id>")
def show(entry_id: str) -> str:
    actor = current_actor()
    entry, versions = load(actor, Entry, entry_id), entries.versions(actor, entry_id)
    editors = select(User).where(User.id.in_({version.edited_by for version in versions}))
    return render_template(
        "knowledge/entry.html",
        present=entry,
        shown=_version_asked_for(entry),
        versions=versions,
        editors={user.id: user.display_name for user in db.session.scalars(editors)},
        project_names=projects.names(actor),
        origins=[
            (i, entries.origin_for(actor, i), _may_undo(i)) for i in entries.insights_of(entry)
        ],
        may_delete=entries.may_delete(actor, entry),
    )


@views.get("/sources/<insight_id>/<int:number>")
def excerpt(insight_id: str, number: int) -> str:
    insight = load(current_actor(), Insight, insight_id)
    cited = entries.origin_for(current_actor(), insight).citations[number : number + 1]
    if not cited or cited[0].excerpt is None:
        raise Forbidden
    return render_template("knowledge/excerpt.html", insight=insight, cited=cited[0])


@views.get("/<entry_id>/edit")
def edit(entry_id: str) -> ResponseReturnValue:
    """Beginning from an earlier version is how it is brought back."""
    entry = load(current_actor(), Entry, entry_id)
    start = _version_asked_for(entry)
    values = {"title": start.title, "body": start.body, "version": entry.version}
    return _editor(entry, Form(values))


@views.post("/<entry_id>/edit")
def save(entry_id: str) -> ResponseReturnValue:
    actor = current_actor()
    try:
        entries.edit(actor, entry_id, parse(entries.EntryEdit, request.form))
    except BadInput as refusal:
        return _editor(load(actor, Entry, entry_id), Form.refused(refusal))
    except Conflict as refusal:
        # They now see the other text beside their own, so the next save is made knowingly.
        entry = load(actor, Entry, entry_id)
        return _editor(entry, Form({**request.form.to_dict(), "version": entry.version}, refusal))
    except Forbidden:
        gone = Forbidden(_("This entry is no longer here. You can save your text as a new one."))
        return _editor(None, Form.refused(gone))
    return go(url_for(".show", entry_id=entry_id))


@views.post("/<entry_id>/delete")
def delete(entry_id: str) -> ResponseReturnValue:
    entries.delete(current_actor(), entry_id)
    flash(_("The entry was deleted."))
    return go(url_for(".index"))


def _version_asked_for(entry: Entry) -> entries.Version:
    version = parse(VersionQuery, request.args).version or entry.version
    return entries.version_of(current_actor(), entry.id, version)


def _editor(entry: Entry | None, form: Form) -> ResponseReturnValue:
    return render_template("knowledge/editor.html", present=entry, form=form), form.status


def _excerpt(entry: Entry, words: str) -> str:
    """Only the part that is shown is rendered, to be rid of its Markdown marks."""
    return markdown.render(search.excerpt(entry.body, words)).striptags()


def _may_undo(insight: Insight) -> bool:
    card = db.session.get(Proposal, insight.proposal_id) if insight.proposal_id else None
    actor = current_actor()
    return card is not None and card.space_id in actor.spaces and card.is_for(actor)
