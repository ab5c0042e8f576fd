"""Planning a person's week: solving, which only reads, and then offering the plan."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.accounts.actor import Actor, take_turn
from app.conversations import cards, log
from app.conversations.models import Conversation, Message
from app.core import outbox
from app.core.db import transaction
from app.core.i18n import _, ngettext
from app.core.queues import Queue
from app.memory import preferences
from app.proposals import gate, offers
from app.scheduling import rearranging
from app.scheduling.shapes import Change, Changes
from app.scheduling.week import context, solver
from app.scheduling.week.command import MOST_FACTS, PLAN_WEEK
from app.scheduling.week.context import NO_WISHES, Wishes
from app.scheduling.week.findings import Findings
from app.tasks import records

DAYS = 7
MOST_DAYS = 31


@dataclass(frozen=True)
class WeekPlan:
    changes: list[Change]
    findings: Findings


@dataclass(frozen=True)
class Offered:
    reply: Message
    proposal_id: str | None
    """None when there is nothing to change."""


def work_out(actor: Actor, days: int = DAYS, wishes: Wishes = NO_WISHES) -> WeekPlan:
    """It may take seconds, so call it outside any transaction."""
    outbox.hand_over(Queue.PLAN)
    problem = context.problem_of(actor, days, wishes)
    seen = rearranging.observe(actor, [job.id for job in problem.jobs])
    # A task may have been finished between the two reads.
    problem = replace(problem, jobs=tuple(job for job in problem.jobs if job.id in seen.tasks))
    words = {each.id: each.text for each in preferences.listed(actor)}
    solution = solver.solve(context.with_first(problem, wishes.first_ids))
    in_the_way = {id for each in solution.unplaced for id in each.preference_ids}
    findings = Findings(
        tasks=seen.tasks,
        window=problem.window,
        busy=problem.busy.spans,
        unplaced=list(solution.unplaced),
        preferences={id: text for id, text in words.items() if id in in_the_way},
        proved=solution.proved,
        undated=tuple(
            task.title
            for task in records.unplaced(actor)
            if task.is_important
            and task.deadline_at is None
            and task.id not in wishes.first_ids
            and wishes.only_ids is None
        ),
    )
    return WeekPlan(context.changes_of(problem, solution), findings)


def offer(
    actor: Actor,
    plan: WeekPlan,
    conversation: Conversation | None = None,
    source_message_ids: Sequence[str] = (),
    *,
    unasked: bool = False,
) -> Offered:
    """It replaces any plan that waits or, if `unasked`, only one in its own conversation.

    Plans asked for outside a conversation share one.
    """
    with transaction():
        take_turn(actor.user_id)
        conversation = conversation or log.start(actor, _("Week plan"), channel_ref="week-plan")
        for earlier in gate.pending(actor):
            is_kept = unasked and earlier.conversation_id != conversation.id
            if earlier.command == PLAN_WEEK.name and not is_kept:
                gate.replace(earlier)
        if not plan.changes:
            lines = (_nothing_to_change(plan.findings), plan.findings.passed_over)
            return Offered(log.say(conversation, "\n".join(filter(None, lines))), None)
        args = Changes(changes=plan.changes)
        question = PLAN_WEEK.ask(actor, args)
        said = [question, *_left_out(plan.findings), plan.findings.passed_over]
        reply = log.say(conversation, "\n".join(filter(None, said)))
        proposal = gate.propose(
            actor,
            PLAN_WEEK,
            args,
            conversation=conversation,
            lasts=offers.LASTS,
            source_message_ids=source_message_ids,
            seen=plan.findings.model_dump(mode="json"),
        )
        cards.show(
            conversation,
            offers.CARD,
            proposal.id,
            _("Week plan"),
            waits_for=actor.user_id,
            waits_until=proposal.expires_at,
        )
        return Offered(reply, proposal.id)


def _left_out(found: Findings) -> list[str]:
    count = len(found.unplaced)
    text = ngettext("%(num)d task does not fit.", "%(num)d tasks do not fit.", count)
    return [text] if count else []


def _nothing_to_change(found: Findings) -> str:
    if not found.tasks:
        return _("There is nothing to plan: none of your open tasks has a deadline.")
    if not found.unplaced:
        return _("Nothing needs to change: every task with a deadline has its time.")
    reasons = [
        _("“%(title)s”: %(why)s", title=fact.label, why=fact.value)
        for fact in found.misfits[:MOST_FACTS]
    ]
    lines = [_("I found no change that would help."), *_left_out(found), *reasons, found.caveat]
    return "\n".join(filter(None, lines))
