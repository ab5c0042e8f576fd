"""Taking a message's words out of the topics and drafts that noted them."""

from sqlalchemy import select

from app.assistant import drafts, topics
from app.assistant.models import Draft, Topic
from app.assistant.topics import LeftOpen, State
from app.assistant.workspace import Workspace
from app.conversations.provenance import Erasure, in_language_of
from app.core.db import db
from app.core.i18n import _


def erase_copies(erasure: Erasure) -> None:
    gone = erasure.source_ids
    found = select(Topic).where(Topic.id.in_(erasure.copy_ids)).with_for_update()
    for topic in db.session.scalars(found.execution_options(populate_existing=True)).all():
        was = State.model_validate(topic.state)
        left_open = {user_id: _without(left, gone) for user_id, left in was.left_open.items()}
        state = State(left_open=left_open, workspace=was.workspace)
        with in_language_of(topic.user_id):
            if state.workspace:
                _from_workspace(state.workspace, gone)
            if topic.draft_id:
                _from_draft(db.session.get_one(Draft, topic.draft_id), topic.title, state, gone)
            topics.store(topic, state)


def _without(left: LeftOpen, gone: frozenset[str]) -> LeftOpen:
    """What stays is listed, so that a part added later is dropped and not leaked."""
    stands = left.question and gone.isdisjoint(left.question.message_ids)
    return LeftOpen(
        at=left.at,
        asked=left.asked,
        question=left.question if stands else None,
        card_id=left.card_id,
        focus=left.focus,
        people=left.people,
    )


def _from_workspace(space: Workspace, gone: frozenset[str]) -> None:
    space.notes = [note for note in space.notes if note.message_id not in gone]
    if space.named_by in gone:
        space.title = _("An unnamed need")


def _from_draft(draft: Draft, old_title: str, state: State, gone: frozenset[str]) -> None:
    before, content = drafts.content_of(draft), drafts.content_of(draft)
    if state.workspace and content.title == old_title:
        content.title = state.workspace.title
    # A suggestion cites no message, but was made from all of them.
    is_touched = not gone.isdisjoint(content.covers)
    content.lines = [
        line
        for line in content.lines
        if gone.isdisjoint(line.message_ids) and not (line.is_suggested and is_touched)
    ]
    content.covers = [id_ for id_ in content.covers if id_ not in gone]
    if content != before:
        drafts.store(draft, content)
