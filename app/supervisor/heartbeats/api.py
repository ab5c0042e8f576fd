from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
from app.core.shapes import Instant, Shape
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.heartbeats.service import HeartbeatFields
from app.supervisor.models import Heartbeat, SuggestionKind, Verdict
from app.supervisor.suggestions import generation
from app.supervisor.suggestions import service as suggestions

api = Api("heartbeats")


class HeartbeatOut(HeartbeatFields):
    id: str
    next_run_at: Instant | None = Field(description="Null while it is paused")
    unavailable_project_ids: list[str]

    @classmethod
    def showing(cls, plan: Heartbeat) -> "HeartbeatOut":
        return cls(
            id=plan.id,
            next_run_at=plan.next_run_at,
            unavailable_project_ids=heartbeats.unavailable(current_actor(), plan),
            **HeartbeatFields.of(plan).model_dump(),
        )


class Begun(BaseModel):
    run_id: str


class SuggestionQuote(BaseModel):
    message_id: str = Field(description="The source's own id")
    quote: str


class SuggestionOut(BaseModel):
    id: str
    run_id: str | None
    kind: SuggestionKind
    text: str
    confidence: float
    salience: float
    verdict: Verdict
    evidence: list[SuggestionQuote]

    @classmethod
    def of(cls, cited: suggestions.Cited) -> "SuggestionOut":
        row = cited.suggestion
        return cls(
            id=row.id,
            run_id=row.review_id,
            kind=row.kind,
            text=row.text,
            confidence=row.confidence,
            salience=row.salience,
            verdict=row.verdict,
            evidence=[
                SuggestionQuote(message_id=e.source_ref, quote=e.quote) for e in cited.evidence
            ],
        )


class WhichSuggestions(Paged):
    verdict: Verdict = Verdict.PENDING


class Judged(Shape):
    verdict: Verdict


@api.operation("GET", "/supervisor/plans")
def listed() -> Page[HeartbeatOut]:
    """The caller's heartbeat plans, oldest first."""
    return Page(items=list(map(HeartbeatOut.showing, heartbeats.listed(current_actor()))))


@api.operation("POST", "/supervisor/plans")
def create(body: HeartbeatFields) -> HeartbeatOut:
    """Save a plan and set it going."""
    return HeartbeatOut.showing(heartbeats.create(current_actor(), body))


@api.operation("PUT", "/supervisor/plans/<plan_id>")
def change(plan_id: str, body: HeartbeatFields) -> HeartbeatOut:
    """Replace a plan's fields. A paused plan stays paused."""
    return HeartbeatOut.showing(heartbeats.change(current_actor(), plan_id, body))


@api.operation("DELETE", "/supervisor/plans/<plan_id>")
def remove(plan_id: str) -> Nothing:
    """Delete a plan. Its runs and suggestions stay."""
    heartbeats.remove(current_actor(), plan_id)
    return Nothing()


@api.operation("POST", "/supervisor/plans/<plan_id>/pause")
def pause(plan_id: str) -> HeartbeatOut:
    """Stop a plan's scheduled runs."""
    return HeartbeatOut.showing(heartbeats.pause(current_actor(), plan_id))


@api.operation("POST", "/supervisor/plans/<plan_id>/resume")
def resume(plan_id: str) -> HeartbeatOut:
    """Carry on from the plan's next time."""
    return HeartbeatOut.showing(heartbeats.resume(current_actor(), plan_id))


@api.operation("POST", "/supervisor/plans/<plan_id>/run")
def run(plan_id: str) -> Begun:
    """Run a plan now, without changing its next time."""
    return Begun(run_id=heartbeats.run_now(current_actor(), plan_id).id)


@api.operation("POST", "/supervisor/reviews/<run_id>/suggest")
def suggest(run_id: str) -> Begun:
    """Try a run's failed suggestions again."""
    return Begun(run_id=generation.retry(current_actor(), run_id).id)


@api.operation("GET", "/supervisor/suggestions")
def suggested(query: WhichSuggestions) -> Page[SuggestionOut]:
    """The caller's suggestions, newest first."""
    found = suggestions.listed(
        current_actor(), [query.verdict], before=query.cursor, limit=PAGE_SIZE + 1
    )
    return page_of(list(map(SuggestionOut.of, found)), lambda each: each.id)


@api.operation("POST", "/supervisor/suggestions/<suggestion_id>/decide")
def decide(suggestion_id: str, body: Judged) -> SuggestionOut:
    """A memory is `confirmed` or `ignored`, and a task `done` or `ignored`."""
    return SuggestionOut.of(suggestions.decide(current_actor(), suggestion_id, body.verdict))
