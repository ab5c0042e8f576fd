"""Knowledge entries: Markdown notes with all their versions, and the insights kept in them."""

from collections.abc import Collection
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, StringConstraints
from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.accounts.models import Space
from app.conversations.extras import Excerpt
from app.core import audit, clock
from app.core.db import db, insert, transaction
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Key, Shape, Title
from app.core.storage import search
from app.knowledge.models import INDEXED, EarlierEntry, Entry, Insight

MAX_BODY = 50_000

Version = Entry | EarlierEntry
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
# A browser sends each line break as two characters.
PlainBreaks = AfterValidator(lambda text: text.replace("\r\n", "\n"))
Body = Annotated[str, PlainBreaks, Field(max_length=MAX_BODY)]


class NewEntry(Shape):
    title: Title
    body: Body = ""
    project_id: Annotated[Key | None, Blank] = None


class EntryEdit(Shape):
    title: Title
    body: Body
    version: int = Field(description="The version that this edit began from")


def add(actor: Actor, new: NewEntry) -> Entry:
    with transaction():
        entry = Entry(
            id=new_id("kno"),
            workspace_id=actor.workspace_id,
            space_id=actor.space(new.project_id),
            title=new.title,
            body=new.body,
            edited_by=actor.user_id,
        )
        insert(entry)
        _index_and_audit(actor, entry, "knowledge.added")
        return entry


def edit(actor: Actor, entry_id: str, changes: EntryEdit) -> Entry:
    """Refused if it has been saved since `changes.version`, so nobody overwrites unawares."""
    with transaction():
        entry = load(actor, Entry, entry_id)
        db.session.refresh(entry, with_for_update=True)
        if (changes.title, changes.body) == (entry.title, entry.body):
            return entry
        if changes.version != entry.version:
            raise Conflict(_("This entry was changed while you were editing."), reason="edited")
        insert(
            EarlierEntry(
                workspace_id=entry.workspace_id,
                entry_id=entry.id,
                version=entry.version,
                title=entry.title,
                body=entry.body,
                edited_by=entry.edited_by,
                edited_at=entry.edited_at,
            )
        )
        entry.title, entry.body, entry.version = changes.title, changes.body, entry.version + 1
        entry.edited_by, entry.edited_at = actor.user_id, clock.now()
        _index_and_audit(actor, entry, "knowledge.edited")
        return entry


def delete(actor: Actor, entry_id: str) -> None:
    with transaction():
        entry = load(actor, Entry, entry_id)
        if not may_delete(actor, entry):
            message = _("Only whoever wrote this entry first, or an admin, can delete it.")
            raise Forbidden(message, reason="not_author")
        audit.record(actor.workspace_id, actor.user_id, "knowledge.deleted", entry.id)
        db.session.delete(entry)


def may_delete(actor: Actor, entry: Entry) -> bool:
    """Only its first author or an admin: deleting loses every version, which editing does not."""
    author = version_of(actor, entry.id, 1).edited_by
    return actor.is_admin or actor.user_id in (entry.space_id, author)


def find(actor: Actor, words: str = "", limit: int = 50, before: str | None = None) -> list[Entry]:
    """Entries that have all of `words`, newest first. With no words, all that precede an id."""
    rows = select(Entry).where(Entry.space_id.in_(actor.spaces))
    if words:
        rows = rows.where(Entry.id.in_(search.find(INDEXED, actor.spaces, words, limit)))
    if before:
        rows = rows.where(Entry.id < before)
    return list(db.session.scalars(rows.order_by(Entry.id.desc()).limit(limit)))


def versions(actor: Actor, entry_id: str) -> list[Version]:
    """The present one first."""
    entry = load(actor, Entry, entry_id)
    earlier = select(EarlierEntry).filter_by(entry_id=entry.id)
    return [entry, *db.session.scalars(earlier.order_by(EarlierEntry.version.desc()))]


