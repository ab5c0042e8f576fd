"""A recalled message's words leave the workspaces and drafts that noted them."""

from sqlalchemy import select

from app.accounts.actor import acting_for
from app.assistant import drafts
from app.assistant.models import Draft, Topic
from app.assistant.topics import State
from app.assistant.workspace import Workspace
from app.conversations.models import Message
from app.core.db import db, transaction
from app.core.i18n import _


def forget(message_id: str) -> None:
    message = db.session.get(Message, message_id)
    if message is None:
        return
    here = select(Topic).filter_by(conversation_id=message.conversation_id)
    with transaction():
        for topic in db.session.scalars(here.where(Topic.title != "")).all():
            state = State.model_validate(topic.state)
            space = state.workspace
            if space and topic.user_id and space.draws_on(message_id):
                with acting_for(topic.user_id):
                    _erase(topic, space, message_id)
                topic.state = state.stored()


def _erase(topic: Topic, space: Workspace, message_id: str) -> None:
    old_title = space.title
    space.notes = [note for note in space.notes if note.message_id != message_id]
    if space.named_by == message_id:
        space.title = _("An unnamed need")
    topic.title, topic.readiness = space.title, space.readiness
    if topic.draft_id:
        draft = db.session.get_one(Draft, topic.draft_id)
        content = drafts.content_of(draft)
        content.title = space.title if content.title == old_title else content.title
        content.lines = [line for line in content.lines if message_id not in line.message_ids]
        drafts.store(draft, content)
