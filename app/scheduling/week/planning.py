"""Planning a person's week: solving, offering the plan, and the button and API that ask for it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from flask import Blueprint, request, url_for
from pydantic import BaseModel, Field
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.accounts.models import User
from app.agenda import sketches
from app.agenda.changes import announce
from app.agenda.spans import Span
from app.conversations import cards, log
from app.conversations.models import Conversation, Message
from app.core import clock, outbox
from app.core.db import db, transaction
from app.core.errors import Forbidden
from app.core.i18n import _, ngettext
from app.core.queues import Queue
from app.core.shapes import Instant, Shape
from app.core.web.api import Api
from app.core.web.pages import go
from app.memory import preferences
from app.proposals import gate, offers
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import block_changes, erasure
from app.scheduling.block_changes import BlockChange, BlockChanges
from app.scheduling.habits import records as habits
from app.scheduling.week import inputs, solver
from app.scheduling.week.board import Reason, Tier, Unplaced
from app.scheduling.week.command import MOST_FACTS, PLAN_WEEK, Findings
from app.scheduling.week.inputs import NO_WISHES, Wishes
from app.tasks.blocks import GRACE
from app.tasks.schedule import workload
from app.tasks.schedule.workload import Workload

DAYS = 7
MOST_DAYS = 31
HABITS_SAVED = outbox.JobTopic("scheduling.habits", Queue.PLAN)
BLOCK_PASSED = outbox.JobTopic("scheduling.block_passed")

views = Blueprint("week_plan", __name__)
api = Api("week_plan")


@dataclass(frozen=True)
class WeekPlan:
    changes: list[BlockChange]
    findings: Findings


@dataclass(frozen=True)
class Offered:
    reply: Message
    proposal_id: str | None
    """None when there is nothing to change."""


def make_plan(actor: Actor, days: int = DAYS, wishes: Wishes = NO_WISHES) -> WeekPlan:
    """It may take seconds, so call it outside any transaction."""
    outbox.hand_over(Queue.PLAN)
    work = Workload.of(actor)
    problem = inputs.problem_of(work, days, wishes)
    seen = block_changes.observe(actor, [job.subject_id for job in problem.jobs])
    # A task may have been finished between the two reads.
    jobs = {job.id: job for job in problem.jobs if job.subject_id in seen.tasks}
    problem = replace(problem, jobs=tuple(jobs.values()))
    words = {each.id: each.text for each in preferences.listed(actor)}
    solution = solver.solve(inputs.with_first(problem, wishes.first_ids))
    changes = inputs.changes_of(problem, solution)
    left_out: dict[Tier, list[Unplaced]] = defaultdict(list)
    for each in solution.unplaced:
        others = tuple(dict.fromkeys(jobs[id_].subject_id for id_ in each.in_the_way))
        job = jobs[each.job_id]
        left_out[job.tier].append(replace(each, job_id=job.subject_id, in_the_way=others))
    in_the_way = {id for each in solution.unplaced for id in each.preference_ids}
    planned = {job.subject_id for job in jobs.values() if job.movable}
    last = max((change.start for change in changes), default=work.now)
    idle = (job for job in jobs.values() if not (job.movable or job.blocks or wishes.only_ids))
    held_back = {job.id: seen.tasks[job.id].title for job in idle}
    unplaced = [*left_out[Tier.DUE], *left_out[Tier.SHARE]]
    findings = Findings(
        tasks={id_: task for id_, task in seen.tasks.items() if id_ in planned},
        window=problem.window,
        busy=[
            *problem.busy.spans,
            *(block.span for job in jobs.values() if not job.movable for block in job.blocks),
        ],
        unplaced=unplaced,
        preferences={id: text for id, text in words.items() if id in in_the_way},
        proved=solution.proved,
        undated=tuple(seen.tasks[each.job_id].title for each in left_out[Tier.SPARE]),
        section=work.profile.section,
        shares=tuple(job.id for job in jobs.values() if job.tier is Tier.SHARE and job.movable),
        habits_short=tuple(left_out[Tier.HABIT]),
        held_back=tuple(held_back.values()),
        held_back_ids=tuple(held_back),
        due_later=tuple(u.job_id for u in unplaced if jobs[u.job_id].deadline > problem.window.end),
        days_off=workload.days_off(work, Span(work.now, last)),
        kept_free=() if wishes.only_ids else wishes.keep_free,
        first_ids=wishes.first_ids,
    )
    return WeekPlan(changes, findings)


def ask_for_habits(actor: Actor, conversation_id: str | None) -> None:
    """Call it in the transaction that saves a habit. Several at once make one plan."""
    name = f"habits:{actor.user_id}"
    outbox.send(
        HABITS_SAVED,
        actor.workspace_id,
        timer=name,
        ordering_key=name,
        user_id=actor.user_id,
        conversation_id=conversation_id or "",
    )


def offer_for_habits(user_id: str, conversation_id: str) -> None:
    conversation = db.session.get(Conversation, conversation_id)
    if db.session.get(User, user_id) is None:
        return
    with acting_for(user_id) as actor:
        ids = frozenset(habit.id for habit in habits.all_of(actor))
        if not ids:
            return
        made = make_plan(actor, wishes=Wishes(offered_to_others(actor, ids), only_ids=ids))
        with transaction():
            lock_calendar(user_id)
            if block_changes.observe(actor, made.findings.tasks).tasks != made.findings.tasks:
                ask_for_habits(actor, conversation_id)
            elif not _is_covered(actor, made):
                offer(actor, made, conversation, unasked=True)


def _is_covered(actor: Actor, plan: WeekPlan) -> bool:
    """Whether a week plan that came first has given these habits their times, or offers to."""
    if not plan.changes:
        return not plan.findings.habits_short
    waiting = gate.placing(actor.user_id)
    return all(
        id_ in waiting and PLAN_WEEK.findings(waiting[id_]).tasks[id_] == plan.findings.tasks[id_]
        for id_ in {change.subject_id for change in plan.changes}
    )


def offered_to_others(actor: Actor, subject_ids: Collection[str]) -> tuple[Span, ...]:
    """The times that waiting cards offer to any task or habit but these."""
    waiting = ((each.task_id or each.habit_id, each.span) for each in sketches.pending(actor))
    return tuple(span for id_, span in waiting if id_ and id_ not in subject_ids)


def offer(
    actor: Actor,
    plan: WeekPlan,
    conversation: Conversation | None = None,
    source_message_ids: Sequence[str] = (),
    *,
    unasked: bool = False,
) -> Offered:
    """It replaces any plan that waits or, if `unasked`, only another such in its conversation.

    Plans asked for outside a conversation share one.
    """
    with transaction():
        lock_calendar(actor.user_id)
        conversation = conversation or log.start(actor, _("Week plan"), channel_ref="week-plan")
        for earlier in gate.pending(actor):
            is_alike = earlier.conversation_id == conversation.id and not earlier.source_message_ids
            if earlier.command == PLAN_WEEK.name and (is_alike or not unasked):
                gate.replace(earlier)
        found, args = plan.findings, BlockChanges(changes=plan.changes) if plan.changes else None
        said = [PLAN_WEEK.ask(actor, args), *_left_out(found)] if args else [_no_change(found)]
        reply = log.say(conversation, "\n".join(filter(None, [*said, *found.remarks])))
        if not source_message_ids:
            erasure.track(reply, reply.text, {*found.tasks, *found.held_back_ids})
        if args is None:
            return Offered(reply, None)
        proposal = gate.propose(
            actor,
            PLAN_WEEK,
            args,
            conversation=conversation,
            lasts=offers.LASTS,
            source_message_ids=source_message_ids,
            seen=found.model_dump(mode="json"),
        )
        cards.show(
            conversation,
            offers.CARD,
            proposal.id,
            _("Week plan"),
            waits_for=actor.user_id,
            waits_until=proposal.expires_at,
        )
        watch_first_block(proposal, args.changes)
        return Offered(reply, proposal.id)


def drop_passed_blocks(proposal_id: str) -> None:
    """Take new blocks whose time has passed off a waiting plan, so the rest can still be approved.

    A move or a removal that has passed ends the plan, since other blocks may count on its room.
    """
    with transaction():
        proposal = db.session.get(Proposal, proposal_id)
        if proposal is None:
            return
        lock_calendar(proposal.decider_id)
        db.session.refresh(proposal)
        if proposal.status_now is not ProposalStatus.PENDING or proposal.erased_at:
            return
        shown = BlockChanges.model_validate(proposal.draft or proposal.args).changes
        ahead = [change for change in shown if change.start + GRACE > clock.now()]
        if not ahead or any(change.op != "add" for change in shown if change not in ahead):
            gate.retire(proposal)
        else:
            kept = BlockChanges(changes=ahead).model_dump(mode="json")
            setattr(proposal, "draft" if proposal.draft else "args", kept)
            cards.refresh(proposal.id)
            watch_first_block(proposal, ahead)
        announce(proposal.workspace_id, proposal.decider_id)  # Their tasks need time again.


def watch_first_block(proposal: Proposal, changes: Sequence[BlockChange]) -> None:
    """Set the timer for `drop_passed_blocks`, whenever a waiting plan's times change."""
    at, timer = min(change.start for change in changes) + GRACE, f"plan:{proposal.id}"
    if at < proposal.expires_at:
        outbox.send(
            BLOCK_PASSED, proposal.workspace_id, at=at, timer=timer, proposal_id=proposal.id
        )


