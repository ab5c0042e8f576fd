from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.core.i18n import _
from app.core.shapes import Deadline, Instant, Key, Moment, Shape
from app.core.web.api import Api
from app.story.fold import ThingState
from app.story.history import StoryPoint
from app.story.promises import Promise
from app.supervisor import settings
from app.supervisor.models import Feedback, Review, ReviewStage, ReviewStatus
from app.supervisor.reviews import results
from app.supervisor.reviews import service as reviews
from app.supervisor.scopes import ChosenScope, ReviewSource

api = Api("supervisor")

PATH = "/supervisor/reviews"
MOST_PROJECTS = 500


class Switch(Shape):
    enabled: bool


class SupervisorOut(BaseModel, from_attributes=True):
    enabled: bool
    connection_id: str | None
    batch_lines: int
    batch_characters: int
    feedback: Feedback


class ProjectScope(Shape):
    project_ids: list[Key] = Field(min_length=1, max_length=MOST_PROJECTS)


def _either(value: object, read: ValidatorFunctionWrapHandler) -> object:
    """Left to itself, a union reports each form that failed, under its Python name."""
    try:
        return read(value)
    except ValidationError:
        message = _(
            'Give "global", or {"project_ids": [...]} with 1 to %(most)s project ids.',
            most=MOST_PROJECTS,
        )
        raise ValueError(message) from None


GlobalOrProjects = Annotated[Literal["global"] | ProjectScope, WrapValidator(_either)]


class NewReview(Shape):
    scope: GlobalOrProjects
    sources: list[ReviewSource] | None = Field(None, description="All of them if omitted")
    since: Moment | None = Field(None, alias="from")
    until: Deadline | None = Field(None, alias="to")
    afresh: bool = Field(False, description="Read unchanged sources again")


class QuoteOut(BaseModel):
    message_id: str = Field(description="The source's own id")
    quote: str


class ReviewItem(BaseModel):
    id: str
    text: str
    replaces: str | None
    may_replace: str | None = Field(description="What it probably replaces, until someone says")
    state: ThingState
    done: bool = Field(description="Someone said so. False means that it is not known")
    source_recalled: bool = Field(description="Then `text` may be only the name of its subject")
    occurred_at: Instant
    due_at: Instant | None
    evidence: list[QuoteOut]


class PromiseOut(BaseModel):
    id: str
    who: str = Field(description="The name of the person who agreed")
    what: str
    due_at: Instant
    evidence: list[QuoteOut]


class ReviewResult(BaseModel):
    decisions: list[ReviewItem] = Field(description="Replaced ones too")
    changes: list[ReviewItem]
    open_items: list[ReviewItem]
    promises: list[PromiseOut]


class ReviewOut(BaseModel, from_attributes=True):
    run_id: str = Field(validation_alias="id")
    status: ReviewStatus
    stage: ReviewStage
    stopping: ReviewStatus | None
    to_read: int
    read: int
    batches: int
    model_calls: int
    dropped_quotes: int
    omitted: int
    missed_spaces: list[str]
    error: str | None
    error_detail: str | None
    result: ReviewResult | None = Field(None, description="Null until it is published")


@api.operation("PUT", "/supervisor")
def turn(body: Switch) -> SupervisorOut:
    """Switch your supervisor on or off. Its data is kept."""
    return SupervisorOut.model_validate(settings.switch(current_actor(), on=body.enabled))


@api.operation("POST", PATH)
def start(body: NewReview) -> ReviewOut:
    """Start a review. A person runs one at a time."""
    watched = ChosenScope(
        project_ids=() if body.scope == "global" else tuple(body.scope.project_ids),
        sources=tuple(ReviewSource if body.sources is None else body.sources),
        since=body.since,
        until=body.until,
    )
    return ReviewOut.model_validate(reviews.start(current_actor(), watched, afresh=body.afresh))


@api.operation("GET", f"{PATH}/<run_id>")
def show(run_id: str) -> ReviewOut:
    """A review's progress, and its result once there is one."""
    actor = current_actor()
    review = load(actor, Review, run_id)
    run = ReviewOut.model_validate(review)
    if review.marks is not None:
        found = results.of(actor, review)
        run.result = ReviewResult(
            decisions=list(map(item_of, found.decisions)),
            changes=list(map(item_of, found.changes)),
            open_items=list(map(item_of, found.open_items)),
            promises=list(map(_promise, results.promised(actor, review))),
        )
    return run


@api.operation("POST", f"{PATH}/<run_id>/pause")
def pause(run_id: str) -> ReviewOut:
    """Pause after the batch in hand."""
    return ReviewOut.model_validate(reviews.pause(current_actor(), run_id))


@api.operation("POST", f"{PATH}/<run_id>/resume")
def resume(run_id: str) -> ReviewOut:
    """Continue a paused or failed review with the model that is chosen now."""
    return ReviewOut.model_validate(reviews.resume(current_actor(), run_id))


@api.operation("POST", f"{PATH}/<run_id>/cancel")
def cancel(run_id: str) -> ReviewOut:
    """Stop for good. The next review reuses what was saved."""
    return ReviewOut.model_validate(reviews.cancel(current_actor(), run_id))


@api.operation("POST", f"{PATH}/<run_id>/retry")
def retry(run_id: str) -> ReviewOut:
    """Run the same scope again, as a new review."""
    return ReviewOut.model_validate(reviews.retry(current_actor(), run_id))


def _promise(one: Promise) -> PromiseOut:
    said = [QuoteOut(message_id=m.source_message_id, quote=m.text) for m in one.messages]
    return PromiseOut(id=one.id, who=one.who, what=one.what, due_at=one.due_at, evidence=said)


def item_of(point: StoryPoint) -> ReviewItem:
    thing = point.thing
    return ReviewItem(
        id=thing.id,
        text=thing.text if thing.is_reworded else point.event.text,
        replaces=thing.replaces,
        may_replace=thing.may_replace,
        state=thing.state,
        done=thing.is_done,
        source_recalled=any(quote.recalled_at for quote in point.evidence),
        occurred_at=point.event.occurred_at,
        due_at=thing.due_at,
        evidence=[
            QuoteOut(message_id=q.source_ref, quote=q.quote) for q in point.evidence if q.quote
        ],
    )
