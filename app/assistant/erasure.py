"""Deleting a conversation, and taking a recalled message's words out of topics and drafts."""

import sqlalchemy as sa
from sqlalchemy import func, select, union

from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.assistant import drafts, topics
from app.assistant.models import Draft, Topic
from app.assistant.topics import LeftOpen, TopicState
from app.conversations import directory, provenance
from app.conversations.models import Conversation, Message, Provenance
from app.conversations.provenance import Erasure, in_language_of
from app.core import audit, clock
from app.core.db import db, transaction
from app.core.i18n import _
from app.proposals import gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import triggers, watch
from app.scheduling.graph import PREVIEW_LASTS
from app.scheduling.models import Trigger, TriggerStatus
from app.story.fold import Cut
from app.story.models import Evidence, StoryEvent
from app.supervisor.reviews import erasure as reviews
from app.tasks import erasure as tasks


def delete_conversation(actor: Actor, conversation_id: str, *, erase_quotes: bool = False) -> None:
    """Its words go, with their copies. What was confirmed in it stays, and so may quotes."""
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        directory.require_manager(actor, conversation)
        people = {actor.user_id, *(card.decider_id for card in _pending(conversation))}
        for user_id in sorted(people | {t.space_id for t in _waiting_triggers(conversation)}):
            lock_calendar(user_id)
        db.session.expire_all()
        load(actor, Conversation, conversation_id)
        db.session.refresh(conversation, with_for_update=True)

        standing = _waiting_triggers(conversation)
        gone = Stale(_("Its conversation was deleted."), reason="conversation_deleted")
        for proposal in _pending(conversation):
            gate.retire(proposal, gone)
        for trigger in standing:
            _close_and_watch(trigger)
        reviews.conversation_deleted(conversation)
        offers.erase(Proposal.conversation_id == conversation.id)
        _erase_elsewhere(conversation, keeps_quotes=not erase_quotes)
        audit.record(actor.workspace_id, actor.user_id, "conversation.deleted", conversation.id)
        undoable = tasks.deleted_by_cards_of(conversation.id)
        db.session.flush()
        db.session.delete(conversation)
        for task in undoable:
            tasks.erase_unless_undoable(task)


def published_quotes(conversation: Conversation) -> int:
    """How many quotes of it would outlive it."""
    published = Cut.of([conversation.space_id]).marks[conversation.space_id]
    quotes = (
        select(func.count())
        .select_from(Evidence)
        .join(StoryEvent, StoryEvent.id == Evidence.event_id)
    )
    return db.session.execute(
        quotes.where(
            Evidence.conversation_id == conversation.id,
            Evidence.recalled_at.is_(None),
            StoryEvent.batch_id <= published,
        )
    ).scalar_one()


def _erase_elsewhere(conversation: Conversation, *, keeps_quotes: bool) -> None:
    # The copies inside it go with it, and need no blanking first.
    db.session.execute(sa.delete(Provenance).filter_by(conversation_id=conversation.id))
    copied = select(Provenance.source_id).join(Message, Message.id == Provenance.source_id)
    sources = union(
        copied.where(Message.conversation_id == conversation.id),
        select(Evidence.source_id).filter_by(conversation_id=conversation.id),
    )
    provenance.erase(db.session.scalars(sources).all(), keeps_quotes=keeps_quotes)


def _pending(conversation: Conversation) -> list[Proposal]:
    cards = select(Proposal).filter_by(
        conversation_id=conversation.id, status=ProposalStatus.PENDING
    )
    return list(db.session.scalars(cards))


def _waiting_triggers(conversation: Conversation) -> list[Trigger]:
    """Triggers that wait for an answer here. One still to run finds another conversation."""
    waiting = select(Trigger).where(
        Trigger.conversation_id == conversation.id,
        Trigger.status != TriggerStatus.PENDING,
        Trigger.open_for.is_not(None) | (Trigger.status == TriggerStatus.WAITING_USER_REPLY),
    )
    return list(db.session.scalars(waiting))


def _close_and_watch(trigger: Trigger) -> None:
    """Deleting a conversation declines nothing: the task is raised again, an hour later."""
    trigger.status = TriggerStatus.CLOSED
    triggers.release(trigger)
    if trigger.task_id:
        with acting_for(trigger.space_id) as person:
            watch.look_at(person, clock.now() + PREVIEW_LASTS, timer=f"card:{trigger.task_id}")


def erase_copies(erasure: Erasure) -> None:
    gone = erasure.source_ids
    found = select(Topic).where(Topic.id.in_(erasure.copy_ids)).with_for_update()
    for topic in db.session.scalars(found.execution_options(populate_existing=True)).all():
        was = TopicState.model_validate(topic.state)
        left_open = {user_id: _without(left, gone) for user_id, left in was.left_open.items()}
        state = TopicState(left_open=left_open, workspace=was.workspace)
        with in_language_of(topic.user_id):
            if need := state.workspace:
                need.notes = [note for note in need.notes if note.message_id not in gone]
                if need.named_by in gone:
                    need.title = _("An unnamed need")
            if topic.draft_id:
                _from_draft(db.session.get_one(Draft, topic.draft_id), topic.title, state, gone)
            topics.store(topic, state)


def _without(left: LeftOpen, gone: frozenset[str]) -> LeftOpen:
    """Only listed fields are kept, so that one which is added later cannot leak erased words."""
    stands = left.question and gone.isdisjoint(left.question.message_ids)
    return LeftOpen(
        at=left.at,
        asked=left.asked,
        question=left.question if stands else None,
        card_id=left.card_id,
        focus=left.focus,
        people=left.people,
    )


def _from_draft(draft: Draft, old_title: str, state: TopicState, gone: frozenset[str]) -> None:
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