def _left_out(found: Findings) -> list[str]:
    count = len(found.unplaced)
    text = ngettext("%(num)d task does not fit.", "%(num)d tasks do not fit.", count)
    return [text] if count else []


def _no_change(found: Findings) -> str:
    if not found.tasks:
        return _("There is nothing to plan: no task or habit needs time.")
    if not found.unplaced and found.habits_short:
        return _("I found no change that would help.")
    if not found.unplaced:
        return _("Nothing needs to change: every task with a deadline has its time.")
    reasons = [
        _("“%(title)s”: %(why)s", title=fact.label, why=fact.value)
        for fact in found.misfits[:MOST_FACTS]
    ]
    lines = [_("I found no change that would help."), *_left_out(found), *reasons, found.caveat]
    return "\n".join(filter(None, lines))


@views.post("/calendar/plan")
def plan() -> Response:
    actor, conversation = current_actor(), None
    if conversation_id := request.form.get("conversation_id"):
        conversation = load(actor, Conversation, conversation_id)
        if conversation.space_id != actor.user_id:
            raise Forbidden
    reply = offer(actor, make_plan(actor), conversation).reply
    return go(url_for("assistant.conversation", conversation_id=reply.conversation_id))


class Horizon(Shape):
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] = DAYS


class PlannedChange(BaseModel, from_attributes=True):
    op: Literal["add", "move", "remove"]
    task_id: str | None
    habit_id: str | None = Field(description="In place of `task_id`, for a habit's block")
    event_id: str | None = Field(description="The block that is moved or removed")
    start: Instant
    end: Instant


class LeftOut(BaseModel):
    task_id: str
    reason: Reason
    explanation: str = Field(description="The reason in words, and what would make room")


class WeekPlanOut(BaseModel):
    proposal_id: str | None = Field(description="Null when there is nothing to change")
    conversation_id: str
    changes: list[PlannedChange]
    unplaced: list[LeftOut]
    remarks: list[str] = Field(
        description="What else it passed over, such as a habit that gave way"
    )
    proved: bool = Field(description="False if time ran out before the plan was proved best")


@api.operation("POST", "/schedule/plan")
def plan_days(body: Horizon) -> WeekPlanOut:
    """Propose blocks for the caller's open tasks and habits."""
    actor = current_actor()
    made = make_plan(actor, body.days)
    offered, found = offer(actor, made), made.findings
    return WeekPlanOut(
        proposal_id=offered.proposal_id,
        conversation_id=offered.reply.conversation_id,
        changes=[PlannedChange.model_validate(change) for change in made.changes],
        unplaced=[
            LeftOut(task_id=each.job_id, reason=each.reason, explanation=found.explain(each))
            for each in found.unplaced
        ],
        remarks=found.remarks,
        proved=found.proved,
    )
