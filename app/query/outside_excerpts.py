"""Snapshots are swept within the hour, so a reply notes what outside tools gave it."""

from collections.abc import Sequence

from sqlalchemy import select

from app.conversations import carried
from app.conversations.carried import LONGEST_EXCERPT, Excerpt
from app.conversations.models import Message
from app.core.db import db
from app.core.shortening import clip
from app.query import outside, snapshots
from app.query.models import Snapshot


def note(reply: Message, result_refs: Sequence[str]) -> None:
    """In the transaction that says the reply."""
    if not result_refs:
        return
    names = {
        tool.name: (server.name, tool.remote_name)
        for server in outside.servers_of(reply.workspace_id)
        for tool in outside.listing_of(server)
    }
    taken = select(Snapshot).where(
        Snapshot.result_ref.in_(result_refs), Snapshot.result_type.in_(names)
    )
    excerpts = []
    for snapshot in db.session.scalars(taken.order_by(Snapshot.result_ref)):
        server, tool = names[snapshot.result_type]
        if text := "\n".join(item.title for item in snapshots.items_of(snapshot)):
            excerpts.append(Excerpt(server=server, tool=tool, text=clip(text, LONGEST_EXCERPT)))
    carried.add(reply, excerpts=excerpts)
