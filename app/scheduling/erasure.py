"""Taking a deleted task's title out of what the scheduler wrote about it."""

from collections.abc import Collection

from sqlalchemy import select, update

from app.conversations import cards, log, provenance
from app.conversations.models import Conversation, Message, MessageKind
from app.conversations.provenance import Erasure
from app.core.db import InWorkspace, Json, db
from app.notifications.models import Notification
from app.scheduling.models import Preview, Trigger
from app.scheduling.repair.damage import Damage
from app.tasks.erasure import blank_notices, mentions
from app.tasks.models import Task


def track(row: InWorkspace, text: str, task_ids: Collection[str | None]) -> None:
    """So that the row is erased with any of these tasks that its text names."""
    titles = db.session.execute(select(Task.id, Task.title).where(Task.id.in_(task_ids)))
    provenance.track(row, made_from=[task_id for task_id, title in titles if title in text])


def erase_copies(erasure: Erasure) -> None:
    """It runs after the task's own row has been given another title."""
    gone = select(Task).where(Task.id.in_(erasure.source_ids), Task.deleted_at.is_not(None))
    for task in db.session.scalars(gone).all():
        # A repair belongs to the first of its tasks, and may name the others.
        in_repair = (Trigger.workspace_id == task.workspace_id) & mentions(Trigger.facts, task)
        about = select(Trigger).where((Trigger.task_id == task.id) | in_repair)
        triggers = db.session.scalars(about).all()
        ids = [trigger.id for trigger in triggers]
        blank_notices(Notification.subject_id.in_(ids))
        previews = update(Preview).where(Preview.trigger_id.in_(ids))
        db.session.execute(previews.values(why_now="", explanation=""))
        for trigger in triggers:
            cards.reword(trigger.preview_id or trigger.id, task.title)
            if trigger.facts:
                trigger.facts = _retitled(Damage.of(trigger), task)
        own = select(Conversation).where(
            Conversation.space_id.in_({trigger.space_id for trigger in triggers}),
            Conversation.source_system == "scheduling",
            Conversation.channel_ref == task.id,
        )
        for conversation in db.session.scalars(own).all():
            log.retitle(conversation, task.title)
            said = select(Message).filter_by(
                conversation_id=conversation.id, kind=MessageKind.ASSISTANT_TEXT, recalled_at=None
            )
            for entry in db.session.scalars(said).all():
                log.blank(entry)


def _retitled(damage: Damage, task: Task) -> Json:
    for clash in damage.clashes:
        if clash.task_id == task.id:
            clash.title = task.title
    return damage.model_dump(mode="json")
