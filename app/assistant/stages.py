"""A topic after its draft: its stage follows the plan, which changes outside any turn."""

from sqlalchemy import select

from app.accounts.actor import Actor, acting_for
from app.accounts.models import User
from app.assistant import drafts
from app.assistant.models import Draft, Stage, Topic
from app.conversations import cards
from app.core.db import db, transaction
from app.core.i18n import _
from app.tasks.items import overview
from app.tasks.models import Plan, Status, Task
from app.tasks.plans import service as plans

MOST_ITEMS_TOLD = 15


def follow(user_id: str) -> None:
    """This person's tasks have changed."""
    kicked_off = select(Topic).join(Draft).where(Draft.proposal_id.is_not(None))
    their_workspace = select(User.workspace_id).where(User.id == user_id).scalar_subquery()
    if found := db.session.scalars(kicked_off.where(Topic.workspace_id == their_workspace)).all():
        with acting_for(user_id) as person, transaction():
            for topic in found:
                if topic.space_id in person.spaces:
                    settle(topic)


def settle(topic: Topic) -> None:
    """For a topic that has a draft."""
    draft = db.session.get_one(Draft, topic.draft_id)
    card = drafts.proposal_of(draft)
    made = drafts.plan_made_by(card) if card else None
    plan = db.session.get(Plan, made) if made else None
    if topic.plan_id != (plan_id := plan.id if plan else None):
        topic.plan_id = plan_id
        cards.refresh(draft.id)
    if plan is None:
        is_over = drafts.is_launched(draft) or drafts.content_of(draft).is_discarded
        topic.stage = None if is_over else Stage.DRAFT
        return
    open_items = select(Task.id).filter_by(plan_id=plan.id, completed_at=None, deleted_at=None)
    topic.stage = Stage.EXECUTING if db.session.scalar(open_items.limit(1)) else Stage.DONE


def report(actor: Actor, plan_id: str) -> str:
    """How the plan's items and those added since stand, the open ones first."""
    progress = plans.progress(actor, plan_id)
    plan, items = progress.plan, progress.items + plans.added_since(progress.plan)
    done = sum(not item.is_open for item in items)
    head = _("“%(title)s”: %(done)s of %(all)s done.", title=plan.title, done=done, all=len(items))
    told = sorted(items, key=lambda item: (not item.is_open, item.status is not Status.BLOCKED))
    lines = [
        f"{number}. {' · '.join([row.task.title, *overview.notes(row, with_to_do=True)])}"
        for number, row in enumerate(overview.rows(told[:MOST_ITEMS_TOLD]), 1)
    ]
    if more := len(told[MOST_ITEMS_TOLD:]):
        lines.append(_("and %(more)d more", more=more))
    return "\n".join([head, *lines])
