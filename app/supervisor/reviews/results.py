"""A review's result is the story store as it was cut on publishing, within the frozen scope."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from app.accounts import projects
from app.accounts.actor import Actor, load
from app.core.db import Json, db
from app.core.errors import Conflict, Forbidden
from app.story import history, promises, replacements
from app.story.fold import Cut
from app.story.history import StageSummary, StoryPoint
from app.story.models import (
    BY_RULES,
    Batch,
    EventKind,
    Evidence,
    Relation,
    RelationKind,
    SourceKind,
    StoryEvent,
)
from app.supervisor import settings
from app.supervisor.models import Review, ReviewStatus
from app.supervisor.scopes import ChosenScope, FrozenScope, ReviewSource

_KINDS = {
    ReviewSource.CONVERSATIONS: SourceKind.MESSAGE,
    ReviewSource.TASKS: SourceKind.TASK,
    ReviewSource.KNOWLEDGE: SourceKind.KNOWLEDGE,
}
FIRST, MOST = 20, 1280

_BEARS_ON_ANOTHER = sa.exists().where(
    Relation.event_id == StoryEvent.id,
    Relation.kind.not_in((RelationKind.ABOUT, RelationKind.MENTIONS, RelationKind.RESOLVES)),
)
PARTS = {
    "decisions": StoryEvent.kind == EventKind.DECISION,
    "changes": StoryEvent.kind.in_((EventKind.OPTION, EventKind.DONE, EventKind.TASK))
    | _BEARS_ON_ANOTHER,
    "open_items": StoryEvent.kind == EventKind.OPEN_ITEM,
}
"""Each list has a limit of its own, so that many tasks cannot push the decisions out."""


def cut(actor: Actor, review: Review) -> Cut:
    """It shows nothing until the review has published, and nothing of a project since left."""
    scope, marks = FrozenScope.model_validate(review.scope), review.marks or {}
    return Cut({id_: marks[id_] for id_ in scope.readable(actor) if id_ in marks}, scope.until)


def of(
    actor: Actor,
    review: Review,
    *,
    only_new: bool = False,
    where: sa.ColumnElement[bool] | None = None,
    limit: int | None = None,
) -> StageSummary:
    """`where` is a condition on `StoryEvent`. `only_new` omits what the previous result had."""
    wanted = _within(review, only_new=only_new)
    return history.summarize(
        cut(actor, review), where=wanted if where is None else wanted & where, limit=limit
    )


def promised(actor: Actor, review: Review, *, only_new: bool = False) -> list[promises.Promise]:
    scope = FrozenScope.model_validate(review.scope)
    if ReviewSource.CONVERSATIONS not in scope.sources:
        return []
    before = Cut(review.marks_before or {}) if only_new else None
    return promises.of(cut(actor, review), scope.since, after=before)


def has_news(actor: Actor, review: Review) -> bool:
    seen = cut(actor, review)
    events = sa.exists().where(StoryEvent.space_id.in_(seen.marks), seen.shows(StoryEvent))
    is_news = db.session.scalar(sa.select(events.where(_within(review, only_new=True))))
    return bool(is_news or promised(actor, review, only_new=True))


def listed(actor: Actor, limit: int) -> list[Review]:
    """Those that have a result of their own, newest first."""
    mine = sa.select(Review).where(
        Review.space_id == actor.user_id,
        Review.status.in_([ReviewStatus.COMPLETED, ReviewStatus.PARTIAL]),
    )
    newest = mine.order_by(Review.finished_at.desc(), Review.id.desc())
    return list(db.session.scalars(newest.limit(limit)))


def previous(review: Review) -> Review | None:
    """The person's last published review of the same scope and range."""
    mine = sa.select(Review.id, Review.scope).where(
        Review.space_id == review.space_id, Review.id != review.id, Review.marks.is_not(None)
    )
    asked = FrozenScope.model_validate(review.scope).asked
    with db.session.execute(mine.order_by(Review.finished_at.desc(), Review.id.desc())) as rows:
        same = next((id_ for id_, s in rows if FrozenScope.model_validate(s).asked == asked), None)
    return db.session.get(Review, same) if same else None


