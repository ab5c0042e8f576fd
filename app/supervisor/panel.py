"""The feedback panel: what the latest result says about one conversation, task or plan."""

from dataclasses import dataclass
from typing import Annotated, cast

import sqlalchemy as sa
from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.conversations import directory, log
from app.conversations.models import Conversation, MessageKind
from app.core import dates
from app.core.db import db, transaction
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Blank, Key, Shape, parse
from app.core.text import clip_line
from app.core.web.pages import dialog, done, go, is_htmx
from app.notifications import notices
from app.story.fold import ThingState
from app.story.history import StoryPoint
from app.story.models import EventKind, Evidence, StoryEvent
from app.supervisor import settings
from app.supervisor.models import Review
from app.supervisor.reviews import results
from app.supervisor.scopes import FrozenScope, ReviewSource
from app.tasks.models import Plan, Task

PanelTarget = Conversation | Task | Plan

RESULTS_TRIED = 20
EVENTS_READ = 200
POINTS_SHOWN = 5
CHOICES = 20
MAX_POINT_LENGTH = 300

_TARGETS: tuple[type[PanelTarget], ...] = (Conversation, Task, Plan)

views = Blueprint("feedback", __name__, url_prefix="/supervisor/panel/<conversation_id>")


@dataclass(frozen=True)
class PanelFeedback:
    """Each list has the newest few points, oldest first."""

    review: Review
    scope: FrozenScope
    conclusions: list[StoryPoint]
    progress: list[StoryPoint]
    open_items: list[StoryPoint]
    is_whole: bool

    @property
    def sections(self) -> list[tuple[str, list[StoryPoint]]]:
        named = {
            _("Conclusions"): self.conclusions,
            _("Changes"): self.progress,
            _("Still open"): self.open_items,
        }
        return [(title, points) for title, points in named.items() if points]


def target_of(actor: Actor, target_id: str | None) -> PanelTarget | None:
    """None too once it is deleted or out of the person's reach."""
    for model in _TARGETS if target_id else ():
        row = cast(PanelTarget | None, db.session.get(model, target_id))
        if row and row.space_id in actor.spaces:
            return row
    return None


def followed(actor: Actor, conversation: Conversation) -> PanelTarget:
    """A conversation that was opened to schedule a task stands for that task."""
    is_about_task = conversation.source_system == "scheduling"
    return (is_about_task and target_of(actor, conversation.channel_ref)) or conversation


def choices(actor: Actor) -> list[tuple[str, list[PanelTarget]]]:
    """The newest of each kind that the panel can be pinned to."""

    def newest(model: type[Task | Plan]) -> list[PanelTarget]:
        rows = sa.select(model).where(model.space_id.in_(actor.spaces))
        return list(db.session.scalars(rows.order_by(model.id.desc()).limit(CHOICES)))

    return [
        (_("Conversations"), [*directory.recent(actor, CHOICES)]),
        (_("Tasks"), newest(Task)),
        (_("Plans"), newest(Plan)),
    ]


def latest(actor: Actor, target: PanelTarget) -> PanelFeedback | None:
    """A result that was announced by a notification is not repeated here."""
    for review in results.listed(actor, RESULTS_TRIED):
        if not notices.about(review.id) and (card := card_of(actor, review, target)):
            return card
    return None


def card_of(actor: Actor, review: Review, target: PanelTarget) -> PanelFeedback | None:
    scope = FrozenScope.model_validate(review.scope)
    source = ReviewSource.CONVERSATIONS if isinstance(target, Conversation) else ReviewSource.TASKS
    if not review.marks or target.space_id not in scope.spaces or source not in scope.sources:
        return None
    quoting = StoryEvent.id.in_(sa.select(Evidence.event_id).where(_is_from(target)))
    summary = results.of(actor.within(target.space_id), review, where=quoting, limit=EVENTS_READ)
    standing = [one for one in summary.decisions if one.thing.state is not ThingState.REPLACED]
    lists = standing, summary.changes, summary.open_items
    conclusions, progress, open_items = (points[-POINTS_SHOWN:] for points in lists)
    is_whole = summary.is_whole and all(len(points) <= POINTS_SHOWN for points in lists)
    card = PanelFeedback(review, scope, conclusions, progress, open_items, is_whole)
    return card if card.sections else None


