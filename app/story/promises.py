"""Dated work that someone agreed to or took on. Its words are read, never copied."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations.models import Message
from app.core.db import db, insert
from app.core.ids import new_id
from app.language.decisions import wording
from app.language.decisions.shapes import FoundPromise
from app.story.fold import Cut
from app.story.models import Batch, PromiseRow, SourceKind
from app.story.sources import SourceLine


@dataclass(frozen=True)
class Promise:
    id: str
    space_id: str
    who: str
    """Their name in the chat."""
    user_id: str | None
    """None for someone with no account, or who agreed with a reaction."""
    what: str
    due_at: datetime
    messages: tuple[Message, ...]
    """The request, then the answer, unless that was a reaction."""


def record(batch: Batch, pieces: Mapping[str, SourceLine], found: Iterable[FoundPromise]) -> None:
    """Reading the same words again adds nothing."""
    for promised in found:
        request, answer = pieces[promised.request.line], pieces[promised.answer]
        start = request.start + request.line.text.index(promised.request.text)
        place = {"request_id": request.source_id, "version": request.version, "start": start}
        is_known = db.session.scalar(sa.select(PromiseRow.id).filter_by(**place).limit(1))
        if request.source_kind is SourceKind.MESSAGE and not is_known:
            row = PromiseRow(
                id=new_id("prm"),
                workspace_id=batch.workspace_id,
                space_id=batch.space_id,
                batch_id=batch.id,
                end=start + len(promised.request.text),
                answer_id=answer.source_id,
                who=promised.who,
                due_at=promised.due_at,
                occurred_at=answer.line.at,
                **place,
            )
            insert(row)


def of(cut: Cut, since: datetime | None = None, *, after: Cut | None = None) -> list[Promise]:
    """Oldest first, without those that `after` showed, or whose messages no longer say so."""
    request, answer = aliased(Message), aliased(Message)
    rows = (
        sa.select(PromiseRow, request, answer)
        .join(
            request, (request.id == PromiseRow.request_id) & (request.version == PromiseRow.version)
        )
        .join(answer, answer.id == PromiseRow.answer_id)
        .where(PromiseRow.space_id.in_(cut.marks), cut.shows(PromiseRow))
        .where(request.recalled_at.is_(None), answer.recalled_at.is_(None))
        .order_by(PromiseRow.occurred_at, PromiseRow.id)
    )
    if since:
        rows = rows.where(PromiseRow.occurred_at >= since)
    if after:
        rows = rows.where(~after.shows(PromiseRow))
    return [
        Promise(
            row.id,
            row.space_id,
            row.who,
            None if agreed is asked and row.who != asked.sender_name else agreed.sender_id,
            wording.work_in(asked.text[row.start : row.end], row.who, asked.sent_at),
            row.due_at,
            tuple(dict.fromkeys((asked, agreed))),
        )
        for row, asked, agreed in db.session.execute(rows)
    ]
