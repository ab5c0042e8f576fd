"""What follows a heartbeat that found something: its suggestions, and perhaps a notice."""

import sqlalchemy as sa

from app.accounts.actor import Actor, acting_for, load, take_turn
from app.core import outbox
from app.core.db import db, insert, transaction
from app.core.errors import Conflict, Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.queues import Queue
from app.llm.port import NoAnswer
from app.notifications import notices
from app.story.models import Event
from app.supervisor import switch
from app.supervisor.models import Feedback, Heartbeat, Mode, Review, Stage, Suggestion
from app.supervisor.reviews import service as reviews
from app.supervisor.suggestions import candidates
from app.supervisor.suggestions import service as suggestions
from app.supervisor.suggestions.candidates import Candidate

AGAIN = outbox.Topic("heartbeat.suggest", Queue.REVIEW)


def follow(review_id: str) -> None:
    review = db.session.get(Review, review_id)
    if review is None or review.stage is not Stage.SUGGESTING:
        return
    with acting_for(review.space_id) as actor:
        plan = db.session.get(Heartbeat, review.heartbeat_id) if review.heartbeat_id else None
        if plan and plan.mode is Mode.SUGGEST:
            _suggest(actor, review)
        _conclude(actor, review)


def retry(actor: Actor, review_id: str) -> Review:
    """Only the suggestions: no source is read again, and nobody is told again."""
    with transaction():
        take_turn(actor.user_id)
        review = load(actor, Review, review_id)
        switch.require_on(actor)
        if review.suggestion_error is None:
            raise Conflict(_("These suggestions have not failed."), reason="not_failed")
        review.suggestion_error, review.stage = None, Stage.SUGGESTING
        outbox.send(AGAIN, actor.workspace_id, review_id=review.id)
    return review


def again(review_id: str) -> None:
    if review := db.session.get(Review, review_id):
        with acting_for(review.space_id) as actor:
            _suggest(actor, review)
            _conclude(actor, review)


def is_under_way(actor: Actor) -> bool:
    own = sa.select(Review.id).filter_by(space_id=actor.user_id, stage=Stage.SUGGESTING)
    return db.session.scalar(own.limit(1)) is not None


def give_up(review_id: str) -> None:
    if review := db.session.get(Review, review_id):
        with acting_for(review.space_id) as actor:
            review.suggestion_error = _("Something went wrong on our side. Please try again.")
            _conclude(actor, review)


def _suggest(actor: Actor, review: Review) -> None:
    found, error = candidates.of(actor, review), None
    try:
        if found and (connection := reviews.connection_of(review)):
            with transaction():
                review.model_calls = Review.model_calls + 1
            found = candidates.worded(actor, connection, found)
    except NoAnswer as failure:
        found, error = [], failure.explain()
    except Refusal as refusal:
        found, error = [], refusal.message
    with transaction():
        take_turn(actor.user_id)
        review.suggestion_error = error
        _store(actor, review, found)


def _store(actor: Actor, review: Review, found: list[Candidate]) -> None:
    # While the model worded them, a quote may have been recalled.
    made = sa.exists().where(Suggestion.event_id == Event.id, Suggestion.space_id == actor.user_id)
    wanted = sa.select(Event.id).where(Event.id.in_([each.event_id for each in found]))
    free = set(db.session.scalars(wanted.where(~made, ~suggestions.is_recalled())))
    # Lists put the newest first, so the most salient is written last.
    for candidate in reversed(found):
        if candidate.event_id in free:
            insert(
                Suggestion(
                    id=new_id("sug"),
                    workspace_id=actor.workspace_id,
                    space_id=actor.user_id,
                    review_id=review.id,
                    kind=candidate.kind,
                    text=candidate.text,
                    confidence=candidate.confidence,
                    salience=candidate.salience,
                    event_id=candidate.event_id,
                )
            )


def _conclude(actor: Actor, review: Review) -> None:
    with transaction():
        take_turn(actor.user_id)
        if review.stage is not Stage.SUGGESTING:
            return
        if review.is_suggesting_again:
            review.stage = Stage.FINISHED
            return
        reviews.finish(review)
        if switch.is_on(actor) and switch.require_on(actor).feedback is Feedback.NOTIFICATION:
            # The same words every time: a notice leaves Canmou, and may show on a locked screen.
            notice = notices.Notice(
                event="supervisor.review_ready",
                title=_("The supervisor has news"),
                summary=_("An automatic review found something new. Read it in Canmou."),
                action_text=_("Open the review"),
                action_path=f"/supervisor?review={review.id}",
            )
            notices.notify(actor, review.id, notice)
