"""Erasing what a database still holds of things that were recalled, purged or deleted.

The migration that began to track copies queues this once for each workspace.
"""

from sqlalchemy import select

from app.conversations import copies
from app.conversations.models import Kind, Message
from app.core import outbox
from app.core.db import db, transaction
from app.core.queues import Queue
from app.feishu.groups import controls
from app.feishu.models import Chat
from app.proposals import erasure as cards
from app.proposals.models import Proposal
from app.tasks import erasure as tasks
from app.tasks.models import Task

ERASE = outbox.Topic("data.erase_leftovers", Queue.REVIEW)


def erase(workspace_id: str) -> None:
    recalled = select(Message.id).filter_by(workspace_id=workspace_id, kind=Kind.USER_TEXT)
    copies.erase(db.session.scalars(recalled.where(Message.recalled_at.is_not(None))).all())
    with transaction():
        cards.erase((Proposal.workspace_id == workspace_id) & Proposal.conversation_id.is_(None))
    purged = select(Chat).filter_by(workspace_id=workspace_id).where(Chat.purged_at.is_not(None))
    for chat in db.session.scalars(purged).all():
        controls.erase_quotes(chat)
    deleted = select(Task).filter_by(workspace_id=workspace_id).where(Task.deleted_at.is_not(None))
    for task in db.session.scalars(deleted).all():
        tasks.erase_unless_undoable(task)
