"""Taking a message's words out of the topics and drafts that noted them."""

from sqlalchemy import select

from app.assistant import drafts
from app.assistant.models import Draft, Topic
from app.assistant.orders import Order
from app.assistant.topics import State
from app.assistant.workspace import Workspace
from app.conversations.copies import Erasure, in_language_of
from app.core.db import db
from app.core.i18n import _


def erase_copies(erasure: Erasure) -> None:
    gone = erasure.source_ids

    def stands(order: Order) -> bool:
        return gone.isdisjoint(order.message_ids)

    found = select(Topic).where(Topic.id.in_(erasure.copy_ids)).with_for_update()
    for topic in db.session.scalars(found.execution_options(populate_existing=True)).all():
        was = State.model_validate(topic.state)
        # What stays is listed, so that a part added later is dropped and not leaked.
        state = State(
            asking=was.asking if was.asking and stands(was.asking) else None,
            cards={card: order for card, order in was.cards.items() if stands(order)},
            set_aside={user: order for user, order in was.set_aside.items() if stands(order)},
            last_card=was.last_card,
            speaker=was.speaker,
            workspace=was.workspace,
        )
        with in_language_of(topic.user_id):
            if state.workspace:
                _from_workspace(state.workspace, gone)
                topic.readiness = state.workspace.readiness
            if topic.draft_id:
                _from_draft(db.session.get_one(Draft, topic.draft_id), topic.title, state, gone)
        topic.title = state.workspace.title if state.workspace else ""
        topic.state = state.stored()


def _from_workspace(space: Workspace, gone: frozenset[str]) -> None:
    space.notes = [note for note in space.notes if note.message_id not in gone]
    if space.named_by in gone:
        space.title = _("An unnamed need")


def _from_draft(draft: Draft, old_title: str, state: State, gone: frozenset[str]) -> None:
    before, content = drafts.content_of(draft), drafts.content_of(draft)
    if state.workspace and content.title == old_title:
        content.title = state.workspace.title
    content.lines = [line for line in content.lines if gone.isdisjoint(line.message_ids)]
    content.covers = [id_ for id_ in content.covers if id_ not in gone]
    if content != before:
        drafts.store(draft, content)
