"""Private cards that turn a promise, or a suggestion, into a task that cites its messages."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel

from app.accounts import projects
from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.accounts.models import Membership, Project, User
from app.conversations import log, provenance
from app.conversations.models import Conversation, MessageKind
from app.core import clock, dates
from app.core.db import Json, changed, db, transaction
from app.core.errors import AlreadyDecided, BadInput
from app.core.i18n import _
from app.core.shapes import Key
from app.core.text import clip_line
from app.notifications import notices
from app.proposals import gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.offers import Fact, Summary
from app.story import promises
from app.story.fold import Cut
from app.story.models import PromiseRow, SourceKind
from app.story.promises import Promise
from app.supervisor.heartbeats import suggestions
from app.supervisor.models import Suggestion, SuggestionKind, SuggestionVerdict
from app.tasks import ownership, records
from app.tasks.commands import AddedTask, CreateTask, NewTask
from app.tasks.fields import TaskFields
from app.tasks.models import Task

LONGEST = 200
MOST_QUOTED = 3


class TaskFromTalk(NewTask):
    project_id: Key | None = None
    suggestion_id: Key | None = None
    message_ids: list[Key]


class CitedTalk(BaseModel):
    project: str | None
    said: list[tuple[str, datetime, str]]
    """Who, when and what."""


class TaskMade(AddedTask):
    suggestion_id: str | None = None


class MakeTask(CreateTask):
    """Unlike `create_task`, it is decided in private although the task may be a project's."""

    name = "make_task"
    description = ""
    args_type = TaskFromTalk
    result_type = TaskMade

    def observe(self, actor: Actor, args: NewTask) -> CitedTalk:
        asked = TaskFromTalk(**dict(args))
        said = log.readable(actor, asked.message_ids[:MOST_QUOTED]).values()
        return CitedTalk(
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
        if suggestion and suggestion.verdict is not SuggestionVerdict.PENDING:
            raise Stale(_("This suggestion has already been dealt with."), reason="outdated")
        super().check(actor, args, proposal)

    def apply(self, actor: Actor, args: NewTask, proposal: Proposal) -> TaskMade:
        asked = TaskFromTalk(**dict(args))
        task = records.add(actor, TaskFields(**dict(asked)), proposal.source_message_ids)
        ownership.apply_owner_and_status(actor, task, args)
        if asked.suggestion_id:
            load(actor, Suggestion, asked.suggestion_id).verdict = SuggestionVerdict.CONFIRMED
        return TaskMade(task_id=task.id, version=task.version, suggestion_id=asked.suggestion_id)

    def undo(self, actor: Actor, result: AddedTask) -> None:
        super().undo(actor, result)
        if suggestion := db.session.get(Suggestion, TaskMade(**dict(result)).suggestion_id or ""):
            suggestion.verdict = SuggestionVerdict.PENDING

    def describe(self, actor: Actor, args: NewTask, proposal: Proposal) -> Summary:
        summary = super().describe(actor, args, proposal)
        cited = CitedTalk.model_validate(proposal.seen)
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
        lock_calendar(actor.user_id)
        cited = suggestions.get(actor, suggestion_id)
        if cited.suggestion.kind is not SuggestionKind.TASK:
            raise BadInput(_("Confirm a memory, mark a task done, or ignore either."))
        if cited.suggestion.verdict is not SuggestionVerdict.PENDING:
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


def offer_promises(space_id: str) -> None:
    """After any review of a space. A promise gets one card, however many people review it."""
    cut = Cut.of([space_id])
    unoffered = sa.select(PromiseRow.id, PromiseRow.occurred_at).where(
        PromiseRow.space_id == space_id,
        PromiseRow.offered_at.is_(None),
        PromiseRow.due_at > clock.now(),
        cut.shows(PromiseRow),
    )
    waiting = dict(db.session.execute(unoffered).all())
    project = db.session.get(Project, space_id)
    if not waiting or (project and project.archived_at):
        return
    members = sa.select(Membership.user_id).filter_by(project_id=space_id)
    here = sa.select(User).where(User.id.in_(members) | (User.id == space_id))
    people = db.session.scalars(here).all()
    for promise in promises.of(cut, min(waiting.values())):
        if promise.id in waiting and (user_id := _promiser(promise, people)):
            with acting_for(user_id) as actor, transaction():
                lock_calendar(user_id)
                claim = sa.update(PromiseRow).filter_by(id=promise.id, offered_at=None)
                if changed(claim.values(offered_at=clock.now())) and not _has_task_or_card(promise):
                    _offer_promise(actor, promise)


def _promiser(promise: Promise, people: Sequence[User]) -> str | None:
    """An imported chat has only names, and a name that two people share is nobody's."""
    if promise.user_id:
        return next((user.id for user in people if user.id == promise.user_id), None)
    name = promise.who.casefold()
    named = [user.id for user in people if name in (user.display_name.casefold(), user.name)]
    return named[0] if len(named) == 1 else None


def _has_task_or_card(promise: Promise) -> bool:
    """The request has made a task already, or a card in its own conversation."""
    request = promise.messages[0]
    tasks = sa.select(Task.title, Task.source_message_ids).filter_by(
        space_id=promise.space_id, deleted_at=None
    )
    recent = db.session.execute(tasks.where(Task.created_at >= request.sent_at)).all()
    cards = sa.select(Proposal.source_message_ids).filter_by(
        conversation_id=request.conversation_id
    )
    citing = [*db.session.scalars(cards), *(ids for _title, ids in recent)]
    return any(request.id in ids for ids in citing) or promise.what in dict(recent)


def _offer_promise(actor: Actor, promise: Promise) -> None:
    said, where = [message.id for message in promise.messages], _conversation(actor)
    title = clip_line(promise.what or promise.messages[0].text, LONGEST)
    text = _("You agreed to “%(title)s” by %(when)s. Shall I make it a task?")
    text %= {"title": title, "when": dates.when(promise.due_at)}
    log.append(where, MessageKind.ASSISTANT_TEXT, text, made_from=said)
    card = _offer(
        actor, where, promise.space_id, {"title": title, "deadline_at": promise.due_at}, said
    )
    path = f"/assistant/{where.id}"
    notice = notices.Notice("task.promised", where.title, text, _("Respond"), path, card.expires_at)
    provenance.track(notices.notify(actor, card.id, notice), made_from=said)


def _offer(
    actor: Actor, where: Conversation, space_id: str, args: Json, said: list[str]
) -> Proposal:
    """A card with a deadline waits until then."""
    origin = {"project_id": None if space_id == actor.user_id else space_id, "message_ids": said}
    lasts = args["deadline_at"] - clock.now() if args["deadline_at"] else offers.LASTS
    return offers.offer(actor, where, MAKE_TASK.name, args | origin, said, lasts=lasts)


def _conversation(actor: Actor) -> Conversation:
    return log.start(actor, _("Tasks from talk"), channel_ref="tasks-from-talk")