def may_send(target: PanelTarget, into: Conversation) -> bool:
    """Others read a project's conversation, so it takes nothing from another space."""
    return into.project_id is None or target.space_id == into.space_id


def _feedback(
    actor: Actor, into: Conversation, review_id: str, target_id: str
) -> tuple[str, list[str]]:
    """Its text, which names none of the review's other spaces, and the ids of its sources."""
    settings.require_on(actor)
    target = target_of(actor, target_id)
    card = target and card_of(actor, load(actor, Review, review_id), target)
    if not target or not card:
        raise Forbidden
    if not may_send(target, into):
        message = _("Feedback from another space cannot be sent to a project's conversation.")
        raise Conflict(message, reason="other_space")
    opening = _(
        "The supervisor's feedback on “%(title)s”, up to %(when)s. %(name)s sent it here.",
        title=target.title,
        when=dates.when(card.scope.until),
        name=actor.name,
    )
    sections = [
        "\n".join(
            [f"**{title}**", *(f"- {_line(p, as_change=points is card.progress)}" for p in points)]
        )
        for title, points in card.sections
    ]
    quotes = [q for _title, points in card.sections for point in points for q in point.evidence]
    return "\n\n".join([opening, *sections]), [target.id, *(q.source_id for q in quotes)]


def post_feedback(actor: Actor, conversation_id: str, review_id: str, target_id: str) -> None:
    """It is the assistant's text, so no review takes it for evidence. A repeat adds nothing."""
    key = f"feedback:{review_id}:{target_id}"
    with transaction():
        into = load(actor, Conversation, conversation_id)
        log.lock(into)
        text, sources = _feedback(actor, into, review_id, target_id)
        if not log.by_source_id(into.id, key):
            log.append(
                into, MessageKind.ASSISTANT_TEXT, text, made_from=sources, source_message_id=key
            )


def _is_from(target: PanelTarget) -> sa.ColumnElement[bool]:
    if isinstance(target, Conversation):
        return Evidence.conversation_id == target.id
    parts = sa.select(Task.id).where(Task.plan_id == target.id)
    return Evidence.source_id.in_(
        [target.id, *target.source_message_ids, *db.session.scalars(parts)]
    )


def _line(point: StoryPoint, *, as_change: bool) -> str:
    is_statement = point.event.kind not in (EventKind.TASK, EventKind.DONE)
    text = clip_line(point.thing.text if is_statement else point.event.text, MAX_POINT_LENGTH)
    old = point.replaced if as_change else None
    return f"{clip_line(old.text, MAX_POINT_LENGTH)} → {text}" if old else text


class PinChoice(Shape):
    target_id: Annotated[Key | None, Blank] = None


class SentFeedback(Shape):
    review_id: Key
    target_id: Key


@views.get("")
def show(conversation_id: str) -> ResponseReturnValue:
    actor = current_actor()
    pinned = target_of(actor, settings.require_on(actor).pinned_id)
    conversation = load(actor, Conversation, conversation_id)
    target = pinned or followed(actor, conversation)
    return dialog(
        "supervisor/_panel.html",
        conversation=conversation,
        target=target,
        is_pinned=bool(pinned),
        card=latest(actor, target),
        choices=choices(actor),
        may_send=may_send(target, conversation),
    )


@views.post("/pin")
def pin(conversation_id: str) -> ResponseReturnValue:
    actor, target_id = current_actor(), parse(PinChoice, request.form).target_id
    with transaction():
        preferences = settings.require_on(actor)
        if target_id and not target_of(actor, target_id):
            raise Forbidden
        preferences.pinned_id = target_id
    if is_htmx():
        return show(conversation_id)
    return go(url_for(".show", conversation_id=conversation_id))


@views.get("/send")
def preview(conversation_id: str) -> ResponseReturnValue:
    actor, sent = current_actor(), parse(SentFeedback, request.args)
    conversation = load(actor, Conversation, conversation_id)
    text, _sources = _feedback(actor, conversation, sent.review_id, sent.target_id)
    return dialog("supervisor/_panel_send.html", conversation=conversation, sent=sent, text=text)


@views.post("/send")
def send(conversation_id: str) -> ResponseReturnValue:
    sent = parse(SentFeedback, request.form)
    post_feedback(current_actor(), conversation_id, sent.review_id, sent.target_id)
    return done(url_for("assistant.conversation", conversation_id=conversation_id), "message-sent")
