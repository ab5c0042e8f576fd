"""Taking a deleted task's title out of what the scheduler wrote about it."""

from sqlalchemy import select, update

from app.conversations import cards, log
from app.conversations.copies import Erasure
from app.conversations.models import Conversation, Kind, Message
from app.core.db import db
from app.notifications.models import Notification
from app.scheduling.models import Preview, Trigger
from app.tasks.erasure import blank_notices
from app.tasks.models import Task


def erase_copies(erasure: Erasure) -> None:
    """It runs after the task's own row has been given another title."""
    gone = select(Task).where(Task.id.in_(erasure.source_ids), Task.deleted_at.is_not(None))
    for task in db.session.scalars(gone).all():
        triggers = db.session.scalars(select(Trigger).filter_by(task_id=task.id)).all()
        ids = [trigger.id for trigger in triggers]
        blank_notices(Notification.subject_id.in_(ids))
        previews = update(Preview).where(Preview.trigger_id.in_(ids))
        db.session.execute(previews.values(why_now="", explanation=""))
        for trigger in triggers:
            cards.reword(trigger.preview_id or trigger.id, task.title)
        own = select(Conversation).where(
            Conversation.space_id.in_({trigger.space_id for trigger in triggers}),
            Conversation.source_system == "scheduling",
            Conversation.channel_ref == task.id,
        )
        for conversation in db.session.scalars(own).all():
            log.retitle(conversation, task.title)
            said = select(Message).filter_by(
                conversation_id=conversation.id, kind=Kind.ASSISTANT_TEXT, recalled_at=None
            )
            for entry in db.session.scalars(said).all():
                log.blank(entry)
