"""A review of one project's new messages, for someone who has asked for just that."""

from datetime import timedelta

import sqlalchemy as sa

from app.accounts.actor import Actor, acting_for, actor_of, take_turn
from app.accounts.models import User
from app.core import clock, outbox
from app.core.db import db, transaction
from app.core.queues import Queue
from app.supervisor import reviews, switch
from app.supervisor.models import Heartbeat, Preferences
from app.supervisor.scopes import Source, Watched

ASKED = outbox.Topic("review.asked", Queue.REVIEW)
WAIT = timedelta(seconds=5)


def ask(actor: Actor, project_id: str, *, after: timedelta = timedelta()) -> None:
    with transaction():
        outbox.send(
            ASKED,
            actor.workspace_id,
            at=clock.now() + after,
            timer=f"asked:{actor.user_id}:{actor.space(project_id)}",
            user_id=actor.user_id,
            project_id=project_id,
        )


def begin(user_id: str, project_id: str) -> None:
    """It waits for a review that is running, whose scope may end before the message."""
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor, transaction():
        take_turn(user_id)
        if project_id not in actor.spaces:
            return
        if reviews.busy(actor):
            ask(actor, project_id, after=WAIT)
            return
        watched = Watched(project_ids=(project_id,), sources=(Source.CONVERSATIONS,))
        switch.settings_of(actor)
        reviews.start(actor, watched, even_if_off=True)


def is_scheduled(workspace_id: str, project_id: str) -> bool:
    """Whether anyone's heartbeat plan will review this project."""
    running = (
        sa.select(Heartbeat, User)
        .join(User, User.id == Heartbeat.space_id)
        .join(Preferences, Preferences.user_id == User.id)
        .where(Heartbeat.workspace_id == workspace_id, Heartbeat.next_run_at.is_not(None))
    )
    return any(
        project_id in (plan.project_ids or [project_id]) and project_id in actor_of(user).spaces
        for plan, user in db.session.execute(running.where(Preferences.enabled))
    )
