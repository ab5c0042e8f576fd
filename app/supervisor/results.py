"""A review's result is the story store as it was cut on publishing, within the frozen scope."""

import sqlalchemy as sa

from app.accounts.actor import Actor
from app.core.db import Json, db
from app.story import summary
from app.story.cuts import Cut
from app.story.models import Event, Evidence, Relation, SourceKind
from app.story.summary import Summary
from app.supervisor.models import Review, Status
from app.supervisor.scopes import Frozen, Source

_KINDS = {
    Source.CONVERSATIONS: SourceKind.MESSAGE,
    Source.TASKS: SourceKind.TASK,
    Source.KNOWLEDGE: SourceKind.KNOWLEDGE,
}


def cut(actor: Actor, review: Review) -> Cut:
    """It shows nothing until the review has published, and nothing of a project since left."""
    scope, marks = Frozen.model_validate(review.scope), review.marks or {}
    return Cut({id_: marks[id_] for id_ in scope.readable(actor) if id_ in marks}, scope.until)


def of(
    actor: Actor,
    review: Review,
    *,
    only_new: bool = False,
    where: sa.ColumnElement[bool] | None = None,
    limit: int | None = None,
) -> Summary:
    """`where` is a condition on `Event`. `only_new` leaves out what the previous result had."""
    wanted = _within(review, only_new=only_new)
    return summary.of(
        cut(actor, review), where=wanted if where is None else wanted & where, limit=limit
    )


def has_news(actor: Actor, review: Review) -> bool:
    seen = cut(actor, review)
    events = sa.exists().where(Event.space_id.in_(seen.marks), seen.shows(Event))
    return bool(db.session.scalar(sa.select(events.where(_within(review, only_new=True)))))


def listed(actor: Actor, limit: int) -> list[Review]:
    """Those that have a result of their own, newest first."""
    mine = sa.select(Review).where(
        Review.space_id == actor.user_id, Review.status.in_([Status.COMPLETED, Status.PARTIAL])
    )
    newest = mine.order_by(Review.finished_at.desc(), Review.id.desc())
    return list(db.session.scalars(newest.limit(limit)))


def previous(review: Review) -> Review | None:
    """The person's last published review of the same scope and range."""
    mine = sa.select(Review.id, Review.scope).where(
        Review.space_id == review.space_id, Review.id != review.id, Review.marks.is_not(None)
    )
    asked = Frozen.model_validate(review.scope).asked
    with db.session.execute(mine.order_by(Review.finished_at.desc(), Review.id.desc())) as rows:
        same = next((id_ for id_, s in rows if Frozen.model_validate(s).asked == asked), None)
    return db.session.get(Review, same) if same else None


def _within(review: Review, *, only_new: bool) -> sa.ColumnElement[bool]:
    scope = Frozen.model_validate(review.scope)
    wanted: sa.ColumnElement[bool] = sa.true()
    if scope.since:
        wanted &= Event.occurred_at >= scope.since
    if set(scope.sources) != set(Source):
        kinds = [_KINDS[source] for source in scope.sources]
        wanted &= sa.exists().where(Evidence.event_id == Event.id, Evidence.source_kind.in_(kinds))
    if only_new and review.marks_before:
        is_new = Event.batch_id > sa.case(review.marks_before, value=Event.space_id, else_=0)
        wanted &= is_new | Event.id.in_(_linked_anew(review.marks_before, review.marks or {}))
    return wanted


def _linked_anew(before: Json, now: Json) -> sa.Select[str]:
    """An old statement is news again when it is found to replace or settle another."""
    # Adding nothing keeps SQLite on the batches' index, and off the space's.
    between = (
        (Relation.space_id + "" == id_) & Relation.batch_id.between(before.get(id_, 0) + 1, mark)
        for id_, mark in now.items()
    )
    return sa.select(Relation.event_id).where(sa.or_(sa.false(), *between))