def version_of(actor: Actor, entry_id: str, version: int) -> Version:
    entry = load(actor, Entry, entry_id)
    if not 1 <= version <= entry.version:
        raise Forbidden
    is_present = version == entry.version
    return entry if is_present else db.session.get_one(EarlierEntry, (entry.id, version))


def _index_and_audit(actor: Actor, entry: Entry, action: str) -> None:
    search.index(INDEXED, entry.id, entry.space_id, f"{entry.title}\n{entry.body}")
    audit.record(actor.workspace_id, actor.user_id, action, entry.id, version=entry.version)


class InsightCitation(BaseModel):
    """A pointer to a source. It holds no message text, so recalling one leaves nothing here."""

    kind: Literal["evidence", "message", "outside"]
    id: str
    space_id: str
    label: str
    at: AwareDatetime
    conversation_id: str | None = None
    excerpt: Excerpt | None = None


class InsightOrigin(BaseModel):
    key: str
    """The same for the same insight, however it is worded."""
    space_ids: list[str]
    citations: list[InsightCitation] = []
    graph_url: str | None = None
    is_echo: bool = True
    """It only repeats its sources or the assistant, so reviews must not count it as evidence."""


def digest(text: str) -> str:
    return sha256(_folded(text).encode()).hexdigest()


def lines_of(text: str) -> set[str]:
    return {digest(line) for line in text.split("\n") if line.strip()}


def entry_containing(spaces: Collection[str], key: str, text: str = "") -> Entry | None:
    """The entry that has this insight, or this text, whoever typed it there."""
    here = select(Entry).where(Entry.space_id.in_(spaces)).order_by(Entry.id)
    same = (Insight.key == key) | (Insight.digest == digest(text))
    kept = db.session.scalar(here.join(Insight, Insight.entry_id == Entry.id).where(same).limit(1))
    if kept or not text.strip():
        return kept
    alike = here.where(Entry.body.contains(max(text.split(), key=len), autoescape=True))
    wanted = f"\n{_folded(text)}\n"
    return next((e for e in db.session.scalars(alike) if wanted in f"\n{_folded(e.body)}\n"), None)


def keep_echo(actor: Actor, new: NewEntry) -> Entry:
    """Add an entry that only repeats its sources, or return the one that has its text already."""
    space_id, key = actor.space(new.project_id), digest(new.body)
    with transaction():
        db.session.get(Space, space_id, with_for_update={"key_share": True})
        if known := entry_containing([space_id], key, new.body):
            return known
        entry = add(actor, new)
        origin = InsightOrigin(key=key, space_ids=[space_id])
        note_insight(entry, new.body, origin, offered=new.body)
        return entry


def note_insight(
    entry: Entry, text: str, origin: InsightOrigin, *, offered: str, proposal_id: str | None = None
) -> Insight:
    """Record where `text` came from. `offered` is the text before the person edited it."""
    insight = Insight(
        id=new_id("ins"),
        workspace_id=entry.workspace_id,
        space_id=entry.space_id,
        entry_id=entry.id,
        version=entry.version,
        proposal_id=proposal_id,
        key=origin.key,
        digest=digest(text),
        origin=origin.model_dump(mode="json"),
        echoes=sorted(lines_of(offered)) if origin.is_echo else [],
    )
    insert(insight)
    return insight


def insights_of(entry: Entry) -> list[Insight]:
    return list(
        db.session.scalars(select(Insight).filter_by(entry_id=entry.id).order_by(Insight.id))
    )


def echoes(entry: Entry) -> set[str]:
    return {line for insight in insights_of(entry) for line in insight.echoes}


def origin_for(actor: Actor, insight: Insight) -> InsightOrigin:
    """The insight's origin, without anything from spaces that the actor cannot read."""
    origin = InsightOrigin.model_validate(insight.origin)
    origin.citations = [c for c in origin.citations if c.space_id in actor.spaces]
    if not actor.spaces.issuperset(origin.space_ids):
        origin.graph_url = None
    return origin


def _folded(text: str) -> str:
    lines = (" ".join(line.casefold().split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))
