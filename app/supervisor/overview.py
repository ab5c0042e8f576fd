"""A result as the work review shows it: three bounded lists, who found them, what is missing."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from app.accounts.actor import Actor, load
from app.core.db import db
from app.core.errors import Forbidden
from app.story import replacements
from app.story.models import Batch, Event, EventKind, Relation, RelationKind
from app.story.summary import Point
from app.supervisor import results
from app.supervisor.models import Review, Status
from app.supervisor.scopes import Frozen

FIRST, MOST = 20, 1280

_BEARS_ON_ANOTHER = sa.exists().where(
    Relation.event_id == Event.id,
    Relation.kind.not_in((RelationKind.ABOUT, RelationKind.MENTIONS, RelationKind.RESOLVES)),
)
PARTS = {
    "decisions": Event.kind == EventKind.DECISION,
    "changes": Event.kind.in_((EventKind.OPTION, EventKind.DONE, EventKind.TASK))
    | _BEARS_ON_ANOTHER,
    "open_items": Event.kind == EventKind.OPEN_ITEM,
}
"""Each list has a limit of its own, so that many tasks cannot push the decisions out."""


@dataclass(frozen=True)
class Part:
    points: list[Point]
    """Newest first."""
    is_whole: bool
    next_limit: int | None


@dataclass(frozen=True)
class Overview:
    parts: dict[str, Part]
    questions: list[replacements.Question]
    made_by: list[str]
    """A result builds on earlier readings, which another model may have made."""
    covered: list[str]
    missed: list[str]
    """The ids of the spaces that the person could not read then, or cannot now."""


def chosen(actor: Actor, review_id: str | None) -> Review | None:
    """That result however old it is, or else the newest."""
    if not review_id:
        return next(iter(results.listed(actor, 1)), None)
    review = load(actor, Review, review_id)
    if review.marks is None:
        raise Forbidden
    return review


def latest_attempt(actor: Actor) -> Review | None:
    own = sa.select(Review).filter_by(space_id=actor.user_id)
    tried = own.where(Review.status != Status.SKIPPED)
    return db.session.scalar(tried.order_by(Review.id.desc()).limit(1))


def of(actor: Actor, review: Review, limits: Mapping[str, int]) -> Overview:
    parts = {}
    for name, where in PARTS.items():
        limit = min(max(limits[name], FIRST), MOST)
        summary = results.of(actor, review, where=where, limit=limit)
        next_limit = limit * 2 if limit < MOST else None
        parts[name] = Part(getattr(summary, name)[::-1], summary.is_whole, next_limit)
    cut = results.cut(actor, review)
    seen = ((Batch.space_id == id_) & (Batch.id <= mark) for id_, mark in cut.marks.items())
    makers = sa.select(Batch.made_by).where(sa.or_(sa.false(), *seen)).distinct()
    scope = Frozen.model_validate(review.scope)
    covered = set(scope.readable(actor)) - set(review.missed_spaces)
    return Overview(
        parts,
        replacements.questions(cut),
        made_by=sorted(db.session.scalars(makers)) or [review.made_by],
        covered=[name for key, name in scope.spaces.items() if key in covered],
        missed=[key for key in scope.spaces if key not in covered],
    )
