"""Insights that were kept in entries: where each came from, and whether one is there already."""

from collections.abc import Collection
from hashlib import sha256
from typing import Literal

from pydantic import AwareDatetime, BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.accounts.models import Space
from app.conversations.extras import Excerpt
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.knowledge import entries
from app.knowledge.models import Entry, Insight


class Citation(BaseModel):
    """It locates a source and quotes no message, so a recall leaves nothing here."""

    kind: Literal["evidence", "message", "outside"]
    id: str
    space_id: str
    label: str
    at: AwareDatetime
    conversation_id: str | None = None
    excerpt: Excerpt | None = None


class Origin(BaseModel):
    key: str
    """The same for the same insight, however it is worded."""
    space_ids: list[str]
    citations: list[Citation] = []
    graph_url: str | None = None
    is_echo: bool = True
    """It repeats what reviews read elsewhere, or what the assistant said."""


def digest(text: str) -> str:
    return sha256(_folded(text).encode()).hexdigest()


def lines_of(text: str) -> set[str]:
    return {digest(line) for line in text.split("\n") if line.strip()}


def holder(spaces: Collection[str], key: str, text: str = "") -> Entry | None:
    """The entry that has this insight, or this text, whoever typed it there."""
    here = select(Entry).where(Entry.space_id.in_(spaces)).order_by(Entry.id)
    same = (Insight.key == key) | (Insight.digest == digest(text))
    kept = db.session.scalar(here.join(Insight, Insight.entry_id == Entry.id).where(same).limit(1))
    if kept or not text.strip():
        return kept
    alike = here.where(Entry.body.contains(max(text.split(), key=len), autoescape=True))
    wanted = f"\n{_folded(text)}\n"
    return next((e for e in db.session.scalars(alike) if wanted in f"\n{_folded(e.body)}\n"), None)


def keep_echo(actor: Actor, new: entries.NewEntry) -> Entry:
    """Add an entry that only repeats its sources, and so is no evidence, unless it is there."""
    space_id, key = actor.space(new.project_id), digest(new.body)
    with transaction():
        db.session.get(Space, space_id, with_for_update={"key_share": True})
        if known := holder([space_id], key, new.body):
            return known
        entry = entries.add(actor, new)
        insert(
            Insight(
                id=new_id("ins"),
                workspace_id=entry.workspace_id,
                space_id=space_id,
                entry_id=entry.id,
                version=entry.version,
                key=key,
                digest=key,
                origin=Origin(key=key, space_ids=[space_id]).model_dump(mode="json"),
                echoes=sorted(lines_of(new.body)),
            )
        )
        return entry


def of(entry: Entry) -> list[Insight]:
    return list(
        db.session.scalars(select(Insight).filter_by(entry_id=entry.id).order_by(Insight.id))
    )


def echoes(entry: Entry) -> set[str]:
    return {line for insight in of(entry) for line in insight.echoes}


def origin_for(actor: Actor, insight: Insight) -> Origin:
    """Whoever reads the entry learns nothing of spaces that they cannot read."""
    origin = Origin.model_validate(insight.origin)
    origin.citations = [c for c in origin.citations if c.space_id in actor.spaces]
    if not actor.spaces.issuperset(origin.space_ids):
        origin.graph_url = None
    return origin


def _folded(text: str) -> str:
    lines = (" ".join(line.casefold().split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))