def _within(review: Review, *, only_new: bool) -> sa.ColumnElement[bool]:
    scope = FrozenScope.model_validate(review.scope)
    wanted: sa.ColumnElement[bool] = sa.true()
    if scope.since:
        wanted &= StoryEvent.occurred_at >= scope.since
    if set(scope.sources) != set(ReviewSource):
        kinds = [_KINDS[source] for source in scope.sources]
        wanted &= sa.exists().where(
            Evidence.event_id == StoryEvent.id, Evidence.source_kind.in_(kinds)
        )
    if only_new and review.marks_before:
        is_new = StoryEvent.batch_id > sa.case(
            review.marks_before, value=StoryEvent.space_id, else_=0
        )
        wanted &= is_new | StoryEvent.id.in_(_linked_anew(review.marks_before, review.marks or {}))
    return wanted


def _linked_anew(before: Json, now: Json) -> sa.Select[str]:
    """An old statement is news again when it is found to replace or settle another."""
    # `+ ""` stops SQLite from using the index on the space, so it uses the one on the batch.
    between = (
        (Relation.space_id + "" == id_) & Relation.batch_id.between(before.get(id_, 0) + 1, mark)
        for id_, mark in now.items()
    )
    return sa.select(Relation.event_id).where(sa.or_(sa.false(), *between))


@dataclass(frozen=True)
class ResultPart:
    points: list[StoryPoint]
    """Newest first."""
    is_whole: bool
    next_limit: int | None


@dataclass(frozen=True)
class ResultOverview:
    parts: dict[str, ResultPart]
    questions: list[replacements.UnsureReplacement]
    promised: list[promises.Promise]
    made_by: list[str]
    """A result builds on earlier readings, which another model may have made."""
    covered: list[str]
    missed: list[str]
    """The ids of the spaces that the person could not read then, or cannot now."""


def chosen(actor: Actor, review_id: str | None) -> Review | None:
    """That result however old it is, or else the newest."""
    if not review_id:
        return next(iter(listed(actor, 1)), None)
    review = load(actor, Review, review_id)
    if review.marks is None:
        raise Forbidden
    return review


def better_reader(actor: Actor, watched: ChosenScope | None) -> str | None:
    """The chosen model's name, if it has not read again what the built-in reader read here."""
    if watched is None:
        return None
    try:
        connection = settings.chosen_model(actor)
    except Conflict:
        return None
    active = {actor.user_id, *(project.id for project in projects.active(actor))}
    for space_id in active.intersection(watched.project_ids or active) if connection else ():
        here = sa.select(sa.func.max(Batch.id)).filter_by(space_id=space_id)
        by_rules = db.session.scalar(here.filter_by(made_by=BY_RULES))
        again = here.join(Review, Review.id == Batch.review_id).where(
            Review.afresh, Review.marks.is_not(None), Batch.made_by != BY_RULES
        )
        if connection and by_rules and by_rules > (db.session.scalar(again) or 0):
            return connection.name
    return None


def latest_attempt(actor: Actor) -> Review | None:
    """The last to end, which may be an older run that was continued."""
    own = sa.select(Review).filter_by(space_id=actor.user_id)
    ended = sa.func.coalesce(Review.finished_at, Review.created_at)
    tried = own.where(Review.status != ReviewStatus.SKIPPED)
    return db.session.scalar(tried.order_by(ended.desc(), Review.id.desc()).limit(1))


def overview(actor: Actor, review: Review, limits: Mapping[str, int]) -> ResultOverview:
    parts = {}
    for name, where in PARTS.items():
        limit = min(max(limits[name], FIRST), MOST)
        summary = of(actor, review, where=where, limit=limit)
        next_limit = limit * 2 if limit < MOST else None
        parts[name] = ResultPart(getattr(summary, name)[::-1], summary.is_whole, next_limit)
    shown = cut(actor, review)
    seen = ((Batch.space_id == id_) & (Batch.id <= mark) for id_, mark in shown.marks.items())
    makers = sa.select(Batch.made_by).where(sa.or_(sa.false(), *seen)).distinct()
    scope = FrozenScope.model_validate(review.scope)
    covered = set(scope.readable(actor)) - set(review.missed_spaces)
    return ResultOverview(
        parts,
        replacements.unsure(shown),
        promised(actor, review)[: -FIRST - 1 : -1],
        made_by=sorted(db.session.scalars(makers)) or [review.made_by],
        covered=[name for key, name in scope.spaces.items() if key in covered],
        missed=[key for key in scope.spaces if key not in covered],
    )
