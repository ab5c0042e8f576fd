"""Private cards that turn a promise, or a suggestion, into a task that cites its messages."""

from dataclasses import replace
from datetime import datetime

from pydantic import BaseModel

from app.accounts import projects
from app.accounts.actor import Actor, load, take_turn
from app.conversations import log, sources
from app.conversations.models import Conversation
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import AlreadyDecided, BadInput
from app.core.i18n import _
from app.core.shapes import Key
from app.core.shortening import clip_line
from app.notifications import notices
from app.proposals import gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import Fact, Summary
from app.story.models import SourceKind
from app.supervisor.models import Suggestion, SuggestionKind, Verdict
from app.supervisor.suggestions import service as suggestions
from app.tasks import records, work
from app.tasks.commands import Added, CreateTask, NewTask
from app.tasks.fields import TaskFields

LONGEST = 200
MOST_QUOTED = 3


class TaskFromTalk(NewTask):
    project_id: Key | None = None
    suggestion_id: Key | None = None
    message_ids: list[Key]


class Cited(BaseModel):
    project: str | None
    said: list[tuple[str, datetime, str]]
    """Who, when and what."""


class Made(Added):
    suggestion_id: str | None = None


class MakeTask(CreateTask):
    """Unlike `create_task`, it is decided in private although the task may be a project's."""

    name = "make_task"
    description = ""
    args_type = TaskFromTalk
    result_type = Made

    def observe(self, actor: Actor, args: NewTask) -> Cited:
        asked = TaskFromTalk(**dict(args))
        said = sources.readable(actor, asked.message_ids[:MOST_QUOTED]).values()
        return Cited(
            project=projects.find(actor, asked.project_id).name if asked.project_id else None,
            said=[
                (one.sender_name or "", one.sent_at, clip_line(one.text, LONGEST)) for one in said
            ],
        )

    def check(self, actor: Actor, args: NewTask, proposal: Proposal) -> None:
        offers.require_same(args, proposal, "project_id", "suggestion_id", "message_ids")
        asked = TaskFromTalk(**dict(args))
        if asked.project_id and asked.project_id not in {one.id for one in projects.active(actor)}:
            message = _("One of these projects is archived, or is not yours.")
            raise Stale(message, reason="project_unavailable")
        suggestion = load(actor, Suggestion, asked.suggestion_id) if asked.suggestion_id else None
        if suggestion and suggestion.verdict is not Verdict.PENDING:
            raise Stale(_("This suggestion has already been dealt with."), reason="outdated")
        super().check(actor, args, proposal)

    def apply(self, actor: Actor, args: NewTask, proposal: Proposal) -> Made:
        asked = TaskFromTalk(**dict(args))
        task = records.add(actor, TaskFields(**dict(asked)), proposal.source_message_ids)
        work.settle(actor, task, args)
        if asked.suggestion_id:
            load(actor, Suggestion, asked.suggestion_id).verdict = Verdict.CONFIRMED
        return Made(task_id=task.id, version=task.version, suggestion_id=asked.suggestion_id)

    def undo(self, actor: Actor, result: Added) -> None:
        super().undo(actor, result)
        if suggestion := db.session.get(Suggestion, Made(**dict(result)).suggestion_id or ""):
            suggestion.verdict = Verdict.PENDING

    def describe(self, actor: Actor, args: NewTask, proposal: Proposal) -> Summary:
        summary, cited = (
            super().describe(actor, args, proposal),
            Cited.model_validate(proposal.seen),
        )
        where = [Fact(_("Project"), cited.project)] if cited.project else []
        said = [Fact(who, f"“{text}” · {dates.when(at)}") for who, at, text in cited.said]
        return replace(summary, facts=[*where, *summary.facts, *said])

    def moved(self, proposal: Proposal) -> None:
        super().moved(proposal)
        notices.withdraw(proposal.id)


MAKE_TASK = MakeTask()


def offer_suggestion(actor: Actor, suggestion_id: str) -> Proposal:
    """Asking again gives the card that waits."""
    with transaction():
        take_turn(actor.user_id)
        cited = suggestions.get(actor, suggestion_id)
        if cited.suggestion.kind is not SuggestionKind.TASK:
            raise BadInput(_("Confirm a memory, mark a task done, or ignore either."))
        if cited.suggestion.verdict is not Verdict.PENDING:
            raise AlreadyDecided(_("This suggestion has already been dealt with."))
        for card in gate.pending(actor):
            if card.args.get("suggestion_id") == suggestion_id:
                return card
        due = cited.thing.due_at
        args = {
            "title": clip_line(cited.task_title, LONGEST),
            "deadline_at": due if due and due > clock.now() else None,
            "suggestion_id": suggestion_id,
        }
        said = [one.source_id for one in cited.evidence if one.source_kind is SourceKind.MESSAGE]
        return _offer(actor, _conversation(actor), cited.thing.space_id, args, said)


def _offer(
    actor: Actor, where: Conversation, space_id: str, args: Json, said: list[str]
) -> Proposal:
    """A card with a deadline waits until then."""
    origin = {"project_id": None if space_id == actor.user_id else space_id, "message_ids": said}
    lasts = args["deadline_at"] - clock.now() if args["deadline_at"] else offers.LASTS
    return offers.offer(actor, where, MAKE_TASK.name, args | origin, said, lasts=lasts)


def _conversation(actor: Actor) -> Conversation:
    return log.start(actor, _("Tasks from talk"), channel_ref="tasks-from-talk")
